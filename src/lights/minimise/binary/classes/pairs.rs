//! Running a round.
//!
//! The key that a pair gives a third class is the sum of a share from each entry. So is any linear
//! hash of that key, and a Bloom filter of the hashes in the third list rejects a pair in a few
//! instructions. Entries are grouped by their share of the filter's slice, so that a task reads one
//! slice, and one group of partners at a time. Both stay in the cache.

use super::link::{Link, invert, preimage};
use super::list::Entry;
use super::round::{Batch, Round};
use super::{Best, Classes, List, MOST_DIMENSION, Monitor, Patterns, transform};
use crate::algebra::{BitMatrix, LinearMap, xor_into};
use crate::lights::minimise::binary::{chosen, patterns::STRETCH, to_words};
use crate::lights::minimise::monitor::{Bounds, SharedBest};
use crate::random::Random;
use crate::simd::vectorised_512;
use std::ops::Range;

/// Each 6 of a hash's lowest 24 bits pick a bit of a filter's word, and the next ones pick the word.
const WORD_SHIFT: usize = 24;

/// When to cut a filter into slices. Both numbers are exponents of 2.
#[derive(Clone, Copy)]
pub(super) struct Slicing {
    /// The words in a slice.
    pub(super) word_bits: usize,
    /// Slices pay only while each group still holds a run of this many partners.
    pub(super) run_bits: usize,
}

impl Slicing {
    /// Slices of 128 KiB.
    pub(super) const FOR_THE_CACHE: Self = Self {
        word_bits: 14,
        run_bits: 7,
    };
}

pub(super) struct Pairing<'a> {
    classes: &'a Classes<'a>,
    lists: &'a [List],
    patterns: &'a Patterns,
    filters: Vec<Filter>,
    slicing: Slicing,
    /// For each four generators in turn, the patterns of their 16 sums.
    sums: BitMatrix,
}

struct Filter {
    hash: LinearMap<u64>,
    words: Vec<u64>,
}

impl Filter {
    fn new(entries: &[Entry], rank: usize, random: &mut Random) -> Self {
        let hash = LinearMap::new(rank, |_| random.word());
        let mut words = vec![0; entries.len().next_power_of_two()];
        for entry in entries {
            let hash = hash.apply(entry.key);
            let mask = words.len() - 1;
            words[(hash >> WORD_SHIFT) as usize & mask] |= marks(hash);
        }
        Self { hash, words }
    }
}

/// The bits that stand for a hash in its word.
#[inline(always)]
fn marks(hash: u64) -> u64 {
    let mark = |shift: u32| 1 << ((hash >> shift) % 64);
    mark(0) | mark(6) | mark(12) | mark(18)
}

/// Entries with their shares of a hash, grouped by check and by slice, each group in the list's order.
struct Grouped {
    starts: Vec<usize>,
    places: Vec<u32>,
    hashes: Vec<u64>,
}

/// Where one group holds the entries of one batch.
struct Runs {
    firsts: Range<usize>,
    unfiltered: Range<usize>,
    filtered: Range<usize>,
}

impl Grouped {
    fn new(count: usize, groups: usize, group_and_hash: impl Fn(usize) -> (usize, u64)) -> Self {
        let mut starts = vec![0; groups + 1];
        (0..count).for_each(|place| starts[group_and_hash(place).0] += 1);
        (1..=groups).for_each(|group| starts[group] += starts[group - 1]);
        let mut places = vec![0; count];
        let mut hashes = vec![0; count];
        for place in (0..count).rev() {
            let (group, hash) = group_and_hash(place);
            starts[group] -= 1;
            (places[starts[group]], hashes[starts[group]]) = (place as u32, hash);
        }
        Self {
            starts,
            places,
            hashes,
        }
    }

    /// Where a group holds the entries that lie in `wanted` of the list.
    fn within(&self, group: usize, wanted: &Range<usize>) -> Range<usize> {
        let places = &self.places[self.starts[group]..self.starts[group + 1]];
        let find = |end: usize| {
            self.starts[group] + places.partition_point(|&place| (place as usize) < end)
        };
        find(wanted.start)..find(wanted.end)
    }
}

impl<'a> Pairing<'a> {
    pub(super) fn new(
        classes: &'a Classes,
        lists: &'a [List],
        patterns: &'a Patterns,
        slicing: Slicing,
    ) -> Self {
        let mut random = Random::new(0);
        let filters = lists.iter().zip(&classes.classes).map(|(list, class)| {
            let entries = &list.entries[..list.up_to(classes.filtered_to(list))];
            Filter::new(entries, class.rank(), &mut random)
        });
        let dimension = classes.cells.dimension;
        let mut sums = BitMatrix::zeros(16 * dimension.div_ceil(4), 64 * patterns.words());
        for row in 0..sums.rows() {
            for generator in crate::grid::ones(&[row as u64 % 16]).map(|bit| row / 16 * 4 + bit) {
                if generator < dimension {
                    xor_into(sums.row_mut(row), patterns.generators.row(generator));
                }
            }
        }
        Self {
            classes,
            lists,
            patterns,
            filters: filters.collect(),
            slicing,
            sums,
        }
    }

