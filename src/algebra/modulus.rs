//! Arithmetic on digits modulo k, for k from 2 to 36.

/// The number k. It need not be prime, so not every digit has an inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Modulus {
    k: u8,
    /// 2¹⁶ / k, rounded up: it divides a product of two digits exactly, and in vector lanes.
    reciprocal: u16,
}

impl Modulus {
    pub(crate) fn new(k: u8) -> Self {
        Self {
            k,
            reciprocal: 65_536u32.div_ceil(k.into()) as u16,
        }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> u8 {
        self.k
    }

    #[inline(always)]
    pub(crate) fn add(self, a: u8, b: u8) -> u8 {
        let sum = a.wrapping_add(b);
        sum.min(sum.wrapping_sub(self.k))
    }

    #[inline(always)]
    pub(crate) fn negate(self, a: u8) -> u8 {
        self.add(self.k.wrapping_sub(a), 0)
    }

    #[inline(always)]
    pub(crate) fn subtract(self, a: u8, b: u8) -> u8 {
        self.add(a, self.k.wrapping_sub(b))
    }

    #[inline(always)]
    pub(crate) fn multiply(self, a: u8, b: u8) -> u8 {
        let product = u16::from(a).wrapping_mul(b.into());
        let quotient = (u32::from(product).wrapping_mul(self.reciprocal.into()) >> 16) as u16;
        product.wrapping_sub(quotient.wrapping_mul(self.k.into())) as u8
    }

    /// The greatest common divisor of `a` and k.
    pub(crate) fn divisor(self, a: u8) -> u8 {
        let (mut older, mut newer) = (self.k, a);
        while newer != 0 {
            (older, newer) = (newer, older % newer);
        }
        older
    }

    /// An invertible digit that takes `a` to its [`Modulus::divisor`]: the inverse, if `a` has one.
    pub(crate) fn normaliser(self, a: u8) -> u8 {
        let wanted = self.divisor(a) % self.k;
        (1..self.k)
            .find(|&unit| self.multiply(unit, a) == wanted && self.divisor(unit) == 1)
            .expect("digits with the same divisor differ by a unit")
    }

    /// Each prime factor of k, with its highest power that divides k.
    pub(crate) fn prime_powers(self) -> impl Iterator<Item = (u8, u8)> {
        let mut rest = self.k;
        (2..=self.k).filter_map(move |prime| {
            let before = rest;
            while rest.is_multiple_of(prime) {
                rest /= prime;
            }
            (rest < before).then(|| (prime, before / rest))
        })
    }

    /// Adds `factor` times `source` to `target`.
    #[inline(always)]
    pub(crate) fn add_multiple(self, target: &mut [u8], source: &[u8], factor: u8) {
        let pairs = target.iter_mut().zip(source);
        match factor {
            0 => {}
            1 => pairs.for_each(|(a, &b)| *a = self.add(*a, b)),
            _ if factor == self.k - 1 => pairs.for_each(|(a, &b)| *a = self.subtract(*a, b)),
            _ => pairs.for_each(|(a, &b)| *a = self.add(*a, self.multiply(b, factor))),
        }
    }

    pub(crate) fn scaled(self, row: &[u8], factor: u8) -> Vec<u8> {
        row.iter()
            .map(|&digit| self.multiply(digit, factor))
            .collect()
    }

    pub(crate) fn dot(self, left: &[u8], right: &[u8]) -> u8 {
        let products = left
            .iter()
            .zip(right)
            .map(|(&a, &b)| u64::from(a) * u64::from(b));
        (products.sum::<u64>() % u64::from(self.k)) as u8
    }
}

/// The digits that are 1 at `place` and 0 at the other `len` − 1.
pub(crate) fn unit_vector(len: usize, place: usize) -> Vec<u8> {
    (0..len).map(|other| u8::from(other == place)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operation_matches_the_remainder_operator() {
        for k in 2..=36u8 {
            let modulus = Modulus::new(k);
            let plain = |value: i32| value.rem_euclid(k.into()) as u8;
            for (a, b) in (0..k).flat_map(|a| (0..k).map(move |b| (a, b))) {
                let (wide_a, wide_b) = (i32::from(a), i32::from(b));
                assert_eq!(modulus.add(a, b), plain(wide_a + wide_b));
                assert_eq!(modulus.subtract(a, b), plain(wide_a - wide_b));
                assert_eq!(modulus.multiply(a, b), plain(wide_a * wide_b));
                assert_eq!(modulus.negate(a), plain(-wide_a));
                assert_eq!(
                    modulus.multiply(modulus.normaliser(a), a),
                    modulus.divisor(a) % k
                );
            }
            assert_eq!(
                modulus
                    .prime_powers()
                    .map(|(_, power)| power)
                    .product::<u8>(),
                k
            );
        }
    }
}
