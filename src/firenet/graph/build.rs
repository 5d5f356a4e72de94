//! One side of the graph, from the squares. The code speaks of the rows' side: for the other, each
//! square is turned over first.

use super::{Group, PIECE, SLOTS, Side};
use crate::budget::Meter;
use crate::error::Result;
use crate::firenet::buckets::Buckets;
use crate::firenet::lanes::SIDE;
use crate::firenet::lines::NumberedLines;
use crate::firenet::resources::{filled, reserve};
use crate::firenet::squares::Square;
use crate::grid::memory::with_room;
use crate::grid::word_ones;
use crate::simd::{self, dispatch};
use fearless_simd::{mask8x16, mask32x16, prelude::*, u8x16, u16x16, u32x16};
use std::hint::select_unpredictable;

/// The slot of a lane that has had no line yet.
const NO_SLOT: u8 = u8::MAX;

/// How far the building has come in a band of columns.
#[derive(Clone, Copy)]
struct Front {
    /// Above every block until the band's first square.
    block: u32,
    /// For each lane, the slot of its latest column.
    slots: [u8; SIDE],
}

struct Builder<S: Simd> {
    simd: S,
    side: Side,
    fronts: Vec<Front>,
    /// For each lane of the current band, its latest row, and above that the row's groups so far.
    rows: [u64; SIDE],
    /// The groups of the band so far, each with the same two numbers; and then spare room.
    found: Vec<(u64, Group)>,
    found_count: usize,
    /// The stages of the front in the current square: one at its top, and one more for each lane in
    /// which a column starts. Each has a block, and the bit of the column in each lane.
    blocks: [u32; SIDE + 1],
    bits: [u32x16<S>; SIDE + 1],
    /// For each cell of the square, the row that starts there, if any does.
    starting: [u64; SIDE * SIDE],
}

impl Side {
    /// Room for the lines along the axis `side`. The thread that starts the others should make it,
    /// since allocators give a new thread fresh memory, which is slow to touch.
    pub(in crate::firenet) fn with_room(lines: &NumberedLines, side: usize) -> Result<Self> {
        let blocks = blocks_of(lines, side);
        let continued = |square: &Square| (square.cells.count() as usize).min(SIDE);
        let most_groups = lines.counts[side] + lines.squares.iter().map(continued).sum::<usize>();
        Ok(Self {
            starts: with_room(lines.counts[side] + 1)?,
            groups: with_room(most_groups + PIECE)?,
            guests: with_room(blocks)?,
            staying: with_room(blocks)?,
        })
    }

    /// Fills that room.
    pub(in crate::firenet) fn built(
        self,
        lines: &NumberedLines,
        side: usize,
        meter: &Meter,
    ) -> Result<Self> {
        let bands = lines.squares.iter().map(|square| square.bands[side]);
        let by_band = Buckets::new(bands, lines.lanes.bands(side), meter)?;
        dispatch!(simd::level(), simd => {
            let mut builder = Builder::new(simd, self, lines, side, meter)?;
            let mut pace = meter.pace();
            let mut band = 0;
            for place in by_band.order {
                pace.advance(SIDE * SIDE)?;
                let square = &lines.squares[place as usize];
                let square = if side == 0 { *square } else { square.transposed() };
                if square.bands[0] != band {
                    builder.end_band(square.first[0] as usize);
                    band = square.bands[0];
                }
                builder.cross(&square)?;
            }
            builder.end_band(lines.counts[side]);
            builder.side.groups.extend([Group::default(); PIECE]);
            Ok(builder.side)
        })
    }
}

/// The blocks of the lines that cross those along `side`. The last is never full.
fn blocks_of(lines: &NumberedLines, side: usize) -> usize {
    lines.counts[1 - side] / SIDE + 1
}

impl<S: Simd> Builder<S> {
    #[inline(always)]
    fn new(
        simd: S,
        mut room: Side,
        lines: &NumberedLines,
        side: usize,
        meter: &Meter,
    ) -> Result<Self> {
        room.starts.push(0);
        room.guests.resize(blocks_of(lines, side), [0; SIDE]);
        room.staying.resize(blocks_of(lines, side), 0);
        let untouched = Front {
            block: u32::MAX,
            slots: [NO_SLOT; SIDE],
        };
        Ok(Self {
            simd,
            blocks: [0; SIDE + 1],
            bits: [u32x16::splat(simd, 0); SIDE + 1],
            starting: [0; SIDE * SIDE],
            side: room,
            fronts: filled(untouched, lines.lanes.bands(1 - side), meter)?,
            rows: [0; SIDE],
            found: Vec::new(),
            found_count: 0,
        })
    }

    /// Adds a group for each row in the square.
    #[inline(always)]
    fn cross(&mut self, square: &Square) -> Result<()> {
        let changes = self.advance_front(square);
        square.for_each_head(
            0,
            #[inline(always)]
            |row, [y, x]| self.starting[y * SIDE + x] = row.into(),
        );
        if self.found_count + SIDE * SIDE > self.found.len() {
            reserve(&mut self.found, SIDE * SIDE)?;
            self.found
                .resize(self.found.len() + SIDE * SIDE, Default::default());
        }
        let found = self.found[self.found_count..]
            .first_chunk_mut::<{ SIDE * SIDE }>()
            .expect("there is room");
        let mut count = 0;
        let zero = u32x16::splat(self.simd, 0);
        for part in 0..4 {
            let (mut cells, heads) = (square.cells.0[part], square.heads[0].0[part]);
            let mut starts = heads | first_of_each_lane(cells);
            while starts != 0 {
                let bit = starts.trailing_zeros() as usize;
                starts &= starts - 1;
                let run = cells & !starts & starts.wrapping_sub(1);
                cells ^= run;
                let y = (4 * part + bit / SIDE) % SIDE;
                let row = select_unpredictable(
                    heads >> bit & 1 == 1,
                    self.starting[(64 * part + bit) % 256],
                    self.rows[y],
                );
                self.rows[y] = row + (1 << 32);
                let run = mask32x16::from_bitmask(self.simd, run >> (bit / SIDE * SIDE));
                let stage = (changes << (SIDE - 1 - y)).count_ones() as usize;
                let group = Group {
                    block: self.blocks[stage],
                    members: run.select(self.bits[stage], zero).reduce_sum(),
                };
                found[count % (SIDE * SIDE)] = (row, group);
                count += 1;
            }
        }
        self.found_count += count;
        Ok(())
    }

