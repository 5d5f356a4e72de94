//! The proven answer to a case.

use super::case::{OPEN, WALL};
use super::spec::{AnswerPart, Finish, Task};
use super::{Case, Problem, tie_break};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::firenet::{self, Map, Piece, Tile, four};
use crate::lights::{self, Board, Rules, Status, five};
use crate::read::Entry;
use crate::simd::{self, dispatch};

/// A case as a puzzle, with its answer.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "only one case is held at a time")]
pub(super) enum Solved {
    Lights(Entry<lights::Puzzle>, lights::Answer),
    Map(Entry<firenet::Puzzle>, firenet::Answer),
}

/// Answers, explains and checks the inputs of one problem. It gives only proven answers.
///
/// It keeps what it learns about a shape, so reuse it for many inputs.
///
/// ```
/// use firelight::judge::{self, Judge};
///
/// let mut output = Vec::new();
/// let input = "2\n..\n..\n3\n.X.\nX.X\n.X.\n0\n";
/// let summary = Judge::new(judge::find("zoj-1002")?).answer(input.as_bytes(), &mut output)?;
/// assert_eq!((summary.cases, &output[..]), (2, &b"2\n5\n"[..]));
/// # Ok::<(), firelight::Error>(())
/// ```
///
/// # Cost and limits
/// Those of [`lights::Solver`] and [`firenet::Solver`]. Within a judge's own limits a case takes
/// about a millisecond at most. Far past them, a `poj-3279` board with more than 2³⁶ solutions has
/// no proven answer unless it needs very few presses.
#[derive(Debug)]
#[must_use]
pub struct Judge {
    problem: &'static Problem,
    budget: Budget,
    /// The budget of the current call, whose deadline is running.
    running: Budget,
    pub(super) interactive: bool,
    lights: lights::Solver,
    maps: firenet::Solver,
}

impl Judge {
    /// A judge with the default [`Budget`].
    pub fn new(problem: &'static Problem) -> Self {
        Self {
            problem,
            budget: Budget::new(),
            running: Budget::new(),
            interactive: false,
            lights: lights::Solver::new(),
            maps: firenet::Solver::new().forced(problem.answer.contains(&AnswerPart::Forced)),
        }
    }

    /// What the work may spend. The time limit holds for each case, and the deadline for each call.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self.begin();
        self
    }

    /// Whether a person types the input. The judge then stops at the last case, and does not wait
    /// for the end of the input to see whether text follows.
    pub fn interactive(mut self, interactive: bool) -> Self {
        self.interactive = interactive;
        self
    }

    /// The problem that it judges.
    pub fn problem(&self) -> &'static Problem {
        self.problem
    }

    /// Starts the deadline of a call, which all its cases share.
    pub(super) fn begin(&mut self) -> Meter {
        self.running = self.budget.begun();
        self.lights = std::mem::take(&mut self.lights).budget(self.running.clone());
        self.maps = std::mem::take(&mut self.maps).budget(self.running.clone());
        self.running.start()
    }

    /// Appends the judge's output for `case`, which has place `number` in its input.
    pub(super) fn answer_case(
        &mut self,
        case: &Case,
        number: u64,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let problem = self.problem;
        let unproven = |error| problem.unproven(number, error);
        let needs_more =
            |part: &AnswerPart| matches!(part, AnswerPart::Presses | AnswerPart::Forced);
        if problem.answer.iter().any(needs_more) {
            let solved = self.solve(case).map_err(unproven)?;
            problem.write_answer(case, number, &solved.values(), out);
        } else {
            let count = self.count(case).map_err(unproven)?;
            problem.write_answer(
                case,
                number,
                &AnswerValues {
                    count,
                    ..AnswerValues::default()
                },
                out,
            );
        }
        Ok(())
    }

    /// The judge's output for an input that holds `cases`.
    pub(super) fn output_text(&mut self, cases: &[Case]) -> Result<String> {
        let mut out = Vec::new();
        for (case, number) in cases.iter().zip(1..) {
            self.answer_case(case, number, &mut out)?;
        }
        Ok(String::from_utf8_lossy(&out).into())
    }

    /// The case with its full solution, even where that has more presses than the problem allows.
    pub(super) fn solve(&mut self, case: &Case) -> Result<Solved> {
        let Task::Lights { goal, .. } = &self.problem.task else {
            let puzzle = map_puzzle(case)?;
            let answer = self.maps.solve(&puzzle)?;
            return Ok(Solved::Map(puzzle.into(), answer));
        };
        let goal = match goal {
            Finish::On => lights::Goal::On,
            Finish::Off => lights::Goal::Off,
            Finish::Either => lights::Goal::Same,
        };
        let board = Board::from_digits(case.size, case.cells.clone());
        let puzzle = lights::Puzzle::new(board, Rules::new().goal(goal))?;
        if self.problem.answer.contains(&AnswerPart::Presses) {
            let answer = tie_break::solve(&puzzle, &mut self.lights, &self.running)?;
            return Ok(Solved::Lights(puzzle.into(), answer));
        }
        let answer = self.lights.solve(&puzzle)?;
        match answer.status() {
            Status::Unproven => Err(Error::stopped(
                "the search for the fewest presses did not finish",
            )),
            _ => Ok(Solved::Lights(puzzle.into(), answer)),
        }
    }

    /// The fewest presses, whatever the problem's limit on them, or the most rooks.
    pub(super) fn count(&mut self, case: &Case) -> Result<Option<u64>> {
        match (&self.problem.task, case.size.rows(), case.size.columns()) {
            (
                Task::Lights {
                    goal: Finish::On, ..
                },
                5,
                5,
            ) => {
                let lit =
                    (case.cells.iter().rev()).fold(0, |lit, &cell| lit << 1 | u32::from(cell));
                Ok(five::fewest_presses(lit ^ five::ALL).map(u64::from))
            }
            (Task::Lights { .. }, ..) => Ok(self.solve(case)?.values().count),
            (Task::Rooks, ..=four::SIDE, ..=four::SIDE)
                if case.cells.iter().all(|&cell| cell <= WALL) =>
            {
                let cells = case.size.cells().zip(&case.cells);
                let bits = cells.map(|(at, &cell)| {
                    u16::from(cell == OPEN) << (at.row * four::SIDE + at.column)
                });
                let open = bits.sum();
                Ok(Some(
                    dispatch!(simd::level(), simd => four::most_rooks(simd, open)).into(),
                ))
            }
            (Task::Rooks, ..) => self.maps.most_pieces(&map_puzzle(case)?).map(Some),
        }
    }
}

