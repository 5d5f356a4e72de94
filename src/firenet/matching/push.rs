//! Push-relabel: completes any matching to a largest one.
//!
//! Each column has a label: a lower bound on the pieces that must move before a row can take it.
//! An unmatched row takes its lowest column and evicts the holder, and the column's label rises to
//! one more than the row's second choice. Now and then a breadth-first search from the free columns
//! makes all labels exact. A row is given up only when its labels prove that it reaches no free
//! column, so at the end no augmenting path is left, and the matching is largest (Berge).

use super::{Matching, UNMATCHED};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::firenet::graph::Graph;

/// The label of a column from which no free column can be reached.
const DEAD: u32 = u32::MAX - 1;

pub(super) fn complete(graph: &Graph, matching: &mut Matching, meter: &Meter) -> Result<()> {
    let rows = 0..graph.rows.len() as u32;
    let mut active: Vec<u32> = rows
        .filter(|&row| matching.of_row[row as usize] == UNMATCHED)
        .collect();
    let mut labels = vec![0; graph.columns.len()];
    while !active.is_empty() {
        if meter.expired() {
            return Err(Error::stopped("stopped before the most pieces were proven"));
        }
        relabel(graph, matching, &mut labels);
        let mut pushes = 0;
        while !active.is_empty() && pushes <= labels.len() / 2 {
            pushes += active.len();
            active.retain_mut(|row| {
                *row = push(graph, matching, &mut labels, *row);
                *row != UNMATCHED
            });
        }
    }
    Ok(())
}

/// Gives `row` its lowest column, if one is alive, and returns the row that this evicts.
#[inline(always)]
fn push(graph: &Graph, matching: &mut Matching, labels: &mut [u32], row: u32) -> u32 {
    let dead = u64::from(DEAD) << 32;
    let (mut best, mut second) = (dead, dead);
    for &column in graph.rows.crossing(row) {
        let offer = u64::from(labels[column as usize]) << 32 | u64::from(column);
        second = second.min(best.max(offer));
        best = best.min(offer);
    }
    if best >= dead {
        return UNMATCHED;
    }
    let column = best as u32;
    labels[column as usize] = ((second >> 32) as u32 + 1).min(DEAD);
    let evicted = matching.of_column[column as usize];
    if evicted != UNMATCHED {
        matching.of_row[evicted as usize] = UNMATCHED;
    }
    matching.join(row, column);
    evicted
}

fn relabel(graph: &Graph, matching: &Matching, labels: &mut [u32]) {
    let mut queue = Vec::with_capacity(labels.len());
    for (column, label) in labels.iter_mut().enumerate() {
        *label = DEAD;
        if matching.of_column[column] == UNMATCHED {
            *label = 0;
            queue.push(column as u32);
        }
    }
    let mut done = 0;
    while let Some(&column) = queue.get(done) {
        done += 1;
        for &row in graph.columns.crossing(column) {
            let next = matching.of_row[row as usize];
            if next != UNMATCHED && labels[next as usize] == DEAD {
                labels[next as usize] = labels[column as usize] + 1;
                queue.push(next);
            }
        }
    }
}
