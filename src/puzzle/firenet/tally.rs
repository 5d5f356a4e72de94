use crate::count::Count;

/// How many placements a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(crate) count: u64,
    pub(crate) ways: Count,
    pub(crate) polynomial: Option<Vec<Count>>,
}

impl Tally {
    /// The most pieces that fit, with those already placed.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The number of placements with that many pieces.
    pub fn ways(&self) -> &Count {
        &self.ways
    }

    /// The ways to add 0, 1, 2... pieces, if they were asked for. The last is [`Tally::ways`].
    pub fn polynomial(&self) -> Option<&[Count]> {
        self.polynomial.as_deref()
    }
}
