//! Fire Net puzzles in, and their records out.

use super::cells::TileSheet;
use super::puzzles::{Reader, check_puzzle_name};
use super::rules::contradiction;
use super::text::{Body, Shape};
use super::{InputError, JsonLine, Labels, Record, Result, Symbols};
use crate::firenet::{Answer, Map, Piece, Puzzle};
use crate::grid::Size;
use std::io::{self, Write};

const NAME: &str = "firenet";
const PUZZLE_KEYS: [&str; 4] = ["format", "puzzle", "board", "piece"];
const RESULT_KEYS: [&str; 8] = [
    "count",
    "placement",
    "cover",
    "always",
    "never",
    "unique",
    "ways",
    "polynomial",
];

/// The flags that bear on reading Fire Net puzzles.
#[derive(Clone, Debug, Default)]
pub(crate) struct FirenetReader {
    pub(crate) piece: Option<Piece>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) size: Option<Size>,
}

impl Reader for FirenetReader {
    type Puzzle = Puzzle;
    type Sheet<'a> = TileSheet<'a>;

    fn knows_key(key: &str) -> bool {
        [&PUZZLE_KEYS[..], &RESULT_KEYS, &Labels::KEYS]
            .iter()
            .any(|keys| keys.contains(&key))
    }

    fn read_record(&self, record: &Record) -> Result<Puzzle> {
        check_puzzle_name(record, NAME)?;
        let value = record.board()?;
        let map = value.grid(self.sheet()?)?;
        if self.size.is_some_and(|size| size != map.size()) {
            return Err(contradiction(value, "--size"));
        }
        let piece = match record.get("piece") {
            None => self.piece.unwrap_or_default(),
            Some(value) => match value.text()?.parse().map_err(|error| value.locate(error))? {
                piece if self.piece.is_none_or(|flag| flag == piece) => piece,
                _ => return Err(contradiction(value, "--piece")),
            },
        };
        Puzzle::new(map, piece).map_err(|error| value.locate(error))
    }

    fn shape(&self) -> Shape {
        self.size.map_or(Shape::AsWritten, Shape::Given)
    }

    fn sheet(&self) -> Result<TileSheet<'_>> {
        match &self.symbols {
            Some(symbols) if symbols.len() > TileSheet::MOST_SYMBOLS => {
                let error =
                    InputError::new(format!("--symbols {symbols} names too many kinds of cell"));
                Err(error.mend("give the symbols for open, wall and pit, such as --symbols 'o#*'"))
            }
            symbols => Ok(TileSheet::new(symbols.as_ref())),
        }
    }

    fn read_body(&self, body: Body<Map>) -> Result<Puzzle> {
        match body {
            Body::Board(map) => Ok(Puzzle::new(map, self.piece.unwrap_or_default())?),
            Body::Flip(_) => Err(InputError::new("a Flip game is no Fire Net map")
                .mend("give it to firelight lights solve")),
        }
    }
}

/// Starts a record with the whole puzzle. Add any further keys, then finish it.
pub(crate) fn firenet_record<W: Write>(out: W, puzzle: &Puzzle, labels: &Labels) -> JsonLine<W> {
    let (mut line, map) = (JsonLine::about(NAME, out), puzzle.map());
    labels.write(&mut line);
    line.key("board")
        .put_rows(map.size(), |text, start, count| {
            text.extend(
                map.tiles()[start..start + count]
                    .iter()
                    .map(|tile| tile.symbol()),
            );
        });
    line.text("piece", puzzle.piece());
    line
}

pub(crate) fn write_firenet_result(
    out: impl Write,
    puzzle: &Puzzle,
    labels: &Labels,
    answer: &Answer,
) -> io::Result<()> {
    let mut line = firenet_record(out, puzzle, labels);
    line.number("count", answer.count())
        .cells("placement", answer.placement());
    line.key("cover")
        .put_list(answer.cover(), JsonLine::put_line);
    if let Some(forced) = answer.forced() {
        line.cells("always", forced.always())
            .cells("never", forced.never())
            .flag("unique", forced.is_unique());
    }
    line.finish()
}
