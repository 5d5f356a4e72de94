//! Lights (Lights Out): reach the goal in the fewest presses.

pub(crate) mod five;

pub use crate::puzzle::lights::{
    Answer, Board, Buttons, Goal, Puzzle, Rule, Rules, Status, Stencil,
};
pub use crate::verify::lights::verify;
