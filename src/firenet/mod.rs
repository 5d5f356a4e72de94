//! Fire Net: place the most pieces so that none attacks another.

#[cfg(feature = "cli")]
pub(crate) mod four;

pub use crate::puzzle::firenet::{Answer, Forced, Line, Map, Piece, Puzzle, Tile};
