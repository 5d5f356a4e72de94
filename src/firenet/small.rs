//! Maps of up to 8×8 cells, solved in single words with no allocation.
//!
//! A set of cells is one word, in reading order, and a set of lines is the set of their cells.

use super::four;
use crate::grid::{Size, word_ones};
use crate::puzzle::firenet::{Piece, Puzzle, Tile};
use crate::simd;

/// The longest side.
pub(super) const SIDE: usize = 8;
/// A reach that doubles this often spans a side.
const DOUBLINGS: usize = SIDE.ilog2() as usize;
/// Counting by search is left to the sweep when it might visit more placements than this.
const MOST_PLACEMENTS_SEARCHED: u64 = 8000;

/// For each number of columns, the cells of the first column.
const FIRST_COLUMN: [u64; SIDE + 1] = {
    let mut table = [0; SIDE + 1];
    let mut entry = 0;
    while entry < SIDE * SIDE {
        let columns = entry / SIDE + 1;
        table[columns] |= 1 << (entry % SIDE * columns);
        entry += 1;
    }
    table
};

/// [`Axis`](super::axis::Axis) for one word.
struct WordAxis {
    stride: usize,
    /// The cells whose line goes on for 1, 2 and 4 more cells.
    joins_on: [u64; DOUBLINGS],
}

impl WordAxis {
    #[inline(always)]
    fn new(columns: usize, passable: u64, (down, across): (usize, isize)) -> Self {
        let stride = (down * columns).wrapping_add_signed(across);
        let edge = match across {
            0 => 0,
            1.. => FIRST_COLUMN[columns] << (columns - 1),
            _ => FIRST_COLUMN[columns],
        };
        let mut joins_on = [passable & passable >> stride & !edge; DOUBLINGS];
        for step in 1..DOUBLINGS {
            let half = joins_on[step - 1];
            joins_on[step] = half & half >> (stride << (step - 1));
        }
        Self { stride, joins_on }
    }

    /// `cells`, and all that follows them on their lines.
    #[inline(always)]
    fn onwards(&self, mut cells: u64) -> u64 {
        for (step, joins) in self.joins_on.iter().enumerate() {
            cells |= (cells & joins) << (self.stride << step);
        }
        cells
    }

    /// `cells`, and all that comes before them on their lines.
    #[inline(always)]
    fn backwards(&self, mut cells: u64) -> u64 {
        for (step, joins) in self.joins_on.iter().enumerate() {
            cells |= cells >> (self.stride << step) & joins;
        }
        cells
    }

    #[inline(always)]
    fn lines_through(&self, cells: u64) -> u64 {
        self.onwards(cells) | self.backwards(cells)
    }

    /// The first of `cells` on each line.
    #[inline(always)]
    fn first(&self, cells: u64) -> u64 {
        cells & !((self.onwards(cells) & self.joins_on[0]) << self.stride)
    }

    /// Those of `cells` that share their line with no other.
    #[inline(always)]
    fn alone(&self, cells: u64) -> u64 {
        self.first(cells) & !(self.backwards(cells) >> self.stride & self.joins_on[0])
    }
}

/// [`Planes`](super::planes::Planes) for one word.
pub(super) struct SmallMap {
    axes: [WordAxis; 2],
    pub(super) placed: u64,
    /// The open cells that no placed piece attacks.
    free: u64,
}

/// The three planes of a small puzzle, before its lines are worked out.
#[derive(Clone, Copy)]
pub(super) struct SmallTiles {
    size: Size,
    piece: Piece,
    open: u64,
    pits: u64,
    placed: u64,
}

impl SmallTiles {
    pub(super) fn fits(size: Size) -> bool {
        size.rows().max(size.columns()) <= SIDE
    }

    /// `None` if the map is too large.
    #[inline]
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let size = puzzle.map().size();
        if !Self::fits(size) {
            return None;
        }
        let plane = |tile| puzzle.map().words_of(tile).next().unwrap_or(0);
        Some(Self {
            pits: plane(Tile::Pit),
            placed: plane(Tile::Placed),
            ..Self::of_open_cells(size, puzzle.piece(), plane(Tile::Open))
        })
    }

    /// A map of walls and `open` cells, whose size [fits](Self::fits). Bits past its end are ignored.
    #[inline(always)]
    pub(super) fn of_open_cells(size: Size, piece: Piece, open: u64) -> Self {
        Self {
            size,
            piece,
            open: open & u64::MAX >> (64 - size.area()),
            pits: 0,
            placed: 0,
        }
    }

    #[inline(always)]
    pub(super) fn most_pieces(self) -> u32 {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let is_plain = self.piece == Piece::Rook && self.pits | self.placed == 0;
        if is_plain && rows.max(columns) <= four::SIDE {
            let row = |row: usize| self.open >> (row * columns) & ((1 << columns) - 1);
            let open = (0..four::SIDE).rfold(0, |open, at| open << four::SIDE | row(at) as u16);
            return simd::dispatch!(simd::level(), simd => four::most_rooks(simd, open)).into();
        }
        let [first, second] = self.map().cover();
        (first | second | self.placed).count_ones()
    }

    #[inline(always)]
    pub(super) fn map(self) -> SmallMap {
        let passable = self.open | self.pits | self.placed;
        let axis = |step| WordAxis::new(self.size.columns(), passable, step);
        let [first, second] = self.piece.steps();
        let axes = [axis(first), axis(second)];
        let mut free = self.open;
        if self.placed != 0 {
            free &= !(axes[0].lines_through(self.placed) | axes[1].lines_through(self.placed));
        }
        SmallMap {
            axes,
            placed: self.placed,
            free,
        }
    }
}

