//! A counting sort.

use super::resources::filled;
use crate::budget::Meter;
use crate::error::Result;

/// The numbers from 0 up, in the order of their keys, and rising within a key.
pub(super) struct Buckets {
    pub(super) order: Vec<u32>,
    starts: Vec<u32>,
}

impl Buckets {
    /// `keys` has a key below `limit` for each number.
    pub(super) fn new(
        keys: impl Iterator<Item = u32> + Clone,
        limit: usize,
        meter: &Meter,
    ) -> Result<Self> {
        // Each bucket fills up through the entry after its own, which so ends as the next one's start.
        let mut starts = filled(0, limit + 1, meter)?;
        let cursors = &mut starts[1..];
        keys.clone().for_each(|key| cursors[key as usize] += 1);
        let mut order = filled(0, counts_to_starts(cursors), meter)?;
        for (number, key) in keys.enumerate() {
            meter.check_at_step(number)?;
            order[cursors[key as usize] as usize] = number as u32;
            cursors[key as usize] += 1;
        }
        Ok(Self { order, starts })
    }

    /// The numbers of each key in turn.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        (self.starts.windows(2)).map(|ends| &self.order[ends[0] as usize..ends[1] as usize])
    }
}

/// Replaces each count by the sum of those before it, and returns the sum of all.
pub(super) fn counts_to_starts(counts: &mut [u32]) -> usize {
    let mut earlier = 0;
    for count in counts {
        earlier += std::mem::replace(count, earlier);
    }
    earlier as usize
}
