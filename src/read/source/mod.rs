//! An input as lines of UTF-8, whatever its encoding and its line ends.

mod window;

pub(crate) use window::{Mark, Window};

use super::characters::{has_byte, spreadsheet_error};
use super::decode::{SIGNATURE_BYTES, decode, not_text, refuse_signature};
use super::{Error, Result};
use encoding_rs::Encoding;
use std::io::Read;

/// Whole characters of UTF-8 in lines that all end in `\n`, read no sooner than they are needed.
///
/// Whoever asks for more than the text before a fault gets its error: bytes that are not UTF-8, a
/// file that is no text, or an input with nothing but white space.
pub(crate) struct Source<'a> {
    /// `None` once nothing more will be read.
    reader: Option<Box<dyn Read + Send + 'a>>,
    encoding: Option<&'static Encoding>,
    window: Window,
    /// Bytes that wait for the next read: a character that is cut in two, or a very short start.
    held: Vec<u8>,
    /// What stands at the end of the window in place of more text.
    fault: Option<Error>,
    has_begun: bool,
    is_blank: bool,
    /// Carriage returns just read, whose line feed may still come.
    returns: u8,
}

impl<'a> Source<'a> {
    /// A byte-order mark overrides `encoding`. With neither, the input must be UTF-8.
    pub(crate) fn new(input: impl Read + Send + 'a, encoding: Option<&'static Encoding>) -> Self {
        let input: Box<dyn Read + Send + 'a> = Box::new(input);
        Self {
            reader: Some(Box::new(decode(input, encoding))),
            encoding,
            ..Self::from_text(String::new())
        }
    }

    pub(super) fn from_text(text: String) -> Self {
        let length = text.len();
        let mut source = Self {
            reader: None,
            encoding: None,
            window: Window::new(text.into_bytes()),
            held: Vec::new(),
            fault: None,
            has_begun: false,
            is_blank: true,
            returns: 0,
        };
        source.unify_line_ends(length);
        source
    }

    /// The bytes from the cursor on that have arrived.
    #[inline]
    pub(super) fn window(&self) -> &[u8] {
        self.window.ahead()
    }

    /// The whole characters among the `length` bytes at `offset` in the window.
    pub(super) fn text(&self, offset: usize, length: usize) -> &str {
        let rest = self.window().get(offset..).unwrap_or_default();
        let bytes = &rest[..length.min(rest.len())];
        let valid = |_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        str::from_utf8(bytes).unwrap_or_else(valid)
    }

    /// Waits for the character at `offset` in the window. `None` at the end of the input.
    #[inline]
    pub(super) fn character(&mut self, offset: usize) -> Result<Option<char>> {
        while offset >= self.window().len() && self.fill()? {}
        Ok(match self.window().get(offset) {
            Some(&byte @ ..0x80) => Some(byte.into()),
            _ => self.text(offset, char::MAX.len_utf8()).chars().next(),
        })
    }

    /// Hands `read` each line with its number, and then without the blanks around it and its comment.
    /// The `#` of a name such as `C#` starts none. An error with no place gets that of its line.
    pub(super) fn each_line(
        &mut self,
        mut read: impl FnMut(u64, &str, &str) -> Result<()>,
    ) -> Result<()> {
        let mut room = super::limits::TEXT_BYTES;
        while let Some(length) = self.load_line(0, room)? {
            let line = self.text(0, length);
            let mut marks = line.match_indices('#').map(|(at, _)| line.split_at(at));
            let comment = marks.find(|(before, _)| !before.ends_with(char::is_alphabetic));
            let (text, comment) = comment.unwrap_or((line, ""));
            let outcome = match spreadsheet_error(comment) {
                _ if length + 1 >= room => Err(super::limits::too_large("list")),
                Some(word) => Err(
                    Error::invalid(format!("{word} is an error of a spreadsheet")).with_help(
                        "give that cell its value; if this is a comment, put a space after the #",
                    ),
                ),
                None => read(self.line(), line, text.trim()),
            };
            outcome.map_err(|error| error.or_placed(|error| self.locate(error)))?;
            room -= length + 1;
            self.skip_line()?;
        }
        Ok(())
    }

    /// Whether the window holds all the rest of the input.
    pub(super) fn has_ended(&self) -> bool {
        self.reader.is_none() && self.fault.is_none()
    }

    /// Moves the cursor within a line.
    #[inline]
    pub(super) fn advance(&mut self, bytes: usize) {
        self.window.take(bytes, 0);
    }

