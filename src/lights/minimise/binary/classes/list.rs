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
    /// The places of the entries that may begin a pair: one of each orbit, in a leader.
    pub(super) firsts: Vec<u32>,
    /// No pattern of at most this weight is missing.
    pub(super) complete_to: i64,
}

impl List {
    /// A leader's list of at most `length` entries. `None` if the meter ended the work.
    pub(super) fn new(
        class: &Class,
        length: usize,
        meter: &Meter,
        progress: impl Fn(f64) + Sync,
    ) -> Option<Self> {
        let total = transform::total_weight(&class.terms);
        // Until the end, the list holds only the least key of each orbit.
        let length = length / class.symmetries();
        let list = Mutex::new(Self::complete_to(i32::MAX.into()));
        let threshold = AtomicI64::new(i64::MIN);
        let transform = Transform {
            terms: &class.terms,
            bits: class.rank() as u32,
            threshold: &threshold,
        };
        let is_needed = |start, low_bits| class.is_least(start, low_bits);
        let finished = transform.scan_some(&is_needed, meter, progress, &|found| {
            let mut list = list.lock().expect("no task panics");
            for &(key, value) in found.iter().filter(|&&(key, _)| class.is_least(key, 0)) {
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
        Some(list.with_orbits(class))
    }

    fn complete_to(weight: i64) -> Self {
        Self {
            entries: Vec::new(),
            firsts: Vec::new(),
            complete_to: weight,
        }
    }

    /// Each entry as a first, followed by the rest of its orbit.
    fn with_orbits(&self, class: &Class) -> Self {
        let mut whole = Self::complete_to(self.complete_to);
        (whole.entries).reserve_exact(self.entries.len() * class.symmetries());
        for &Entry { weight, key } in &self.entries {
            let first = whole.entries.len();
            whole.firsts.push(first as u32);
            for key in class.images(key) {
                if !whole.entries[first..].contains(&Entry { weight, key }) {
                    whole.entries.push(Entry { weight, key });
                }
            }
        }
        whole
    }

    /// The list of a class that follows this list's.
    pub(super) fn image(&self, class: &Class) -> Self {
        let image = |&Entry { weight, key }| Entry {
            weight,
            key: class.images(key).next().expect("a class has a map"),
        };
        Self {
            entries: self.entries.iter().map(image).collect(),
            ..Self::complete_to(self.complete_to)
        }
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
        (self.admitting(0) + 1) as u64
    }

    /// The number of entries of at most this weight.
    pub(super) fn up_to(&self, weight: i64) -> usize {
        self.entries.partition_point(|entry| entry.weight <= weight)
    }

    /// The largest weight up to which the list is complete and has at most `count` entries.
    pub(super) fn admitting(&self, count: usize) -> i64 {
        (self.entries.get(count)).map_or(self.complete_to, |entry| entry.weight - 1)
    }

    pub(super) fn first(&self, number: usize) -> Entry {
        self.entries[self.firsts[number] as usize]
    }

    /// The number of firsts of at most this weight.
    pub(super) fn firsts_up_to(&self, weight: i64) -> usize {
        (self.firsts).partition_point(|&place| self.entries[place as usize].weight <= weight)
    }
}
