//! JSON records: finding them in the input, reading their keys, and writing them.

mod frame;
mod record;
mod value;
mod write;

pub(crate) use frame::{Records, has_record_on_second_line, holds_records};
pub(crate) use record::{Record, UnknownKeys};
pub(crate) use value::Value;
pub(crate) use write::{JsonLine, RawJson};
