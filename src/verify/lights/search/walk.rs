//! Tries every solution, and skips none.
//!
//! The sums of the first few quiet steps stand in a table. Each task adds one sum of the other
//! steps to the known solution, and then tries that with every pattern of the table.

use super::elimination::Quotient;
use super::{add_digits, digit_sum};
use crate::budget::Meter;
use crate::simd::vectorised;
use std::sync::atomic::{AtomicU64, Ordering};

/// The most patterns in a table: enough for two steps of any order, and few enough for a task to
/// take well under a millisecond.
pub(super) const TABLE_PATTERNS: usize = 1500;

/// With fewer tasks than this, another thread costs more than it gains.
const TASKS_FOR_A_THREAD: u64 = 128;
const TASKS_FOR_A_REPORT: u64 = 1024;

#[derive(Debug)]
pub(super) enum Tour {
    TwoStates(QuietPatterns<u64>),
    MoreStates(QuietPatterns<u8>),
}

impl Tour {
    /// The walk over the sums of `steps`, whose number must fit in 64 bits. Only the first
    /// `buttons` unknowns of a pattern are presses.
    pub(super) fn new(steps: &[Quotient], buttons: usize, states: u8) -> Self {
        match states {
            2 => Self::TwoStates(QuietPatterns::new(steps, buttons, states)),
            _ => Self::MoreStates(QuietPatterns::new(steps, buttons, states)),
        }
    }

    /// The fewest presses in `start` plus a quiet pattern. `None` if the meter ends the work.
    pub(super) fn fewest(&self, start: &[u8], meter: &Meter) -> Option<u64> {
        match self {
            Self::TwoStates(quiet) => quiet.fewest(start, meter),
            Self::MoreStates(quiet) => quiet.fewest(start, meter),
        }
    }

    /// How many of those sums have this `total` of presses.
    pub(super) fn count_with_total(&self, start: &[u8], total: u64, meter: &Meter) -> Option<u64> {
        match self {
            Self::TwoStates(quiet) => quiet.count_with_total(start, total, meter),
            Self::MoreStates(quiet) => quiet.count_with_total(start, total, meter),
        }
    }
}

/// Each quiet pattern is one of `table`, plus each of `other_steps` fewer times than its order.
#[derive(Debug)]
pub(super) struct QuietPatterns<W> {
    table: Vec<Vec<W>>,
    other_steps: Vec<(Vec<W>, u64)>,
    states: u8,
}

impl<W: Word> QuietPatterns<W> {
    pub(super) fn new(steps: &[Quotient], buttons: usize, states: u8) -> Self {
        let mut table = vec![W::pack(&vec![0; buttons])];
        let mut other_steps = Vec::new();
        for step in steps {
            let pattern = W::pack(&step.pattern[..buttons]);
            let length = table.len() * usize::from(step.order);
            if length > TABLE_PATTERNS {
                other_steps.push((pattern, step.order.into()));
                continue;
            }
            // The table so far, then a copy with the step added once, then twice, and so on.
            for earlier in 0..length - table.len() {
                let mut sum = table[earlier].clone();
                W::add(&mut sum, &pattern, states);
                table.push(sum);
            }
        }
        Self {
            table,
            other_steps,
            states,
        }
    }

    fn fewest(&self, start: &[u8], meter: &Meter) -> Option<u64> {
        let fewest = AtomicU64::new(u64::MAX);
        let finished = self.for_each_task(start, meter, |presses| {
            fewest.fetch_min(
                vectorised!(self.fewest_with_table(presses)),
                Ordering::Relaxed,
            );
        });
        finished.then(|| fewest.into_inner())
    }

    fn count_with_total(&self, start: &[u8], total: u64, meter: &Meter) -> Option<u64> {
        let count = AtomicU64::new(0);
        let finished = self.for_each_task(start, meter, |presses| {
            let mut more = 0;
            vectorised!(for pattern in &self.table {
                more += u64::from(W::presses_in_sum(presses, pattern, self.states) == total);
            });
            count.fetch_add(more, Ordering::Relaxed);
        });
        finished.then(|| count.into_inner())
    }

