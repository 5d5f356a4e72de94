//! Checks answers by plain replay.
//!
//! Nothing here is shared with the solvers: the rules are read again, as simply as linear time
//! allows, so that one mistake cannot both make a wrong answer and pass it.

pub(crate) mod firenet;
pub(crate) mod lights;

/// What a check that found no false claim did, and what it could not do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Report {
    /// The presses of the solution, or the pieces of the placement.
    pub(crate) cost: Option<u64>,
    /// What was shown to hold.
    pub(crate) checked: Vec<String>,
    /// The claims that have no short proof.
    pub(crate) unchecked: Vec<&'static str>,
}

/// Returns a false claim with the given message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::error::Error::false_claim(format!($($message)+)));
        }
    };
}
use require;
