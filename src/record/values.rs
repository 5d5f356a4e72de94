//! The values of which records are made, as serde writes and reads them.

use crate::count::Count;
use crate::firenet::{self, Map};
use crate::grid::{Cell, Size};
use crate::lights::{Board, PartialGoal};
use crate::read::{self, Grid, Items, RawJson, Stated, Value};
use serde::de::{self, Deserializer};
use serde::ser::{self, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

/// What `meaning` makes of a value that is written as a record's key may be.
fn read<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    items: Items,
    meaning: impl FnOnce(Value<'de>) -> crate::error::Result<T>,
) -> Result<T, D::Error> {
    let value =
        Value::read(deserializer, items).map_err(|error| de::Error::custom(error.message()))?;
    let value = value.ok_or_else(|| de::Error::custom("an item is null"))?;
    meaning(value).map_err(|error| de::Error::custom(error.message()))
}

/// A whole number, which may be written as `3.0`.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Whole(pub(super) u64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Items::Numbers, |value| {
            value.whole().map(Self)
        })
    }
}

/// A value as the string that it displays and parses as.
#[derive(Clone, Copy)]
pub(super) struct Text<T>(pub(super) T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err = crate::Error>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Items::Numbers, |value| {
            value.text("text")?.parse().map(Self)
        })
    }
}

/// A count of any size, as a decimal string.
pub(super) struct Decimal<'a>(pub(super) Cow<'a, Count>);

impl<'a> From<&'a Count> for Decimal<'a> {
    fn from(count: &'a Count) -> Self {
        Self(Cow::Borrowed(count))
    }
}

impl Serialize for Decimal<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Decimal<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Items::Numbers, |value| {
            let count = match &value {
                Value::Text(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                    digits.parse().ok()
                }
                Value::Number(_) => value.whole().ok().map(Into::into),
                _ => None,
            };
            let count = count.ok_or_else(|| value.is_not("a decimal string, such as \"4\""))?;
            Ok(Self(Cow::Owned(Count(count))))
        })
    }
}

/// `[row, column]`, counted from 1. A cell that was read may lie off the board.
#[derive(Clone, Copy)]
pub(crate) struct RecordCell(pub(crate) Cell);

impl Serialize for RecordCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.0.row as u64 + 1, self.0.column as u64 + 1].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RecordCell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = |Whole(number)| usize::try_from(number).ok()?.checked_sub(1);
        match <[Whole; 2]>::deserialize(deserializer)?.map(index) {
            [Some(row), Some(column)] => Ok(Self(Cell::new(row, column))),
            _ => Err(de::Error::custom("a cell is [row, column], counted from 1")),
        }
    }
}

/// A line of fire, by its two ends.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct RecordLine {
    from: RecordCell,
    to: RecordCell,
}

impl From<firenet::Line> for RecordLine {
    fn from(line: firenet::Line) -> Self {
        Self {
            from: RecordCell(line.from),
            to: RecordCell(line.to),
        }
    }
}

impl From<RecordLine> for firenet::Line {
    fn from(line: RecordLine) -> Self {
        Self {
            from: line.from.0,
            to: line.to.0,
        }
    }
}

/// A list that is made only as it is written, so that a huge one takes no memory. It is written once.
pub(super) struct List<'a, T>(std::cell::Cell<Option<Box<dyn Iterator<Item = T> + 'a>>>);

impl<'a, T: 'a> List<'a, T> {
    pub(super) fn of(items: impl IntoIterator<Item = T, IntoIter: 'a>) -> Self {
        Self(Some(Box::new(items.into_iter()) as _).into())
    }

    pub(super) fn items(&self) -> impl Iterator<Item = T> + use<'a, T> {
        self.0.take().expect("a list is gone through once")
    }
}

impl<'a> List<'a, RecordCell> {
    pub(super) fn of_cells(cells: impl IntoIterator<Item = Cell, IntoIter: 'a>) -> Self {
        Self::of(cells.into_iter().map(RecordCell))
    }
}

impl<'a, T: Serialize + 'a> Serialize for List<'a, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.items())
    }
}

impl<'de, 'a, T: Deserialize<'de> + 'a> Deserialize<'de> for List<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::of)
    }
}

