//! Contest problems: answering, validating, generating tests and hunting bugs.
//!
//! A [`Format`] is data, and `catalogue` lists them all. Everything else is written once, over a
//! [`Case`]: a grid that is either a lights board or a Fire Net map.

mod bulk;
mod case;
mod catalogue;
mod compare;
mod fault;
mod generate;
mod reader;
mod scanner;
mod shrink;
mod solve;
mod spec;
mod stream;
mod stress;
mod suite;
mod tie_break;

#[cfg(test)]
mod naive;
#[cfg(test)]
mod tests;

pub(crate) use case::Case;
pub(crate) use catalogue::{FORMATS, find};
pub(crate) use fault::Fault;
pub(crate) use reader::Reader;
pub(crate) use scanner::Stored;
pub(crate) use solve::{Judge, Solved};
pub(crate) use spec::Format;
pub(crate) use stream::answer_all;
pub(crate) use stress::{Bug, Contestant, Ending, Execution, Finding, Plan, Verdict, hunt};
pub(crate) use suite::test_set;
