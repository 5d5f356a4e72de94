//! Coordinates in which every piece is a rook.
//!
//! A *lane* is a whole row, column or diagonal of the map, whatever its walls. The lanes of the first
//! axis are numbered by y and those of the second by x, so that a step along one adds 1 to the other's
//! number. Bishops on the two colours never meet: the even diagonals come first, and then the odd.

use crate::grid::{Bits, Size, word_ones};
use crate::puzzle::firenet::Piece;
use std::ops::Range;

/// The lanes across a square. A *band* is that many lanes, from end to end.
pub(super) const SIDE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Lanes {
    size: Size,
    piece: Piece,
}

/// A lane of the first axis.
#[derive(Clone, Default)]
pub(super) struct Lane {
    /// The lanes that cross it on the map.
    pub(super) crossing: Range<usize>,
    first_cell: usize,
    stride: usize,
}

impl Lanes {
    pub(super) fn new(size: Size, piece: Piece) -> Self {
        Self { size, piece }
    }

    /// The lanes along `side`. Some of a bishop's are empty.
    pub(super) fn count(self, side: usize) -> usize {
        match self.piece {
            Piece::Rook => [self.size.rows(), self.size.columns()][side],
            Piece::Bishop => 2 * self.of_one_colour(),
        }
    }

    pub(super) fn bands(self, side: usize) -> usize {
        self.count(side).div_ceil(SIDE)
    }

    /// The lanes of the first axis, in runs that no line joins.
    pub(super) fn colours(self) -> impl Iterator<Item = Range<usize>> {
        let len = match self.piece {
            Piece::Rook => self.count(0),
            Piece::Bishop => self.of_one_colour(),
        };
        (0..self.count(0))
            .step_by(len)
            .map(move |first| first..first + len)
    }

    /// It is rounded up so that no word of lanes has both colours.
    fn of_one_colour(self) -> usize {
        ((self.size.rows() + self.size.columns()) / 2).next_multiple_of(64)
    }

    /// Empty if `y` is off the map.
    #[inline(always)]
    pub(super) fn lane(self, y: usize) -> Lane {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let (row, column, len, x, stride) = match self.piece {
            Piece::Rook => (y, 0, columns, 0, 1),
            Piece::Bishop => {
                let half = self.of_one_colour();
                let diagonal = if y < half { 2 * y } else { 2 * (y - half) + 1 };
                let row = diagonal.saturating_sub(columns - 1);
                let column = (columns - 1).saturating_sub(diagonal);
                let len = rows.saturating_sub(row).min(columns - column);
                let x = (row + column) / 2 + (row + column) % 2 * half;
                (row, column, len, x, columns + 1)
            }
        };
        match row < rows {
            true => Lane {
                crossing: x..x + len,
                first_cell: row * columns + column,
                stride,
            },
            false => Lane::default(),
        }
    }
}

impl Lane {
    /// Where lane `x` crosses this one.
    #[inline(always)]
    pub(super) fn cell(&self, x: usize) -> usize {
        self.first_cell + (x - self.crossing.start) * self.stride
    }

    /// What each plane holds where the 64 lanes from `first` on cross this one. The first plane
    /// has every cell that the others have.
    #[inline(always)]
    pub(super) fn read(&self, planes: [&Bits; 3], first: usize) -> [u64; 3] {
        let (start, end) = (
            self.crossing.start.max(first),
            self.crossing.end.min(first + 64),
        );
        let mut words = [0; 3];
        if start >= end {
            return words;
        }
        if self.stride == 1 {
            for (word, plane) in words.iter_mut().zip(planes) {
                *word = plane.word_at(self.cell(start)) & u64::MAX >> (64 - (end - start));
            }
        } else {
            let bit = |plane: &[u64], cell: usize| plane[cell / 64] >> (cell % 64) & 1;
            let (cells, rows, columns) = (planes[0].words(), planes[1].words(), planes[2].words());
            for x in (start..end).rev() {
                words[0] = 2 * words[0] + bit(cells, self.cell(x));
            }
            for place in word_ones(words[0]) {
                words[1] |= bit(rows, self.cell(start + place)) << place;
                words[2] |= bit(columns, self.cell(start + place)) << place;
            }
        }
        for word in &mut words {
            *word <<= start - first;
        }
        words
    }
}