/// Cells that have a standard symbol each, in ASCII.
pub(super) trait Spelled {
    fn size(&self) -> Size;

    fn symbol(&self, index: usize) -> u8;
}

impl Spelled for Board {
    fn size(&self) -> Size {
        self.size()
    }

    fn symbol(&self, index: usize) -> u8 {
        self.symbol(index)
    }
}

impl Spelled for PartialGoal {
    fn size(&self) -> Size {
        self.board().size()
    }

    fn symbol(&self, index: usize) -> u8 {
        self.symbol(index)
    }
}

impl Spelled for Map {
    fn size(&self) -> Size {
        self.size()
    }

    fn symbol(&self, index: usize) -> u8 {
        self.tile(index).symbol()
    }
}

/// A grid, as a string for each row.
pub(crate) struct Rows<'a, G: Clone = Board>(pub(super) Cow<'a, G>);

impl<'a, G: Clone> From<&'a G> for Rows<'a, G> {
    fn from(grid: &'a G) -> Self {
        Self(Cow::Borrowed(grid))
    }
}

impl Rows<'_> {
    pub(super) fn into_board(self) -> Board {
        self.0.into_owned()
    }
}

impl<G: Spelled + Clone> Serialize for Rows<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.size().rows()).map(|row| Row(&*self.0, row)))
    }
}

impl<'de> Deserialize<'de> for Rows<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Items::Cells, |value| {
            Grid::of(value)?.digits().map(Cow::Owned).map(Self)
        })
    }
}

struct Row<'a, G>(&'a G, usize);

/// The cells that are spelled at once, so that a long row takes no memory.
const PIECE: usize = 128;

impl<G: Spelled> Row<'_, G> {
    /// What `take` makes of the piece that starts at `column`.
    fn with_piece<T>(&self, column: usize, take: impl FnOnce(&str) -> T) -> T {
        let width = self.0.size().columns();
        let piece = &mut [0; PIECE][..(width - column).min(PIECE)];
        for (symbol, index) in piece.iter_mut().zip(self.1 * width + column..) {
            *symbol = self.0.symbol(index);
        }
        take(str::from_utf8(piece).expect("the symbols are ASCII"))
    }
}

impl<G: Spelled> Serialize for Row<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.size().columns() <= PIECE {
            true => self.with_piece(0, |row| serializer.serialize_str(row)),
            false => serializer.collect_str(self),
        }
    }
}

impl<G: Spelled> Display for Row<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = (0..self.0.size().columns()).step_by(PIECE);
        columns.try_for_each(|column| self.with_piece(column, |piece| f.write_str(piece)))
    }
}

/// Where a record is written to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    /// Our own line of JSON, in which the user's values stay exactly as they were written.
    Line,
    /// Any format of serde's.
    Serde,
}

/// A value of the user's own.
pub(super) struct Label<'a>(pub(super) Cow<'a, RawJson>, pub(super) Medium);

impl Serialize for Label<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = self.0.as_str();
        match self.1 {
            Medium::Line => {
                serde_json::from_str::<&RawValue>(json).map(|raw| raw.serialize(serializer))
            }
            Medium::Serde => serde_json::from_str::<serde_json::Value>(json)
                .map(|value| value.serialize(serializer)),
        }
        .map_err(ser::Error::custom)?
    }
}

/// The keys that start the record of a puzzle.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Heading<'a> {
    /// The lowest that can state the record, so that older readers open all that they can.
    pub(super) format: u64,
    puzzle: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Label<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<Label<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<Label<'a>>,
}

impl<'a> Heading<'a> {
    pub(super) fn new(
        puzzle: &'static str,
        format: u64,
        labels: &'a read::Labels,
        medium: Medium,
    ) -> Self {
        let label = |json: &'a Option<RawJson>| Some(Label(Cow::Borrowed(json.as_ref()?), medium));
        Self {
            format,
            puzzle,
            id: label(&labels.id),
            par: label(&labels.par),
            meta: label(&labels.meta),
        }
    }
}

/// The keys of one struct, and then those of another.
#[derive(Serialize)]
pub(super) struct Joined<A, B> {
    #[serde(flatten)]
    pub(super) first: A,
    #[serde(flatten)]
    pub(super) second: B,
}
