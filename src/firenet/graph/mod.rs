//! The bipartite graph of a set of cells: lines are its vertices, and each cell joins its two lines.
//!
//! The graph is a sparse matrix of bits. A *block* has 16 lines of its own, with consecutive numbers.
//! Its *guests* are the older lines of the band that may still run when the block begins. So the lines
//! that cross one line within a square all have a slot in one block, and one word names them: a *group*.
//!
//! Where one band's numbers end, the next band starts in the same block. That is safe, since a band
//! starts with no guests, and only the band that runs past a block's end gives the next block any.

mod build;
#[cfg(test)]
mod tests;

use super::lanes::SIDE;
use super::lines::NumberedLines;
use super::resources::both;
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::word_ones;
use crate::simd::prefetch;
use std::hint::select_unpredictable;

/// The slots of a block: the guests, and then its own lines. Each half is in the order of the numbers.
pub(super) const SLOTS: usize = 2 * SIDE;
/// The groups that are copied at once.
const PIECE: usize = 4;

/// Some slots of one block.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Group {
    pub(super) block: u32,
    /// A bit for each slot.
    pub(super) members: u32,
}

/// The block whose own line `line` is, and its slot there.
#[inline(always)]
pub(super) fn home(line: u32) -> (usize, usize) {
    (line as usize / SIDE, SIDE + line as usize % SIDE)
}

/// The lines of one axis, each with the lines that cross it.
pub(super) struct Side {
    starts: Vec<u32>,
    /// The groups of each line in turn, and then [`PIECE`] empty ones.
    groups: Vec<Group>,
    /// For each block of crossing lines, its guests. Spare slots hold 0, and are in no group.
    guests: Vec<[u32; SIDE]>,
    /// For each block, the slots whose lines are the guests of the next.
    staying: Vec<u32>,
}

impl Side {
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn group_count(&self) -> usize {
        self.groups.len() - PIECE
    }

    /// The lines that cross `line`. No group is empty, and no line is in two.
    #[inline(always)]
    pub(super) fn groups(&self, line: u32) -> &[Group] {
        let line = line as usize;
        &self.groups[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    /// The same lines, one by one.
    pub(super) fn crossing(&self, line: u32) -> impl Iterator<Item = u32> + '_ {
        self.groups(line).iter().flat_map(move |group| {
            word_ones(group.members.into()).map(move |slot| self.line_in(group.block, slot as u32))
        })
    }

    pub(super) fn guests(&self) -> &[[u32; SIDE]] {
        &self.guests
    }

    /// The crossing line that has this slot.
    #[inline(always)]
    pub(super) fn line_in(&self, block: u32, slot: u32) -> u32 {
        let place = slot as usize % SIDE;
        let guest = self.guests[block as usize][place];
        select_unpredictable(
            slot < SIDE as u32,
            guest,
            block * SIDE as u32 + place as u32,
        )
    }

    /// Each block and slot of a crossing line, from its home up to a block `end` in which it has one.
    #[inline(always)]
    pub(super) fn slots_before(&self, line: u32, end: u32) -> impl Iterator<Item = (usize, usize)> {
        let (first, mut slot) = home(line);
        (first..end as usize).map(move |block| {
            let next = (self.staying[block] & ((1 << slot) - 1)).count_ones() as usize;
            (block, std::mem::replace(&mut slot, next))
        })
    }

    /// Copies the groups of `lines` to the start of `list`, which grows if it must.
    #[inline(always)]
    pub(super) fn list_groups<'a>(
        &self,
        lines: &[u32],
        list: &'a mut Vec<Group>,
    ) -> &'a mut [Group] {
        let (starts, groups) = (&self.starts[..], &self.groups[..]);
        let mut total = 0;
        for &line in lines {
            let (end, start) = (starts[line as usize + 1], starts[line as usize]);
            total += (end - start) as usize;
            prefetch(groups, start as usize);
        }
        if total + PIECE > list.len() {
            list.resize(2 * (total + PIECE), Group::default());
        }
        let mut rest = &mut list[..];
        for &line in lines {
            let (end, start) = (
                starts[line as usize + 1] as usize,
                starts[line as usize] as usize,
            );
            // Most lines have few groups, and a copy of fixed length needs no branch.
            let mut done = 0;
            loop {
                rest[done..done + PIECE]
                    .copy_from_slice(&groups[start + done..start + done + PIECE]);
                done += PIECE;
                if start + done >= end {
                    break;
                }
            }
            rest = &mut rest[end - start..];
        }
        &mut list[..total]
    }
}

/// Both sides of the graph. For bishops too, the code calls their lines rows and columns.
pub(super) struct Graph {
    pub(super) rows: Side,
    pub(super) columns: Side,
}

impl Graph {
    pub(super) fn new(lines: &NumberedLines, meter: &Meter) -> Result<Self> {
        let build = |side| Side::with_room(lines, side)?.built(lines, side, meter);
        let (rows, columns) = both(meter, lines.are_many(), || build(0), || build(1));
        Ok(Self {
            rows: rows?,
            columns: columns?,
        })
    }
}