    /// Gives `visit` the presses of each task. Returns false if the meter ends the work.
    fn for_each_task(&self, start: &[u8], meter: &Meter, visit: impl Fn(&[W]) + Sync) -> bool {
        let start = W::pack(start);
        let tasks: u64 = self.other_steps.iter().map(|(_, order)| order).product();
        let threads = usize::try_from(tasks / TASKS_FOR_A_THREAD).unwrap_or(usize::MAX);
        let work = |task| {
            visit(&self.presses_of_task(start.clone(), task));
            if (task + 1) % TASKS_FOR_A_REPORT == 0 {
                meter.report(task as f64 / tasks as f64, None);
            }
        };
        (meter.with_at_most_threads(threads)).for_each(tasks, |_| (), work)
    }

    /// The digits of `task`, with the orders as bases, say how often to add each other step.
    fn presses_of_task(&self, mut presses: Vec<W>, mut task: u64) -> Vec<W> {
        for (pattern, order) in &self.other_steps {
            for _ in 0..task % order {
                W::add(&mut presses, pattern, self.states);
            }
            task /= order;
        }
        presses
    }

    #[inline(always)]
    fn fewest_with_table(&self, presses: &[W]) -> u64 {
        let mut fewest = u64::MAX;
        for pattern in &self.table {
            fewest = fewest.min(W::presses_in_sum(presses, pattern, self.states));
        }
        fewest
    }
}

impl QuietPatterns<u8> {
    /// Of `start` plus each pattern, those whose digits all have `costs`, with a total of at `most`
    /// that: the least total if there is one, and their number. `None` if the meter ends the work.
    pub(super) fn tally(
        &self,
        start: &[u8],
        costs: &[Option<u64>],
        most: u64,
        meter: &Meter,
    ) -> Option<(Option<u64>, u64)> {
        let (fewest, count) = (AtomicU64::new(u64::MAX), AtomicU64::new(0));
        let finished = self.for_each_task(start, meter, |presses| {
            let cost = |(&a, &b): (&u8, &u8)| costs[usize::from(digit_sum(a, b, self.states))];
            let total =
                |pattern: &Vec<u8>| presses.iter().zip(pattern).map(cost).sum::<Option<u64>>();
            let totals = self
                .table
                .iter()
                .filter_map(total)
                .filter(|&total| total <= most);
            let (least, more) =
                totals.fold((u64::MAX, 0), |(least, n), next| (next.min(least), n + 1));
            fewest.fetch_min(least, Ordering::Relaxed);
            count.fetch_add(more, Ordering::Relaxed);
        });
        let count = count.into_inner();
        finished.then(|| ((count > 0).then(|| fewest.into_inner()), count))
    }
}

/// How a pattern is stored.
pub(super) trait Word: Copy + Sync {
    fn pack(digits: &[u8]) -> Vec<Self>;

    fn add(pattern: &mut [Self], other: &[Self], states: u8);

    /// The total presses in the sum of two patterns.
    fn presses_in_sum(one: &[Self], other: &[Self], states: u8) -> u64;
}

/// A byte for each button.
impl Word for u8 {
    fn pack(digits: &[u8]) -> Vec<u8> {
        digits.to_vec()
    }

    fn add(pattern: &mut [u8], other: &[u8], states: u8) {
        add_digits(pattern, other, states);
    }

    #[inline(always)]
    fn presses_in_sum(one: &[u8], other: &[u8], states: u8) -> u64 {
        let mut presses = 0;
        for (&a, &b) in one.iter().zip(other) {
            presses += u32::from(digit_sum(a, b, states));
        }
        presses.into()
    }
}

/// A bit for each button, with two states.
impl Word for u64 {
    fn pack(digits: &[u8]) -> Vec<u64> {
        let word = |bits: &[u8]| bits.iter().fold(0, |word, &bit| word << 1 | u64::from(bit));
        digits.chunks(64).map(word).collect()
    }

    fn add(pattern: &mut [u64], other: &[u64], _: u8) {
        for (a, b) in pattern.iter_mut().zip(other) {
            *a ^= b;
        }
    }

    #[inline(always)]
    fn presses_in_sum(one: &[u64], other: &[u64], _: u8) -> u64 {
        let mut presses = 0;
        for (a, b) in one.iter().zip(other) {
            presses += u64::from((a ^ b).count_ones());
        }
        presses
    }
}
