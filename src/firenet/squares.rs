//! A set of cells in squares of 16×16, whose axes are quick to exchange.

use super::lanes::{Lane, Lanes, SIDE};
use super::resources::reserve;
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::{Bits, word_ones};
use std::ops::Range;

/// A bit for each cell of a square: lane after lane, four in a word.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Patch(pub(super) [u64; 4]);

impl Patch {
    #[inline(always)]
    pub(super) fn lanes(&self) -> [u16; SIDE] {
        let mut bytes = [[0; 8]; 4];
        for (bytes, word) in bytes.iter_mut().zip(self.0) {
            *bytes = word.to_le_bytes();
        }
        let mut lanes = [0; SIDE];
        for (lane, &bytes) in lanes.iter_mut().zip(bytes.as_flattened().as_chunks().0) {
            *lane = u16::from_le_bytes(bytes);
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// The same cells by the lanes of the other axis. Ever smaller blocks change places.
    #[inline(always)]
    fn transposed(&self) -> Self {
        let mut words = self.0;
        for (early, late, len) in [(0, 2, 8), (1, 3, 8), (0, 1, 4), (2, 3, 4)] {
            [words[early], words[late]] = exchange(words[early], words[late], len);
        }
        for word in &mut words {
            for (shift, mask) in [(30, 0xcccc_cccc), (15, 0x0000_aaaa_0000_aaaa)] {
                let moved = (*word >> shift ^ *word) & mask;
                *word ^= moved | moved << shift;
            }
        }
        Self(words)
    }
}

/// Where two bands cross. Each pair is by axis.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub(super) bands: [u32; 2],
    /// The number of the first line that starts here.
    pub(super) first: [u32; 2],
    /// By the lanes of the first axis, as are the heads.
    pub(super) cells: Patch,
    /// The first cell of each line.
    pub(super) heads: [Patch; 2],
}

impl Square {
    /// The same square with the axes exchanged.
    #[inline(always)]
    pub(super) fn transposed(&self) -> Self {
        Self {
            bands: [self.bands[1], self.bands[0]],
            first: [self.first[1], self.first[0]],
            cells: self.cells.transposed(),
            heads: [self.heads[1].transposed(), self.heads[0].transposed()],
        }
    }

    /// Calls `visit` with each line along `side` that starts here, and with its head's `[y, x]`
    /// in the square.
    #[inline(always)]
    pub(super) fn for_each_head(&self, side: usize, mut visit: impl FnMut(u32, [usize; 2])) {
        let mut line = self.first[side];
        let heads = match side {
            0 => self.heads[0].transposed(),
            _ => self.heads[1],
        };
        for part in 0..4 {
            for bit in word_ones(heads.0[part]) {
                let mut head = [(4 * part + bit / SIDE) % SIDE; 2];
                head[side] = bit % SIDE;
                visit(line, head);
                line += 1;
            }
        }
    }
}

/// The squares of the `wanted` lanes that hold a cell of the first plane, with no numbers yet.
#[inline(always)]
pub(super) fn cut_into_squares(
    lanes: Lanes,
    wanted: Range<usize>,
    planes: [&Bits; 3],
    meter: &Meter,
) -> Result<Vec<Square>> {
    let mut squares = Vec::new();
    let mut pace = meter.pace();
    for band in wanted.start / SIDE..wanted.end.div_ceil(SIDE) {
        let own: [Lane; SIDE] = std::array::from_fn(|y| lanes.lane(band * SIDE + y));
        let crossing = own
            .iter()
            .map(|lane| lane.crossing.clone())
            .filter(|lanes| !lanes.is_empty());
        let crossing = crossing
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .unwrap_or(0..0);
        for first in (crossing.start / SIDE * SIDE..crossing.end).step_by(64) {
            pace.advance(4 * SIDE)?;
            let [cells, row_heads, column_heads] = read_patches(&own, planes, first);
            reserve(&mut squares, 4)?;
            for part in (0..4).filter(|&part| cells[part] != Patch::default()) {
                squares.push(Square {
                    bands: [band as u32, (first / SIDE + part) as u32],
                    first: [0; 2],
                    cells: cells[part],
                    heads: [row_heads[part], column_heads[part]],
                });
            }
        }
    }
    Ok(squares)
}

/// Four squares of each plane side by side, from crossing lane `first` on.
#[inline(always)]
fn read_patches(band: &[Lane; SIDE], planes: [&Bits; 3], first: usize) -> [[Patch; 4]; 3] {
    let mut patches = [[Patch::default(); 4]; 3];
    for (y, lane) in band.iter().enumerate() {
        for (patches, word) in patches.iter_mut().zip(lane.read(planes, first)) {
            patches[y % 4].0[y / 4] = word;
        }
    }
    // Four words of one lane each become four of a square each.
    for patches in &mut patches {
        for (early, late, shift) in [(0, 2, 32), (1, 3, 32), (0, 1, 16), (2, 3, 16)] {
            for part in 0..4 {
                [patches[early].0[part], patches[late].0[part]] =
                    exchange(patches[early].0[part], patches[late].0[part], shift);
            }
        }
    }
    patches
}

/// Cuts two words into runs of `len` bits, and exchanges each odd run of the first for the even
/// one before it in the second: a step of a transposition.
#[inline(always)]
fn exchange(early: u64, late: u64, len: u32) -> [u64; 2] {
    let moved = (early >> len ^ late) & (u64::MAX / ((1 << len) + 1));
    [early ^ moved << len, late ^ moved]
}
