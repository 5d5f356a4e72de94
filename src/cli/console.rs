//! Standard output and standard error.
//!
//! Results wait in one buffer. It is flushed before the command waits for input, during a long
//! search and before any message, so results appear promptly and in order at no cost in speed.

use super::progress;
use crate::draw::{Drawing, Screen};
use crate::format::printable;
use anstyle::AnsiColor;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

const BUFFER_BYTES: usize = 64 << 10;
/// The width of drawings that go to a file or a pipe.
const FILE_WIDTH: usize = 200;

static BUFFER: OnceLock<Mutex<BufWriter<Stdout>>> = OnceLock::new();

fn buffer() -> MutexGuard<'static, BufWriter<Stdout>> {
    let create = || Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
    BUFFER
        .get_or_init(create)
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

/// Sends the waiting results if that needs neither memory nor a wait: a last act when memory is out.
pub(super) fn rescue() {
    if let Some(Ok(mut buffer)) = BUFFER.get().map(Mutex::try_lock) {
        buffer.flush().ok();
    }
}

/// Buffered standard output. Each write takes a lock, so hand it lines or blocks, not bytes.
pub(super) struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear();
        buffer().write(bytes)
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        progress::clear();
        buffer().write_fmt(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        flush()
    }
}

/// Takes the progress bar away and sends the waiting results.
pub(super) fn flush() -> io::Result<()> {
    progress::clear();
    buffer().flush()
}

/// Sends the waiting results. If that fails they stay in the buffer, and a later write reports it.
pub(super) fn try_flush() {
    buffer().flush().ok();
}

/// Whether results may be coloured: on a terminal, unless `NO_COLOR` or the like forbids it.
pub(super) fn colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// The columns of the terminal that shows the results, if there is one.
pub(super) fn width() -> Option<usize> {
    let stdout = io::stdout();
    let size = stdout
        .is_terminal()
        .then(|| terminal_size::terminal_size_of(stdout))??;
    Some(size.0.0.into())
}

/// Prints drawings for people, with a blank line between them.
pub(super) struct Pages {
    screen: Screen,
    is_first: bool,
}

impl Pages {
    pub(super) fn new() -> Self {
        let screen = Screen {
            width: width().unwrap_or(FILE_WIDTH),
            colour: colour(),
        };
        Self {
            screen,
            is_first: true,
        }
    }

    pub(super) fn screen(&self) -> Screen {
        self.screen
    }

    pub(super) fn print(&mut self, drawing: &Drawing<'_>) -> io::Result<()> {
        if !std::mem::take(&mut self.is_first) {
            writeln!(Output)?;
        }
        drawing.write_text(&mut Output, self.screen)
    }
}

pub(super) fn error(message: impl Display) {
    tell("error", AnsiColor::Red, message);
}

pub(super) fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

pub(super) fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    progress::clear();
    try_flush();
    let message = message.to_string();
    let lines: Vec<_> = message.lines().map(printable).collect();
    let style = colour.on_default().bold();
    let text = format!("{style}{label}:{style:#} {}\n", lines.join("\n"));
    // With standard error gone there is nowhere left to complain.
    anstream::stderr().write_all(text.as_bytes()).ok();
}
