//! A Fire Net puzzle and its answer.

mod answer;
mod map;
mod question;

pub use answer::{Answer, Forced, Line};
pub use map::{Map, Tile};
pub use question::{Piece, Puzzle};
