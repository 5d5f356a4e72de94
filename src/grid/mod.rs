//! Sizes, cells, packed bits and the limits on them.

mod bits;
pub(crate) mod limits;
mod rows;
mod size;

pub(crate) use bits::{Bits, ones, word_ones};
pub(crate) use rows::{read_rows, write_rows};
pub use size::{Cell, Size};
