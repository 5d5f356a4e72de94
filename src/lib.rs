//! Exact solvers for Lights (Lights Out) and Fire Net.

mod error;

mod count;

mod random;

mod simd;

mod grid;

mod puzzle;

mod verify;

mod budget;

mod algebra;

pub mod lights;

pub mod firenet;

#[cfg(feature = "cli")]
mod draw;

#[cfg(feature = "cli")]
mod format;

#[cfg(feature = "cli")]
mod judge;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use budget::{Budget, Progress};
pub use count::Count;
pub use error::{Error, ErrorKind};
pub use grid::{Cell, Size};
