//! The puzzles of an input, however they are written.

use super::cells::Sheet;
use super::json::{Records, holds_records};
use super::text::{Boards, Body, Found, Shape};
use super::{InputError, JsonLine, RawJson, Record, Result, Source, UnknownKeys};
use std::io::{Read, Write};

/// The user's own keys, which pass from a puzzle to its result unchanged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    pub(crate) id: Option<RawJson>,
    pub(crate) par: Option<RawJson>,
    pub(crate) meta: Option<RawJson>,
}

impl Labels {
    pub(super) const KEYS: [&str; 3] = ["id", "par", "meta"];

    pub(crate) fn of(record: &Record) -> Self {
        let [id, par, meta] = Self::KEYS.map(|key| record.raw(key));
        Self { id, par, meta }
    }

    /// What to call the puzzle for people.
    pub(crate) fn title(&self) -> Option<String> {
        self.id.as_ref().map(RawJson::label)
    }

    pub(super) fn write(&self, line: &mut JsonLine<impl Write>) {
        for (key, value) in Self::KEYS
            .into_iter()
            .zip([&self.id, &self.par, &self.meta])
        {
            if let Some(value) = value {
                line.raw(key, value);
            }
        }
    }
}

/// A puzzle as it was found in the input.
#[derive(Clone, Debug)]
pub(crate) struct Entry<P> {
    pub(crate) puzzle: P,
    pub(crate) labels: Labels,
    /// The line on which it starts; 0 if it is from no input.
    pub(crate) line: u64,
}

/// How to read one of the two puzzles, under the user's flags.
pub(crate) trait Reader {
    type Puzzle;
    type Sheet<'a>: Sheet
    where
        Self: 'a;

    /// Whether a record of this puzzle, or of its result, may have `key`.
    fn knows_key(key: &str) -> bool;

    /// The puzzle of a record, with the flags filling in what it lacks.
    fn read_record(&self, record: &Record) -> Result<Self::Puzzle>;

    /// What the flags say of the shape of boards that are written as text.
    fn shape(&self) -> Shape;

    /// An empty sheet for the next such board.
    fn sheet(&self) -> Result<Self::Sheet<'_>>;

    /// The puzzle that the flags make of it.
    fn read_body<'a>(
        &'a self,
        body: Body<<Self::Sheet<'a> as Sheet>::Board>,
    ) -> Result<Self::Puzzle>;
}

/// Refuses a record that says it is of another puzzle than `name`.
pub(super) fn check_puzzle_name(record: &Record, name: &str) -> Result<()> {
    match record.get("puzzle") {
        Some(value) if value.text()? != name => {
            let error = value.error(format!(
                "is {}, but this command reads {name:?}",
                value.json()
            ));
            Err(error.mend("records of \"lights\" go to firelight lights, and of \"firenet\" to firelight firenet"))
        }
        _ => Ok(()),
    }
}

enum Form {
    Records(Box<Records>, UnknownKeys),
    Text(Box<Boards>),
}

/// Reads each puzzle no sooner than it is asked for, and no further than it must.
pub(crate) struct Puzzles<R> {
    reader: R,
    form: Form,
    is_empty: bool,
    warnings: Vec<InputError>,
}

impl<R: Reader> Puzzles<R> {
    pub(crate) fn new(input: impl Read + 'static, reader: R) -> Result<Self> {
        let mut source = Source::new(input);
        let form = match holds_records(&mut source)? {
            true => Form::Records(Box::new(Records::new(source)), UnknownKeys::default()),
            false => Form::Text(Box::new(Boards::new(source, reader.shape()))),
        };
        Ok(Self {
            reader,
            form,
            is_empty: true,
            warnings: Vec::new(),
        })
    }

    /// The next puzzle. An input with none at all is an error. Do not go on after an error.
    pub(crate) fn next(&mut self) -> Result<Option<Entry<R::Puzzle>>> {
        let entry = match &mut self.form {
            Form::Records(records, unknown_keys) => match records.next().transpose()? {
                Some(record) => {
                    self.warnings
                        .extend(unknown_keys.warnings(&record, R::knows_key));
                    let puzzle = self.reader.read_record(&record)?;
                    Some(Entry {
                        puzzle,
                        labels: Labels::of(&record),
                        line: record.line(),
                    })
                }
                None => None,
            },
            Form::Text(boards) => {
                let found = boards.next(self.reader.sheet()?)?;
                self.warnings.extend(boards.take_warnings());
                match found {
                    Some(Found { body, title, mark }) => {
                        let puzzle = self
                            .reader
                            .read_body(body)
                            .map_err(|error| mark.locate(error))?;
                        let labels = Labels {
                            id: title.as_deref().map(RawJson::string),
                            ..Labels::default()
                        };
                        Some(Entry {
                            puzzle,
                            labels,
                            line: mark.line(),
                        })
                    }
                    None => None,
                }
            }
        };
        if std::mem::take(&mut self.is_empty) && entry.is_none() {
            let error = InputError::new("the input is empty: it holds no board");
            return Err(
                error.mend("give a file, pipe a board in, or use --board; --help shows examples")
            );
        }
        Ok(entry)
    }

    /// The doubts that have come up since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<InputError> {
        std::mem::take(&mut self.warnings)
    }
}