    /// Moves the cursor over `bytes` that hold `lines` line ends.
    #[inline]
    pub(super) fn advance_lines(&mut self, bytes: usize, lines: usize) {
        self.window.take(bytes, lines as u64);
    }

    /// Moves the cursor over any text.
    pub(super) fn advance_text(&mut self, bytes: usize) {
        let lines = memchr::memchr_iter(b'\n', &self.window()[..bytes]).count();
        self.advance_lines(bytes, lines);
    }

    /// Moves the cursor to the start of the next line.
    pub(super) fn skip_line(&mut self) -> Result<()> {
        loop {
            if let Some(length) = memchr::memchr(b'\n', self.window()) {
                self.advance_lines(length + 1, 1);
                return Ok(());
            }
            self.advance(self.window().len());
            if !self.fill()? {
                return Ok(());
            }
        }
    }

    /// Waits for the line that starts at `offset` in the window, or for its first `most` bytes,
    /// and gives that length. `None` at the end of the input.
    pub(super) fn load_line(&mut self, offset: usize, most: usize) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            let rest = self.window().get(offset..).unwrap_or_default();
            let rest = &rest[..rest.len().min(most)];
            if let Some(length) = memchr::memchr(b'\n', &rest[searched..]) {
                return Ok(Some(searched + length));
            }
            searched = rest.len();
            if searched == most || !self.fill()? {
                return Ok((searched > 0).then_some(searched));
            }
        }
    }

    /// Waits for more input. False if there is none.
    pub(super) fn fill(&mut self) -> Result<bool> {
        let before = self.window().len();
        while self.window().len() == before {
            if self.reader.is_none() {
                return self.fault.clone().map_or(Ok(false), Err);
            }
            if let Err(fault) = self.read_once() {
                self.reader = None;
                self.fault = Some(fault);
            }
        }
        Ok(true)
    }

    /// Adds what one read gives to the window, as far as it is text.
    fn read_once(&mut self) -> Result<()> {
        let Some(reader) = &mut self.reader else {
            return Ok(());
        };
        let count = self.window.refill(|room| reader.read(room));
        let count = count.map_err(|error| Error::unreadable(&error))?;
        if count == 0 {
            self.reader = None;
        }
        let fresh = last(self.window.ahead(), count);
        if !self.is_blank && self.returns == 0 && self.held.is_empty() && is_plain(fresh) {
            return Ok(());
        }
        let bytes = [&std::mem::take(&mut self.held), fresh].concat();
        self.window.replace_last(count, &[]);
        if !self.has_begun {
            let has_line = bytes.iter().any(|byte| b"\r\n".contains(byte));
            if bytes.len() < SIGNATURE_BYTES && !has_line && count > 0 {
                self.held = bytes;
                return Ok(());
            }
            self.has_begun = true;
            refuse_signature(&bytes)?;
        }
        self.add_text(&bytes)?;
        match self.is_blank && count == 0 {
            true => Err(Error::invalid("the input is empty")),
            false => Ok(()),
        }
    }

    /// Adds `bytes` up to their first fault, and holds back a last character that is cut in two.
    fn add_text(&mut self, bytes: &[u8]) -> Result<()> {
        let (valid, is_cut) = match str::from_utf8(bytes) {
            Ok(_) => (bytes.len(), false),
            Err(fault) => (fault.valid_up_to(), fault.error_len().is_none()),
        };
        let zero = memchr::memchr(0, &bytes[..valid]);
        let undecoded = (self.encoding.filter(|&stated| stated != encoding_rs::UTF_8))
            .and_then(|_| memchr::memmem::find(&bytes[..valid], "\u{fffd}".as_bytes()));
        let (text, rest) = bytes.split_at(zero.into_iter().chain(undecoded).min().unwrap_or(valid));
        self.is_blank &= text.trim_ascii().is_empty();
        self.window.replace_last(0, text);
        self.unify_line_ends(text.len());
        if rest.is_empty() || is_cut && text.len() == valid && self.reader.is_some() {
            self.held = rest.into();
            return Ok(());
        }
        Err(self
            .mark_ahead(self.window().len())
            .locate(not_text(rest, self.encoding)))
    }

    /// Turns CR, CRLF and the CRCRLF of a file converted twice into LF, in the last `count` bytes.
    fn unify_line_ends(&mut self, count: usize) {
        let fresh = last(self.window.ahead(), count);
        if self.returns == 0 && memchr::memchr(b'\r', fresh).is_none() {
            return;
        }
        let mut unified = Vec::with_capacity(fresh.len() + 1);
        let mut rest = fresh;
        while let Some(&byte) = rest.first() {
            // The first return ends its line at once. What a second means shows at the next byte.
            let (returns, line_ends, taken) = match (self.returns, byte) {
                (0, b'\r') => (1, 1, 1),
                (0, _) => {
                    let plain = memchr::memchr(b'\r', rest).unwrap_or(rest.len());
                    unified.extend_from_slice(&rest[..plain]);
                    (0, 0, plain)
                }
                (_, b'\n') => (0, 0, 1),
                (held, b'\r') => (2, held - 1, 1),
                (held, _) => (0, held - 1, 0),
            };
            self.returns = returns;
            unified.extend(std::iter::repeat_n(b'\n', line_ends.into()));
            rest = &rest[taken..];
        }
        self.window.replace_last(count, &unified);
    }

    /// The line of the cursor, from 1.
    #[inline]
    pub(super) fn line(&self) -> u64 {
        self.window.line()
    }

    /// The line and column of the cursor, from 1.
    #[inline]
    pub(super) fn place(&self) -> (u64, u64) {
        (self.line(), self.window.column())
    }

    /// Remembers the cursor's place, for an error that shows only later.
    pub(super) fn mark(&self) -> Mark {
        self.mark_behind(0, 0)
    }

    /// Remembers the place before the `bytes` just taken, which hold `lines` line ends.
    pub(super) fn mark_behind(&self, bytes: usize, lines: usize) -> Mark {
        self.window.mark(bytes, lines as u64)
    }

    pub(super) fn mark_ahead(&self, offset: usize) -> Mark {
        self.window.mark_ahead(offset)
    }

    /// Places `error` at the cursor.
    #[cold]
    pub(super) fn locate(&self, error: Error) -> Error {
        self.mark().locate(error)
    }

    /// An error at the cursor.
    #[cold]
    pub(super) fn error(&self, cause: impl Into<String>) -> Error {
        self.mark().error(cause)
    }
}

