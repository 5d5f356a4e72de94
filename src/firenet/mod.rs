//! Fire Net: place the most pieces so that none attacks another.

#[cfg(feature = "cli")]
pub(crate) mod four;

mod axis;
mod field;
mod forced;
mod graph;
mod matching;
#[cfg(test)]
mod naive;
mod solver;
#[cfg(test)]
mod tests;

pub use crate::puzzle::firenet::{Answer, Forced, Line, Map, Piece, Puzzle, Tile};
pub use crate::verify::firenet::verify;
pub use solver::{Solver, solve};
