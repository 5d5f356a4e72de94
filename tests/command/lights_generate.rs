use crate::runner::{Run, run};

fn generate(flags: &str) -> Run {
    let args: Vec<_> = ["lights", "generate"]
        .into_iter()
        .chain(flags.split(' '))
        .collect();
    run(&args, "")
}

#[test]
fn records_feed_solve_and_audit() {
    for game in [
        "--size 4x5 --goal off",
        "--board _00/000/00_ --states 3 --goal same",
        "--size 4 --rule 110/011/000 --wrap",
        "--size 1x4 --states 4 --buttons 1100/0110/0011/0001 --goal 0123",
    ] {
        let levels = generate(&format!("{game} --par 3..5 --count 12 --seed 1 --json")).exits(0);
        let results = run(&["lights", "solve", "--json"], &levels.stdout)
            .exits(0)
            .records();
        assert_eq!(results.len(), 12);
        for result in results {
            assert_eq!(result["presses"], result["par"]);
            assert!((3..=5).contains(&result["par"].as_u64().unwrap()));
        }
        let summary = run(&["lights", "audit"], &levels.stdout).exits(0).stdout;
        assert_eq!(
            summary,
            "12 levels: 12 ok; 0 duplicates; 12 pars checked.\n"
        );
    }
}

#[test]
fn plain_boards_feed_them_too() {
    for style in ["", " --brief"] {
        let levels = generate(&format!("--size 5 --par 8 --count 3 --seed 1{style}"))
            .exits(0)
            .stdout;
        assert_eq!(
            run(&["lights", "solve", "--brief"], &levels)
                .exits(0)
                .stdout,
            "8\n8\n8\n"
        );
        let verdicts = run(&["lights", "audit", "--brief", "--goal", "on"], &levels);
        assert_eq!(verdicts.exits(0).stdout, "ok\nok\nok\n");
    }
}

#[test]
fn plain_boards_of_any_shape_and_states_read_back() {
    for (size, states) in ["1x9", "5x1", "1x3", "2", "3", "4"]
        .into_iter()
        .flat_map(|size| ["2", "3", "36"].map(|states| (size, states)))
    {
        for style in ["", " --brief"] {
            let request =
                format!("--size {size} --states {states} --par 2 --count 2 --seed 1{style}");
            let levels = generate(&request).exits(0).stdout;
            let solved = run(&["lights", "solve", "--brief", "--states", states], &levels).exits(0);
            assert!(
                solved.stdout == "2\n2\n" && !solved.stderr.contains("warning"),
                "{levels}{solved:?}"
            );
        }
    }
    let maps = run(
        &[
            "firenet", "generate", "--size", "1x6", "--count", "3", "--brief",
        ],
        "",
    )
    .exits(0);
    assert_eq!(
        run(&["firenet", "solve", "--brief"], maps.stdout)
            .exits(0)
            .stdout
            .lines()
            .count(),
        3
    );
}

#[test]
fn the_printed_seed_repeats_the_run() {
    let request = "--size 6 --par 9 --count 5 --brief";
    let first = generate(request).exits(0).says("--seed");
    let seed = first.stderr.split_whitespace().last().unwrap();
    let again = generate(&format!("{request} --seed {seed} --threads 1")).exits(0);
    assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()));
}

#[test]
fn a_request_that_is_not_met_says_why() {
    generate("--size 5 --par 16").exits(1).says("impossible");
    generate("--size 4 --par 8").exits(1).says("impossible");
    let all = generate("--size 5 --par 1 --count 7 --brief")
        .exits(1)
        .says("exactly 6");
    assert_eq!(all.stdout.lines().count(), 6);
    let late = generate("--size 5 --par 8 --time-limit 0.000000001")
        .exits(1)
        .says("time limit");
    assert!(!late.stderr.contains("impossible"));
}

#[test]
fn a_request_with_no_meaning_is_refused() {
    for (flags, words) in [
        ("--par 3", "--size"),
        ("--size 5 --par 9..4", "lower end first"),
        ("--size 5 --par -1", "4..9"),
        ("--size 5 --par 3 --count 0", "--count"),
        ("--size 5 --par 3 --states 3 --goal on", "no meaning"),
        ("--size 3 --board 00/00 --par 1", "--board"),
        ("--size 30000 --par 3", "too large"),
    ] {
        assert_eq!(generate(flags).exits(2).says(words).stdout, "");
    }
}
