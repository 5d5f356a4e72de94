//! Pointing an error at a place in the input.

use crate::error::{Error, ErrorKind};
use crate::printable::printable;
use unicode_width::UnicodeWidthStr;

/// Characters shown on each side of the place, in a long line.
const CONTEXT: usize = 36;

impl Error {
    pub(crate) fn unreadable(error: &std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot read it: {error}"))
    }

    /// Places the fault at a line and a column, both from 1.
    pub(crate) fn at(mut self, line: u64, column: u64) -> Self {
        self.0.place = Some((line, column));
        self
    }

    /// Shows the line of `text` that holds byte `offset`, with a mark under that.
    pub(crate) fn showing(mut self, text: &[u8], offset: usize) -> Self {
        // One more character than is shown tells whether the line goes on.
        let reach = (CONTEXT + 2) * char::MAX.len_utf8();
        let (before, after) = text.split_at(offset.min(text.len()));
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let before = before[before.len().saturating_sub(reach)..]
            .rsplit(is_line_end)
            .next();
        let after = after[..after.len().min(reach)].split(is_line_end).next();
        let [before, after] =
            [before, after].map(|part| String::from_utf8_lossy(part.unwrap_or_default()));
        let before = match before.char_indices().rev().nth(CONTEXT) {
            Some((start, _)) => format!("...{}", &before[start..]),
            None => before.into(),
        };
        let after = match after.char_indices().nth(CONTEXT) {
            Some((end, _)) => format!("{}...", &after[..end]),
            None => after.trim_end().into(),
        };
        let before = printable(&before);
        self.0.excerpt = Some((format!("{before}{}", printable(&after)), before.width()));
        self
    }

    /// The same fault as part of `whole`, such as "the goal". Its place within that is dropped.
    pub(crate) fn within(mut self, whole: &str) -> Self {
        self.0.cause = format!("in {whole}, {}", self.0.cause);
        self.unplaced()
    }

    /// Has `locate` place the fault, unless it has a place or lies in an option.
    pub(super) fn or_placed(self, locate: impl FnOnce(Self) -> Self) -> Self {
        match self.0.place.is_some() || self.0.option.is_some() {
            true => self,
            false => locate(self),
        }
    }

    pub(super) fn unplaced(mut self) -> Self {
        self.0.place = None;
        self.0.excerpt = None;
        self
    }

    /// The same fault as one of the option `name`.
    pub(super) fn in_option(mut self, name: &'static str) -> Self {
        if self.0.option.is_none() {
            self.0.cause = format!("in ⟦{name}⟧, {}", self.0.cause);
            self.0.option = Some(name);
        }
        self
    }
}

/// A text with the line and column of every [`Document::STRIDE`]th byte, or of the first alone.
#[derive(Clone, Copy)]
pub(super) struct Document<'a> {
    pub(super) text: &'a [u8],
    pub(super) places: &'a [(u64, u64)],
}

impl<'a> Document<'a> {
    const STRIDE: usize = 512;

    pub(super) fn new(text: &'a [u8], start: &'a (u64, u64)) -> Self {
        let places = std::slice::from_ref(start);
        Self { text, places }
    }

    /// The places of a long `text` that starts at `start`, so that any other is quick to find.
    pub(super) fn index(text: &[u8], start: (u64, u64)) -> Vec<(u64, u64)> {
        let step = |place: &mut _, part| Some(std::mem::replace(place, place_after(part, *place)));
        text.chunks(Self::STRIDE).scan(start, step).collect()
    }

    pub(super) fn place(self, offset: usize) -> (u64, u64) {
        let known = (offset / Self::STRIDE).min(self.places.len() - 1);
        place_after(&self.text[known * Self::STRIDE..offset], self.places[known])
    }

    pub(super) fn locate(self, error: Error, offset: usize) -> Error {
        let (line, column) = self.place(offset.min(self.text.len()));
        error.at(line, column).showing(self.text, offset)
    }
}

/// The line and column that follow a `text` which starts at `place`.
fn place_after(text: &[u8], (line, column): (u64, u64)) -> (u64, u64) {
    match memchr::memrchr(b'\n', text) {
        Some(end) => (line + line_ends(text), characters(&text[end + 1..]) + 1),
        None => (line, column + characters(text)),
    }
}

pub(super) fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

pub(super) fn characters(text: &[u8]) -> u64 {
    match text.is_ascii() {
        true => text.len() as u64,
        false => text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64,
    }
}

/// Where `part` starts in `text`, of which it is a slice.
pub(super) fn offset_in(text: impl AsRef<[u8]>, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ref().as_ptr().addr()
}
