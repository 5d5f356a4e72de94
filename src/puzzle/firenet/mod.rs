//! A Fire Net puzzle and its answer.

mod answer;
mod map;
mod question;
mod tally;

pub use answer::{Answer, Forced, Line};
pub use map::{Map, Tile};
pub use question::{Piece, Puzzle};
pub use tally::Tally;
