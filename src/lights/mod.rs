//! Lights (Lights Out): reach the goal in the fewest presses.

pub use crate::puzzle::lights::{
    Answer, Board, Buttons, Goal, Puzzle, Rule, Rules, Status, Stencil,
};
