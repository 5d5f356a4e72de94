//! The first matching. From the last lane back to the first, each row takes the free column that ends
//! soonest that way, so that the other rows keep the most choice. In a block, that is the highest slot.

use super::Matching;
use crate::budget::Meter;
use crate::error::Result;
use crate::firenet::buckets::Buckets;
use crate::firenet::graph::{Group, Side};
use crate::firenet::lines::NumberedLines;
use crate::firenet::resources::filled;
use crate::simd::vectorised;
use std::hint::select_unpredictable;

/// The rows that choose together.
const BATCH: usize = 256;

/// What the choices need besides the graph.
pub(super) struct Start {
    rows_by_lane: Buckets,
    /// For each column, the lane of its first cell.
    tops: Vec<u32>,
}

impl Start {
    pub(super) fn new(lines: &NumberedLines, meter: &Meter) -> Result<Self> {
        let lanes = lines.head_lanes(0, 0, meter)?;
        Ok(Self {
            rows_by_lane: Buckets::new(lanes.iter().copied(), lines.lanes.count(0), meter)?,
            tops: lines.head_lanes(1, 0, meter)?,
        })
    }

    pub(super) fn matching(
        self,
        lines: &NumberedLines,
        rows: &Side,
        meter: &Meter,
    ) -> Result<Matching> {
        let mut free = filled(u32::MAX, rows.guests().len(), meter)?;
        let mut matching = Matching::empty(lines, meter)?;
        let mut choices = [Group::default(); BATCH];
        let mut pace = meter.pace();
        // The rows of a lane share no column, so they can choose before any takes.
        vectorised!({
            for batch in self
                .rows_by_lane
                .iter()
                .rev()
                .flat_map(|lane| lane.chunks(BATCH))
            {
                pace.advance(batch.len())?;
                choose(rows, batch, &free, &self.tops, &mut choices);
                take(rows, batch, &choices, &mut free, &mut matching);
            }
            Ok(matching)
        })
    }
}

/// For each row of `batch`, the free members of its best group.
#[inline(always)]
fn choose(rows: &Side, batch: &[u32], free: &[u32], tops: &[u32], choices: &mut [Group]) {
    for (choice, &row) in choices.iter_mut().zip(batch) {
        let groups = rows.groups(row);
        // The latest top so far, and below it the place of its group.
        let mut best = 0;
        if groups.len() > 1 {
            for (place, group) in groups.iter().enumerate() {
                let members = group.members & free[group.block as usize];
                let column = rows.line_in(group.block, (members | 1).ilog2());
                let key = u64::from(tops[column as usize] + 1) << 32 | place as u64;
                best = best.max(select_unpredictable(members != 0, key, 0));
            }
        }
        *choice = groups[best as u32 as usize];
        choice.members &= free[choice.block as usize];
    }
}

#[inline(always)]
fn take(rows: &Side, batch: &[u32], choices: &[Group], free: &mut [u32], matching: &mut Matching) {
    for (&Group { block, members }, &row) in choices.iter().zip(batch) {
        let Some(slot) = members.checked_ilog2() else {
            continue;
        };
        let column = rows.line_in(block, slot);
        matching.join(row, column);
        free[block as usize] &= !(1 << slot);
        // Later blocks belong to lanes that are done.
        for (block, slot) in rows.slots_before(column, block) {
            free[block] &= !(1 << slot);
        }
    }
}
