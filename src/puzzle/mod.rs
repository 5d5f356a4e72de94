//! What is asked and what is answered, for both puzzles. No algorithms live here.

pub(crate) mod firenet;
pub(crate) mod lights;
