//! Breadth-first search along alternating paths, laid out so that memory is read ahead of need.
//!
//! The work is done in batches, each in a few short loops with no branch on the data.
//!
//! Threads share out the unmatched lines, and never wait for each other. Each goes on from a line only
//! if it lowers the line's label. Whoever first gives a line its true distance therefore offers each
//! neighbour at most one more, so the labels end exact, however the threads race.

use super::UNMATCHED;
use super::labels::Labels;
use crate::budget::Meter;
use crate::error::Result;
use crate::firenet::graph::{Group, Side, home};
use crate::firenet::lanes::SIDE;
use crate::grid::word_ones;
use crate::simd::vectorised;

/// The lines in a batch: few enough for their groups to stay in the nearest cache.
const BATCH: usize = 128;
/// A search through fewer groups is done before another thread could help.
const GROUPS_FOR_A_THREAD: usize = 150_000;
/// Each thread reads all the mates first, so more threads would gain nothing.
const MOST_THREADS: usize = 8;

/// A search from the unmatched lines of `side`.
pub(super) struct AlternatingSearch<'a> {
    pub(super) side: &'a Side,
    /// The mates of the lines of `side`.
    pub(super) mates: &'a [u32],
    /// The mates of the lines that cross them.
    pub(super) crossing_mates: &'a [u32],
}

impl AlternatingSearch<'_> {
    /// Labels each line that can become empty with the pieces that must move. No line has a label yet.
    pub(super) fn label(&self, labels: &Labels, meter: &Meter) -> Result<()> {
        let threads = (self.side.group_count() / GROUPS_FOR_A_THREAD).clamp(1, MOST_THREADS);
        self.label_in_shares(threads.min(meter.threads()), labels, meter)
    }

    pub(super) fn label_in_shares(
        &self,
        count: usize,
        labels: &Labels,
        meter: &Meter,
    ) -> Result<()> {
        let unmatched = vectorised!(list_unmatched(self.mates));
        // Lines with close numbers lie close together, so each share has a region of its own.
        let width = self.mates.len().div_ceil(count) as u32;
        let shares: Vec<_> = unmatched.chunk_by(|a, b| a / width == b / width).collect();
        let is_alone = shares.len() == 1;
        let spread = |share: &[u32]| vectorised!(self.spread(share, labels, is_alone, meter));
        meter.map(shares, spread).into_iter().collect()
    }

    #[inline(always)]
    fn spread(&self, from: &[u32], labels: &Labels, is_alone: bool, meter: &Meter) -> Result<()> {
        let (side, mates) = (self.side, self.crossing_mates);
        // For each block of crossing lines, the slots that are not reached yet. A line with no mate
        // leads nowhere, and counts as reached at its home.
        let mut unseen = vec![u32::MAX; side.guests().len()];
        let (blocks, rest) = mates.as_chunks::<SIDE>();
        for (unseen, block) in unseen.iter_mut().zip(blocks) {
            *unseen ^= without_mate(block) << SIDE;
        }
        unseen[blocks.len()] ^= without_mate(rest) << SIDE;
        let (unseen, guests_of) = (&mut unseen[..], side.guests());
        let (mut level, mut next_level) = (from.to_vec(), Vec::new());
        let (mut batch, mut spare, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        let mut distance = 0;
        let mut pace = meter.pace();
        while !level.is_empty() {
            for lines in level.chunks_mut(BATCH) {
                let groups = side.list_groups(labels.offer(lines, distance, is_alone), &mut batch);
                pace.advance(groups.len())?;
                spare.resize(spare.len().max(groups.len()), Group::default());
                let [own, guests] = sift(groups, &mut spare, unseen);
                rows.clear();
                list_members(guests, &mut rows, |block, slot| {
                    guests_of[block][slot % SIDE]
                });
                list_members(own, &mut next_level, |block, place| {
                    mates[block * SIDE + place]
                });
                next_level.extend(
                    sift_lines(&mut rows, unseen)
                        .iter()
                        .map(|&row| mates[row as usize]),
                );
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
            distance += 1;
        }
        Ok(())
    }
}

/// Marks the slots of `groups` as seen, and gives those that were not: own lines, and guests.
#[inline(always)]
fn sift<'a>(
    groups: &'a mut [Group],
    guests: &'a mut [Group],
    unseen: &mut [u32],
) -> [&'a mut [Group]; 2] {
    let guests = &mut guests[..groups.len()];
    let mut kept = [0; 2];
    for first in (0..groups.len()).step_by(64) {
        // Most groups hold nothing new, and a loop that stores nothing passes them fastest.
        let mut fresh = 0;
        for group in groups[first..groups.len().min(first + 64)].iter().rev() {
            fresh = 2 * fresh + u64::from(group.members & unseen[group.block as usize] != 0);
        }
        for place in word_ones(fresh) {
            let Group { block, members } = groups[first + place];
            let members = members & unseen[block as usize];
            unseen[block as usize] ^= members;
            let halves = [members >> SIDE, members & 0xffff];
            groups[kept[0]] = Group {
                block,
                members: halves[0],
            };
            guests[kept[1]] = Group {
                block,
                members: halves[1],
            };
            kept[0] += usize::from(halves[0] != 0);
            kept[1] += usize::from(halves[1] != 0);
        }
    }
    [&mut groups[..kept[0]], &mut guests[..kept[1]]]
}

/// Marks `lines` as seen at home, and keeps those that were not.
#[inline(always)]
fn sift_lines<'a>(lines: &'a mut [u32], unseen: &mut [u32]) -> &'a [u32] {
    let mut kept = 0;
    for place in 0..lines.len() {
        let line = lines[place];
        let (block, slot) = home(line);
        let was = unseen[block];
        unseen[block] = was & !(1 << slot);
        lines[kept] = line;
        kept += (was >> slot & 1) as usize;
    }
    &lines[..kept]
}

/// Appends `value` of each member of `groups`: the first of each, then the second, and so on.
#[inline(always)]
fn list_members(
    mut groups: &mut [Group],
    list: &mut Vec<u32>,
    value: impl Fn(usize, usize) -> u32,
) {
    while !groups.is_empty() {
        let start = list.len();
        list.resize(start + groups.len(), 0);
        let mut kept = 0;
        for (place, item) in list[start..].iter_mut().enumerate() {
            let mut group = groups[place];
            *item = value(
                group.block as usize,
                group.members.trailing_zeros() as usize,
            );
            group.members &= group.members - 1;
            groups[kept] = group;
            kept += usize::from(group.members != 0);
        }
        groups = &mut groups[..kept];
    }
}

/// The lines that have no mate.
#[inline(always)]
pub(super) fn list_unmatched(mates: &[u32]) -> Vec<u32> {
    let mut list = Vec::new();
    for (place, block) in mates.chunks(32).enumerate() {
        for bit in word_ones(without_mate(block).into()) {
            list.push((place * 32 + bit) as u32);
        }
    }
    list
}

/// A bit for each of up to 32 lines that has no mate.
#[inline(always)]
fn without_mate(mates: &[u32]) -> u32 {
    let mut lines = 0;
    for (bit, &mate) in mates.iter().enumerate() {
        lines |= u32::from(mate == UNMATCHED) << bit;
    }
    lines
}
