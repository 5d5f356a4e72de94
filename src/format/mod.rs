//! Everything between bytes and puzzles, and between answers and records.

mod buttons;
mod decode;
mod error;
mod rules;

pub(crate) use buttons::StatedButtons;
pub(crate) use decode::{Decoder, decode};
pub(crate) use error::{InputError, printable};
pub(crate) use rules::{StatedRules, parse_goal};
