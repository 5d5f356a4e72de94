//! Everything between bytes and puzzles, and between answers and records.
//!
//! Input passes through one pipeline. `decode` and `source` make plain lines of it. `json` finds
//! records in them, and `text` boards as people write them; both hand each symbol to `cells`.
//! `lights` and `firenet` add the rules, and write the results. [`Puzzles`] drives it all.

mod buttons;
mod cells;
mod claims;
mod decode;
mod error;
mod firenet;
mod flip;
mod json;
mod lights;
mod limits;
mod pack;
mod plain;
mod puzzles;
mod rules;
mod source;
mod text;

#[cfg(test)]
mod tests;

pub(crate) use buttons::StatedButtons;
pub(crate) use cells::Symbols;
pub(crate) use claims::{Finding, check_record, is_result_key};
pub(crate) use decode::{Decoder, decode};
pub(crate) use error::{InputError, continues_character, printable};
pub(crate) use firenet::{FirenetReader, firenet_record, write_firenet_result};
pub(crate) use json::{
    JsonLine, RawJson, Record, Records, UnknownKeys, Value, has_record_on_second_line,
    holds_records,
};
pub(crate) use lights::{
    LightsReader, LightsTask, lights_record, status_name, write_lights_result, write_rules,
};
pub(crate) use pack::{Pack, PackLevel};
pub(crate) use plain::plain_rows;
pub(crate) use puzzles::{Entry, Labels, Puzzles, Reader};
pub(crate) use rules::{StatedGoal, StatedRules};
pub(crate) use source::Source;

type Result<T> = std::result::Result<T, InputError>;
