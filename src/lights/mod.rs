//! Lights (Lights Out): reach the goal in the fewest presses.

mod analysis;
pub(crate) mod five;
mod minimise;
mod play;
mod rectangle;
mod solver;
mod system;
#[cfg(test)]
mod tests;
mod wired;
pub(crate) mod wiring;

pub use crate::puzzle::lights::{
    Answer, Board, Buttons, Goal, Puzzle, Rule, Rules, Status, Stencil,
};
pub use crate::verify::lights::verify;
pub use analysis::{Analysis, Analyzer};
pub use solver::{Solver, solve};
