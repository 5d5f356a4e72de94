//! Fire Net: place the most pieces so that none attacks another.

pub use crate::puzzle::firenet::{Answer, Forced, Line, Map, Piece, Puzzle, Tile};
