//! A label for each column, laid out so that the least in a group is found in a few instructions.
//!
//! A line's label lies at its home. Where it is a guest there is a copy, which may be outdated but
//! is never too high.

use crate::budget::Meter;
use crate::error::Result;
use crate::firenet::graph::{Group, SLOTS, Side, home};
use crate::firenet::lanes::SIDE;
use crate::firenet::resources::filled;
use crate::grid::{limits, word_ones};
use crate::simd::prefetch;
use fearless_simd::{prelude::*, u32x16};
use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A key is a label, and below it a slot: the least key of a block names its line.
const SLOT: u32 = SLOTS as u32 - 1;
/// A key with this bit has no label. One that rises so far is beyond any path, and so is none.
const UNLABELLED: u32 = 1 << 31;
const LABELS: usize = UNLABELLED as usize / SLOTS;
// A path takes two cells for each piece that it moves.
const _: () = assert!(limits::FIRENET_CELLS / 2 < LABELS);

/// What a label counts for each piece that must move, and for one that a push has just moved.
///
/// If both were the same, a row would go round a taken column as gladly as it follows the row that
/// took it, into dead ends that no push has marked. These figures save a sixth of the work.
pub(super) const FINE_STEPS: [u32; 2] = [4, 3];
/// For columns that are too many to leave room for those.
pub(super) const COARSE_STEPS: [u32; 2] = [1, 1];
// A push must raise its label for the pushes to end, and by no more than a piece to keep it a lower bound.
const _: () = assert!(0 < FINE_STEPS[1] && FINE_STEPS[1] <= FINE_STEPS[0]);

/// Only a search shares the keys among threads. Otherwise they are read as plain numbers.
#[repr(align(64))]
struct BlockKeys([AtomicU32; SLOTS]);

impl BlockKeys {
    fn unlabelled() -> Self {
        Self([const { AtomicU32::new(u32::MAX) }; SLOTS])
    }

    #[inline(always)]
    fn plain(&mut self) -> [u32; SLOTS] {
        let mut plain = [0; SLOTS];
        for (plain, key) in plain.iter_mut().zip(&mut self.0) {
            *plain = *key.get_mut();
        }
        plain
    }
}

impl Clone for BlockKeys {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|key| key.load(Relaxed).into()))
    }
}

pub(super) struct Labels {
    blocks: Vec<BlockKeys>,
    /// As amounts of a key.
    steps: [u32; 2],
}

impl Labels {
    /// For `count` columns, none with a label.
    pub(super) fn new(count: usize, meter: &Meter) -> Result<Self> {
        let has_room = count < LABELS / FINE_STEPS[0] as usize;
        Self::with_steps(
            count,
            if has_room { FINE_STEPS } else { COARSE_STEPS },
            meter,
        )
    }

    pub(super) fn with_steps(count: usize, steps: [u32; 2], meter: &Meter) -> Result<Self> {
        Ok(Self {
            blocks: filled(BlockKeys::unlabelled(), count / SIDE + 1, meter)?,
            steps: steps.map(|step| step * SLOTS as u32),
        })
    }

    pub(super) fn clear(&mut self) {
        self.blocks.fill_with(BlockKeys::unlabelled);
    }

    /// Labels `lines` with a distance, and keeps those that had none as low. A thread that is
    /// `alone` offers each line just once, and spares itself the locked instruction.
    #[inline(always)]
    pub(super) fn offer<'a>(
        &self,
        lines: &'a mut [u32],
        distance: u32,
        is_alone: bool,
    ) -> &'a [u32] {
        let (blocks, label) = (&self.blocks[..], distance * self.steps[0]);
        if is_alone {
            for &line in &*lines {
                let (block, slot) = home(line);
                blocks[block].0[slot].store(label | slot as u32, Relaxed);
            }
            return lines;
        }
        for &line in &*lines {
            let (block, slot) = home(line);
            prefetch(&blocks[block].0, slot);
        }
        let mut kept = 0;
        for place in 0..lines.len() {
            let (block, slot) = home(lines[place]);
            let key = label | slot as u32;
            lines[kept] = lines[place];
            kept += usize::from(key < blocks[block].0[slot].fetch_min(key, Relaxed));
        }
        &lines[..kept]
    }

    /// The distance that a search gave to `line`.
    pub(super) fn distance(&mut self, line: u32) -> Option<u32> {
        let (block, slot) = home(line);
        let key = *self.blocks[block].0[slot].get_mut();
        (key < UNLABELLED).then(|| key / self.steps[0])
    }

    /// Copies the labels to the slots where their lines are guests of `rows`.
    #[inline(always)]
    pub(super) fn tell_guests(&mut self, rows: &Side) {
        let blocks = &mut self.blocks[..];
        for (block, guests) in rows.guests().iter().enumerate() {
            let mut keys = [0; SIDE];
            for (key, &guest) in keys.iter_mut().zip(guests) {
                let (block, slot) = home(guest);
                *key = *blocks[block].0[slot].get_mut();
            }
            for (slot, (held, key)) in (0..).zip(blocks[block].0.iter_mut().zip(keys)) {
                *held.get_mut() = key & !SLOT | slot;
            }
        }
    }

    /// The labels of the blocks before `cut`, and those of the rest.
    pub(super) fn split_at(&mut self, cut: usize) -> [LabelRange<'_>; 2] {
        let (before, after) = self.blocks.split_at_mut(cut);
        [(before, 0), (after, cut)].map(|(blocks, first)| LabelRange {
            blocks,
            first,
            step: self.steps[1],
        })
    }
}

/// The least key among some lines with its block, and the second least key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Choice {
    key: u32,
    runner_up: u32,
    block: u32,
}