    /// Offers the lightest solution that the round meets. Returns false if the meter ended the work.
    pub(super) fn run(&self, round: &Round, best: &mut Best, monitor: &Monitor) -> bool {
        let stages = (2 * self.classes.links.len()) as f64;
        let links = self.classes.links.iter().zip(&round.batches);
        let passes =
            links.flat_map(|(link, batches)| [2, 3].map(|filtered| (link, batches, filtered)));
        for (stage, (link, batches, filtered)) in passes.enumerate() {
            let pass = Pass::new(self, link, batches, filtered, best.bounds.upper);
            let progress = |share| {
                let upper = pass.record.weight();
                monitor.report(
                    (stage as f64 + share) / stages,
                    Bounds {
                        upper,
                        ..best.bounds
                    },
                );
            };
            let scan = |slice| vectorised_512!(pass.scan(slice as usize, monitor));
            let finished = monitor.meter.for_each(1 << pass.slice_bits, progress, scan);
            if let Some((weight, choice)) = pass.record.into_best() {
                best.offer(
                    weight,
                    chosen(&to_words(choice), self.classes.cells.dimension),
                );
            }
            if !finished || monitor.meter.expired() {
                return false;
            }
        }
        round
            .sweeps
            .iter()
            .all(|(class, firsts)| self.sweep(*class, firsts.clone(), best, monitor))
    }

    /// The most slices that a pass of the round would use, as an exponent of 2.
    #[cfg(test)]
    pub(super) fn slice_bits(&self, round: &Round) -> Option<usize> {
        let links = self.classes.links.iter().zip(&round.batches);
        (links.map(|(link, batches)| Pass::new(self, link, batches, 2, 0).slice_bits)).max()
    }

    fn sweep(
        &self,
        class: usize,
        mut firsts: Range<usize>,
        best: &mut Best,
        monitor: &Monitor,
    ) -> bool {
        let cells = self.classes.cells;
        let (span, free) = invert(cells.dimension, |choice| {
            self.classes.classes[class].key(choice).into()
        });
        firsts.all(|first| {
            let origin = preimage(&span, self.lists[class].first(first).key.into()).1;
            !monitor.meter.expired()
                && transform::search_subspace(cells, origin, &free, best, monitor)
        })
    }

    #[inline(always)]
    fn weigh(&self, choice: u128, limit: u64) -> Option<u64> {
        let mut rows: [&[[u64; STRETCH]]; MOST_DIMENSION / 4] = [&[]; MOST_DIMENSION / 4];
        let rows = &mut rows[..self.sums.rows() / 16];
        for (four, row) in rows.iter_mut().enumerate() {
            *row = self
                .sums
                .row(16 * four + (choice >> (4 * four)) as usize % 16)
                .as_chunks()
                .0;
        }
        self.patterns.weigh_stretches(
            limit,
            #[inline(always)]
            |place| {
                let mut sum = self.patterns.first.as_chunks().0[place];
                for row in &*rows {
                    xor_into(&mut sum, &row[place]);
                }
                sum
            },
        )
    }
}

/// The pairs of one link, against the filter of one of the other two classes.
struct Pass<'a> {
    pairing: &'a Pairing<'a>,
    link: &'a Link,
    filter: &'a Filter,
    slice_bits: usize,
    /// Each first entry with each offset.
    firsts: Grouped,
    partners: Grouped,
    /// For each group, and in it for each batch.
    runs: Vec<Vec<Runs>>,
    record: SharedBest<u128>,
}

