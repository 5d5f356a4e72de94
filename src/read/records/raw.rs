//! The user's own values, kept as they were written.

use std::fmt::{self, Display};

/// A JSON value on one line, with no character in it that could steer a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RawJson(String);

impl RawJson {
    pub(crate) fn string(text: &str) -> Self {
        match text.bytes().all(|byte| is_plain(byte) && byte != b'"') {
            true => Self(["\"", text, "\""].concat()),
            false => Self::compact(&serde_json::Value::from(text).to_string()),
        }
    }

    /// Valid `json` without its white space. Numbers stay exactly as they were written.
    pub(crate) fn compact(json: &str) -> Self {
        if json.bytes().all(is_plain) {
            return Self(json.into());
        }
        let mut compact = String::with_capacity(json.len());
        let mut in_string = false;
        let mut escaped = false;
        for character in json.chars() {
            match character {
                _ if !in_string && character.is_ascii_whitespace() => {}
                _ if crate::printable::steers(character) => {
                    compact += &format!("\\u{:04x}", character as u32)
                }
                _ => compact.push(character),
            }
            in_string ^= character == '"' && !escaped;
            escaped = character == '\\' && !escaped;
        }
        Self(compact)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// What to call it for people: the text of a string, else the JSON.
    pub(crate) fn label(&self) -> String {
        serde_json::from_str(&self.0).unwrap_or_else(|_| self.0.clone())
    }
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_graphic() && byte != b'\\'
}

impl Display for RawJson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
