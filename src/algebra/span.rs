//! Linear algebra over GF(2) on vectors that fit in one integer.

/// The span of some vectors, each with a tag that is summed along with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span {
    /// Each vector's lowest bit is its pivot, which no later vector has.
    basis: Vec<(u128, u128)>,
}

impl Span {
    pub(crate) fn rank(&self) -> usize {
        self.basis.len()
    }

    /// The bits that [`Span::reduce`] always clears.
    pub(crate) fn pivots(&self) -> u128 {
        self.basis
            .iter()
            .fold(0, |all, &(vector, _)| all | lowest_bit(vector))
    }

    /// What is left of `vector` outside the span, and the tag of the rest. Both are linear in it.
    pub(crate) fn reduce(&self, vector: u128) -> (u128, u128) {
        self.basis
            .iter()
            .fold((vector, 0), |(rest, sum), &(member, tag)| {
                match rest & lowest_bit(member) {
                    0 => (rest, sum),
                    _ => (rest ^ member, sum ^ tag),
                }
            })
    }

    /// Adds a vector. If the span already holds it, returns the tags that sum to 0 with its own.
    pub(crate) fn insert(&mut self, vector: u128, tag: u128) -> Option<u128> {
        let (rest, sum) = self.reduce(vector);
        if rest == 0 {
            return Some(sum ^ tag);
        }
        self.basis.push((rest, sum ^ tag));
        None
    }
}

fn lowest_bit(vector: u128) -> u128 {
    vector & vector.wrapping_neg()
}

/// A linear function of up to 64 bits, as one table for each byte of its argument.
#[derive(Debug)]
pub(crate) struct LinearMap<T>(Vec<[T; 256]>);

impl<T: Copy + Default + std::ops::BitXor<Output = T>> LinearMap<T> {
    /// The map that takes each of the lowest `bits` bits, alone, to `image` of it.
    pub(crate) fn new(bits: usize, mut image: impl FnMut(u64) -> T) -> Self {
        let mut tables = vec![[T::default(); 256]; bits.div_ceil(8)];
        for bit in 0..bits {
            let (table, step, value) = (&mut tables[bit / 8], 1 << (bit % 8), image(1 << bit));
            for lower in 0..step {
                table[step + lower] = table[lower] ^ value;
            }
        }
        Self(tables)
    }

    #[inline(always)]
    pub(crate) fn apply(&self, argument: u64) -> T {
        let parts = self.0.iter().zip(argument.to_le_bytes());
        parts.fold(T::default(), |sum, (table, byte)| {
            sum ^ table[usize::from(byte)]
        })
    }
}
