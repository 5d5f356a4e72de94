//! One direction of fire, and questions about its lines answered for 64 cells at a time.
//!
//! In reading order, the next cell along a row, a column or a diagonal is always the same distance
//! away: the stride. So one scan serves rooks and bishops, on maps of any shape. A *line* is a
//! longest run of cells with no wall in it.

use crate::grid::{Bits, Size};
use crate::simd::vectorised;
use std::ops::Range;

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
        let area = size.area();
        let columns = size.columns();
        if down >= size.rows() || across.unsigned_abs() >= columns {
            return Self {
                stride: 1,
                joins_back: Bits::zeros(area),
                joins_on: Bits::zeros(area),
            };
        }
        let stride = (down * columns).wrapping_add_signed(across);
        let mut joins_on = vectorised!(earlier_by(passable, stride)).within(passable);
        if across != 0 {
            let edge = if across > 0 { columns - 1 } else { 0 };
            for cell in (edge..area).step_by(columns) {
                joins_on.set(cell, false);
            }
        }
        Self {
            stride,
            joins_back: vectorised!(later_by(&joins_on, stride)),
            joins_on,
        }
    }

    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    /// The cells that a scan reaches from the cell before them.
    pub(super) fn joins<const FORWARD: bool>(&self) -> &Bits {
        if FORWARD {
            &self.joins_back
        } else {
            &self.joins_on
        }
    }

    /// The first of `cells` on each line.
    pub(super) fn first(&self, cells: &Bits) -> Bits {
        self.outermost::<true>(cells)
    }

    /// The last of `cells` on each line.
    pub(super) fn last(&self, cells: &Bits) -> Bits {
        self.outermost::<false>(cells)
    }

    /// Those of `cells` that share their line with no other.
    pub(super) fn alone(&self, cells: &Bits) -> Bits {
        self.first(cells).within(&self.last(cells))
    }

    /// The whole of each line that holds one of `cells`.
    pub(super) fn lines_through(&self, cells: &Bits) -> Bits {
        let [later, earlier] = [Self::scan::<true>, Self::scan::<false>].map(|scan| {
            let mut beyond = vec![0; cells.words().len()];
            scan(self, cells.words(), &mut beyond);
            Bits::from_words(beyond, cells.len())
        });
        later.with(&earlier).with(cells)
    }

    fn outermost<const FORWARD: bool>(&self, cells: &Bits) -> Bits {
        let mut words = vec![0; cells.words().len()];
        self.scan::<FORWARD>(cells.words(), &mut words);
        for (word, cells) in words.iter_mut().zip(cells.words()) {
            *word = cells & !*word;
        }
        Bits::from_words(words, cells.len())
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

    /// Sets `beyond` to the cells that lie after (or before, if not `FORWARD`) one of `seeds` on
    /// their line.
    pub(super) fn scan<const FORWARD: bool>(&self, seeds: &[u64], beyond: &mut [u64]) {
        let joins = &self.joins::<FORWARD>().words()[..seeds.len()];
        let beyond = &mut beyond[..seeds.len()];
        match self.stride {
            1 => vectorised!(scan_adjacent::<FORWARD>(seeds, joins, beyond)),
            stride @ ..64 => scan_near::<FORWARD>(seeds, joins, stride, beyond),
            stride => vectorised!(scan_far::<FORWARD>(seeds, joins, stride, beyond)),
        }
    }
}

/// `bits`, each moved `distance` places towards the start. That is less than their length.
#[inline(always)]
fn earlier_by(bits: &Bits, distance: usize) -> Bits {
    let source = &bits.words()[distance / 64..];
    let mut words = vec![0; bits.words().len()];
    words[source.len() - 1] = source[source.len() - 1] >> (distance % 64);
    for ((word, &own), &next) in words.iter_mut().zip(source).zip(&source[1..]) {
        *word = advance::<false>(own, distance % 64) | spill::<false>(next, distance % 64);
    }
    Bits::from_words(words, bits.len())
}

