//! One direction of fire, and questions about its lines answered for 64 cells at a time.
//!
//! In reading order, the next cell along a row, a column or a diagonal is always the same distance
//! away: the stride. So one scan serves rooks and bishops, on maps of any shape. A *line* is a
//! longest run of cells with no wall in it.

use crate::grid::{Bits, Size};
use crate::simd::vectorised;

#[derive(Debug)]
pub(super) struct Axis {
    stride: usize,
    /// The cells whose line goes on to the cell one stride earlier.
    joins_back: Bits,
    /// The cells whose line goes on to the cell one stride later.
    joins_on: Bits,
}

impl Axis {
    /// The lines that take steps of `down` rows and `across` columns through `passable` cells.
    pub(super) fn new(size: Size, passable: &Bits, (down, across): (usize, isize)) -> Self {
        let (area, columns) = (size.area(), size.columns());
        if down >= size.rows() || across.unsigned_abs() >= columns {
            return Self {
                stride: 1,
                joins_back: Bits::zeros(area),
                joins_on: Bits::zeros(area),
            };
        }
        let stride = (down * columns).wrapping_add_signed(across);
        let words = passable.words().iter().enumerate();
        let joined = words.map(|(place, word)| word & passable.word_at(place * 64 + stride));
        let mut joins_on = Bits::from_words(joined.collect(), area);
        if across != 0 {
            let edge = if across > 0 { columns - 1 } else { 0 };
            for cell in (edge..area).step_by(columns) {
                joins_on.set(cell, false);
            }
        }
        let mut shifted = Bits::zeros(stride);
        shifted.push_words(joins_on.words(), area - stride);
        Self {
            stride,
            joins_back: shifted,
            joins_on,
        }
    }

    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    /// The first of `cells` on each line.
    pub(super) fn first(&self, cells: &Bits) -> Bits {
        cells.clone().without(&self.beyond::<true>(cells))
    }

    /// Those of `cells` that share their line with no other.
    pub(super) fn alone(&self, cells: &Bits) -> Bits {
        self.first(cells).without(&self.beyond::<false>(cells))
    }

    /// The whole of each line that holds one of `cells`.
    pub(super) fn lines_through(&self, cells: &Bits) -> Bits {
        let later = self.beyond::<true>(cells);
        later.with(&self.beyond::<false>(cells)).with(cells)
    }

    /// The two ends of the line through `cell`.
    pub(super) fn ends(&self, cell: usize) -> [u32; 2] {
        let (mut from, mut to) = (cell, cell);
        while self.joins_back.get(from) {
            from -= self.stride;
        }
        while self.joins_on.get(to) {
            to += self.stride;
        }
        [from as u32, to as u32]
    }

    /// The cells that lie after (or before, if not `FORWARD`) one of `seeds` on their line.
    fn beyond<const FORWARD: bool>(&self, seeds: &Bits) -> Bits {
        let joins = if FORWARD {
            self.joins_back.words()
        } else {
            self.joins_on.words()
        };
        let words = match self.stride {
            1 => vectorised!(scan_adjacent::<FORWARD>(seeds.words(), joins)),
            stride @ ..64 => scan_near::<FORWARD>(seeds.words(), joins, stride),
            stride => vectorised!(scan_far::<FORWARD>(seeds.words(), joins, stride)),
        };
        Bits::from_words(words, seeds.len())
    }
}

/// The place of the word that a scan of `count` words reaches at `step`.
#[inline(always)]
fn nth<const FORWARD: bool>(step: usize, count: usize) -> usize {
    if FORWARD { step } else { count - 1 - step }
}

/// Moves the bits of `word` by `distance` cells in the direction of the scan.
#[inline(always)]
fn advance<const FORWARD: bool>(word: u64, distance: usize) -> u64 {
    if FORWARD {
        word << distance
    } else {
        word >> distance
    }
}

/// The bits that [`advance`] pushes out of `word`, where they land in the next word.
#[inline(always)]
fn spill<const FORWARD: bool>(word: u64, distance: usize) -> u64 {
    if FORWARD {
        word >> 1 >> (63 - distance)
    } else {
        word << 1 << (63 - distance)
    }
}

/// Extends `reached` as far as `joins` lets it within one word. The reach doubles at each step.
#[inline(always)]
fn spread<const FORWARD: bool>(mut reached: u64, mut joins: u64, stride: usize) -> u64 {
    let mut distance = stride;
    while distance < 64 {
        reached |= joins & advance::<FORWARD>(reached, distance);
        joins &= advance::<FORWARD>(joins, distance);
        distance *= 2;
    }
    reached
}

/// A scan with a stride of 1. The words are first done apart, which vectorises, and then joined.
#[inline(always)]
fn scan_adjacent<const FORWARD: bool>(seeds: &[u64], joins: &[u64]) -> Vec<u64> {
    let count = seeds.len();
    let (mut beyond, joins) = (vec![0; count], &joins[..count]);
    for ((beyond, &seeds), &joins) in beyond.iter_mut().zip(seeds).zip(joins) {
        let next = joins & advance::<FORWARD>(seeds, 1);
        *beyond = match FORWARD {
            // A carry runs through the joined cells by itself.
            true => next | joins & !joins.wrapping_add(next),
            false => spread::<FORWARD>(next, joins, 1),
        };
    }
    let mut carried = 0u64;
    for step in 0..count {
        let place = nth::<FORWARD>(step, count);
        let joined = joins[place];
        let first_run = match FORWARD {
            true => joined & !joined.wrapping_add(1),
            false => !u64::MAX.unbounded_shr(joined.leading_ones()),
        };
        beyond[place] |= first_run & carried;
        let last_bit = if FORWARD { 63 } else { 0 };
        carried = ((beyond[place] | seeds[place]) >> last_bit & 1).wrapping_neg();
    }
    beyond
}

/// A scan with a stride below 64.
fn scan_near<const FORWARD: bool>(seeds: &[u64], joins: &[u64], stride: usize) -> Vec<u64> {
    let count = seeds.len();
    let mut beyond = vec![0; count];
    let mut carried = 0;
    for step in 0..count {
        let place = nth::<FORWARD>(step, count);
        let next = joins[place] & (carried | advance::<FORWARD>(seeds[place], stride));
        beyond[place] = spread::<FORWARD>(next, joins[place], stride);
        carried = spill::<FORWARD>(beyond[place] | seeds[place], stride);
    }
    beyond
}

/// A scan with a stride of 64 or more: each word depends only on words that are finished.
#[inline(always)]
fn scan_far<const FORWARD: bool>(seeds: &[u64], joins: &[u64], stride: usize) -> Vec<u64> {
    let (count, whole, part) = (seeds.len(), stride / 64, stride % 64);
    let (mut beyond, joins) = (vec![0; count], &joins[..count]);
    let mut carried = 0;
    for step in whole..count {
        let (place, source) = (
            nth::<FORWARD>(step, count),
            nth::<FORWARD>(step - whole, count),
        );
        let behind = seeds[source] | beyond[source];
        beyond[place] = joins[place] & (carried | advance::<FORWARD>(behind, part));
        carried = spill::<FORWARD>(behind, part);
    }
    beyond
}
