//! Dense elimination modulo any k.
//!
//! With a composite k, an echelon form alone is not enough: modulo 4, twice the row (2, 1) is
//! (0, 2), which no later row would show. The Howell form adds such multiples as rows. Every
//! vector of the span is then one combination of the rows, each taken fewer times than its order.

use super::{Modulus, unit_vector};
use crate::budget::Meter;
use crate::error::Result;
use crate::simd::vectorised;
use std::sync::OnceLock;

/// Rows in Howell form.
#[derive(Debug)]
pub(crate) struct Howell {
    rows: Vec<HowellRow>,
    modulus: Modulus,
}

#[derive(Debug)]
pub(crate) struct HowellRow {
    pub(crate) digits: Vec<u8>,
    /// The first column that is not 0. The digit there divides k.
    pub(crate) pivot: usize,
    /// k divided by the pivot digit.
    pub(crate) order: u8,
}

impl Howell {
    /// `go_on` is asked before each pivot, and its error ends the work.
    pub(crate) fn new(
        mut open: Vec<Vec<u8>>,
        modulus: Modulus,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<Self> {
        let mut rows = Vec::new();
        for pivot in 0..open.first().map_or(0, Vec::len) {
            let Some(digits) = take_pivot_row(&mut open, pivot, modulus) else {
                continue;
            };
            go_on()?;
            let order = modulus.get() / digits[pivot];
            let row = HowellRow {
                digits,
                pivot,
                order,
            };
            vectorised!(for other in &mut open {
                row.reduce(other, modulus);
            });
            if order < modulus.get() {
                open.push(modulus.scaled(&row.digits, order));
            }
            open.retain(|other| other[pivot..].iter().any(|&digit| digit != 0));
            rows.push(row);
        }
        Ok(Self { rows, modulus })
    }

    pub(crate) fn rows(&self) -> &[HowellRow] {
        &self.rows
    }

    /// Also clears each pivot's column in the rows above, from row `first` on, as far as it can be.
    pub(crate) fn reduce_upwards(
        &mut self,
        first: usize,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<()> {
        for next in first..self.rows.len() {
            go_on()?;
            let (above, rest) = self.rows.split_at_mut(next);
            vectorised!(for row in &mut above[first..] {
                rest[0].reduce(&mut row.digits, self.modulus);
            });
        }
        Ok(())
    }
}

impl HowellRow {
    /// Subtracts the multiple of this row that leaves the least in the pivot column of `target`.
    #[inline(always)]
    fn reduce(&self, target: &mut [u8], modulus: Modulus) {
        let factor = modulus.negate(target[self.pivot] / self.digits[self.pivot]);
        modulus.add_multiple(
            &mut target[self.pivot..],
            &self.digits[self.pivot..],
            factor,
        );
    }
}

/// Removes a row and mixes others into it until its digit in `column` divides k and all of theirs.
fn take_pivot_row(open: &mut Vec<Vec<u8>>, column: usize, modulus: Modulus) -> Option<Vec<u8>> {
    let mut pivot = open.remove(open.iter().position(|row| row[column] != 0)?);
    for other in open.iter() {
        let divisor = modulus.divisor(pivot[column]);
        if divisor == 1 {
            break;
        }
        if !other[column].is_multiple_of(divisor) {
            let mixed =
                |factor| modulus.add(pivot[column], modulus.multiply(factor, other[column]));
            let factor = (1..modulus.get()).min_by_key(|&factor| modulus.divisor(mixed(factor)))?;
            modulus.add_multiple(&mut pivot, other, factor);
        }
    }
    Some(modulus.scaled(&pivot, modulus.normaliser(pivot[column])))
}

/// A factored matrix M, for solving x · M = target: a row for each unknown, a column for each equation.
#[derive(Debug)]
pub(crate) struct RingSystem {
    matrix: Vec<Vec<u8>>,
    equations: usize,
    /// The form of M with the identity beside it: each row is x · M, then x.
    form: Howell,
    /// The rows of `form` from here on have x · M = 0.
    first_kernel_row: usize,
    /// Only an unsolvable target needs it.
    transposed: OnceLock<Box<RingSystem>>,
}

impl RingSystem {
    pub(crate) fn new(
        matrix: Vec<Vec<u8>>,
        equations: usize,
        modulus: Modulus,
        meter: &Meter,
    ) -> Result<Self> {
        let with_identity = |(unknown, row): (usize, &Vec<u8>)| {
            [&row[..], &unit_vector(matrix.len(), unknown)].concat()
        };
        let rows = matrix.iter().enumerate().map(with_identity).collect();
        let mut form = Howell::new(rows, modulus, || meter.check_stop_flag())?;
        let first_kernel_row = form.rows.partition_point(|row| row.pivot < equations);
        form.reduce_upwards(first_kernel_row, || meter.check_stop_flag())?;
        Ok(Self {
            matrix,
            equations,
            form,
            first_kernel_row,
            transposed: OnceLock::new(),
        })
    }

    /// An x with x · M = `target`.
    pub(crate) fn solve(&self, target: &[u8]) -> Option<Vec<u8>> {
        let modulus = self.form.modulus;
        let mut rest = target.to_vec();
        rest.resize(self.equations + self.matrix.len(), 0);
        for row in &self.form.rows[..self.first_kernel_row] {
            row.reduce(&mut rest, modulus);
        }
        let (missed, negated) = rest.split_at(self.equations);
        let solved = missed.iter().all(|&digit| digit == 0);
        solved.then(|| modulus.scaled(negated, modulus.negate(1)))
    }

    /// Generators of the x with x · M = 0, each with its order.
    pub(crate) fn kernel(&self) -> impl Iterator<Item = (&[u8], u8)> {
        let rows = self.form.rows[self.first_kernel_row..].iter();
        rows.map(|row| (&row.digits[self.equations..], row.order))
    }

    /// Generators of the y with M · y = 0. For any k, a target that passes them all is solvable.
    pub(crate) fn invariants(
        &self,
        meter: &Meter,
    ) -> Result<impl Iterator<Item = &[u8]> + use<'_>> {
        let transposed = match self.transposed.get() {
            Some(transposed) => transposed,
            None => {
                let column = |column| {
                    self.matrix
                        .iter()
                        .map(|row: &Vec<u8>| row[column])
                        .collect()
                };
                let rows = (0..self.equations).map(column).collect();
                let system = Self::new(rows, self.matrix.len(), self.form.modulus, meter)?;
                self.transposed.get_or_init(|| Box::new(system))
            }
        };
        Ok(transposed.kernel().map(|(digits, _)| digits))
    }
}
