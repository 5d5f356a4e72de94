//! Push-relabel: completes any matching to a largest one.
//!
//! Each column has a label: a lower bound, in steps, on the pieces that must move before a row can take it.
//! An unmatched row takes its lowest column and evicts the holder, and the column's label rises to
//! a little more than the row's second choice. Now and then a breadth-first search from the free columns
//! makes all labels exact. A row is given up only when its labels prove that it reaches no free
//! column, so at the end no augmenting path is left, and the matching is largest (Berge).

use super::labels::{Choice, LabelRange, Labels};
use super::search::{AlternatingSearch, list_unmatched};
use super::{Matching, UNMATCHED};
use crate::budget::Meter;
use crate::error::Result;
use crate::firenet::graph::{Graph, Group, Side};
use crate::firenet::lanes::SIDE;
use crate::firenet::resources::heed;
use crate::simd::{self, dispatch_512, prefetch, vectorised};
use fearless_simd::Simd;
use std::hint::select_unpredictable;
use std::mem::swap;

/// The rows that choose together. A larger batch would more often want one column twice.
const BATCH: usize = 32;
/// Visiting a line costs about as much as reading this many of its groups.
const LINE_COST: u64 = 4;
/// The labels are made exact again once the pushes have cost a search divided by this.
const SEARCH_RATE: u64 = 3;
/// The pushes between two searches are made in at least this many spells, of at most so many rounds.
/// A row at the border of the two halves waits for the end of a spell.
const SPELLS_IN_A_PERIOD: u64 = 2;
const MOST_ROUNDS: u64 = 128;
/// A spell that costs less is over before a second thread could help.
const COST_FOR_THREADS: u64 = 60_000;

pub(super) fn complete(graph: &Graph, matching: &mut Matching, meter: &Meter) -> Result<()> {
    let Graph { rows, columns } = graph;
    if rows.len() <= columns.len() {
        return push_rows([rows, columns], matching, meter);
    }
    // Lines that are left over wander until a search proves them stuck, so the smaller side pushes.
    let turn = |matching: &mut Matching| swap(&mut matching.of_row, &mut matching.of_column);
    turn(matching);
    let outcome = push_rows([columns, rows], matching, meter);
    turn(matching);
    outcome
}

fn push_rows([rows, columns]: [&Side; 2], matching: &mut Matching, meter: &Meter) -> Result<()> {
    // The rows with no column that are not given up. Their entries in the matching may be stale.
    let mut active = vectorised!(list_unmatched(&matching.of_row));
    if active.is_empty() {
        return Ok(());
    }
    let mut labels = Labels::new(columns.len(), meter)?;
    let search_cost = columns.group_count() as u64 + LINE_COST * columns.len() as u64;
    let period = search_cost / SEARCH_RATE;
    let push_cost = search_cost / rows.len() as u64;
    while !active.is_empty() {
        heed(meter)?;
        labels.clear();
        let search = AlternatingSearch {
            side: columns,
            mates: &matching.of_column,
            crossing_mates: &matching.of_row,
        };
        search.label(&labels, meter)?;
        vectorised!(labels.tell_guests(rows));
        let mut pusher = Pusher {
            rows,
            matching,
            labels: &mut labels,
            meter,
        };
        let mut cost = 0;
        while !active.is_empty() && cost <= period {
            let round_cost = (push_cost * active.len() as u64).max(1);
            let rounds = (period / SPELLS_IN_A_PERIOD / round_cost).clamp(1, MOST_ROUNDS);
            cost += if rounds * round_cost < COST_FOR_THREADS {
                pusher.push_whole(&mut active, rounds)?
            } else {
                pusher.push_halves(&mut active, rounds)?
            };
        }
        for &row in &active {
            matching.of_row[row as usize] = UNMATCHED;
        }
    }
    Ok(())
}

/// The pushes between two searches. Each spell pushes the `active` rows for some `rounds`, and
/// returns its cost.
pub(super) struct Pusher<'a> {
    pub(super) rows: &'a Side,
    pub(super) matching: &'a mut Matching,
    pub(super) labels: &'a mut Labels,
    pub(super) meter: &'a Meter,
}

impl Pusher<'_> {
    fn push_whole(&mut self, active: &mut Vec<u32>, rounds: u64) -> Result<u64> {
        let [_, mut whole] = Region::split(self.rows, &mut self.matching.of_column, self.labels, 0);
        whole.push(active, rounds, self.meter)?;
        Ok(whole.finish(&mut self.matching.of_row))
    }

    /// Pushes in each half of the map apart, and then the rows that came to the border. The halves
    /// are the same on any number of threads, and so is the outcome.
    pub(super) fn push_halves(&mut self, active: &mut Vec<u32>, rounds: u64) -> Result<u64> {
        let (rows, meter) = (self.rows, self.meter);
        let cut = rows.guests().len() / 2;
        let is_early = |&row: &u32| (rows.groups(row)[0].block as usize) < cut;
        let shares: (Vec<_>, Vec<_>) = active.drain(..).partition(is_early);
        let halves =
            Region::split(rows, &mut self.matching.of_column, self.labels, cut).into_iter();
        let outcomes = meter.map(halves.zip([shares.0, shares.1]), |(mut half, mut share)| {
            half.push(&mut share, rounds, meter).map(|()| (half, share))
        });
        let mut cost = 0;
        let mut crossing = Vec::new();
        for outcome in outcomes {
            let (mut half, share) = outcome?;
            active.extend(share);
            crossing.append(&mut half.at_border);
            cost += half.finish(&mut self.matching.of_row);
        }
        cost += self.push_whole(&mut crossing, rounds.div_ceil(2))?;
        active.extend(crossing);
        Ok(cost)
    }
}

