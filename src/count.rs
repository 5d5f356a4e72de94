//! Exact counts of any size.

use num_bigint::BigUint;
use std::fmt;

/// A whole number of any size: how many solutions or placements there are. It displays in decimal.
///
/// ```
/// let count = firelight::Count::from(4);
/// assert_eq!(count.to_string(), "4");
/// assert_eq!(count.to_u64(), Some(4));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count, if it fits in 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
