//! The two founding contest formats, in bulk and on one small input.

use crate::program::Program;
use crate::random::Random;
use crate::report::Row;
use crate::{Result, check, files, peers};
use std::io::Write;
use std::path::PathBuf;

const BOARDS: usize = 10_000_000;
/// The textbook lights solver reads only the first boards, and its time is scaled up.
const TEXTBOOK_BOARDS: usize = BOARDS / 50;
const MAPS: usize = 2_000_000;
const MEMORY_TARGET_MIB: f64 = 32.0;

/// A name, the end of a line, and what stands between two cases.
type Layout = (&'static str, &'static str, &'static str);
const PLAIN: Layout = ("plain", "\n", "\n");
const CRLF: Layout = ("CRLF", "\r\n", "\r\n");
const DENSE: Layout = ("no blank lines", "\n", "");

pub fn run() -> Result<()> {
    lights()?;
    maps()
}

fn lights() -> Result<()> {
    let judge = |file: &PathBuf| Program::firelight("judge acwing-95").arg(file);
    let file = boards_file(BOARDS, PLAIN)?;
    let answers = judge(&file).output()?;
    check(
        answers.lines().count() == BOARDS,
        "each board has an answer",
    )?;
    let textbook = peers::compiled("lights_textbook");
    let mut textbook_seconds = textbook.clone().map(|_| 0.0);
    if let Ok(textbook) = &textbook {
        let textbook = (textbook.clone()).stdin(&boards_file(TEXTBOOK_BOARDS, PLAIN)?);
        let theirs = textbook.output()?;
        let agree = theirs.lines().eq(answers.lines().take(TEXTBOOK_BOARDS));
        check(agree, "the textbook solver agrees")?;
        textbook_seconds = Ok(textbook.measure()?.seconds * (BOARDS / TEXTBOOK_BOARDS) as f64);
    }
    for layout in [PLAIN, CRLF, DENSE] {
        let file = boards_file(BOARDS, layout)?;
        let figure = judge(&file).measure_levels(&answers)?;
        let task = format!("acwing-95, 10⁷ boards, {}", layout.0);
        let floor = Ok(peers::line_count_seconds(&file)?);
        let row = Row::time(&task, figure).beside("`wc -l`", floor);
        row.at_most(5.0).print();
        if layout == PLAIN {
            let peer = "32 first rows (50 × its time on a fiftieth)";
            (Row::time(&task, figure).faster_than(peer, textbook_seconds.clone())).print();
            Row::memory(&task, figure)
                .at_most(MEMORY_TARGET_MIB)
                .print();
        }
    }
    let file = boards_file(500, PLAIN)?;
    let first: String = answers.split_inclusive('\n').take(500).collect();
    let row = Row::time(
        "acwing-95, 500 boards",
        judge(&file).measure_levels(&first)?,
    );
    let theirs = match textbook {
        Ok(textbook) => Ok(textbook.stdin(&file).measure()?.seconds),
        Err(reason) => Err(reason),
    };
    row.faster_than("32 first rows", theirs).print();
    Ok(())
}

fn maps() -> Result<()> {
    let greedy = match peers::compiled("firenet_greedy") {
        Ok(greedy) => greedy,
        Err(reason) => {
            Row::skipped("zoj-1002", &reason).print();
            return Ok(());
        }
    };
    for layout in [DENSE, ("CRLF", "\r\n", "")] {
        let file = maps_file(layout)?;
        let greedy = greedy.clone().stdin(&file);
        let judge = Program::firelight("judge zoj-1002").arg(&file);
        let figure = judge.measure_levels(&greedy.output()?)?;
        let name = if layout == DENSE { PLAIN.0 } else { layout.0 };
        let task = format!("zoj-1002, 2·10⁶ maps, {name}");
        let theirs = Ok(greedy.measure()?.seconds);
        let row = Row::time(&task, figure).faster_than("greedy with `cin`", theirs);
        row.at_least(25.0).print();
        if layout == DENSE {
            Row::memory(&task, figure)
                .at_most(MEMORY_TARGET_MIB)
                .print();
        }
    }
    Ok(())
}

/// Half of the boards are 0 to 8 presses from all on and half are uniform, so that no branch on the
/// answer can be predicted. A shorter file holds the first boards of a longer one.
fn boards_file(count: usize, (name, line_end, gap): Layout) -> Result<PathBuf> {
    let press = |cell: usize| -> u32 {
        let distance = |to: usize| (to / 5).abs_diff(cell / 5) + (to % 5).abs_diff(cell % 5);
        (0..25).map(|to| u32::from(distance(to) <= 1) << to).sum()
    };
    let presses: Vec<u32> = (0..25).map(press).collect();
    files::input(&format!("boards-{count}-{name}.txt"), |file| {
        let mut random = Random::new(95);
        write!(file, "{count}{line_end}")?;
        for board in 0..count {
            let lit = match random.chance(0.5) {
                true => random.word() as u32,
                false => (0..random.below(9)).fold(!0, |lit, _| lit ^ presses[random.below(25)]),
            };
            file.write_all(if board > 0 { gap.as_bytes() } else { b"" })?;
            for row in 0..5 {
                let digit = |column: usize| b'0' + (lit >> (row * 5 + column) & 1) as u8;
                file.write_all(&std::array::from_fn::<_, 5, _>(digit))?;
                file.write_all(line_end.as_bytes())?;
            }
        }
        Ok(())
    })
}

/// Sides are uniform from 1 to 4, and 30 % of the cells are walls.
fn maps_file((name, line_end, _): Layout) -> Result<PathBuf> {
    files::input(&format!("maps-{MAPS}-{name}.txt"), |file| {
        let mut random = Random::new(1002);
        for _ in 0..MAPS {
            let side = random.within(1..=4);
            write!(file, "{side}{line_end}")?;
            for _ in 0..side {
                for _ in 0..side {
                    file.write_all(if random.chance(0.3) { b"X" } else { b"." })?;
                }
                file.write_all(line_end.as_bytes())?;
            }
        }
        write!(file, "0{line_end}")
    })
}