fn last(text: &[u8], count: usize) -> &[u8] {
    &text[text.len() - count..]
}

/// Whether `text` is ASCII with no carriage return and no zero. This is the only pass over such input.
fn is_plain(text: &[u8]) -> bool {
    !crate::simd::vectorised!(has_byte(text, |byte| (byte as i8 <= 0) | (byte == b'\r')))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of `bytes`, which must not depend on where a read ends, and then any error.
    fn read(bytes: &[u8], label: &str) -> (String, Option<String>) {
        let read_split = |split| {
            let input = bytes[..split].chain(&bytes[split..]);
            let mut source = Source::new(input, Encoding::for_label(label.as_bytes()));
            let end = std::iter::repeat_with(|| source.fill()).find(|read| *read != Ok(true));
            let error = end.and_then(Result::err).map(|error| error.to_string());
            (String::from_utf8(source.window().into()).unwrap(), error)
        };
        let whole = read_split(0);
        (1..bytes.len()).for_each(|split| assert_eq!(read_split(split), whole, "at {split}"));
        whole
    }

    #[test]
    fn line_ends_are_unified() {
        let text = read(b"ab\r\nb\rc\r\rd\r\r\ne\r\n\r\nf\r\r\rg\n", "");
        assert_eq!(text, ("ab\nb\nc\n\nd\ne\n\nf\n\n\ng\n".into(), None));
    }

    #[test]
    fn a_mark_or_else_the_label_gives_the_encoding() {
        let text = "第一关 ０\n010\n";
        let marked = format!("\u{feff}{text}");
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved: [(Vec<u8>, &[&str]); 6] = [
            (text.into(), &["", "utf-8"]),
            (marked.clone().into(), &["", "utf-8", "gbk"]),
            (little(&marked), &["", "gbk"]),
            (big, &["", "utf-16"]),
            (little(text), &["utf-16le"]),
            (encoding_rs::GBK.encode(text).0.into(), &["gbk"]),
        ];
        for (bytes, labels) in saved {
            for label in labels {
                assert_eq!(read(&bytes, label), (text.into(), None), "{label}");
            }
        }
    }

    #[test]
    fn columns_count_on_past_the_buffer() {
        let text = format!("x\n{}", "é".repeat(Window::LARGEST_READ));
        let mut source = Source::new(text.as_bytes(), None);
        while source.fill().unwrap() {
            source.advance_text(source.window().len());
        }
        assert_eq!(source.place(), (2, Window::LARGEST_READ as u64 + 1));
    }
}
