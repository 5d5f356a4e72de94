//! Of the solutions with the fewest presses, the least in reading order.
//!
//! Reduce the quiet patterns so that each has a first cell, its pivot, that no other one has, and
//! take the solution that presses no pivot. Adding a set of patterns then presses exactly their
//! pivots, and two solutions first differ at a pivot. So with the earliest pivot as the highest bit,
//! the order of the sets as numbers is the reading order of the solutions. One Walsh-Hadamard
//! transform weighs them all, and the first of the lightest wins.

use crate::algebra::walsh::{Term, Transform};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::grid::Bits;
use crate::lights::{Analyzer, Answer, Board, Puzzle, Solver, Status};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Mutex, PoisonError};

/// The transform of a larger nullity would take minutes.
const LARGEST_NULLITY: u64 = 36;
/// The lights that one press flips, at most.
const REACH: u64 = 5;

/// Solves a plus-rule rectangle for all off. `any_solver` need not find the fewest presses.
pub(super) fn solve(puzzle: &Puzzle, any_solver: &mut Solver, budget: &Budget) -> Result<Answer> {
    let answer = any_solver.solve(puzzle)?;
    let Some(presses) = answer.solution().and_then(Board::bits) else {
        return Ok(answer);
    };
    let least = match answer.solutions().0.bits() - 1 {
        0 => presses.clone(),
        1..=LARGEST_NULLITY => {
            least_lightest(presses.clone(), quiet_patterns(puzzle, budget)?, budget)?
        }
        nullity => {
            return sparse_answer(puzzle, budget)?.ok_or_else(|| {
                Error::too_large(format!(
                    "the board has 2^{nullity} solutions, too many to find the least of the best; \
                     `firelight lights solve --goal off` looks for any best one"
                ))
            });
        }
    };
    let count = Some(least.count_ones());
    Ok(Answer {
        status: Status::Optimal,
        solution: Some(Board::from_bits(puzzle.board().size(), least)),
        presses: count,
        lower_bound: count,
        ..answer
    })
}

fn quiet_patterns(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Bits>> {
    let analysis = Analyzer::new()
        .budget(budget.clone())
        .patterns(true)
        .analyze(puzzle)?;
    let patterns = analysis.patterns().unwrap_or_default();
    Ok(patterns.iter().filter_map(Board::bits).cloned().collect())
}

/// The best answer, if it has so few presses that no other solution can tie with it.
///
/// Two solutions differ by a quiet pattern. That has no two empty lines in a row, or chasing from
/// them would show it to be empty; so it has at least half as many presses as the long side.
fn sparse_answer(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Answer>> {
    let size = puzzle.board().size();
    let lightest_quiet = size.rows().max(size.columns()) as u64 / 2;
    let most = lightest_quiet.saturating_sub(1) / 2;
    if puzzle.board().digit_sum() > most * REACH {
        return Ok(None);
    }
    let answer = (Solver::new().budget(budget.clone()).max_presses(Some(most))).solve(puzzle)?;
    Ok((answer.status() == Status::Optimal).then_some(answer))
}

fn least_lightest(mut presses: Bits, basis: Vec<Bits>, budget: &Budget) -> Result<Bits> {
    let basis = reduced(basis);
    for (pivot, pattern) in &basis {
        if presses.get(*pivot) {
            presses ^= pattern;
        }
    }
    // A cell counts +1 if it is left alone and -1 if pressed, so the lightest sum is the largest.
    let signature =
        |cell| (basis.iter()).fold(0, |bits, (_, quiet)| bits << 1 | u64::from(quiet.get(cell)));
    let term = |cell| Term {
        signature: signature(cell),
        amount: if presses.get(cell) { -1 } else { 1 },
    };
    let terms: Vec<Term> = (0..presses.len()).map(term).collect();
    let choice = first_largest(&terms, basis.len() as u32, budget)?;
    for (bit, (_, pattern)) in basis.iter().rev().enumerate() {
        if choice >> bit & 1 == 1 {
            presses ^= pattern;
        }
    }
    Ok(presses)
}

/// The reduced echelon form: each pattern with its pivot, the earliest first.
fn reduced(basis: Vec<Bits>) -> Vec<(usize, Bits)> {
    let mut rows: Vec<(usize, Bits)> = Vec::new();
    for mut pattern in basis {
        for (pivot, row) in &rows {
            if pattern.get(*pivot) {
                pattern ^= row;
            }
        }
        let pivot = pattern.ones().next().expect("a basis is independent");
        for (_, row) in rows.iter_mut().filter(|(_, row)| row.get(pivot)) {
            *row ^= &pattern;
        }
        rows.push((pivot, pattern));
    }
    rows.sort_unstable_by_key(|&(pivot, _)| pivot);
    rows
}

/// The least index at which the transform is largest.
fn first_largest(terms: &[Term], bits: u32, budget: &Budget) -> Result<u64> {
    let at_zero = terms.iter().map(|term| i64::from(term.amount)).sum();
    let (threshold, best) = (AtomicI64::new(at_zero), Mutex::new((at_zero, Reverse(0))));
    let visit = |found: &[(u64, i64)]| {
        let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
        let found = found.iter().map(|&(index, value)| (value, Reverse(index)));
        *best = found.fold(*best, Ord::max);
        threshold.store(best.0, Ordering::Relaxed);
    };
    let (meter, threshold) = (budget.start(), &threshold);
    if !(Transform {
        terms,
        bits,
        threshold,
    })
    .scan(&meter, |share| meter.report(share, None), &visit)
    {
        return Err(Error::stopped(
            "the search for the least of the best solutions did not finish",
        ));
    }
    let (_, Reverse(index)) = best.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(index)
}
