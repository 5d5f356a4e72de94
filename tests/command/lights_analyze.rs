use crate::runner::{Run, run};
use serde_json::json;

fn analyze(flags: &str) -> Run {
    let words: Vec<&str> = ["lights", "analyze"]
        .into_iter()
        .chain(flags.split(' '))
        .collect();
    run(&words, "")
}

#[test]
fn the_record_describes_the_shape() {
    let record = &analyze("--size 4 --distribution --patterns --json")
        .exits(0)
        .records()[0];
    assert_eq!(
        (&record["nullity"], &record["quiet_patterns"]),
        (&json!(4), &json!("16"))
    );
    assert_eq!(record["solvable_one_in"], "16");
    assert_eq!(
        record["distribution"],
        json!([1, 16, 120, 560, 1387, 1440, 540, 32])
    );
    assert_eq!(record["patterns"].as_array().unwrap().len(), 4);
}

#[test]
fn composite_states_have_a_count_but_no_nullity() {
    let record = &analyze("--board 0_0 --states 4 --buttons 200/002 --json")
        .exits(0)
        .records()[0];
    assert_eq!(
        (record.get("nullity"), &record["quiet_patterns"]),
        (None, &json!("4"))
    );
}

#[test]
fn people_get_sentences_and_a_table() {
    let text = analyze("--size 1x2 --distribution").exits(0).stdout;
    let wanted = "\
1x2 board, goal on (all lit), rule plus.
Nullity 1: 2 quiet patterns (presses that change nothing), the empty one included.
1 position in 2 can reach any given board.
Presses  Positions
      0          1
      1          1
    all          2
";
    assert_eq!(text, wanted);
}

#[test]
fn a_size_too_large_for_any_board_has_a_nullity() {
    // A side of 5·2ᵏ − 1 has nullity 2ᵏ⁺², as in OEIS A159257.
    assert_eq!(
        analyze("--size 81919 --json").exits(0).records()[0]["nullity"],
        65_536
    );
    analyze("--size 81919 --wrap").exits(2).says("too large");
    analyze("--size 81919 --patterns")
        .exits(2)
        .says("memory limit");
    analyze("--size 6 --distribution").exits(2).says("2^26");
}
