//! Planning a round: which entries to pair so as to meet every solution up to a weight.
//!
//! Split the weight W into a quota for each class, and call a class's weight less its quota its
//! score. Take any solution of weight at most W, with sorted scores s₁ ≤ s₂ ≤ s₃ ≤ s₄, whose sum is
//! then at most 0. Putting the smallest remaining score for each later one gives
//!
//! 1. 4·s₁ ≤ 0, so s₁ ≤ 0: its best class has an entry within the quota, a *first*.
//! 2. s₁ + 3·s₂ ≤ 0, so s₁ ≤ s₂ ≤ −s₁/3: its second best class has an entry in that range, a *partner*.
//! 3. s₁ + s₂ + 2·s₃ ≤ 0, so s₃ ≤ −(s₁ + s₂)/2: one of the other two classes is at least that light.
//!
//! By 1 and 2, the solution comes from a pair that the round tries, provided that the lists are
//! complete up to those scores. By 3, the solution passes the filter of one of the other two classes,
//! provided that both filters are complete up to that score. Where they are not, the pair is weighed
//! unfiltered. Nothing depends on how the quotas are chosen but the cost.
//!
//! A first may be so light that some list is too short for 2. Let the other three be complete up
//! to the scores L₂, L₃ and L₄. If s₁ + (L₂ + 1) + (L₃ + 1) + (L₄ + 1) > 0, the solution is on one of
//! them, and the whole of each is weighed with that first. Otherwise the round transforms all
//! solutions with that first: a *sweep*.
//!
//! Classes that a symmetry exchanges get equal quotas, so the images of a solution all have the same
//! scores. One of them has a leader for its best class, and there the least key of an orbit. So only
//! such keys need be firsts, while partners and filters still come from the whole lists.

use super::{Best, CLASSES, Class, Classes, List, others, transform};
use std::ops::Range;

/// The cost of one pair that the filters reject, in operations on a word.
const FILTERED_PAIR_COST: f64 = 6.0;
/// The last round is taken at once if it costs at most this many allowances.
const LAST_ROUND_LEEWAY: f64 = 4.0;

pub(super) struct Round {
    pub(super) weight: u64,
    pub(super) cost: f64,
    /// For each link, in the order of [`Classes::links`].
    pub(super) batches: Vec<Vec<Batch>>,
    /// Firsts of a class for which every solution is weighed.
    pub(super) sweeps: Vec<(usize, Range<usize>)>,
}

/// Firsts of one weight in the class with the best score, and their partners in another.
pub(super) struct Batch {
    pub(super) firsts: Range<usize>,
    /// Partners that may leave the third best class beyond its filter, so the filters cannot judge.
    pub(super) unfiltered: Range<usize>,
    pub(super) filtered: Range<usize>,
}

impl Round {
    /// The round that proves most within about `allowance`, and at least something new.
    /// `None` if the lists are too short for that.
    pub(super) fn next(
        classes: &Classes,
        lists: &[List],
        words: usize,
        best: &Best,
        allowance: f64,
    ) -> Option<Self> {
        let first = best.bounds.lower;
        let last = best.bounds.upper - best.step;
        let plan = |weight| Self::plan(classes, lists, words, weight);
        if let Some(round) = plan(last).filter(|round| round.cost <= LAST_ROUND_LEEWAY * allowance)
        {
            return Some(round);
        }
        let mut round = plan(first)?;
        let mut steps = 1..(last - first) / best.step;
        while !steps.is_empty() {
            let middle = steps.start.midpoint(steps.end - 1);
            match plan(first + middle * best.step).filter(|round| round.cost <= allowance) {
                Some(affordable) => (round, steps.start) = (affordable, middle + 1),
                None => steps.end = middle,
            }
        }
        Some(round)
    }