/// The same towards the end.
#[inline(always)]
fn later_by(bits: &Bits, distance: usize) -> Bits {
    let source = bits.words();
    let mut words = vec![0; source.len()];
    let target = &mut words[distance / 64..];
    target[0] = source[0] << (distance % 64);
    for ((word, &own), &before) in target[1..].iter_mut().zip(&source[1..]).zip(source) {
        *word = advance::<true>(own, distance % 64) | spill::<true>(before, distance % 64);
    }
    Bits::from_words(words, bits.len())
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

/// The places of the `len` words that a scan of `count` words reaches from `step` on.
#[inline(always)]
fn span<const FORWARD: bool>(step: usize, len: usize, count: usize) -> Range<usize> {
    let start = if FORWARD { step } else { count - step - len };
    start..start + len
}

/// A `bit`, at the place where the scan enters a word.
#[inline(always)]
fn entering<const FORWARD: bool>(bit: u64) -> u64 {
    if FORWARD { bit } else { bit << 63 }
}

/// The cells of one word that lie beyond one of `seeds`, or beyond the word before if `carried` is 1.
#[inline(always)]
fn scan_word<const FORWARD: bool>(seeds: u64, joins: u64, carried: u64) -> u64 {
    let next = joins & (advance::<FORWARD>(seeds, 1) | entering::<FORWARD>(carried));
    match FORWARD {
        // A carry runs through the joined cells by itself.
        true => next | joins & !joins.wrapping_add(next),
        false => spread::<FORWARD>(next, joins, 1),
    }
}

/// A scan with a stride of 1. What each of 64 words passes on to the next is found first, by the
/// same scan with a bit for each word. The words are then done apart, which vectorises.
#[inline(always)]
pub(super) fn scan_adjacent<const FORWARD: bool>(seeds: &[u64], joins: &[u64], beyond: &mut [u64]) {
    let mut carried = 0;
    let chunks = seeds.len().div_ceil(64);
    for step in 0..chunks {
        let start = nth::<FORWARD>(step, chunks) * 64;
        let places = start..seeds.len().min(start + 64);
        let words = seeds[places.clone()].iter().zip(&joins[places.clone()]);
        let mut sending = 0;
        let mut unbroken = 0;
        for (place, (&seeds, &joins)) in words.clone().enumerate() {
            // Whether a seed lies on the last line that the scan meets in the word.
            let sends = match FORWARD {
                true => seeds > !joins & !seeds,
                false => seeds & (!joins ^ (!joins).wrapping_sub(1)) != 0,
            };
            sending |= u64::from(sends) << place;
            unbroken |= u64::from(joins == u64::MAX) << place;
        }
        sending |= scan_word::<FORWARD>(sending, unbroken, carried);
        let receiving = advance::<FORWARD>(sending, 1) | entering::<FORWARD>(carried);
        for (place, (beyond, (&seeds, &joins))) in beyond[places].iter_mut().zip(words).enumerate()
        {
            *beyond = scan_word::<FORWARD>(seeds, joins, receiving >> place & 1);
        }
        carried = u64::from(spill::<FORWARD>(sending, 1) != 0);
    }
}

/// A scan with a stride below 64.
fn scan_near<const FORWARD: bool>(seeds: &[u64], joins: &[u64], stride: usize, beyond: &mut [u64]) {
    let count = seeds.len();
    let mut carried = 0;
    for step in 0..count {
        let place = nth::<FORWARD>(step, count);
        let next = joins[place] & (carried | advance::<FORWARD>(seeds[place], stride));
        beyond[place] = spread::<FORWARD>(next, joins[place], stride);
        carried = spill::<FORWARD>(beyond[place] | seeds[place], stride);
    }
}

/// A scan with a stride of 64 or more: each word depends only on words that are finished.
#[inline(always)]
fn scan_far<const FORWARD: bool>(seeds: &[u64], joins: &[u64], stride: usize, beyond: &mut [u64]) {
    const LANES: usize = 8;
    let count = seeds.len();
    let whole = stride / 64;
    beyond[span::<FORWARD>(0, whole, count)].fill(0);
    let first = nth::<FORWARD>(whole, count);
    beyond[first] = joins[first] & advance::<FORWARD>(seeds[nth::<FORWARD>(0, count)], stride % 64);
    let mut step = whole + 1;
    while whole >= LANES && step + LANES <= count {
        scan_far_words::<FORWARD, LANES>(seeds, joins, stride, beyond, step);
        step += LANES;
    }
    for step in step..count {
        scan_far_words::<FORWARD, 1>(seeds, joins, stride, beyond, step);
    }
}

/// The `N` words of [`scan_far`] from `step` on.
#[inline(always)]
fn scan_far_words<const FORWARD: bool, const N: usize>(
    seeds: &[u64],
    joins: &[u64],
    stride: usize,
    beyond: &mut [u64],
    step: usize,
) {
    let places = |back: usize| span::<FORWARD>(step - back, N, seeds.len());
    let mut found = [0; N];
    let near = (&seeds[places(stride / 64)], &beyond[places(stride / 64)]);
    let far = (
        &seeds[places(stride / 64 + 1)],
        &beyond[places(stride / 64 + 1)],
    );
    let joins = &joins[places(0)];
    for lane in 0..N {
        let advanced = advance::<FORWARD>(near.0[lane] | near.1[lane], stride % 64);
        let spilled = spill::<FORWARD>(far.0[lane] | far.1[lane], stride % 64);
        found[lane] = joins[lane] & (advanced | spilled);
    }
    beyond[places(0)].copy_from_slice(&found);
}