    /// Takes the front down through the square. Returns a bit for each lane that begins a stage.
    #[inline(always)]
    fn advance_front(&mut self, square: &Square) -> u16 {
        let simd = self.simd;
        let front = &mut self.fronts[square.bands[1] as usize];
        let mut block = front.block.min(square.first[1] / SIDE as u32);
        let mut next_slot = (square.first[1] - block * SIDE as u32) as usize + SIDE;
        let mut slots = u8x16::from_slice(simd, &front.slots);
        let all_heads = square.heads[1].lanes();
        let changes = (!u16x16::from_slice(simd, &all_heads).simd_eq(0)).to_bitmask();
        (self.blocks[0], self.bits[0]) = (block, bits_of(simd, slots));
        for (stage, y) in (1..).zip(word_ones(changes)) {
            // The columns that start in this lane take the next slots in turn.
            let heads = usize::from(all_heads[y % SIDE]);
            let low = RANKS[heads % 256] + (next_slot as u64 - 1) * EACH_BYTE;
            let high = RANKS[heads / 256] + (low >> 56) * EACH_BYTE;
            let fresh = [low.to_le_bytes(), high.to_le_bytes()];
            let fresh = u8x16::from_slice(simd, fresh.as_flattened());
            slots = mask8x16::from_bitmask(simd, heads as u64).select(fresh, slots);
            next_slot += heads.count_ones() as usize;
            if next_slot > SLOTS {
                self.side.begin_block(block, slots.as_mut_slice());
                block += 1;
                next_slot -= SIDE;
            }
            (self.blocks[stage], self.bits[stage]) = (block, bits_of(simd, slots));
        }
        front.block = block;
        front.slots.copy_from_slice(slots.as_slice());
        changes as u16
    }

    /// Sorts the band's groups by their rows, which end before `end`.
    #[inline(always)]
    fn end_band(&mut self, end: usize) {
        let Side { starts, groups, .. } = &mut self.side;
        let found = &self.found[..std::mem::take(&mut self.found_count)];
        let first = starts.len();
        starts.resize(end + 1, 0);
        let starts = &mut starts[..];
        for &(row, _) in found {
            starts[row as u32 as usize + 1] = (row >> 32) as u32 + 1;
        }
        let mut total = groups.len() as u32;
        for start in &mut starts[first..] {
            total += *start;
            *start = total;
        }
        groups.resize(total as usize, Group::default());
        let groups = &mut groups[..];
        for &(row, group) in found {
            groups[(starts[row as u32 as usize] + (row >> 32) as u32) as usize] = group;
        }
    }
}

/// A bit for each slot. [`NO_SLOT`] has no cell, so any bit serves for it.
#[inline(always)]
fn bits_of<S: Simd>(simd: S, slots: u8x16<S>) -> u32x16<S> {
    let mut bits = [0; SIDE];
    for (bit, &slot) in bits.iter_mut().zip(slots.as_slice()) {
        *bit = 1u32.wrapping_shl(slot.into());
    }
    u32x16::from_slice(simd, &bits)
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// For each byte and each place in it, the bits up to that place.
const RANKS: [u64; 256] = {
    let mut ranks = [0; 256];
    let mut byte = 1usize;
    while byte < 256 {
        ranks[byte] = ranks[byte & (byte - 1)] + (EACH_BYTE << (8 * byte.trailing_zeros()));
        byte += 1;
    }
    ranks
};

impl Side {
    /// Moves `slots` on from `full` to the next block. Those past its end are the next one's own.
    #[inline(always)]
    fn begin_block(&mut self, full: u32, slots: &mut [u8]) {
        let mut staying = 0;
        for &slot in &*slots {
            staying |= 1u32.unbounded_shl(slot.into());
        }
        self.staying[full as usize] = staying;
        let mut guests = [0; SIDE];
        for (guest, slot) in guests.iter_mut().zip(word_ones(staying.into())) {
            *guest = self.line_in(full, slot as u32);
        }
        self.guests[full as usize + 1] = guests;
        for slot in slots {
            let as_guest = (staying & (1u32.wrapping_shl((*slot).into()) - 1)).count_ones() as u8;
            let otherwise = if *slot == NO_SLOT {
                NO_SLOT
            } else {
                slot.wrapping_sub(SIDE as u8)
            };
            *slot = select_unpredictable(usize::from(*slot) < SLOTS, as_guest, otherwise);
        }
    }
}

/// The lowest bit in each 16 of a word.
#[inline(always)]
fn first_of_each_lane(cells: u64) -> u64 {
    const EACH_LANE: u64 = 0x0001_0001_0001_0001;
    const LAST: u64 = EACH_LANE << (SIDE - 1);
    // The last bit of each lane stops the borrow.
    cells & !((cells | LAST) - EACH_LANE)
}
