//! `firenet generate`

use crate::runner::{Run, run};

fn generate(flags: &str) -> Run {
    let args: Vec<_> = ["firenet", "generate"]
        .into_iter()
        .chain(flags.split(' '))
        .collect();
    run(&args, "")
}

#[test]
fn unique_maps_feed_count_unchanged() {
    for flags in [
        "",
        " --brief",
        " --json",
        " --json --piece bishop --pits 0.2",
    ] {
        for size in ["30", "3x14"] {
            let maps =
                generate(&format!("--size {size} --unique --count 4 --seed 3{flags}")).exits(0);
            let counted = run(&["firenet", "count", "--brief"], maps.stdout).exits(0);
            assert_eq!(
                (&*counted.stdout, &*counted.stderr),
                ("1\n1\n1\n1\n", ""),
                "{flags}"
            );
        }
    }
}

#[test]
fn the_printed_seed_repeats_a_run() {
    let first = generate("--size 12 --count 3").exits(0).says("--seed");
    let seed = first.stderr.split_whitespace().last().unwrap();
    let again = generate(&format!("--size 12 --count 3 --seed {seed} --threads 1")).exits(0);
    assert_eq!((again.stdout, &*again.stderr), (first.stdout, ""));
}

#[test]
fn a_request_that_is_not_met_says_whether_it_could_be() {
    generate("--size 4 --walls 0 --unique")
        .exits(1)
        .says("impossible");
    generate("--size 3 --count 1000")
        .exits(1)
        .says("impossible");
    generate("--size 30 --unique --time-limit 0.000001")
        .exits(1)
        .says("not found");
}

#[test]
fn bad_requests_are_usage_errors() {
    generate("--size 5 --walls 30").exits(2).says("from 0 to 1");
    generate("--size 5 --walls -0.5")
        .exits(2)
        .says("from 0 to 1");
    generate("--size 5 --pits 0.8").exits(2).says("more than 1");
    generate("--size 20000").exits(2).says("too large");
}
