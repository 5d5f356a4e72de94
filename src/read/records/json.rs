//! The records of JSON Lines, or of one array, each handed on as soon as it is complete.
//!
//! JSON Lines go on after a broken line. Anything else ends at its fault.

use super::fields::Field;
use super::keys::{Keys, Role};
use super::wrapper::Wrapper;
use super::{LEADING_BYTES, Records};
use crate::read::description::without_place;
use crate::read::limits::{TEXT_BYTES, too_large};
use crate::read::place::{Document, offset_in};
use crate::read::{Error, Result};
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::ops::Range;

const AS_JSON: &str = "write one JSON object on each line, or one array of objects";
/// An object with more keys is a dictionary, such as a game's texts, and not worth its memory.
const MOST_UNKNOWN: usize = 1024;

#[derive(Default)]
pub(super) struct Progress {
    state: State,
    /// Whether a whole record has stood on one line.
    has_lines: bool,
}

/// What may come next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Lines,
    BeforeItem,
    AfterItem,
    Ended,
}

/// Whether a Markdown fence or a comment starts `text`.
fn is_remark(text: &[u8]) -> bool {
    matches!(text, [b'`', b'`', ..] | [b'/', b'/', ..] | [b'#', b' ', b'A'..=b'W' | b'a'..=b'w', ..])
}

/// The byte of `json` at which serde found `fault`.
pub(super) fn offset_of(fault: &serde_json::Error, json: &[u8]) -> usize {
    let lines = json.split_inclusive(|&byte| byte == b'\n');
    let above: usize = (lines.take(fault.line().saturating_sub(1)).map(<[u8]>::len)).sum();
    (above + fault.column()).saturating_sub(1)
}

