//! Lights (Lights Out): reach the goal in the fewest presses.

mod analysis;
mod audit;
pub(crate) mod five;
mod generate;
mod minimise;
mod play;
mod rectangle;
mod solver;
mod symmetry;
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
pub use audit::{Audit, Auditor, Verdict};
pub use generate::{Generator, Level};
pub use solver::{Solver, solve};
