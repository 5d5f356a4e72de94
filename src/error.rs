//! The library's one error type.

/// Why a request was refused. Match on [`Error::kind`]; show the message to people.
///
/// Messages count rows, columns and cells from 1, and their wording may change between releases.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The puzzle or the request has no meaning, such as a ragged board.
    Invalid,
    /// A stated limit on size or memory was passed.
    TooLarge,
    /// The request is proven impossible to meet, such as par 16 on 5×5.
    Impossible,
    /// The time limit or the stop flag ended work that has no partial answer.
    Stopped,
    /// An answer that was checked makes a false claim.
    FalseClaim,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What kind of refusal this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn impossible(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Impossible, message)
    }

    pub(crate) fn stopped(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Stopped, message)
    }

    pub(crate) fn false_claim(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::FalseClaim, message)
    }

    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }
}