impl Records<'_> {
    /// Whether the input starts with a record, with arrays of them, or with a line of JSON Lines
    /// that has lost its start.
    pub(super) fn starts_as_json(&mut self) -> Result<bool> {
        let mut offset = 0;
        let first = loop {
            match self.next_byte(offset, LEADING_BYTES)? {
                Some((at, b'[')) => offset = at + 1,
                other => break other,
            }
        };
        if let Some((at, b'{')) = first {
            // C and Mathematica write lists in braces.
            let next = self.next_byte(at + 1, LEADING_BYTES)?;
            return Ok(!matches!(next, Some((_, b'{' | b'0'..=b'9'))));
        }
        let line = self
            .source
            .text(0, LEADING_BYTES)
            .lines()
            .next()
            .unwrap_or_default();
        Ok(line.trim_end().ends_with('}')
            && line.contains(':')
            && self.has_record_on_second_line()?)
    }

    /// The next byte from `offset` on that is no white space or remark, with its offset.
    fn next_byte(&mut self, mut offset: usize, most: usize) -> Result<Option<(usize, u8)>> {
        while offset < most
            && let Some(character) = self.source.character(offset)?
        {
            offset += match character {
                // Files that were joined end to end keep their byte-order marks.
                ' ' | '\t' | '\n' | '\u{feff}' => character.len_utf8(),
                '`' | '/' | '#'
                    if self.source.load_line(offset, 3)?.is_some()
                        && is_remark(&self.source.window()[offset..]) =>
                {
                    self.source.load_line(offset, LEADING_BYTES)?.unwrap_or(1)
                }
                _ => return Ok(Some((offset, self.source.window()[offset]))),
            };
        }
        Ok((offset >= most).then_some((offset, b' ')))
    }

    /// Whether the second line is a whole object, as it is below a broken line of JSON Lines.
    fn has_record_on_second_line(&mut self) -> Result<bool> {
        let first = self.source.load_line(0, TEXT_BYTES)?.unwrap_or(0);
        let second = self.source.load_line(first + 1, TEXT_BYTES)?.unwrap_or(0);
        let line = self.source.text(first + 1, second);
        let opens_list = self.source.text(0, first).trim_end().ends_with('[');
        Ok(
            !opens_list
                && line.starts_with('{')
                && serde_json::from_str::<IgnoredAny>(line).is_ok(),
        )
    }

    /// Reads the next value into `object` or `wrapper`. The inner error spoils only that value.
    pub(super) fn read_value(&mut self) -> Result<Option<Result<()>>> {
        let (line, length) = (self.source.line(), self.length);
        self.advance();
        self.json.has_lines |= length > 0 && self.source.line() == line;
        let first = loop {
            if self.json.state == State::Ended {
                return Ok(None);
            }
            let next = self.next_byte(0, LEADING_BYTES)?;
            (self.source).advance_text(next.map_or(self.source.window().len(), |(at, _)| at));
            self.json.state = match (self.json.state, next.map(|(_, byte)| byte)) {
                (_, Some(b' ')) => continue,
                (State::Lines, None) => return Ok(None),
                (_, None) => {
                    return self.recover("the input ends inside the array of records", AS_JSON, 0);
                }
                (State::Lines, Some(b'[')) | (State::AfterItem, Some(b',')) => State::BeforeItem,
                (State::BeforeItem | State::AfterItem, Some(b']')) => State::Lines,
                (State::AfterItem, _) => {
                    return self.recover("expected a comma or ] after the record", AS_JSON, 0);
                }
                (_, Some(first)) => break first,
            };
            self.source.advance(1);
        };
        let no_record = "expected a record, which starts with {";
        match self.json.state {
            State::BeforeItem => self.json.state = State::AfterItem,
            _ if first != b'{' => return self.recover(no_record, AS_JSON, 0),
            _ => {}
        }
        self.start_record();
        self.length = match self.parse()? {
            Ok(length) => length,
            Err(fault) => {
                let cause = format!("the record is not valid JSON: {}", without_place(&fault));
                let offset = offset_of(&fault, self.source.window());
                let help = match self.source.text(offset, 3) {
                    "NaN" | "Inf" => "JSON has no NaN or Infinity: write null for a missing value",
                    _ => {
                        "JSON has double quotes around keys and text, and commas only between items"
                    }
                };
                return self.recover(&cause, help, offset + usize::from(fault.is_eof()));
            }
        };
        let text = &self.source.window()[..self.length];
        if first != b'{' && !holds_objects(text) {
            return Ok(Some(Err(self.source.error(no_record).with_help(AS_JSON))));
        }
        if first != b'{' || !self.object.nested.is_empty() {
            self.places = Document::index(text, self.places[0]);
            self.wrapper = Wrapper::new(text, &mut self.keys);
        }
        Ok(Some(Ok(())))
    }

    /// Waits for the whole of the value that starts the window, and gives its length.
    fn parse(&mut self) -> Result<serde_json::Result<usize>> {
        let mut brackets = Brackets::default();
        loop {
            let text = self.source.window();
            let parsed = if text.starts_with(b"{") {
                self.object.parse(text, 0, &mut self.keys)
            } else {
                let mut values =
                    serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
                values.next().transpose().map(|_| values.byte_offset())
            };
            // A number that meets the end of the window may go on.
            let may_go_on = match &parsed {
                Ok(length) => *length == text.len() && text[length - 1].is_ascii_digit(),
                Err(fault) => fault.is_eof() || offset_of(fault, text) + 1 >= text.len(),
            };
            if !may_go_on || self.source.has_ended() {
                return Ok(parsed);
            }
            if text.len() >= TEXT_BYTES {
                return Err(self.source.locate(too_large("record").with_help(AS_JSON)));
            }
            // Each try starts afresh, so it waits until the value has doubled or may have ended.
            let doubled = (2 * text.len()).min(TEXT_BYTES);
            while self.source.fill()?
                && self.source.window().len() < doubled
                && !brackets.may_end_in(self.source.window())
            {}
        }
    }

    /// Gives the error at `offset`, and moves on to the next line if that starts a record.
    fn recover(&mut self, cause: &str, help: &str, offset: usize) -> Result<Option<Result<()>>> {
        let goes_on = self.json.state == State::Lines
            && (self.json.has_lines || self.has_record_on_second_line()?);
        let text = self.source.window();
        // The fault of a line that is cut off shows only in the next.
        let end = memchr::memchr(b'\n', text)
            .filter(|_| goes_on)
            .unwrap_or(text.len());
        let error = match offset > 0 && offset >= end {
            true => {
                Error::invalid("the record is cut off").with_help("close its quotes and brackets")
            }
            false => Error::invalid(cause).with_help(help),
        };
        let error = self.source.mark_ahead(offset.min(end)).locate(error);
        match goes_on {
            true => self.source.skip_line()?,
            false => self.json.state = State::Ended,
        }
        Ok(Some(Err(error)))
    }
}

