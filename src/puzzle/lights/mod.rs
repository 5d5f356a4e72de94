//! A lights puzzle and its answer.

mod answer;
mod board;
mod question;
mod rule;

pub use answer::{Answer, Status};
pub use board::Board;
pub use question::{Goal, Puzzle, Rules};
pub use rule::{Buttons, Rule, Stencil};
