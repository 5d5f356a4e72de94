//! Parity classes: about 2^(d/2) work in place of 2^d.
//!
//! Under the plus rule, the cells with one parity of row and column have signatures of rank near
//! d/2, and any two of the four classes all but fix the solution. The ranks are computed, never
//! assumed. Each class is transformed alone to list its lightest patterns.
//!
//! A round meets every solution up to some weight, by pairing entries of two lists and letting a
//! filter on the other two reject most pairs unweighed; `round.rs` shows why it misses none. The
//! weight rises from round to round until it meets that of the best solution.
//!
//! Where the puzzle is its own image, all solutions of an orbit weigh the same, and to meet one is
//! enough. Both the transforms and the pairs then shrink by up to the number of symmetries.

mod class;
mod link;
mod list;
mod pairs;
mod round;
mod symmetries;
#[cfg(test)]
mod tests;

use super::extent::CLASSES;
use super::{Best, Cells, Monitor, Patterns, transform};
use class::Class;
use link::Link;
use list::List;
use pairs::{Pairing, Slicing};
use round::Round;
use symmetries::Automorphism;

const MOST_DIMENSION: usize = 128;
/// Bytes for each list entry of a class: the entry, its copies while pairing, and the filters.
const BYTES_AN_ENTRY: usize = 192;
/// A list may have an entry for this much work of the transforms, and add little to their time.
const WORK_AN_ENTRY: f64 = (1 << 14) as f64;
/// The work of the first round, and how much more each later round may take.
const FIRST_ROUND_WORK: f64 = (1 << 20) as f64;
const GROWTH: f64 = 8.0;

/// The four classes of some cells, and how each two of them fix a solution.
pub(in crate::lights::minimise) struct Classes<'a> {
    cells: &'a Cells,
    classes: Vec<Class>,
    /// For each ordered pair of different classes.
    links: Vec<Link>,
}

impl<'a> Classes<'a> {
    /// `None` if the classes do not have the structure that the method needs.
    pub(in crate::lights::minimise) fn new(cells: &'a Cells) -> Option<Self> {
        Self::up_to(cells, Automorphism::all)
    }

    /// The same, for a search up to the symmetries that `find` gives, which must be a group.
    fn up_to(cells: &'a Cells, find: impl FnOnce(&Cells) -> Vec<Automorphism>) -> Option<Self> {
        if cells.dimension > MOST_DIMENSION {
            return None;
        }
        let classes = (0..CLASSES).map(|number| Class::new(cells, number, &[]));
        let mut classes = classes.collect::<Option<Vec<_>>>()?;
        class::apply_symmetries(&mut classes, cells, &find(cells));
        let pairs = (0..CLASSES).flat_map(|first| others(first).map(move |second| (first, second)));
        let links =
            pairs.map(|(first, second)| Link::new(&classes, first, second, cells.dimension));
        let links = links.collect::<Option<_>>()?;
        Some(Self {
            cells,
            classes,
            links,
        })
    }

    /// An estimate for a random position, in operations on a word.
    pub(in crate::lights::minimise) fn cost(&self) -> f64 {
        let symmetries = self.classes.iter().map(Class::symmetries).max();
        let pairs = (self.cells.dimension as f64 / 2.0).exp2() / symmetries.unwrap_or(1) as f64;
        self.lists_cost() + 4.0 * pairs + 4.0 * FIRST_ROUND_WORK
    }

    fn lists_cost(&self) -> f64 {
        self.classes.iter().map(Class::list_cost).sum()
    }

    /// A round pairs about 2^(d/4) entries of a list; more let the filter reject more pairs.
    fn filter_length(&self) -> usize {
        1 << (self.cells.dimension / 4 + 4).min(28)
    }

    /// The weight up to which a list is in its filter.
    fn filtered_to(&self, list: &List) -> i64 {
        list.admitting(self.filter_length())
    }

    /// The length of the lists within a memory limit, and whether that is less than is wanted.
    ///
    /// A pattern that is its own image can be far lighter than the rest. Its partners lie beyond
    /// the filters, and to list them costs much less than a sweep.
    pub(in crate::lights::minimise) fn list_length(&self, memory_limit: usize) -> (usize, bool) {
        let affordable = (self.lists_cost() / WORK_AN_ENTRY).min(i32::MAX.into()) as usize;
        let wanted = affordable.max(self.filter_length());
        let most = memory_limit / BYTES_AN_ENTRY;
        (wanted.min(most), most < wanted)
    }

    /// Raises the bounds until they meet, the meter ends the work, or the lists prove too short.
    pub(in crate::lights::minimise) fn search(
        &self,
        patterns: &Patterns,
        best: &mut Best,
        monitor: &Monitor,
        list_length: usize,
    ) {
        let Some(lists) = self.lists(list_length, best, monitor) else {
            return;
        };
        let pairing = Pairing::new(self, &lists, patterns, Slicing::FOR_THE_CACHE);
        let mut allowance = FIRST_ROUND_WORK;
        while !monitor.is_settled(best.bounds) {
            let Some(round) = Round::next(self, &lists, patterns.words(), best, allowance) else {
                return;
            };
            if !pairing.run(&round, best, monitor) {
                return;
            }
            best.raise(round.weight + 1);
            allowance = GROWTH * allowance.max(round.cost);
        }
    }

    /// The list of each class. `None` if the search is over before they are made.
    fn lists(&self, length: usize, best: &mut Best, monitor: &Monitor) -> Option<Vec<List>> {
        let mut lists: Vec<List> = Vec::new();
        let (mut done, total) = (0.0, self.lists_cost());
        for class in &self.classes {
            let cost = class.list_cost();
            let progress = |share| monitor.report((done + share * cost) / total, best.bounds);
            let list = match class.is_leader() {
                true => List::new(class, length, monitor.meter, progress)?,
                false => lists[class.leader].image(class),
            };
            lists.push(list);
            done += cost;
            best.raise(lists.iter().map(List::least).sum());
            if monitor.is_settled(best.bounds) {
                return None;
            }
        }
        Some(lists)
    }
}

fn others(class: usize) -> impl Iterator<Item = usize> + Clone {
    (0..CLASSES).filter(move |&other| other != class)
}