/// Follows a value as it arrives, without parsing it.
#[derive(Default)]
struct Brackets {
    seen: usize,
    depth: usize,
    in_string: bool,
}

impl Brackets {
    /// Whether the value that starts `text` ends or breaks in the part that is new.
    fn may_end_in(&mut self, text: &[u8]) -> bool {
        while let Some(&byte) = text.get(self.seen) {
            self.seen += 1;
            match (byte, self.in_string) {
                (b'"', _) => self.in_string ^= true,
                (b'\\', true) => self.seen += 1,
                (b'{' | b'[', false) => self.depth += 1,
                (b'}' | b']', false) if self.depth > 1 => self.depth -= 1,
                (b'}' | b']', false) | (b'\n', true) => return true,
                _ => {}
            }
        }
        false
    }
}

/// The members of the last object that was parsed, as places in its document. The next one usually
/// has the same keys, which keep their roles.
#[derive(Default)]
pub(super) struct Object {
    pub(super) fields: Vec<Field>,
    /// The key, with its quotes, and the value of each member that holds further objects. These are
    /// `fields` too only under our keys.
    pub(super) nested: Vec<[Range<usize>; 2]>,
    has_roles: bool,
}

/// Where `part` lies in `text`, of which it is a slice.
pub(super) fn span_in(text: &[u8], part: &RawValue) -> Range<usize> {
    let start = offset_in(text, part.get());
    start..start + part.get().len()
}

pub(super) fn holds_objects(value: &[u8]) -> bool {
    matches!(value.first(), Some(b'{' | b'[')) && memchr::memchr(b'{', value).is_some()
}

impl Object {
    pub(super) fn has(&self, key: &'static str) -> bool {
        self.fields
            .iter()
            .any(|field| field.role == Role::Ours(key))
    }

    /// Reads the object that starts at `start` in `text`, and gives its end.
    pub(super) fn parse(
        &mut self,
        text: &[u8],
        start: usize,
        keys: &mut Keys,
    ) -> serde_json::Result<usize> {
        self.nested.clear();
        let mut json = serde_json::Deserializer::from_slice(&text[start..]);
        json.deserialize_map(Members(self, text, keys))?;
        if !std::mem::replace(&mut self.has_roles, true) {
            keys.assign_roles(&mut self.fields);
        }
        Ok(start + json.into_iter::<IgnoredAny>().byte_offset())
    }
}

struct Members<'a>(&'a mut Object, &'a [u8], &'a mut Keys);

impl<'de> Visitor<'de> for Members<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
        let Self(object, text, keys) = self;
        let mut count = 0;
        while let Some((quoted, json)) = map.next_entry::<&RawValue, &RawValue>()? {
            let name = match quoted.get() {
                plain if !plain.contains('\\') => Cow::Borrowed(&plain[1..plain.len() - 1]),
                escaped => Cow::Owned(serde_json::from_str(escaped).map_err(de::Error::custom)?),
            };
            let (value, json) = (span_in(text, json), json.get().as_bytes());
            if holds_objects(json) {
                keys.note(&name, b"");
                let ours = keys.ours(&name);
                if !keys.ignores(&name) && ours != Some("meta") {
                    object.nested.push([span_in(text, quoted), value.clone()]);
                }
                if ours.is_none() {
                    continue;
                }
            }
            if count >= MOST_UNKNOWN && !keys.may_be_ours(&name) {
                continue;
            }
            match object.fields.get_mut(count) {
                Some(field) if field.name == name => field.value = value,
                _ => {
                    keys.note(&name, json);
                    object.has_roles = false;
                    object.fields.truncate(count);
                    object.fields.push(Field::new(&name, value));
                }
            }
            count += 1;
        }
        object.has_roles &= count == object.fields.len();
        object.fields.truncate(count);
        Ok(())
    }
}
