//! Errors that point at a place in the input.

use std::borrow::Cow;
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// Characters shown on each side of the place, in a long line.
const CONTEXT: usize = 36;

/// A fault in the input: its cause, and where known its place, its line of text and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    cause: String,
    /// Line and column, from 1.
    place: Option<(u64, u64)>,
    /// The text before the place, and from the place on.
    excerpt: Option<(String, String)>,
    mend: Option<String>,
}

impl InputError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details {
            cause,
            ..Details::default()
        }))
    }

    /// Places the fault at byte `offset` of `text`, which is the whole of line number `line`.
    pub(crate) fn in_line(self, line: u64, text: &[u8], offset: usize) -> Self {
        let before = &text[..offset.min(text.len())];
        let characters = before.iter().filter(|&&byte| !continues_character(byte));
        self.at(line, characters.count() as u64 + 1)
            .showing(text, offset)
    }

    /// Places the fault at a line and a column, both from 1.
    pub(crate) fn at(mut self, line: u64, column: u64) -> Self {
        self.0.place = Some((line, column));
        self
    }

    /// Shows `text`, all or part of one line, with a mark under byte `offset`.
    pub(crate) fn showing(mut self, text: &[u8], offset: usize) -> Self {
        // One more character than is shown tells whether the line goes on.
        let reach = (CONTEXT + 2) * char::MAX.len_utf8();
        let (before, after) = text.split_at(offset.min(text.len()));
        let before = String::from_utf8_lossy(&before[before.len().saturating_sub(reach)..]);
        let after = String::from_utf8_lossy(&after[..after.len().min(reach)]);
        let before = match before.char_indices().rev().nth(CONTEXT) {
            Some((start, _)) => format!("...{}", &before[start..]),
            None => before.into(),
        };
        let after = match after.char_indices().nth(CONTEXT) {
            Some((end, _)) => format!("{}...", &after[..end]),
            None => after.trim_end().into(),
        };
        self.0.excerpt = Some((printable(&before).into(), printable(&after).into()));
        self
    }

    /// Says how to mend the fault.
    pub(crate) fn mend(mut self, advice: impl Into<String>) -> Self {
        self.0.mend = Some(advice.into());
        self
    }

    /// The same fault as part of `whole`, such as "the goal". Its place within that is dropped.
    pub(super) fn within(mut self, whole: &str) -> Self {
        self.0.cause = format!("in {whole}, {}", self.0.cause);
        (self.0.place, self.0.excerpt) = (None, None);
        self
    }

    pub(super) fn line(&self) -> Option<u64> {
        self.0.place.map(|(line, _)| line)
    }

    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The full message, for an input called `name`.
    pub(crate) fn report(&self, name: &str) -> String {
        let joint = if self.0.place.is_some() { ',' } else { ':' };
        format!("{}{joint} {self}", printable(name))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details {
            cause,
            place,
            excerpt,
            mend,
        } = &*self.0;
        if let Some((line, column)) = place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&printable(cause))?;
        if let Some((before, after)) = excerpt {
            let number = place.map_or(String::new(), |(line, _)| line.to_string());
            let (margin, indent) = (number.len(), before.width());
            write!(f, "\n  {number} | {before}{after}")?;
            write!(f, "\n  {:margin$} | {:indent$}^", "", "")?;
        }
        mend.iter()
            .try_for_each(|advice| write!(f, "\nhelp: {}", printable(advice)))
    }
}

impl std::error::Error for InputError {}

impl From<std::io::Error> for InputError {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("cannot read it: {error}"))
    }
}

impl From<crate::Error> for InputError {
    fn from(error: crate::Error) -> Self {
        Self::new(error.to_string())
    }
}

/// Whether a byte of UTF-8 is not the first of its character.
pub(crate) fn continues_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Whether `character` could steer a terminal, or reorder what it shows.
pub(super) fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with nothing left that [`steers`].
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return text.into();
    }
    let harmless = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if steers(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(harmless).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_stands_under_the_place() {
        let error = InputError::new("bad").in_line(12, "０\t1?\x1b".as_bytes(), 5);
        assert_eq!(
            error.mend("mend it").report("a.txt"),
            "a.txt, line 12, column 4: bad\n  12 | ０ 1?\u{fffd}\n     |     ^\nhelp: mend it"
        );
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let line = format!("{0}?{0}", "1".repeat(5000));
        let message = InputError::new("bad")
            .in_line(1, line.as_bytes(), 5000)
            .to_string();
        assert!(message.contains("column 5001") && message.contains("1?1"));
        assert!(message.len() < 200, "{message}");
    }
}
