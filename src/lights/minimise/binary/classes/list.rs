//! The lightest patterns of one class.

use super::{Class, transform};
use crate::algebra::walsh::Transform;
use crate::budget::Meter;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) weight: i64,
    pub(super) key: u64,
}

/// Every pattern up to some weight, lightest first.
pub(super) struct List {
    pub(super) entries: Vec<Entry>,
    /// No pattern of at most this weight is missing.
    pub(super) complete_to: i64,
}

impl List {
    /// The longest such list of at most `length` entries. `None` if the meter ended the work.
    pub(super) fn new(
        class: &Class,
        length: usize,
        meter: &Meter,
        progress: impl Fn(f64) + Sync,
    ) -> Option<Self> {
        let total = transform::total_weight(&class.terms);
        let list = Mutex::new(Self {
            entries: Vec::new(),
            complete_to: i32::MAX.into(),
        });
        let threshold = AtomicI64::new(i64::MIN);
        let transform = Transform {
            terms: &class.terms,
            bits: class.rank() as u32,
            threshold: &threshold,
        };
        let finished = transform.scan(meter, progress, &|found| {
            let mut list = list.lock().expect("no task panics");
            for &(key, value) in found {
                list.push(
                    Entry {
                        weight: (total - value) / 2,
                        key,
                    },
                    length,
                );
            }
            threshold.store(total - 2 * list.complete_to, Ordering::Relaxed);
        });
        let mut list = list.into_inner().ok().filter(|_| finished)?;
        list.shorten(length);
        list.entries.shrink_to_fit();
        list.entries.sort_unstable();
        Some(list)
    }

    fn push(&mut self, entry: Entry, length: usize) {
        if entry.weight <= self.complete_to {
            self.entries.push(entry);
        }
        if self.entries.len() >= length + length / 2 {
            self.shorten(length);
        }
    }

    /// Drops whole weights, so that the list does not depend on the order of arrival.
    fn shorten(&mut self, length: usize) {
        if self.entries.len() > length {
            let first_dropped = self
                .entries
                .select_nth_unstable_by_key(length, |entry| entry.weight)
                .1
                .weight;
            self.complete_to = first_dropped - 1;
            self.entries.retain(|entry| entry.weight < first_dropped);
        }
    }

    /// No pattern of the class is lighter.
    pub(super) fn least(&self) -> u64 {
        self.entries
            .first()
            .map_or(self.complete_to + 1, |entry| entry.weight) as u64
    }

    /// The number of entries of at most this weight.
    pub(super) fn up_to(&self, weight: i64) -> usize {
        self.entries.partition_point(|entry| entry.weight <= weight)
    }
}
