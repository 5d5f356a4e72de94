//! Running a planned chase, on one vector or on many side by side.

use super::sparse::Sparse;
use crate::algebra::Modulus;

/// A connected system in which the free unknowns force all others, one equation after another.
/// The equations left over are its checks.
#[derive(Debug)]
pub(super) struct Chase {
    /// The puzzle's number for each unknown: first the free, then the forced.
    pub(super) unknowns: Vec<u32>,
    /// The puzzle's number for each equation: first those that force, then the checks.
    pub(super) equations: Vec<u32>,
    /// Each equation's terms, without the unknown that it forces.
    pub(super) terms: Sparse,
    /// For each forced unknown, the inverse of its factor in its own equation.
    pub(super) inverses: Vec<u8>,
    pub(super) modulus: Modulus,
}

impl Chase {
    pub(super) fn free(&self) -> usize {
        self.unknowns.len() - self.forced()
    }

    #[inline(always)]
    pub(super) fn forced(&self) -> usize {
        self.inverses.len()
    }

    pub(super) fn checks(&self) -> usize {
        self.equations.len() - self.forced()
    }

    /// Appends the forced values to the free ones. `excess` gives each equation's left side minus
    /// its right side when all unknowns are 0. Returns what is then left of it in each check.
    #[inline(always)]
    pub(super) fn run<L: Lanes>(&self, values: &mut Vec<L>, excess: impl Fn(usize) -> L) -> Vec<L> {
        values.reserve(self.forced());
        let mut checks = Vec::with_capacity(self.checks());
        for equation in 0..self.equations.len() {
            let mut sum = excess(equation);
            for term in self.terms.row(equation) {
                sum.add_multiple(&values[term.place()], term.digit(), self.modulus);
            }
            match self.inverses.get(equation) {
                None => checks.push(sum),
                Some(&inverse) => {
                    let mut value = L::ZERO;
                    value.add_multiple(&sum, self.modulus.negate(inverse), self.modulus);
                    values.push(value);
                }
            }
        }
        checks
    }

    /// Extends weights on the checks to all equations, so that every forced unknown cancels.
    pub(super) fn extend_weights(&self, on_checks: &[u8]) -> Vec<u8> {
        let modulus = self.modulus;
        let mut weights = [&vec![0; self.forced()], on_checks].concat();
        let mut totals = vec![0; self.unknowns.len()];
        for equation in (0..weights.len()).rev() {
            if let Some(&inverse) = self.inverses.get(equation) {
                weights[equation] =
                    modulus.multiply(totals[self.free() + equation], modulus.negate(inverse));
            }
            for term in self.terms.row(equation) {
                totals[term.place()].add_multiple(&weights[equation], term.digit(), modulus);
            }
        }
        weights
    }
}

/// The values of one unknown in several chases at once.
pub(super) trait Lanes: Copy {
    const ZERO: Self;
    fn add_multiple(&mut self, other: &Self, factor: u8, modulus: Modulus);
}

impl Lanes for u8 {
    const ZERO: Self = 0;

    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, factor: u8, modulus: Modulus) {
        *self = modulus.add(*self, modulus.multiply(*other, factor));
    }
}

/// 32 chases with any number of states.
pub(super) type DigitLanes = [u8; 32];

impl Lanes for DigitLanes {
    const ZERO: Self = [0; 32];

    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, factor: u8, modulus: Modulus) {
        modulus.add_multiple(self, other, factor);
    }
}

/// 256 chases with two states, where every factor is 1.
pub(super) type BitLanes = [u64; 4];

impl Lanes for BitLanes {
    const ZERO: Self = [0; 4];

    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, _: u8, _: Modulus) {
        crate::algebra::xor_into(self, other);
    }
}
