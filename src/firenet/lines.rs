//! Gives a number to each line that holds any of a set of cells.

use super::buckets::counts_to_starts;
use super::lanes::{Lane, Lanes};
use super::planes::Planes;
use super::resources::{filled, reserve};
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::{Bits, word_ones};
use crate::simd::vectorised;
use std::ops::Range;

/// The work on fewer squares is done before a second thread could start.
const SQUARES_FOR_THREADS: usize = 1000;
/// The lanes across a square. A *band* is that many lanes, from end to end.
pub(super) const SIDE: usize = 16;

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

    /// Calls `visit` with the lane of each cell in turn, and with its place in that lane.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, usize)) {
        for part in 0..4 {
            for bit in word_ones(self.0[part]) {
                visit((4 * part + bit / SIDE) % SIDE, bit % SIDE);
            }
        }
    }

    /// The same cells by the lanes of the other axis. Ever smaller blocks change places.
    #[inline(always)]
    pub(super) fn transposed(&self) -> Self {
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
#[derive(Clone, Copy, Default)]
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
        let heads = if side == 0 {
            self.heads[0].transposed()
        } else {
            self.heads[1]
        };
        heads.for_each(
            #[inline(always)]
            |along, lane| {
                visit(
                    line,
                    if side == 0 {
                        [lane, along]
                    } else {
                        [along, lane]
                    },
                );
                line += 1;
            },
        );
    }
}

/// The lines through some cells, numbered from 0 on each axis.
///
/// They are numbered band by band, and within a band by how far along it they start. So lines that
/// lie close together get close numbers.
pub(super) struct NumberedLines {
    pub(super) lanes: Lanes,
    /// Those that hold a cell, in the order of their bands.
    pub(super) squares: Vec<Square>,
    /// How many lines run along each axis.
    pub(super) counts: [usize; 2],
}

impl NumberedLines {
    pub(super) fn new(planes: &Planes, cells: &Bits, meter: &Meter) -> Result<Self> {
        let lanes = Lanes::new(planes.size, planes.piece);
        Self::within(lanes, 0..lanes.count(0), planes, cells, meter)
    }

    /// The lines of one colour at a time, which halves the memory that bishops need.
    pub(super) fn by_colour(
        planes: &Planes,
        cells: &Bits,
        meter: &Meter,
    ) -> impl Iterator<Item = Result<Self>> {
        let lanes = Lanes::new(planes.size, planes.piece);
        (lanes.colours()).map(move |colour| Self::within(lanes, colour, planes, cells, meter))
    }

    fn within(
        lanes: Lanes,
        wanted: Range<usize>,
        planes: &Planes,
        cells: &Bits,
        meter: &Meter,
    ) -> Result<Self> {
        let heads = planes.axes.each_ref().map(|axis| axis.first(cells));
        vectorised!({
            let mut squares =
                cut_into_squares(lanes, wanted, [cells, &heads[0], &heads[1]], meter)?;
            let mut counts = [0; 2];
            for side in 0..2 {
                let mut next = filled(0, lanes.count(side).div_ceil(SIDE), meter)?;
                for square in &squares {
                    next[square.bands[side] as usize] += square.heads[side].count();
                }
                counts[side] = counts_to_starts(&mut next);
                for square in &mut squares {
                    let next = &mut next[square.bands[side] as usize];
                    square.first[side] = *next;
                    *next += square.heads[side].count();
                }
            }
            Ok(Self {
                lanes,
                squares,
                counts,
            })
        })
    }

    pub(super) fn bands(&self, side: usize) -> usize {
        self.lanes.count(side).div_ceil(SIDE)
    }

    /// Whether a second thread would help with their graph.
    pub(super) fn are_many(&self) -> bool {
        self.squares.len() >= SQUARES_FOR_THREADS
    }

    /// For each line along `side`, the lane along `axis` in which it starts.
    pub(super) fn head_lanes(&self, side: usize, axis: usize, meter: &Meter) -> Result<Vec<u32>> {
        let mut lanes = filled(0, self.counts[side], meter)?;
        let mut pace = meter.pace();
        for square in &self.squares {
            pace.advance(SIDE)?;
            let first = square.bands[axis] * SIDE as u32;
            square.for_each_head(side, |line, head| {
                lanes[line as usize] = first + head[axis] as u32
            });
        }
        Ok(lanes)
    }

    /// Where the lines lie on the map.
    pub(super) fn places(&self, meter: &Meter) -> Result<Places> {
        Ok(Places {
            lanes: self.lanes,
            of_line: [self.head_lanes(0, 0, meter)?, self.head_lanes(1, 1, meter)?],
        })
    }
}

pub(super) struct Places {
    lanes: Lanes,
    /// For each axis, the lane of each line.
    pub(super) of_line: [Vec<u32>; 2],
}

impl Places {
    /// The cell where a row and a column cross.
    #[inline(always)]
    pub(super) fn cell(&self, [row, column]: [u32; 2]) -> usize {
        let lane = self.lanes.lane(self.of_line[0][row as usize] as usize);
        lane.cell(self.of_line[1][column as usize] as usize)
    }
}

/// The squares of the `wanted` lanes that hold a cell of the first plane, with no numbers yet.
#[inline(always)]
fn cut_into_squares(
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
