//! Which lights each button reaches, under any rule.

use super::{Board, Buttons, Puzzle, Rule};
use crate::grid::Size;

/// The rule of a puzzle, laid over its board.
pub(crate) struct Wiring<'a> {
    board: &'a Board,
    reach: Reach<'a>,
}

enum Reach<'a> {
    /// Steps in rows and columns from the pressed cell. On a torus they are distinct and not negative.
    Steps {
        steps: Vec<(isize, isize)>,
        wrap: bool,
    },
    Line,
    Listed(&'a Buttons),
}

impl<'a> Wiring<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle) -> Self {
        let (board, wrap) = (puzzle.board(), puzzle.wraps());
        let within_two = |reaches: fn(isize, isize) -> bool| {
            let square =
                (-2..=2isize).flat_map(|down| (-2..=2isize).map(move |across| (down, across)));
            let steps =
                square.filter(|&step| step == (0, 0) || reaches(step.0.abs(), step.1.abs()));
            Reach::steps(steps, board.size(), wrap)
        };
        let reach = match puzzle.rule() {
            Rule::Plus => within_two(|down, across| down + across == 1),
            Rule::X => within_two(|down, across| down * across == 1),
            Rule::Box => within_two(|down, across| down.max(across) == 1),
            Rule::Knight => within_two(|down, across| down * across == 2),
            Rule::Line => Reach::Line,
            Rule::Buttons(buttons) => Reach::Listed(buttons),
            Rule::Stencil(stencil) => {
                let (pattern, size) = (stencil.pattern(), stencil.pattern().size());
                let from_centre = |place: usize, side: usize| place as isize - (side / 2) as isize;
                let marked = size.cells().filter(|&cell| pattern.get(cell) == Some(1));
                let steps = marked.map(|cell| {
                    (
                        from_centre(cell.row, size.rows()),
                        from_centre(cell.column, size.columns()),
                    )
                });
                Reach::steps(steps, board.size(), wrap)
            }
        };
        Self { board, reach }
    }

    /// The places in a solution. Under a rule there is one for each cell, holes included.
    pub(crate) fn buttons(&self) -> usize {
        match self.reach {
            Reach::Listed(buttons) => buttons.lists().len(),
            _ => self.board.size().area(),
        }
    }

    /// The number of buttons, if they stand apart from the board.
    pub(super) fn free_buttons(&self) -> Option<usize> {
        matches!(self.reach, Reach::Listed(_)).then(|| self.buttons())
    }

    /// Whether a place in a solution is a hole, and so no button.
    pub(crate) fn is_hole(&self, button: usize) -> bool {
        !matches!(self.reach, Reach::Listed(_)) && self.board.is_hole(button)
    }

    /// No press adds more than this to all the lights together.
    pub(crate) fn widest_reach(&self) -> usize {
        let size = self.board.size();
        match &self.reach {
            Reach::Steps { steps, .. } => steps.len(),
            Reach::Line => size.rows() + size.columns() - 1,
            Reach::Listed(buttons) => buttons.iter().map(<[usize]>::len).max().unwrap_or(0),
        }
    }

    /// Visits each light that a press adds 1 to. Only free wiring can repeat a light.
    pub(crate) fn for_each_light(&self, button: usize, mut visit: impl FnMut(usize)) {
        if self.is_hole(button) {
            return;
        }
        let (rows, columns) = (self.board.size().rows(), self.board.size().columns());
        let (row, column) = (button / columns, button % columns);
        let mut visit_light = |light: usize| {
            if !self.board.is_hole(light) {
                visit(light);
            }
        };
        match &self.reach {
            Reach::Listed(buttons) => buttons.lists()[button]
                .iter()
                .copied()
                .for_each(visit_light),
            Reach::Line => {
                (0..columns).for_each(|other| visit_light(row * columns + other));
                let other_rows = (0..rows).filter(|&other| other != row);
                other_rows.for_each(|other| visit_light(other * columns + column));
            }
            Reach::Steps { steps, wrap } => {
                let moved = |place: usize, step: isize, side: usize| match place
                    .checked_add_signed(step)?
                {
                    inside if inside < side => Some(inside),
                    outside => wrap.then(|| outside - side),
                };
                for &(down, across) in steps {
                    if let Some((row, column)) =
                        moved(row, down, rows).zip(moved(column, across, columns))
                    {
                        visit_light(row * columns + column);
                    }
                }
            }
        }
    }
}

impl Reach<'_> {
    fn steps(steps: impl Iterator<Item = (isize, isize)>, size: Size, wrap: bool) -> Self {
        let (rows, columns) = (size.rows() as isize, size.columns() as isize);
        let mut steps: Vec<_> = match wrap {
            true => steps
                .map(|(down, across)| (down.rem_euclid(rows), across.rem_euclid(columns)))
                .collect(),
            false => steps
                .filter(|(down, across)| down.abs() < rows && across.abs() < columns)
                .collect(),
        };
        if wrap {
            steps.sort_unstable();
            steps.dedup();
        }
        Reach::Steps { steps, wrap }
    }
}
