//! What ends the answering of an input early.

use crate::error::Error;
use crate::format::InputError;
use std::io;

#[derive(Debug)]
pub(crate) enum Fault {
    /// The text breaks the format.
    Text(InputError),
    Read(io::Error),
    Write(io::Error),
    /// The answer to the case with this number, from 1, could not be proven.
    Unproven(u64, Error),
}

impl From<InputError> for Fault {
    fn from(error: InputError) -> Self {
        Self::Text(error)
    }
}
