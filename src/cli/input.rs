//! Where a command's input comes from.

use super::{Failure, console, interrupt};
use crate::format::InputError;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::rc::Rc;

/// Raw bytes from a file, standard input or a flag. Results are flushed before each read, so
/// whatever is complete on a slow pipe is answered at once.
pub(super) struct Input {
    name: InputName,
    source: Box<dyn Read>,
    ended: bool,
}

impl Input {
    /// Opens `file`, or standard input if it is `-` or absent. On a terminal it says that it is
    /// waiting for `wanted`, such as "a board".
    pub(super) fn open(file: Option<&Path>, wanted: &str) -> Result<Self, Failure> {
        let Some(path) = file.filter(|&path| path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                console::note(format!(
                    "waiting for {wanted} on standard input; {end} ends the input, and --help shows examples"
                ));
            }
            return Ok(Self::new("standard input", io::stdin().lock()));
        };
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self::new(&name, file)),
            Err(error) => Err(Failure::refused(format!("cannot open {name}: {error}"))),
        }
    }

    /// The value of a flag such as `--board`.
    pub(super) fn from_flag(flag: &str, text: &str) -> Self {
        Self::new(flag, io::Cursor::new(text.to_owned()))
    }

    fn new(name: &str, source: impl Read + 'static) -> Self {
        Self {
            name: InputName(name.into()),
            source: Box::new(source),
            ended: false,
        }
    }

    pub(super) fn name(&self) -> InputName {
        self.name.clone()
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A terminal reports its end only once, and would wait again.
        if self.ended || buffer.is_empty() {
            return Ok(0);
        }
        console::try_flush();
        let count = interrupt::while_waiting(|| self.source.read(buffer))?;
        self.ended = count == 0;
        Ok(count)
    }
}

/// What messages call an [`Input`].
#[derive(Clone)]
pub(super) struct InputName(Rc<str>);

impl InputName {
    /// The failure for a fault in this input.
    pub(super) fn failure(&self, error: impl Into<InputError>) -> Failure {
        Failure::refused(self.report(&error.into()))
    }

    /// Says which board a refusal of the solver is about: the one that starts on `line`.
    pub(super) fn place(&self, failure: Failure, line: u64) -> Failure {
        failure.about(format_args!("{}, line {line}", self.0))
    }

    /// The message for a fault in this input.
    pub(super) fn report(&self, error: &InputError) -> String {
        error.report(&self.0)
    }
}
