//! Cases to test a program with.
//!
//! Uniform boards test almost nothing: over 99 % of 5×5 boards have the answer -1. So most boards
//! are built backwards from the goal, with each number of presses in turn. Maps take their share of
//! walls at random, so that both open and crowded ones come up.

use super::case::{OPEN, PIT, WALL};
use super::spec::{Cases, Cells, Goal, Task};
use super::{Case, Format};
use crate::grid::{Cell, Size};
use crate::random::Random;
use std::collections::HashSet;

/// Boards go this many presses past a problem's limit.
const PAST_THE_LIMIT: usize = 3;
/// Caps on the side of a random case, drawn uniformly. Small cases find most bugs, and quickly.
const SIDE_CAPS: [usize; 10] = [4, 4, 4, 6, 6, 6, 8, 8, 12, 16];
/// The share of random cases that may reach the longest side, when a run holds one case or many.
const LARGE_SHARE_OF_SINGLES: f64 = 0.25;
const LARGE_SHARE_OF_MANY: f64 = 0.02;

/// Sets of cells that break careless programs.
const PATTERNS: [fn(Cell, Size) -> bool; 10] = [
    |_, _| false,
    |_, _| true,
    |cell, _| (cell.row + cell.column) % 2 == 0,
    |cell, _| (cell.row + cell.column) % 2 == 1,
    |cell, _| cell == Cell::new(0, 0),
    |cell, size| cell == Cell::new(size.rows() - 1, size.columns() - 1),
    |cell, _| cell.row == cell.column,
    |cell, _| cell.row < cell.column,
    |cell, _| cell.row % 2 == 0,
    |cell, size| cell.column == 0 || cell.column + 1 == size.columns(),
];

pub(super) struct Generator {
    format: &'static Format,
    longest_side: usize,
    pub(super) random: Random,
    /// The boards built from the goal so far, which gives the next one's presses.
    built: usize,
}

impl Generator {
    /// Sides go up to `longest_side`, or else to the judge's limit.
    pub(super) fn new(format: &'static Format, longest_side: Option<usize>, seed: u64) -> Self {
        Self {
            format,
            longest_side: longest_side.or(format.longest_side()).unwrap_or(1),
            random: Random::new(seed),
            built: 0,
        }
    }

    pub(super) fn largest_size(&self) -> Size {
        self.format.fit(self.longest_side, self.longest_side)
    }

    /// Distinct patterned cases of the extreme sizes, the simplest first.
    pub(super) fn edge_cases(&mut self) -> Vec<Case> {
        let (two, most) = (self.longest_side.min(2), self.longest_side);
        let mut cases = Vec::new();
        for (rows, columns) in [(1, 1), (two, two), (1, most), (most, 1), (most, most)] {
            let size = self.format.fit(rows, columns);
            for pattern in PATTERNS {
                cases.extend(self.patterned(size, |cell| pattern(cell, size)));
            }
        }
        let mut seen = HashSet::new();
        cases.retain(|case| self.format.allows(case) && seen.insert(case.clone()));
        cases.into_iter().map(|case| self.named(case)).collect()
    }

    pub(super) fn random_case(&mut self) -> Case {
        let large_share = match self.format.cases {
            Cases::One => LARGE_SHARE_OF_SINGLES,
            _ => LARGE_SHARE_OF_MANY,
        };
        let cap = match self.random.chance(large_share) {
            true => self.longest_side,
            false => SIDE_CAPS[self.random.below(SIDE_CAPS.len())].min(self.longest_side),
        };
        let size = (self.format).fit(self.random.within(1..=cap), self.random.within(1..=cap));
        self.case_of_size(size)
    }

    pub(super) fn case_of_size(&mut self, size: Size) -> Case {
        let case = match self.format.is_lights() {
            true => self.random_board(size),
            false => self.random_map(size),
        };
        self.named(case)
    }

    /// A map with the pattern as each kind of obstacle; a board with it as lights and as presses.
    fn patterned(&self, size: Size, pattern: impl Fn(Cell) -> bool) -> Vec<Case> {
        let painted = |value| Case::from_fn(size, |cell| if pattern(cell) { value } else { 0 });
        if !self.format.is_lights() {
            return self
                .format
                .obstacles()
                .iter()
                .map(|&value| painted(value))
                .collect();
        }
        let mut pressed = Case::from_fn(size, |_| self.format.goal_value());
        (size.cells().filter(|&cell| pattern(cell))).for_each(|cell| pressed.press(cell));
        vec![pressed, painted(1)]
    }

    fn random_board(&mut self, size: Size) -> Case {
        if self.random.chance(0.1) {
            let lit = self.share();
            return Case::from_fn(size, |_| self.random.chance(lit).into());
        }
        let most = self.format.most_presses();
        let most = most.map_or(usize::MAX, |most| most as usize + PAST_THE_LIMIT);
        let mut cells: Vec<Cell> = size.cells().collect();
        self.random.shuffle(&mut cells);
        self.built += 1;
        let mut board = Case::from_fn(size, |_| self.format.goal_value());
        for &cell in &cells[..self.built % (most.min(size.area()) + 1)] {
            board.press(cell);
        }
        // A near miss: often unsolvable, though a chase of the lights almost succeeds.
        if self.random.chance(0.1) {
            board.cells[self.random.below(size.area())] ^= 1;
        }
        let either_colour = matches!(
            self.format.task,
            Task::Lights {
                goal: Goal::Either,
                ..
            }
        );
        match either_colour && self.random.chance(0.5) {
            true => board.inverted(),
            false => board,
        }
    }

    fn random_map(&mut self, size: Size) -> Case {
        let obstacles = self.format.obstacles();
        let blocked = match (obstacles, self.random.chance(0.7)) {
            // With no walls, only a few open cells in each line make a hard matching.
            ([PIT], true) => {
                1.0 - (0.5 + 2.5 * self.share()) / size.rows().max(size.columns()) as f64
            }
            (_, true) => 0.15 + 0.3 * self.share(),
            (_, false) => self.share(),
        };
        let last_kind = self.share();
        let mut map = Case::from_fn(size, |_| match self.random.chance(blocked) {
            true if self.random.chance(last_kind) => obstacles[obstacles.len() - 1],
            true => obstacles[0],
            false => OPEN,
        });
        if !self.format.allows(&map) {
            map.cells[self.random.below(size.area())] = OPEN;
        }
        map
    }

    fn named(&mut self, mut case: Case) -> Case {
        if let Cases::NamedUntil(end) = self.format.cases {
            // Some names start with the closing word, which a comparison of prefixes takes for it.
            let stem = if self.random.chance(0.1) { end } else { "case" };
            case.name = format!("{stem}_{}", self.random.below(1000)).into_bytes();
        }
        case
    }

    /// A number from 0 to 1.
    fn share(&mut self) -> f64 {
        self.random.below(1001) as f64 / 1000.0
    }
}

impl Format {
    /// The value of every light at the goal; where either will do, 0.
    pub(super) fn goal_value(&self) -> u8 {
        matches!(self.task, Task::Lights { goal: Goal::On, .. }).into()
    }

    /// The values other than open that a cell of a map may have.
    pub(super) fn obstacles(&self) -> &'static [u8] {
        match self.cells {
            Cells::Listed => &[PIT],
            Cells::Rows { .. } => &[WALL, PIT][..self.symbols.len() - 1],
        }
    }

    /// Whether a test may hold `case`. A program need not expect an empty list of cells.
    pub(super) fn allows(&self, case: &Case) -> bool {
        self.cells != Cells::Listed || case.cells.contains(&OPEN)
    }
}