impl SmallMap {
    /// A best placement of the free cells, split by the axis along which each piece's line covers.
    /// It peels as [`Planes::peel`](super::planes::Planes::peel) does, and matches what is left.
    #[inline(always)]
    pub(super) fn cover(&self) -> [u64; 2] {
        let mut pieces = [0; 2];
        let mut core = self.free;
        while core != 0 {
            let before = core;
            for side in [0, 1] {
                let chosen = self.axes[side].first(self.axes[1 - side].alone(core));
                core &= !self.axes[side].lines_through(chosen);
                pieces[side] |= chosen;
            }
            if core == before {
                let [by_row, by_column] = self.cover_of_core(core);
                return [pieces[0] | by_row, pieces[1] | by_column];
            }
        }
        pieces
    }

    /// Places pieces greedily, and then adds one for each shortest augmenting path.
    fn cover_of_core(&self, core: u64) -> [u64; 2] {
        let [rows, columns] = &self.axes;
        let mut pieces = 0;
        let mut left = core;
        while left != 0 {
            let cell = lowest(left);
            pieces |= cell;
            left &= !(rows.onwards(cell) | columns.onwards(cell));
        }
        loop {
            let empty_rows = core & !rows.lines_through(pieces);
            let mut frontier = core & !columns.lines_through(pieces);
            // A level holds whole columns, and each column of the core has two cells or more.
            let mut levels = [0; SIDE * SIDE / 2];
            let mut depth = 0;
            let mut reached_rows = 0;
            while frontier != 0 && frontier & empty_rows == 0 {
                levels[depth] = frontier;
                depth += 1;
                let new_rows = rows.lines_through(frontier) & !reached_rows;
                reached_rows |= new_rows;
                frontier = columns.lines_through(new_rows & pieces) & core;
            }
            if frontier == 0 {
                // König: the rows that the search reached, and the columns that it did not.
                return [pieces & reached_rows, pieces & !reached_rows];
            }
            let mut cell = lowest(frontier & empty_rows);
            for level in levels[..depth].iter().rev() {
                let evicted = columns.lines_through(cell) & pieces;
                pieces ^= cell | evicted;
                cell = lowest(rows.lines_through(evicted) & level);
            }
            pieces |= cell;
        }
    }

    /// The two ends of each line of `cover`.
    pub(super) fn ends(&self, cover: [u64; 2]) -> Vec<[u32; 2]> {
        let mut ends = Vec::with_capacity((cover[0] | cover[1]).count_ones() as usize);
        for (axis, pieces) in self.axes.iter().zip(cover) {
            for cell in word_ones(pieces) {
                let line = axis.lines_through(1 << cell);
                ends.push([line.trailing_zeros(), line.ilog2()]);
            }
        }
        ends
    }

    /// The number of best placements, unless they may be too many to search through.
    ///
    /// A placement is best exactly when it fills each line of the cover with a piece that stands on
    /// no other such line. So the covering rows and the covering columns choose apart, as do the
    /// connected parts of each.
    pub(super) fn best_placements(&self, cover: [u64; 2]) -> Option<u64> {
        let mut ways = 1;
        for side in [0, 1] {
            let (axis, crossing) = (&self.axes[side], &self.axes[1 - side]);
            let covered_once =
                axis.lines_through(cover[side]) & !crossing.lines_through(cover[1 - side]);
            let mut cells = self.free & covered_once;
            // A line that has one cell to choose from takes that cell's crossing line from the rest.
            while let settled @ 1.. = axis.alone(cells) {
                cells &= !crossing.lines_through(settled);
            }
            while cells != 0 {
                let mut part = axis.lines_through(lowest(cells)) & cells;
                let mut most_ways = 1;
                while let new @ 1.. = crossing.lines_through(part) & cells & !part {
                    part |= axis.lines_through(new) & cells;
                }
                let mut choices = [0; SIDE * SIDE / 2];
                let mut lines = 0;
                for head in word_ones(axis.first(part)) {
                    choices[lines] = axis.onwards(1 << head) & part;
                    most_ways *= u64::from(choices[lines].count_ones());
                    lines += 1;
                }
                if most_ways > MOST_PLACEMENTS_SEARCHED {
                    return None;
                }
                ways *= fillings(&choices[..lines], part, crossing);
                cells &= !part;
            }
        }
        Some(ways)
    }
}

/// The ways to take a cell of `safe` from each of `lines`, no two on one line of `crossing`.
fn fillings(lines: &[u64], safe: u64, crossing: &WordAxis) -> u64 {
    let after = |cell: usize| safe & !crossing.lines_through(1 << cell);
    match lines {
        [] => 1,
        [last] => (last & safe).count_ones().into(),
        [line, rest @ ..] => word_ones(line & safe)
            .map(|cell| fillings(rest, after(cell), crossing))
            .sum(),
    }
}

#[inline(always)]
fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}
