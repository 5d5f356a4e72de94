//! Lights boards for the benchmark, and the check of their answers.

use crate::program::Program;
use crate::random::Random;
use crate::report::Figure;
use crate::{Result, check, files};
use std::io::Write;
use std::path::PathBuf;

/// A square board under the plus rule that random presses have taken away from all 0.
#[derive(Clone, Copy, Debug)]
pub struct Scramble {
    pub side: usize,
    pub states: u8,
    pub wrap: bool,
    pub hole_percent: usize,
    pub presses: usize,
    /// Scattered presses fall in this many rows at the top.
    pub rows_pressed: usize,
}

impl Scramble {
    /// The classic game, with enough presses to make the position random.
    pub fn of(side: usize) -> Self {
        Self {
            side,
            states: 2,
            wrap: false,
            hole_percent: 0,
            presses: 4 * side * side,
            rows_pressed: side,
        }
    }

    /// The command that solves it.
    pub fn solver(self) -> Result<Program> {
        let wrap = if self.wrap { "--wrap" } else { "" };
        let arguments = format!("lights solve --goal off --states {} {wrap}", self.states);
        Ok(Program::firelight(&arguments).arg(self.file()?))
    }

    pub fn file(self) -> Result<PathBuf> {
        let Self {
            side,
            states,
            wrap,
            hole_percent,
            presses,
            rows_pressed,
        } = self;
        let name =
            format!("lights-{side}-{states}-{wrap}-{hole_percent}-{presses}-{rows_pressed}.txt");
        files::input(&name, |file| {
            let mut random = Random::new(1);
            let mut rows = vec![vec![b'0'; side]; side];
            for cell in rows.iter_mut().flatten() {
                *cell = if random.below(100) < hole_percent {
                    b'_'
                } else {
                    b'0'
                };
            }
            let moved = |place: usize, step: isize| match wrap {
                true => Some((place + side).wrapping_add_signed(step) % side),
                false => place.checked_add_signed(step).filter(|&place| place < side),
            };
            for press in 0..presses {
                // Many presses go row by row, which is far quicker on a large board.
                let is_sweep = presses >= side * side;
                let cell = if is_sweep {
                    press % (side * side)
                } else {
                    random.below(rows_pressed * side)
                };
                let (row, column) = (cell / side, cell % side);
                if rows[row][column] == b'_' || is_sweep && random.chance(0.5) {
                    continue;
                }
                for (down, across) in [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)] {
                    let reached = moved(row, down).zip(moved(column, across));
                    match reached.map(|(row, column)| &mut rows[row][column]) {
                        None | Some(b'_') => {}
                        Some(light @ b'0') => *light += states - 1,
                        Some(light) => *light -= 1,
                    }
                }
            }
            rows.iter()
                .try_for_each(|row| file.write_all(&[row, &b"\n"[..]].concat()))
        })
    }
}

/// Replays the answers of a `solve` command with `verify`, and gives them as `--brief` would.
pub fn replayed(solver: &Program, must_be_proven: bool) -> Result<String> {
    let (records, path) = (
        solver.clone().arg("--json").output()?,
        files::folder()?.join("results.jsonl"),
    );
    std::fs::write(&path, &records)?;
    Program::firelight("verify").arg(&path).output()?;
    std::fs::remove_file(path)?;
    let brief = |line| -> Result<String> {
        let record: serde_json::Value = serde_json::from_str(line)?;
        let (presses, lower_bound) = (&record["presses"], &record["lower_bound"]);
        check(presses.is_u64(), "the board is solvable")?;
        check(
            presses == lower_bound || !must_be_proven,
            "the minimum is proven",
        )?;
        Ok(if presses == lower_bound {
            format!("{presses}\n")
        } else {
            format!("{lower_bound}..{presses}\n")
        })
    };
    records.lines().map(brief).collect()
}

/// Replays a `solve` command's answers, then measures it with `--brief` at each SIMD level.
pub fn measure(solver: Program, must_be_proven: bool) -> Result<Figure> {
    let answers = replayed(&solver, must_be_proven)?;
    solver.arg("--brief").measure_levels(&answers)
}
