//! `lights solve` and `firenet solve`: their flags, records and exit codes.

use crate::runner::{command, finish, run};
use serde_json::json;

const LIGHTS: &str = "00111/01011/10001/11010/11100";
const MAP: &str = ".X../..../XX../....";

fn lights(flags: &[&str], input: &str) -> crate::runner::Run {
    run(&[&["lights", "solve"], flags].concat(), input)
}

#[test]
fn records_have_the_documented_keys_in_order() {
    assert_eq!(
        lights(&["--board", "010/111/010", "--goal", "off", "--json"], "")
            .exits(0)
            .stdout,
        concat!(
            r#"{"format":1,"puzzle":"lights","board":["010","111","010"],"states":2,"goal":"off","rule":"plus","wrap":false,"#,
            r#""status":"optimal","presses":1,"lower_bound":1,"solution":["000","010","000"],"solutions":"1"}"#,
            "\n"
        )
    );
    assert_eq!(
        run(&["firenet", "solve", "--forced", "--json"], "Cell\nX.")
            .exits(0)
            .stdout,
        concat!(
            r#"{"format":1,"puzzle":"firenet","id":"Cell","board":["X."],"piece":"rook","count":1,"placement":[[1,2]],"#,
            r#""cover":[{"from":[1,2],"to":[1,2]}],"always":[[1,2]],"never":[],"unique":true}"#,
            "\n"
        )
    );
}

#[test]
fn brief_prints_one_bare_answer_for_each_board() {
    let boards =
        format!("{LIGHTS}\n\n01111/11111/11111/11111/11111\n\n00000/00000/00000/00000/00000");
    let done = lights(&["--brief", "--max-presses", "6"], &boards).exits(0);
    assert_eq!(done.stdout, "3\nunsolvable\n>6\n");
    assert_eq!(done.stderr.matches("--goal on").count(), 1);
    let stated = lights(&["--brief", "--goal", "off"], LIGHTS).exits(0);
    assert_eq!((&*stated.stdout, &*stated.stderr), ("12\n", ""));
    assert_eq!(
        run(&["firenet", "solve", "--brief", "--board", MAP], "").stdout,
        "5\n"
    );
    assert_eq!(
        run(
            &[
                "firenet", "solve", "--brief", "--blank", "8", "--piece", "bishop"
            ],
            ""
        )
        .stdout,
        "14\n"
    );
}

#[test]
fn a_result_can_be_solved_again_as_it_stands() {
    let puzzles = [
        json!({"id": 7, "par": 3, "meta": {"by": [null]}, "board": LIGHTS, "max_presses": 2}),
        json!({"board": "11/1_", "states": 3, "goal": "same", "rule": "box", "wrap": true}),
        json!({"board": "10", "buttons": [[1, 2], []]}),
        json!({"board": LIGHTS}),
    ];
    let first = lights(
        &["--json", "--all"],
        &puzzles.map(|puzzle| puzzle.to_string()).join("\n"),
    )
    .exits(0);
    let statuses: Vec<_> = first
        .records()
        .iter()
        .map(|record| record["status"].clone())
        .collect();
    assert_eq!(statuses, ["over-limit", "optimal", "unsolvable", "optimal"]);
    assert_eq!(
        first.records()[3]["all_solutions"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    let again = lights(&["--json", "--all"], &first.stdout).exits(0);
    assert_eq!((again.stdout, &*again.stderr), (first.stdout, ""));

    let net = |input: &str| run(&["firenet", "solve", "--json", "--forced"], input).exits(0);
    let (first, again) = (net(MAP), net(&net(MAP).stdout));
    assert_eq!((again.stdout, &*again.stderr), (first.stdout, ""));
}

#[test]
fn an_unproven_answer_exits_3_unless_any_will_do() {
    let cut_off = ["--blank", "123", "--brief", "--time-limit", "0.01"];
    assert!(lights(&cut_off, "").exits(3).stdout.contains(".."));
    assert!(
        lights(&["--blank", "123", "--brief", "--any"], "")
            .exits(0)
            .stdout
            .contains("..")
    );
}

#[test]
fn an_input_error_names_its_place_after_the_earlier_results() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("boards.txt"), "11\n11\n\n010\n012\n").unwrap();
    let mut solve = command(&["lights", "solve", "boards.txt", "--brief", "--goal", "off"]);
    let done = finish(solve.current_dir(&folder), "").exits(2);
    assert_eq!(done.stdout, "4\n");
    assert_eq!(
        done.stderr,
        "\
error: boards.txt, line 5, column 3: row 2, column 3 holds '2', but with 2 states the largest digit is 1
  5 | 012
    |   ^
help: correct it, or give --states 3 or more
"
    );
}

#[test]
fn meaningless_requests_exit_2() {
    for (flags, words) in [
        ("--board 01 --states 3 --goal on", "no meaning"),
        ("--board 01 --states 37", "--states"),
        ("--board 01 --wrap --buttons 1", "--wrap"),
        ("--board 01 --buttons 3", "light 3"),
        ("--board 01 --goal 0/1", "2x1"),
        ("--board 01 --goal dark", "not a goal"),
        ("--board 01 --rule 11/11", "odd"),
        ("--board 01 --symbols XX", "twice"),
        ("--board 01 --time-limit -1", "seconds"),
        ("--board 01 --json --brief", "--brief"),
        ("--board 01 --picture out.gif", ".svg"),
        ("--blank 40000", "too large"),
        ("--blank 30 --all", "65"),
        ("missing.txt", "cannot open missing.txt"),
        ("010/111", "--board"),
        ("-", "empty"),
    ] {
        let done = lights(&flags.split(' ').collect::<Vec<_>>(), "")
            .exits(2)
            .says(words);
        assert_eq!(done.stdout, "", "{flags}");
    }
}

#[test]
fn drawings_name_the_goal_and_keep_titles_harmless() {
    let done = lights(&["--steps"], &format!("Lamp\x1b[2J\n{LIGHTS}")).exits(0);
    assert!(
        done.stdout.contains("Lamp")
            && done.stdout.contains("plus")
            && !done.stdout.contains('\x1b')
    );
    assert!(done.stdout.len() > lights(&[], LIGHTS).stdout.len() + 3 * 25);
    assert_eq!(
        lights(&["--board", "-x/xx", "--brief"], "").exits(0).stdout,
        "3\n"
    );
}

#[test]
fn many_boards_get_numbered_pictures() {
    let names = |puzzle: &str, input: &str, code: i32| {
        let folder = tempfile::tempdir().unwrap();
        finish(
            command(&[puzzle, "solve", "--picture", "a.b.svg"]).current_dir(&folder),
            input,
        )
        .exits(code);
        let files = std::fs::read_dir(&folder).unwrap();
        let mut names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
        names.sort();
        names
    };
    assert_eq!(names("lights", "../../title\n01", 0), ["a.b.svg"]);
    assert_eq!(names("firenet", "..\n\n.X", 0), ["a.b-1.svg", "a.b-2.svg"]);
    assert_eq!(names("lights", "01\n\n02", 2), ["a.b.svg"]);
    assert!(names("lights", "02", 2).is_empty());
}

#[test]
fn a_picture_never_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    std::fs::write(&path, "01").unwrap();
    let name = path.to_str().unwrap();
    lights(&[name, "--picture", name], "")
        .exits(2)
        .says("is the input");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "01");
}
