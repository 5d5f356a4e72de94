//! Making generators sparse, by adding one to another wherever that clears more cells than it fills.

use super::Problem;
use crate::algebra::Modulus;
use crate::budget::Meter;

/// The most digits, generators by cells, that are worth a look.
pub(super) const MOST_DIGITS: usize = 1 << 27;
/// Work that is always spent, and the most that is spent where some generator is small already.
const SMALL_WORK: f64 = (1 << 25) as f64;
const MOST_WORK: f64 = (1 << 30) as f64;
/// A small generator presses at most one cell in this many.
const SMALL_SHARE: usize = 16;

/// The additions that were made, each as target, source and factor.
pub(super) struct Sparsified(Vec<(usize, usize, u8)>);

impl Sparsified {
    /// Rewrites the generators until nothing helps or `allowance` is spent. `None` if the time is up.
    pub(super) fn new(problem: &mut Problem, allowance: f64, meter: &Meter) -> Option<Self> {
        let (modulus, rows) = (problem.modulus, &mut problem.generators);
        let size_of = |row: &Vec<u8>| row.iter().filter(|&&digit| digit != 0).count();
        let mut sizes: Vec<usize> = rows.iter().map(size_of).collect();
        let has_small = sizes
            .iter()
            .any(|size| size * SMALL_SHARE <= problem.presses.len());
        let mut allowance = allowance.min(if has_small { MOST_WORK } else { SMALL_WORK });
        let mut additions = Vec::new();
        let mut settled_at = None;
        while settled_at.replace(additions.len()) != Some(additions.len()) {
            let mut sources: Vec<usize> = (0..rows.len()).collect();
            sources.sort_by_key(|&row| sizes[row]);
            for source in sources {
                let work =
                    rows.len() * sizes[source] * usize::from(modulus.get()) + rows[source].len();
                if meter.expired() {
                    return None;
                } else if work as f64 > allowance {
                    break;
                }
                allowance -= work as f64;
                let cells: Vec<(usize, u8)> = rows[source]
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|&(_, digit)| digit != 0)
                    .collect();
                for target in (0..rows.len()).filter(|&target| target != source) {
                    if let Some((cleared, factor)) = best_addition(&rows[target], &cells, modulus) {
                        for &(cell, digit) in &cells {
                            rows[target][cell] =
                                modulus.add(rows[target][cell], modulus.multiply(digit, factor));
                        }
                        sizes[target] -= cleared;
                        additions.push((target, source, factor));
                    }
                }
            }
        }
        Some(Self(additions))
    }

    /// Rewrites a choice of the new generators as a choice of the original ones.
    pub(super) fn original_choice(&self, mut choice: Vec<u8>, modulus: Modulus) -> Vec<u8> {
        for &(target, source, factor) in self.0.iter().rev() {
            choice[source] = modulus.add(choice[source], modulus.multiply(choice[target], factor));
        }
        choice
    }
}

/// The multiple of `source` that clears the most cells of `target` on balance, with that number.
fn best_addition(target: &[u8], source: &[(usize, u8)], modulus: Modulus) -> Option<(usize, u8)> {
    let before = source
        .iter()
        .filter(|&&(cell, _)| target[cell] != 0)
        .count();
    if before == 0 {
        return None;
    }
    let after = |factor| {
        let sums = source
            .iter()
            .map(|&(cell, digit)| modulus.add(target[cell], modulus.multiply(digit, factor)));
        (sums.filter(|&sum| sum != 0).count(), factor)
    };
    let (after, factor) = (1..modulus.get()).map(after).min()?;
    (after < before).then(|| (before - after, factor))
}
