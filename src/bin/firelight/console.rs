//! Standard output and standard error.
//!
//! Results wait in one buffer. It is flushed before the command waits for input, during a long
//! search and before any message, so results appear promptly and in order at no cost in speed.

use super::progress;
use anstyle::AnsiColor;
use firelight::draw::printable;
use firelight::draw::{Drawing, Screen};
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

const BUFFER_BYTES: usize = 64 << 10;
/// Results that come slowly are sent without waiting for the buffer to fill.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// Reading the clock costs as much as a small answer, so while results pour out it is read this seldom.
const WRITES_PER_LOOK: u8 = 16;
const POURING: Duration = Duration::from_micros(100);
/// The width of drawings that go to a file or a pipe.
const FILE_WIDTH: usize = 200;

static BUFFER: OnceLock<Mutex<Buffer>> = OnceLock::new();

static WRITES_BEGUN: AtomicUsize = AtomicUsize::new(0);
static WRITES_ENDED: AtomicUsize = AtomicUsize::new(0);

/// A stream whose writes are counted, so that another thread can tell when one is stuck.
struct Watched<W>(W);

impl<W> Watched<W> {
    fn counted<T>(&mut self, write: impl FnOnce(&mut W) -> T) -> T {
        WRITES_BEGUN.fetch_add(1, Ordering::SeqCst);
        let written = write(&mut self.0);
        WRITES_ENDED.fetch_add(1, Ordering::SeqCst);
        written
    }
}

impl<W: Write> Write for Watched<W> {
    /// Writes are short, so that a slow reader is not taken for one that has stalled.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.counted(|stream| stream.write(&bytes[..bytes.len().min(BUFFER_BYTES)]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.counted(W::flush)
    }
}

/// The number of the write to either stream that has not returned, if there is one.
pub(super) fn write_under_way() -> Option<usize> {
    let ended = WRITES_ENDED.load(Ordering::SeqCst);
    (WRITES_BEGUN.load(Ordering::SeqCst) != ended).then_some(ended)
}

struct Buffer {
    writer: BufWriter<Watched<Stdout>>,
    flushed: Instant,
    looked: Instant,
    writes_before_look: u8,
    /// The failure of a flush that had no one to report to.
    failure: Option<io::Error>,
    has_failed: bool,
}

impl Buffer {
    fn lock() -> MutexGuard<'static, Self> {
        let buffer = BUFFER.get_or_init(|| {
            let writer = BufWriter::with_capacity(BUFFER_BYTES, Watched(io::stdout()));
            Mutex::new(Buffer {
                writer,
                flushed: Instant::now(),
                looked: Instant::now(),
                writes_before_look: 0,
                failure: None,
                has_failed: false,
            })
        });
        buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_overdue(&mut self) -> bool {
        if self.writes_before_look > 0 {
            self.writes_before_look -= 1;
            return false;
        }
        let now = Instant::now();
        if now - std::mem::replace(&mut self.looked, now) < POURING {
            self.writes_before_look = WRITES_PER_LOOK;
        }
        now - self.flushed > LONGEST_WAIT
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        self.failure.take().map_or_else(|| self.writer.flush(), Err)
    }
}

/// Buffered standard output. Each write takes a lock, so hand it lines or blocks, not bytes.
pub(super) struct Output;

impl Output {
    /// Writes a line that is one number, more quickly than `writeln!`.
    pub(super) fn number(number: u64) -> io::Result<()> {
        Self::with(|writer| {
            writer.write_all(itoa::Buffer::new().format(number).as_bytes())?;
            writer.write_all(b"\n")
        })
    }

    fn with<T>(
        write: impl FnOnce(&mut BufWriter<Watched<Stdout>>) -> io::Result<T>,
    ) -> io::Result<T> {
        progress::clear();
        let mut buffer = Buffer::lock();
        let written = write(&mut buffer.writer).and_then(|written| {
            if buffer.failure.is_some() || buffer.is_overdue() {
                buffer.flush()?;
            }
            Ok(written)
        });
        buffer.has_failed |= written.is_err();
        written
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::with(|writer| writer.write(bytes))
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        Self::with(|writer| writer.write_fmt(text))
    }

    fn flush(&mut self) -> io::Result<()> {
        flush()
    }
}

/// Takes the progress bar away and sends the waiting results.
pub(super) fn flush() -> io::Result<()> {
    progress::clear();
    Buffer::lock().flush()
}

/// Sends the waiting results. If that fails, the next write or flush reports it.
pub(super) fn try_flush() {
    let mut buffer = Buffer::lock();
    buffer.failure = buffer.flush().err();
}

/// Whether a write to standard output has failed, so that no further result can be given.
pub(super) fn has_failed() -> bool {
    Buffer::lock().has_failed
}

/// Shows how far long work has come. Earlier results must not wait for it.
pub(super) fn show_progress(share: f64, bounds: Option<(u64, u64)>) {
    try_flush();
    progress::show(share, bounds);
}

/// Sends the waiting results if that needs neither memory nor a wait: a last act when memory is out.
pub(super) fn rescue() {
    if let Some(Ok(mut buffer)) = BUFFER.get().map(Mutex::try_lock) {
        buffer.writer.flush().ok();
    }
}

/// Whether results may be coloured: on a terminal, unless `NO_COLOR` or the like forbids it.
/// Making the stream asks a Windows console to take ANSI codes, and an older one that cannot gets none.
fn colour() -> bool {
    anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi
}

/// The columns of the terminal that shows the results, if there is one.
fn width() -> Option<usize> {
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
        let screen = Screen::new(width().unwrap_or(FILE_WIDTH));
        let screen = screen.colour(colour()).spelling(as_flag);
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

/// Spells an option that a message of the library names.
pub(super) fn as_flag(name: &str, value: Option<&str>) -> String {
    let flag = name.replace('_', "-");
    let is_plain = |c: char| c.is_alphanumeric() || "=/.,:_".contains(c);
    match value {
        None => format!("--{flag}"),
        Some(value) if name == "wrap" => format!("--wrap={value}"),
        Some(value) if value.chars().all(is_plain) => format!("--{flag} {value}"),
        Some(value) => format!("--{flag} '{value}'"),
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

/// A note that does not wait for the results before it.
pub(super) fn note_at_once(message: impl Display) {
    progress::clear();
    write_message("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    progress::clear();
    try_flush();
    write_message(label, colour, message);
}

fn write_message(label: &str, colour: AnsiColor, message: impl Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.lines().map(printable).collect();
    let style = colour.on_default().bold();
    let text = format!("{style}{label}:{style:#} {}\n", lines.join("\n"));
    // With standard error gone there is nowhere left to complain.
    Watched(anstream::stderr()).write_all(text.as_bytes()).ok();
}