impl Choice {
    pub(super) const NONE: Self = Self {
        key: u32::MAX,
        runner_up: u32::MAX,
        block: 0,
    };

    /// Whether no line had a label.
    #[inline(always)]
    pub(super) fn is_none(self) -> bool {
        self.key >= UNLABELLED
    }

    /// Some line or other, if it [is none](Self::is_none).
    #[inline(always)]
    pub(super) fn line(self, rows: &Side) -> u32 {
        rows.line_in(self.block, self.key & SLOT)
    }
}

/// The labels of a run of blocks, for one thread to choose among.
pub(super) struct LabelRange<'a> {
    blocks: &'a mut [BlockKeys],
    first: usize,
    step: u32,
}

impl LabelRange<'_> {
    /// A copy that the compiler can keep in registers.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> LabelRange<'_> {
        LabelRange {
            blocks: self.blocks,
            ..*self
        }
    }

    /// Gives the chosen `line` a label of a push's step more than the runner-up's, or none if that has
    /// none. If the choice rests on an outdated label, it renews that instead, and returns false.
    #[inline(always)]
    pub(super) fn raise(&mut self, choice: Choice, line: u32) -> bool {
        let (block, slot) = home(line);
        let held = self.blocks[block - self.first].0[slot].get_mut();
        let is_current = *held & !SLOT == choice.key & !SLOT;
        let raised = choice.runner_up.saturating_add(self.step);
        let label = select_unpredictable(is_current, raised, *held) & !SLOT;
        *held = label | slot as u32;
        let (block, slot) = (choice.block as usize, choice.key & SLOT);
        *self.blocks[block - self.first].0[slot as usize].get_mut() = label | slot;
        is_current
    }

    /// The line of `groups` with the lowest label; among equal keys, the last. `None` if a group
    /// lies outside the range.
    #[inline(always)]
    pub(super) fn lowest<S: Simd>(&mut self, simd: S, groups: &[Group]) -> Option<Choice> {
        // Narrow vectors would spend longer on the lines that are not members than they save.
        match S::u32s::LEN {
            8.. => self.lowest_by_blocks(simd, groups),
            _ => self.lowest_one_by_one(groups),
        }
    }

    #[inline(always)]
    fn keys(&mut self, group: &Group) -> Option<&mut BlockKeys> {
        (self.blocks).get_mut((group.block as usize).wrapping_sub(self.first))
    }

    #[inline(always)]
    fn lowest_one_by_one(&mut self, groups: &[Group]) -> Option<Choice> {
        let mut choice = Choice::NONE;
        for group in groups {
            let keys = &mut self.keys(group)?.0;
            for slot in word_ones(group.members.into()) {
                let key = *keys[slot].get_mut();
                choice.block = select_unpredictable(key <= choice.key, group.block, choice.block);
                choice.runner_up = choice.runner_up.min(choice.key.max(key));
                choice.key = choice.key.min(key);
            }
        }
        Some(choice)
    }

    /// The same, found for each of 16 lanes and then across them.
    #[inline(always)]
    fn lowest_by_blocks<S: Simd>(&mut self, simd: S, groups: &[Group]) -> Option<Choice> {
        let none = u32x16::splat(simd, u32::MAX);
        let (mut best, mut runner_up, mut blocks) = (none, none, none);
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        for group in groups {
            let keys = self.keys(group)?.plain();
            // The slots that are no members get the bit of the unlabelled.
            let others = u32x16::splat(simd, !group.members) >> lanes;
            let guests = u32x16::from_slice(simd, &keys[..SIDE]) | others << 31;
            let own = u32x16::from_slice(simd, &keys[SIDE..]) | (others >> SIDE as u32) << 31;
            let least = guests.min(own);
            runner_up = runner_up.min(guests.max(own)).min(best.max(least));
            best = best.min(least);
            blocks = (least.simd_eq(best)).select(u32x16::splat(simd, group.block), blocks);
        }
        let key = best.reduce_min();
        Some(Choice {
            key,
            runner_up: best.simd_eq(key).select(runner_up, best).reduce_min(),
            block: blocks.as_slice()[key as usize % SIDE],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_level_chooses_as_sorting_does() {
        let mut random = Random::new(1);
        let mut labels = Labels::new(4 * SIDE, Meter::endless()).unwrap();
        for _ in 0..3000 {
            let (block, slot) = (random.below(5), random.below(SLOTS));
            *labels.blocks[block].0[slot].get_mut() = match random.below(4) {
                0 => u32::MAX,
                label => (label * SLOTS + slot) as u32,
            };
            let group = |block| Group {
                block,
                members: (random.word() & random.word() & random.word()) as u32,
            };
            let groups: Vec<Group> = [0, 3, 4].map(group).into();
            let mut offers = vec![(u32::MAX, 0); 2];
            for group in groups.iter().rev() {
                let keys = labels.blocks[group.block as usize].plain();
                offers.extend(word_ones(group.members.into()).map(|at| (keys[at], group.block)));
            }
            offers.sort_by_key(|&(key, _)| key);
            let summary = |key: u32, runner_up: u32, block| {
                (key < UNLABELLED).then_some((key, runner_up.min(UNLABELLED), block))
            };
            for level in crate::simd::levels() {
                let [mut early, _] = labels.split_at(4);
                assert!(
                    crate::simd::dispatch_512!(level, simd => early.lowest(simd, &groups))
                        .is_none()
                );
                let [_, mut all] = labels.split_at(0);
                let found =
                    crate::simd::dispatch_512!(level, simd => all.lowest(simd, &groups)).unwrap();
                assert_eq!(
                    summary(found.key, found.runner_up, found.block),
                    summary(offers[0].0, offers[1].0, offers[0].1)
                );
            }
        }
    }
}
