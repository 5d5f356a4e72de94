//! Chooses the order in which to sweep a part, and tells what the sweep will cost.
//!
//! A sweep finishes one line after another. A line is *live* from its first swept cell to its last,
//! and the table has an entry for each set of live lines, so each live line doubles the cost.

use super::covered::CoveredGraph;
use crate::budget::{Meter, Pace};
use crate::error::Result;

/// No table with more live lines than this fits in any memory.
const MOST_LIVE: usize = 48;
/// An order that touches fewer entries than this is not worth improving.
const CHEAP_ENTRIES: f64 = 256.0;
/// The most cells that the search for a better order looks at.
const MOST_EFFORT: f64 = 2e8;

/// One move of a sweep.
#[derive(Clone, Copy)]
pub(super) enum SweepStep {
    /// The line becomes live.
    Open(u32),
    /// The cell where two live lines cross may take a piece.
    Cross(u32, u32),
    /// The line's last cell is done.
    Close(u32),
}

pub(super) struct SweepOrder {
    /// The lines to finish. Every cell of the part lies on one of them.
    pub(super) order: Vec<u32>,
    /// The most lines that are live at once.
    pub(super) width: usize,
    /// The sum of the table's entries over all steps.
    pub(super) entries: f64,
}

impl SweepOrder {
    fn improve(&mut self, other: SweepOrder) {
        if (other.width, other.entries) < (self.width, self.entries) {
            *self = other;
        }
    }
}

/// Turns orders into steps.
pub(super) struct Walker<'a> {
    graph: &'a CoveredGraph,
    /// For each line, the cells that are not swept yet.
    left: Vec<u32>,
    pace: Pace<'a>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(graph: &'a CoveredGraph, meter: &'a Meter) -> Self {
        let left = (0..graph.len() as u32).map(|line| graph.length(line));
        Self {
            graph,
            left: left.collect(),
            pace: meter.pace(),
        }
    }

    /// Sweeps the cells that are left on `line`.
    pub(super) fn finish(&mut self, line: u32, mut take: impl FnMut(SweepStep)) -> Result<()> {
        self.pace.advance(self.graph.length(line) as usize)?;
        for other in self.graph.crossing(line) {
            if self.left[other as usize] == 0 {
                continue;
            }
            for end in [line, other] {
                if self.is_untouched(end) {
                    take(SweepStep::Open(end));
                }
            }
            take(SweepStep::Cross(line, other));
            for end in [other, line] {
                self.left[end as usize] -= 1;
                if self.left[end as usize] == 0 {
                    take(SweepStep::Close(end));
                }
            }
        }
        Ok(())
    }

    /// The cheapest of three orders: by rows, by columns, and along the shape of the part.
    ///
    /// The first two keep at most one line live on each row or column of the map, and one more. That
    /// bounds the width by the map's shorter side plus one.
    pub(super) fn plan(&mut self, part: &[u32]) -> Result<SweepOrder> {
        let mut best = self.price(part, self.parallel_order(part, 0))?;
        if best.entries > CHEAP_ENTRIES {
            best.improve(self.price(part, self.parallel_order(part, 1))?);
            if let Some(order) = self.greedy_order(part, best.entries.min(MOST_EFFORT) as usize)? {
                best.improve(self.price(part, order)?);
            }
        }
        Ok(best)
    }

    fn parallel_order(&self, part: &[u32], side: usize) -> Vec<u32> {
        let mut order = part.to_vec();
        order.retain(|&line| self.graph.side(line) == side);
        order.sort_by_cached_key(|&line| (self.graph.lane(line), line));
        order
    }

    /// Starts at a far end of the part, and always finishes the nearby line that leaves fewest live.
    /// That follows winding corridors and branches. It gives up when the width gets hopeless, or
    /// when it has looked at more cells than `effort`.
    fn greedy_order(&mut self, part: &[u32], mut effort: usize) -> Result<Option<Vec<u32>>> {
        let mut order = Vec::new();
        let mut live = Vec::new();
        let mut nearby = Vec::new();
        let mut anchors = Vec::from_iter(part.last().copied());
        while !anchors.is_empty() && anchors.len() <= MOST_LIVE && effort > 0 {
            nearby.clear();
            for &line in &anchors {
                nearby.push(line);
                nearby.extend(
                    self.graph
                        .crossing(line)
                        .filter(|&other| self.is_untouched(other)),
                );
            }
            let cells = nearby.iter().map(|&line| self.graph.length(line) as usize);
            let cells = cells.sum();
            effort = effort.saturating_sub(cells);
            self.pace.advance(cells)?;
            let Some(&line) = nearby.iter().min_by_key(|&&line| self.growth(line)) else {
                break;
            };
            order.push(line);
            self.finish(line, |step| match step {
                SweepStep::Open(line) => live.push(line),
                SweepStep::Cross(..) => {}
                SweepStep::Close(line) => live.retain(|&other| other != line),
            })?;
            anchors.clone_from(&live);
        }
        self.rewind(part);
        Ok(live.is_empty().then_some(order))
    }

    /// How many more lines are live once `line` is finished.
    fn growth(&self, line: u32) -> isize {
        let change = |other: u32| {
            isize::from(self.is_untouched(other)) - isize::from(self.left[other as usize] == 1)
        };
        self.graph.crossing(line).map(change).sum::<isize>() - isize::from(!self.is_untouched(line))
    }

    fn price(&mut self, part: &[u32], order: Vec<u32>) -> Result<SweepOrder> {
        let mut live = 0;
        let mut width = 0;
        let mut entries = 0.0;
        for &line in &order {
            self.finish(line, |step| {
                match step {
                    SweepStep::Open(_) => live += 1,
                    SweepStep::Cross(..) => {}
                    SweepStep::Close(_) => live -= 1,
                }
                width = width.max(live);
                entries += (1u64 << live.min(MOST_LIVE)) as f64;
            })?;
        }
        self.rewind(part);
        Ok(SweepOrder {
            order,
            width,
            entries,
        })
    }

    fn is_untouched(&self, line: u32) -> bool {
        self.left[line as usize] == self.graph.length(line)
    }

    fn rewind(&mut self, part: &[u32]) {
        for &line in part {
            self.left[line as usize] = self.graph.length(line);
        }
    }
}
