//! `firenet solve` on maps large enough for threads and vector code.

use crate::runner::{command, finish, run};

#[test]
fn answers_verify_and_ignore_threads_and_vector_code() {
    let generate = "firenet generate --size 330x301 --walls 0.04 --pits 0.05 --seed 1";
    let map = run(&generate.split(' ').collect::<Vec<_>>(), "")
        .exits(0)
        .stdout;
    for piece in ["rook", "bishop"] {
        let solve = ["firenet", "solve", "--json", "--forced", "--piece", piece];
        let answer = run(&solve, &map).exits(0).stdout;
        run(&["verify"], &answer).exits(0);
        let mut plain = command(&solve);
        plain.args(["--threads", "1"]).env("FIRELIGHT_SIMD", "off");
        assert!(
            finish(&mut plain, &map).exits(0).stdout == answer,
            "{piece}"
        );
    }
}
