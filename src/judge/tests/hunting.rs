use super::{answer, format, judge};
use crate::judge::{
    Bug, Contestant, Ending, Execution, FORMATS, Finding, Plan, Reader, Verdict, hunt, naive,
};
use std::io;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(2);

/// A program as a function from its input to its output. The outputs "crash" and "hang" stand for
/// those endings.
struct Function<F>(F);

impl<F: FnMut(&str) -> String> Contestant for Function<F> {
    fn run(&mut self, input: &str, time_limit: Duration, _: usize) -> io::Result<Execution> {
        let output = self.0(input);
        let (ending, time) = match output.as_str() {
            "crash" => (Ending::Crashed("exit status 1".into()), Duration::ZERO),
            "hang" => (Ending::OutOfTime, time_limit),
            _ => (Ending::Normal, Duration::ZERO),
        };
        Ok(Execution {
            ending,
            output: output.into(),
            messages: Vec::new(),
            time,
        })
    }
}

fn stress(name: &str, plan: &Plan, program: impl FnMut(&str) -> String) -> Finding {
    hunt(
        &mut judge(format(name)),
        &mut Function(program),
        plan,
        &|_| {},
    )
    .unwrap()
}

fn plan(seed: u64) -> Plan {
    Plan {
        seed,
        runs: None,
        longest_side: None,
        time_limit: TIME_LIMIT,
    }
}

fn bug(name: &str, mut spoil: impl FnMut(&str, String) -> String) -> Bug {
    let program = |input: &str| spoil(input, answer(name, input).0);
    stress(name, &plan(1), program)
        .bug
        .expect("the bug is found")
}

#[test]
fn a_correct_program_passes_and_sees_only_valid_inputs() {
    for format in FORMATS {
        let program = |input: &str| {
            Reader::validate(format, &mut input.as_bytes()).unwrap();
            answer(format.name, input).0.replace('\n', " \r\n")
        };
        let finding = stress(
            format.name,
            &Plan {
                runs: Some(30),
                ..plan(3)
            },
            program,
        );
        assert!(finding.bug.is_none() && finding.runs == 30, "{finding:?}");
    }
    let finding = stress("zoj-1002", &plan(3), |input| answer("zoj-1002", input).0);
    assert!(finding.bug.is_none() && finding.cases >= 20_000);
}

#[test]
fn a_wrong_limit_shrinks_to_one_board_at_the_limit() {
    let bug = bug("acwing-95", |_, output| output.replace('6', "-1"));
    assert_eq!(
        (bug.verdict, bug.expected.as_str()),
        (Verdict::WrongAnswer(1), "6\n")
    );
}

#[test]
fn state_that_is_not_reset_keeps_two_cases() {
    let bug = bug("zoj-1002", |_, output| {
        let counts = output.lines().scan(0, |most, line| {
            *most = line.parse::<u32>().unwrap().max(*most);
            Some(format!("{most}\n"))
        });
        counts.collect()
    });
    assert_eq!(bug.input, "1\n.\n1\nX\n0\n");
}

#[test]
fn crashes_and_hangs_keep_their_kind() {
    for (ending, verdict) in [("crash", Verdict::Crash), ("hang", Verdict::TimeOut)] {
        let bug = bug("zoj-1654", |input, output| {
            if input.contains("#*o") {
                ending.into()
            } else {
                output
            }
        });
        assert_eq!(
            (bug.verdict, bug.input.as_str()),
            (verdict, "1\n1 3\n#*o\n")
        );
    }
}

#[test]
fn the_greedy_is_caught_only_beyond_the_judges_limits() {
    let greedy = |input: &str| naive::output_with("zoj-1002", input, naive::greedy_rooks);
    assert!(stress("zoj-1002", &plan(0), greedy).bug.is_none());
    for seed in 0..10 {
        let lifted = Plan {
            longest_side: Some(10),
            ..plan(seed)
        };
        let bug = stress("zoj-1002", &lifted, greedy).bug.unwrap();
        assert_ne!(greedy(&bug.input), bug.expected);
        assert!(
            bug.cases.len() == 1 && bug.cases[0].size.rows() <= 6,
            "{}",
            bug.input
        );
    }
}

#[test]
fn a_tie_broken_the_wrong_way_is_caught() {
    let mirrored = |text: &str| -> String {
        text.lines()
            .flat_map(|line| line.chars().rev().chain(['\n']))
            .collect()
    };
    let bug = bug("poj-3279", |input, output| {
        let (size, rows) = input.split_once('\n').unwrap();
        let theirs = answer("poj-3279", &format!("{size}\n{}", mirrored(rows))).0;
        if output.starts_with('I') {
            output
        } else {
            mirrored(&theirs)
        }
    });
    assert!(bug.cases[0].size.area() <= 8, "{}", bug.input);
}

#[test]
fn the_opposite_goal_is_named_only_when_it_is_the_slip() {
    let swap = |rows: &str, [a, b]: [&str; 2]| rows.replace(a, "?").replace(b, a).replace('?', b);
    let acwing = |input: &str| {
        let (count, boards) = input.split_once('\n').unwrap();
        answer(
            "acwing-95",
            &format!("{count}\n{}", swap(boards, ["0", "1"])),
        )
        .0
    };
    assert_eq!(
        stress("acwing-95", &plan(1), acwing).missed_goal,
        Some("on")
    );
    let boj = |input: &str| answer("boj-14939", &swap(input, ["#", "O"])).0;
    assert_eq!(stress("boj-14939", &plan(1), boj).missed_goal, Some("off"));
    let pessimist = |input: &str| "-1\n".repeat(answer("acwing-95", input).0.lines().count());
    let finding = stress("acwing-95", &plan(1), pessimist);
    assert!(finding.bug.is_some() && finding.missed_goal.is_none());
}
