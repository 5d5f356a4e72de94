//! What all commands share: usage, completions and standard output.

use crate::runner::run;

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            run(&["completions", shell], "")
                .exits(0)
                .stdout
                .contains("threads")
        );
    }
}

#[test]
fn bad_usage_exits_2() {
    run(&[], "").exits(2).says("Usage");
    run(&["completions", "bash", "--threads", "0"], "")
        .exits(2)
        .says("--threads");
}