/// A run of blocks of columns, which one thread may change.
struct Region<'a> {
    rows: &'a Side,
    first_column: usize,
    of_column: &'a mut [u32],
    labels: LabelRange<'a>,
    /// The active rows that cannot be pushed here, since a column of theirs lies outside.
    at_border: Vec<u32>,
    /// Each row that was pushed, with the column that it chose, if any.
    moves: Vec<[u32; 2]>,
    cost: u64,
}

impl<'a> Region<'a> {
    /// The blocks before `cut`, and the rest.
    fn split(
        rows: &'a Side,
        of_column: &'a mut [u32],
        labels: &'a mut Labels,
        cut: usize,
    ) -> [Self; 2] {
        let (early, late) = of_column.split_at_mut(cut * SIDE);
        let [early_labels, late_labels] = labels.split_at(cut);
        let parts = [(0, early, early_labels), (cut * SIDE, late, late_labels)];
        parts.map(|(first_column, of_column, labels)| Self {
            rows,
            first_column,
            of_column,
            labels,
            at_border: Vec::new(),
            moves: Vec::new(),
            cost: 0,
        })
    }

    /// Tells the rows of their moves, and returns the cost.
    fn finish(self, of_row: &mut [u32]) -> u64 {
        for [row, column] in self.moves {
            of_row[row as usize] = column;
        }
        self.cost
    }

    /// Pushes the `active` rows, and those that they evict, for some `rounds`.
    fn push(&mut self, active: &mut Vec<u32>, rounds: u64, meter: &Meter) -> Result<()> {
        meter.check_stop_flag()?;
        let mut pace = meter.pace();
        let mut next = Vec::with_capacity(active.len());
        for _ in 0..rounds {
            for batch in active.chunks(BATCH) {
                let before = self.cost;
                dispatch_512!(simd::level(), simd => self.push_batch(simd, batch, &mut next));
                pace.advance((self.cost - before) as usize)?;
            }
            swap(active, &mut next);
            next.clear();
        }
        Ok(())
    }

    /// Appends the rows that are active afterwards to `next`. Each step is taken for all the rows
    /// before the next, so that they wait for memory together.
    #[inline(always)]
    fn push_batch<S: Simd>(&mut self, simd: S, batch: &[u32], next: &mut Vec<u32>) {
        let (rows, first_column) = (self.rows, self.first_column);
        let (of_column, mut labels) = (&mut *self.of_column, self.labels.reborrow());
        let len = batch.len().min(BATCH);
        let mut lists: [&[Group]; BATCH] = [&[]; BATCH];
        for turn in 0..len {
            lists[turn] = rows.groups(batch[turn]);
            self.cost += LINE_COST + lists[turn].len() as u64;
            prefetch(lists[turn], 0);
        }
        let mut choices = [Choice::NONE; BATCH];
        let mut is_inside = [true; BATCH];
        for turn in 0..len {
            match labels.lowest(simd, lists[turn]) {
                Some(choice) => choices[turn] = choice,
                None => is_inside[turn] = false,
            }
        }
        let mut columns = [0; BATCH];
        for turn in 0..len {
            columns[turn] = choices[turn].line(rows);
            prefetch(
                of_column,
                (columns[turn] as usize).wrapping_sub(first_column),
            );
        }
        let mut moves = [[0; 2]; BATCH];
        let mut evicted = [0; BATCH];
        let mut count = 0;
        for turn in 0..len {
            let (row, column) = (batch[turn], columns[turn]);
            moves[turn] = [row, UNMATCHED];
            if is_inside[turn] && choices[turn].is_none() {
                continue;
            }
            let holder = of_column.get_mut((column as usize).wrapping_sub(first_column));
            let Some(holder) = holder.filter(|_| is_inside[turn]) else {
                self.at_border.push(row);
                continue;
            };
            // A row whose choice was outdated chooses again in the next round.
            let is_taken = labels.raise(choices[turn], column);
            let (stays, leaves) = select_unpredictable(is_taken, (row, *holder), (*holder, row));
            *holder = stays;
            moves[turn][1] = column;
            evicted[count % BATCH] = leaves;
            count += usize::from(leaves != UNMATCHED);
        }
        self.moves.extend_from_slice(&moves[..len]);
        next.extend_from_slice(&evicted[..count]);
    }
}
