//! JSON records: finding them in the input, reading their keys, and writing them.

mod frame;
mod record;
mod write;

pub(crate) use frame::{Records, holds_records};
pub(crate) use record::{Record, UnknownKeys, Value};
pub(crate) use write::{JsonLine, RawJson};