impl Problem {
    /// Appends the output for `case`, which has place `number` in its input.
    pub(super) fn write_answer(
        &self,
        case: &Case,
        number: u64,
        values: &AnswerValues,
        out: &mut Vec<u8>,
    ) {
        let count = self.reported(values.count);
        for part in self.answer {
            match (part, count, values.presses) {
                (AnswerPart::Text(text), ..) => out.extend(text.as_bytes()),
                (AnswerPart::Number, ..) => write_number(number, out),
                (AnswerPart::Name, ..) => out.extend(&case.name),
                (AnswerPart::Forced, ..) => write_number(values.forced, out),
                (AnswerPart::Count, Some(count), _) => write_number(count, out),
                (AnswerPart::Presses, Some(_), Some(presses)) => write_presses(presses, out),
                (AnswerPart::Count | AnswerPart::Presses, ..) => {
                    out.extend(self.no_solution.as_bytes())
                }
            }
        }
        out.push(b'\n');
    }
}

/// What an answer can show.
#[derive(Default)]
pub(super) struct AnswerValues<'a> {
    pub(super) count: Option<u64>,
    pub(super) presses: Option<&'a Board>,
    pub(super) forced: u64,
}

impl Solved {
    pub(super) fn values(&self) -> AnswerValues<'_> {
        match self {
            Solved::Lights(_, answer) => AnswerValues {
                count: answer.presses(),
                presses: answer.solution(),
                forced: 0,
            },
            Solved::Map(_, answer) => AnswerValues {
                count: Some(answer.count()),
                presses: None,
                forced: answer
                    .forced()
                    .map_or(0, |forced| forced.always().count() as u64),
            },
        }
    }
}

fn map_puzzle(case: &Case) -> Result<firenet::Puzzle> {
    let tile = |&cell: &u8| match cell {
        OPEN => Tile::Open,
        WALL => Tile::Wall,
        _ => Tile::Pit,
    };
    let map = Map::from_tiles(case.size, case.cells.iter().map(tile))?;
    firenet::Puzzle::new(map, Piece::Rook)
}

fn write_number(number: u64, out: &mut Vec<u8>) {
    if number >= 10 {
        write_number(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}

fn write_presses(presses: &Board, out: &mut Vec<u8>) {
    let last_column = presses.size().columns() - 1;
    for (cell, digit) in presses.size().cells().zip(presses.digits()) {
        out.extend([
            b'0' + digit,
            if cell.column == last_column {
                b'\n'
            } else {
                b' '
            },
        ]);
    }
    out.pop();
}
