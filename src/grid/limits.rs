//! The largest inputs. Anything past these is refused before memory is set aside for it.

/// Rows or columns of any grid.
pub(crate) const SIDE: usize = 1_000_000_000;
/// Cells of a lights board.
pub(crate) const LIGHTS_CELLS: usize = 1_000_000_000;
/// Cells of a Fire Net map.
pub(crate) const FIRENET_CELLS: usize = 100_000_000;
/// States of a light: one for each of the digits `0` to `9` and `a` to `z`.
pub(crate) const STATES: u8 = 36;
/// Solutions that are listed one by one.
pub(crate) const LISTED_SOLUTIONS: u64 = 65_536;
