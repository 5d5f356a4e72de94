//! Makes a failing input small.
//!
//! Three kinds of step are tried until none keeps the failure: drop a run of cases, delete any rows
//! and columns of a case, and simplify cells. Each starts with long runs and halves them. A step is
//! taken only if it lowers the case's [`Shrinker::weight`], so the process ends.

use super::case::OPEN;
use super::spec::Shape;
use super::{Case, Judge, Solved};
use crate::grid::{Cell, Size};
use std::ops::Range;

/// Says whether an input still fails, or `None` to give up.
type Test<'a> = &'a mut dyn FnMut(&mut Judge, &[Case]) -> Option<bool>;

/// Shrinks `cases`. The last input that `fails` accepts is the smallest found.
pub(super) fn shrink(judge: &mut Judge, cases: Vec<Case>, fails: Test) {
    Shrinker {
        judge,
        cases,
        fails,
        steps: 0,
    }
    .run();
}

/// Its methods return `None` once the test has given up.
struct Shrinker<'a> {
    judge: &'a mut Judge,
    cases: Vec<Case>,
    fails: Test<'a>,
    steps: usize,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Option<()> {
        loop {
            let before = self.steps;
            self.drop_cases()?;
            for place in 0..self.cases.len() {
                while self.delete_lines(place)? {}
                self.simplify_cells(place)?;
            }
            if self.steps == before {
                return Some(());
            }
        }
    }

    fn drop_cases(&mut self) -> Option<()> {
        for length in halvings(self.cases.len().div_ceil(2)) {
            let mut start = 0;
            while start < self.cases.len() {
                let after = self.cases.get(start + length..).unwrap_or_default();
                let rest = [&self.cases[..start], after].concat();
                if rest.is_empty() || !self.try_input(rest)? {
                    start += length;
                }
            }
        }
        Some(())
    }

    /// Deletes one run of rows, of columns, or in a square of both. False if none can go.
    fn delete_lines(&mut self, place: usize) -> Option<bool> {
        let case = self.cases[place].clone();
        let (rows, columns) = (case.size.rows(), case.size.columns());
        for length in halvings(rows.max(columns) / 2) {
            let runs = |side: usize| runs(side, length).filter(move |run| run.len() < side);
            let cuts: Vec<_> = match self.judge.format().shape {
                Shape::Fixed { .. } => return Some(false),
                Shape::Square { .. } => runs(rows)
                    .flat_map(|rows| runs(columns).map(move |columns| (rows.clone(), columns)))
                    .filter(|(rows, columns)| rows.len() == columns.len())
                    .collect(),
                Shape::Rectangle { .. } => (runs(rows).map(|rows| (rows, 0..0)))
                    .chain(runs(columns).map(|columns| (0..0, columns)))
                    .collect(),
            };
            for (rows, columns) in cuts {
                if self.try_case(place, without(&case, rows, columns)?)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Brings runs of cells to their simplest value, and on a board also makes its solution's presses.
    fn simplify_cells(&mut self, place: usize) -> Option<()> {
        let format = self.judge.format();
        let area = self.cases[place].size.area();
        let simplest = match format.is_lights() {
            true => format.goal_value(),
            false => format.obstacles()[0],
        };
        for run in halvings(area).flat_map(|length| runs(area, length)) {
            let mut filled = self.cases[place].clone();
            filled.cells[run.clone()].fill(simplest);
            if !self.try_case(place, filled)? && format.is_lights() {
                let pressed = self.partly_solved(place, run);
                self.try_case(place, pressed)?;
            }
        }
        Some(())
    }

    /// The board after those presses of its best solution that lie in `run`.
    fn partly_solved(&mut self, place: usize, run: Range<usize>) -> Case {
        let mut board = self.cases[place].clone();
        if let Ok(Solved::Lights(_, answer)) = self.judge.solve(&board)
            && let Some(solution) = answer.solution()
        {
            for index in run.filter(|&index| solution.digit(index) == 1) {
                board.press(board.size.cell(index));
            }
        }
        board
    }

    /// What makes a case hard to read, weightiest first: its area; the presses that it needs, or its
    /// open cells; and its cells that are not yet simplest. `None` if it cannot be solved in time.
    fn weight(&mut self, case: &Case) -> Option<(usize, u64, usize)> {
        let (format, area) = (self.judge.format(), case.size.area());
        Some(match format.is_lights() {
            true => {
                let presses = self.judge.count(case).ok()?.unwrap_or(u64::MAX);
                (area, presses, area - case.count(format.goal_value()))
            }
            false => (
                area,
                case.count(OPEN) as u64,
                area - case.count(format.obstacles()[0]),
            ),
        })
    }

    fn try_case(&mut self, place: usize, case: Case) -> Option<bool> {
        let old = self.cases[place].clone();
        if case == old || !self.judge.format().allows(&case) {
            return Some(false);
        }
        let weights = self.weight(&case).zip(self.weight(&old));
        if weights.is_none_or(|(new, old)| new >= old) {
            return Some(false);
        }
        let mut cases = self.cases.clone();
        cases[place] = case;
        self.try_input(cases)
    }

    fn try_input(&mut self, cases: Vec<Case>) -> Option<bool> {
        let fails = (self.fails)(self.judge, &cases)?;
        if fails {
            self.cases = cases;
            self.steps += 1;
        }
        Some(fails)
    }
}

fn without(case: &Case, rows: Range<usize>, columns: Range<usize>) -> Option<Case> {
    let size = Size::new(
        case.size.rows() - rows.len(),
        case.size.columns() - columns.len(),
    )
    .ok()?;
    let kept = |cell: &Cell| !rows.contains(&cell.row) && !columns.contains(&cell.column);
    let cells = case
        .size
        .cells()
        .filter(kept)
        .map(|cell| case.get(cell))
        .collect();
    Some(Case {
        size,
        cells,
        ..case.clone()
    })
}

/// `length`, its half rounded up, and so on down to 1; nothing for 0.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    let half = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    std::iter::successors((length > 0).then_some(length), half)
}

/// `0..total` cut into runs of `length`, the last perhaps shorter.
fn runs(total: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..total)
        .step_by(length)
        .map(move |start| start..total.min(start + length))
}
