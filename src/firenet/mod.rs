//! Fire Net: place the most pieces so that none attacks another.
//!
//! A [`Puzzle`] is a [`Map`] with the [`Piece`] to place. [`solve`] gives an [`Answer`]: a largest
//! placement, with the proof that none is larger. [`count`] says how many such placements there are.

pub(crate) mod four;

mod axis;
mod batch;
mod buckets;
mod count;
mod forced;
mod generate;
mod graph;
mod lanes;
mod lines;
mod matching;
#[cfg(test)]
mod naive;
mod optimum;
mod planes;
mod resources;
mod small;
mod solver;
mod squares;
mod sweep;
#[cfg(test)]
mod tests;

pub use crate::puzzle::firenet::{Answer, Forced, Line, Map, Piece, Puzzle, Tally, Tile};
pub use crate::verify::firenet::verify;
pub use count::{Counter, count};
pub use generate::Generator;
pub use solver::{Solver, solve};