    fn plan(classes: &Classes, lists: &[List], words: usize, weight: u64) -> Option<Self> {
        let quotas = quotas(&classes.classes, lists, weight as i64)?;
        let up_to = |class: usize, score: i64| lists[class].up_to(quotas[class] + score);
        // The score up to which a list is complete.
        let listed = |class: usize| lists[class].complete_to - quotas[class];
        let filtered = |class: usize| classes.filtered_to(&lists[class]) - quotas[class];
        let dimension = classes.cells.dimension;
        let weighing_cost = (dimension * (words + 4)) as f64 / 12.0;
        let batches = classes.links.iter().map(|_| Vec::new()).collect();
        let mut round = Self {
            weight,
            cost: 0.0,
            batches,
            sweeps: Vec::new(),
        };
        for (class, list) in lists.iter().enumerate() {
            let sweep_cost = transform::cost(
                classes.cells.len(),
                dimension - classes.classes[class].rank(),
            );
            let mut start = 0;
            while start < list.firsts_up_to(quotas[class]) {
                let score = list.first(start).weight - quotas[class];
                let firsts = start..list.firsts_up_to(quotas[class] + score);
                start = firsts.end;
                let are_partners_listed = others(class).all(|second| -score / 3 <= listed(second));
                let beyond_all: i64 = others(class).map(|other| listed(other) + 1).sum();

                let links = classes
                    .links
                    .iter()
                    .enumerate()
                    .filter(|(_, link)| link.classes[0] == class);
                let mut batches = Vec::new();
                let mut pairs_cost = 0.0;
                for (place, link) in links {
                    let [_, second, third, fourth] = link.classes;
                    // Of equal scores, the class with the lower leader counts as the better.
                    let may_tie = classes.classes[second].leader >= class;
                    let from = up_to(second, score - i64::from(may_tie));
                    // With L the lower of the two filtered scores, a filter can fail only if
                    // s₃ ≥ L + 1, which by 3 needs s₂ ≤ −s₁ − 2·(L + 1).
                    let last_unfiltered = -score - 2 * (filtered(third).min(filtered(fourth)) + 1);
                    let [last_unfiltered, last] = match are_partners_listed {
                        // By 2. As s₁ ≤ 0, the division rounds down.
                        true => [last_unfiltered, -score / 3],
                        false => [listed(second); 2],
                    };
                    let to = up_to(second, last).max(from);
                    let split = up_to(second, last_unfiltered).clamp(from, to);
                    let each = (split - from) as f64 * weighing_cost
                        + (to - split) as f64 * FILTERED_PAIR_COST;
                    pairs_cost += each * link.offsets.len() as f64 / (1 << link.check_bits) as f64;
                    batches.push((
                        place,
                        Batch {
                            firsts: firsts.clone(),
                            unfiltered: from..split,
                            filtered: split..to,
                        },
                    ));
                }
                // The second condition holds whenever the partners are listed.
                if pairs_cost <= sweep_cost && score + beyond_all > 0 {
                    round.cost += firsts.len() as f64 * pairs_cost;
                    batches
                        .into_iter()
                        .for_each(|(place, batch)| round.batches[place].push(batch));
                } else {
                    round.cost += firsts.len() as f64 * sweep_cost;
                    round.sweeps.push((class, firsts));
                }
            }
        }
        round.cost.is_finite().then_some(round)
    }
}

/// Splits `weight` so that about as many entries of each list are within its quota, which makes
/// the fewest pairs. Their sum may pass it, which only lowers the scores. `None` if some quota would
/// pass the end of its list.
fn quotas(classes: &[Class], lists: &[List], weight: i64) -> Option<[i64; CLASSES]> {
    let admitting = |count| std::array::from_fn(|class| lists[class].admitting(count));
    let shortfall = |quotas: [i64; CLASSES]| weight - quotas.iter().sum::<i64>();
    let mut too_few = 0;
    let mut enough = lists.iter().map(|list| list.entries.len()).max()?;
    if shortfall(admitting(enough)) > 0 {
        return None;
    }
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        if shortfall(admitting(middle)) > 0 {
            too_few = middle
        } else {
            enough = middle
        }
    }
    let mut quotas = admitting(too_few);
    let most = admitting(enough);
    for leader in (0..CLASSES).filter(|&class| classes[class].is_leader()) {
        let orbit = (0..CLASSES).filter(|&class| classes[class].leader == leader);
        let members = orbit.clone().count() as i64;
        let share = (shortfall(quotas) + members - 1) / members;
        let rise = share.clamp(0, most[leader] - quotas[leader]);
        orbit.for_each(|class| quotas[class] += rise);
    }
    Some(quotas)
}