impl<'a> Pass<'a> {
    /// `filtered` is the place, in the link, of the class whose filter is used.
    fn new(
        pairing: &'a Pairing,
        link: &'a Link,
        batches: &[Batch],
        filtered: usize,
        upper: u64,
    ) -> Self {
        let classes = &pairing.classes.classes;
        let filter = &pairing.filters[link.classes[filtered]];
        let hash_of = |choice| {
            filter
                .hash
                .apply(classes[link.classes[filtered]].key(choice))
        };
        let shares = [0, 1].map(|side| {
            LinearMap::new(classes[link.classes[side]].rank(), |key| {
                hash_of(link.lifts[side].apply(key))
            })
        });
        let partner_count = batches
            .iter()
            .map(|batch| batch.filtered.end)
            .max()
            .unwrap_or(0);
        let word_bits = filter.words.len().ilog2() as usize;
        let group_bits = (partner_count >> (link.check_bits + pairing.slicing.run_bits))
            .max(1)
            .ilog2() as usize;
        let slice_bits = word_bits
            .saturating_sub(pairing.slicing.word_bits)
            .min(group_bits);
        let group_and_hash = |side: usize, key: u64, offset: u64| {
            let hash = shares[side].apply(key) ^ offset;
            let slice =
                (hash >> (WORD_SHIFT + word_bits - slice_bits)) as usize % (1 << slice_bits);
            (
                usize::from(link.checks[side].apply(key)) << slice_bits | slice,
                hash,
            )
        };
        let offsets: Vec<u64> = link.offsets.iter().map(|&offset| hash_of(offset)).collect();
        let lists = [0, 1].map(|side| &pairing.lists[link.classes[side]]);
        let groups = 1 << (link.check_bits + slice_bits);
        let ways = offsets.len();
        let first_count = batches.last().map_or(0, |batch| batch.firsts.end);
        let firsts = Grouped::new(first_count * ways, groups, |place| {
            group_and_hash(0, lists[0].first(place / ways).key, offsets[place % ways])
        });
        let partners = Grouped::new(partner_count, groups, |place| {
            group_and_hash(1, lists[1].entries[place].key, 0)
        });
        let runs = |group, batch: &Batch| Runs {
            firsts: firsts.within(group, &(batch.firsts.start * ways..batch.firsts.end * ways)),
            // They are weighed in only one of a link's two passes.
            unfiltered: match filtered {
                2 => partners.within(group, &batch.unfiltered),
                _ => 0..0,
            },
            filtered: partners.within(group, &batch.filtered),
        };
        let runs = |group| batches.iter().map(|batch| runs(group, batch)).collect();
        Self {
            pairing,
            link,
            filter,
            slice_bits,
            runs: (0..groups).map(runs).collect(),
            firsts,
            partners,
            record: SharedBest::below(upper),
        }
    }

    /// Tries the pairs whose hash falls in `slice`. It may leave some out once the meter has expired.
    #[inline(always)]
    fn scan(&self, slice: usize, monitor: &Monitor) {
        let words = &self.filter.words[..];
        let weighing_cost = 64 + self.pairing.patterns.words();
        let mut pace = monitor.meter.pace();
        let mut passed = Vec::new();
        for (group, own) in self.runs.iter().enumerate() {
            for (own, theirs) in own.iter().zip(&self.runs[group ^ slice]) {
                for first in own.firsts.clone() {
                    let (hash, shares) = (self.firsts.hashes[first], &self.partners.hashes);
                    passed.clear();
                    passed.extend(theirs.unfiltered.clone());
                    probe(words, hash, shares, theirs.filtered.clone(), &mut passed);
                    if pace.has_expired(16 + theirs.filtered.len()) {
                        return;
                    }
                    for &partner in &passed {
                        if pace.has_expired(weighing_cost) {
                            return;
                        }
                        let choice = self.choice(first, partner);
                        let limit = self.record.limit(slice as u64);
                        if let Some(weight) = self.pairing.weigh(choice, limit) {
                            self.record.offer(weight, slice as u64, choice);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn choice(&self, first: usize, partner: usize) -> u128 {
        let link = self.link;
        let offsets = &link.offsets;
        let list = |side: usize| &self.pairing.lists[link.classes[side]];
        let first = self.firsts.places[first] as usize;
        let partner = list(1).entries[self.partners.places[partner] as usize];
        offsets[first % offsets.len()]
            ^ link.lifts[0].apply(list(0).first(first / offsets.len()).key)
            ^ link.lifts[1].apply(partner.key)
    }
}

/// Appends the partners in `range` that, with a first entry of this `hash`, pass the filter.
#[inline(always)]
fn probe(words: &[u64], hash: u64, partners: &[u64], range: Range<usize>, passed: &mut Vec<usize>) {
    let Some(mask) = words.len().checked_sub(1) else {
        return;
    };
    for (partner, share) in (range.start..).zip(&partners[range]) {
        let hash = hash ^ share;
        let word = words[(hash >> WORD_SHIFT) as usize & mask];
        // Two marks reject nearly all pairs, in half the time of four.
        if word >> (hash % 64) & word >> ((hash >> 6) % 64) & 1 == 1 {
            confirm(word, hash, partner, passed);
        }
    }
}

#[cold]
fn confirm(word: u64, hash: u64, partner: usize, passed: &mut Vec<usize>) {
    if marks(hash) & !word == 0 {
        passed.push(partner);
    }
}
