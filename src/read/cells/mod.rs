//! Reading symbols as cells, row by row, straight into the form that a puzzle keeps.

mod alphabet;
mod plain;
mod symbols;

pub(crate) use alphabet::{Alphabet, Subject, digit_symbol};
pub(crate) use symbols::Symbols;

use super::frame::Frame;
use super::{Error, Result, limits};
use crate::firenet::Map;
use crate::grid::{self, Bits, Cell, Size};
use crate::lights::Board;
use alphabet::{FREE, HOLE, UNLIT};
use std::mem::take;

/// Symbols that mean "lit" even with no unlit cell beside them.
const CLEARLY_LIT: [char; 5] = ['*', '@', '★', '☀', '💡'];

/// The cells of one board in reading order.
pub(crate) struct Sheet {
    pub(super) alphabet: Alphabet,
    /// The cells with two states, or the low bit of each tile's number.
    bits: Bits,
    /// The high bits of those numbers. It may end at its last 1.
    high_bits: Bits,
    /// The cells with more states.
    digits: Vec<u8>,
    /// The holes and the free cells, which are stored as 0. Each list ends at its last one.
    blanks: Option<Box<[Bits; 2]>>,
    /// The cells of each row, once they are not all alike.
    centred: Vec<usize>,
    seen: Seen,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    /// The symbols of a drawing for unlit and for lit, each once the board has shown it.
    drawn: [Option<char>; 2],
    /// The finished rows, the cells of the longest, and the cells of all.
    rows: usize,
    width: usize,
    filled: usize,
    /// The empty columns before each row.
    margin: Option<usize>,
    /// The bytes and the rows that took the slow way, whose limits make an endless board fail soon.
    slow_bytes: usize,
    slow_rows: usize,
}

impl Sheet {
    #[inline]
    pub(crate) fn new(alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            bits: Bits::default(),
            high_bits: Bits::default(),
            digits: Vec::new(),
            blanks: None,
            centred: Vec::new(),
            seen: Seen::default(),
        }
    }

    /// Takes back every cell, and all that was learnt from them.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.bits = Bits::default();
        self.high_bits = Bits::default();
        self.digits.clear();
        self.blanks = None;
        self.centred.clear();
        self.seen = Seen::default();
    }

    /// The finished rows.
    pub(super) fn rows(&self) -> usize {
        self.seen.rows
    }

    /// The cells of the longest finished row.
    pub(super) fn width(&self) -> usize {
        self.seen.width
    }

    /// The cells of the unfinished row.
    pub(super) fn cells_in_row(&self) -> usize {
        self.len() - self.seen.filled
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.bits.len() + self.digits.len()
    }

    /// The most cells.
    #[inline(always)]
    pub(super) fn limit(&self) -> usize {
        match self.alphabet.subject {
            Subject::Map => grid::limits::FIRENET_CELLS,
            _ if self.alphabet.states > 2 => limits::WIDE_CELLS,
            _ => grid::limits::LIGHTS_CELLS,
        }
    }

    /// Whether `symbol` is a cell on any board, or has come to be one on this.
    pub(super) fn knows(&self, symbol: char) -> bool {
        self.alphabet.knows(symbol) || self.seen.drawn[1] == Some(symbol)
    }

    /// Whether it has no holes, and all of its rows are alike.
    #[inline]
    pub(super) fn is_full_rectangle(&self) -> bool {
        self.blanks.is_none() && self.centred.is_empty()
    }

    /// Whether the next row may have `cells` cells.
    pub(super) fn admits(&self, cells: usize) -> bool {
        match self.centred.last() {
            Some(&last) => cells != last && self.alphabet.lines_up(cells, last),
            None if self.rows() == 1 => self.alphabet.lines_up(cells, self.width()),
            None => self.rows() == 0 || cells == self.width(),
        }
    }

    /// Whether a row with `margin` empty columns before it lines up with the others.
    pub(super) fn keeps_margin(&mut self, margin: usize) -> bool {
        *self.seen.margin.get_or_insert(margin) == margin
    }

    /// Adds one cell, which was written in so many `bytes`.
    #[inline]
    pub(super) fn push(&mut self, symbol: char, bytes: usize) -> Result<()> {
        self.seen.slow_bytes += bytes;
        if self.len() >= self.limit() || self.seen.slow_bytes > limits::TEXT_BYTES {
            return Err(self.too_large());
        }
        let state = match self.seen.drawn {
            [None, None] => self.alphabet.state(symbol),
            drawn => (0..2).find(|&state| drawn[usize::from(state)] == Some(symbol)),
        };
        let state = state.or_else(|| self.adopt(symbol));
        match state.ok_or_else(|| self.foreign(symbol))? {
            state if self.alphabet.states == 2 => self.bits.push_word(state.into(), 1),
            state if self.alphabet.subject == Subject::Map => {
                self.push_tiles([state & 1, state >> 1].map(u64::from), 1)
            }
            state => self.digits.push(state),
        }
        Ok(())
    }

    /// Adds from 1 to 64 tiles, by the low and the high bits of their numbers.
    #[inline(always)]
    fn push_tiles(&mut self, [low, high]: [u64; 2], count: usize) {
        if high != 0 {
            self.high_bits.resize(self.bits.len());
            self.high_bits.push_word(high, count);
        }
        self.bits.push_word(low, count);
    }

    /// Takes a symbol as a cell with no state, or as a new part of a drawing, if it can be one.
    fn adopt(&mut self, symbol: char) -> Option<u8> {
        if matches!(symbol, HOLE | FREE) && self.alphabet.knows(symbol) {
            let place = self.len();
            let list = &mut self.blanks.get_or_insert_default()[usize::from(symbol == FREE)];
            list.resize(place);
            list.push_word(1, 1);
            return Some(0);
        }
        let mut drawn = match self.seen.drawn {
            [None, None] if !self.alphabet.has_drawings() || self.has_zero() => return None,
            [None, None] => [None, (!self.bits.is_zero()).then_some('1')],
            drawn => drawn,
        };
        let state = u8::from(!UNLIT.contains(&symbol));
        let is_unfit = is_binary(symbol) || matches!(symbol, FREE | '0' | '2'..='9');
        if is_unfit || drawn[usize::from(state)].replace(symbol).is_some() {
            return None;
        }
        self.seen.drawn = drawn;
        Some(state)
    }

    fn has_zero(&self) -> bool {
        let blanks = self.blanks.iter().flat_map(|lists| lists.iter());
        let marked: u64 = blanks.chain([&self.bits]).map(Bits::count_ones).sum();
        marked as usize + self.digits.iter().filter(|&&digit| digit > 0).count() < self.len()
    }

    #[cold]
    fn foreign(&self, symbol: char) -> Error {
        let cell = Cell::new(self.rows(), self.cells_in_row());
        if is_binary(symbol) {
            let cause = format!("{cell} holds a control character, or one lost in decoding");
            return Error::invalid(cause).with_help("save the board as plain text, in UTF-8");
        }
        let (reason, cure) = (self.alphabet).advice(symbol, self.seen.drawn, self.has_zero());
        Error::invalid(format!("{cell} holds {symbol:?}, {reason}")).with_help(cure)
    }

    #[cold]
    pub(super) fn too_large(&self) -> Error {
        let (cells, text, rows) = (self.limit(), limits::TEXT_BYTES >> 20, limits::STYLED_ROWS);
        Error::too_large(format!(
            "the board is too large: the limit is {cells} cells, or {text} MiB in {rows} rows that are not plain"
        ))
        .with_help("write plain rows, and put a blank line between boards")
    }

    pub(super) fn end_row(&mut self) -> Result<()> {
        let cells = self.cells_in_row();
        if !self.admits(cells) {
            return Err(self.ragged(cells));
        }
        self.seen.slow_rows += 1;
        if self.seen.slow_rows > limits::STYLED_ROWS {
            return Err(self.too_large());
        }
        if self.rows() == 1 && cells != self.width() {
            self.centred.push(self.width());
        }
        if !self.centred.is_empty() {
            self.centred.push(cells);
        }
        self.count_row(cells);
        Ok(())
    }

    #[inline(always)]
    fn count_row(&mut self, cells: usize) {
        self.seen.rows += 1;
        self.seen.width = self.width().max(cells);
        self.seen.filled += cells;
    }

    #[cold]
    fn ragged(&self, cells: usize) -> Error {
        let plural = if cells == 1 { "" } else { "s" };
        let (row, other) = (
            self.rows() + 1,
            self.centred.last().unwrap_or(&self.seen.width),
        );
        let cause = format!(
            "row {row} has {cells} cell{plural}, but row {} has {other}",
            row - 1
        );
        let cure = match self.alphabet.subject {
            _ if self.alphabet.is_hex => {
                return Error::invalid(cause + ", so the rows cannot be centred").with_help("make each row longer or shorter than the one above by an odd number, as in 00/000/00, or give all rows one length, with _ for holes");
            }
            Subject::Map => "fill a short row with walls or pits",
            _ if row == 2 && cells.abs_diff(*other) % 2 == 1 => {
                "write _ where there is no light, or centre rows of hexagons with ⟦rule=hex⟧"
            }
            _ => "write _ where there is no light",
        };
        Error::invalid(cause).with_help(format!(
            "give every row as many cells: {cure}; put a blank line between boards"
        ))
    }

    /// The columns that each centred row takes on the stored board.
    ///
    /// That is skewed, so that the cell at row `r` and column `c` lies `c + r/2` cells from the
    /// left. A centred row of `n` cells starts `n/2` cells left of the middle, and so at column
    /// `-(n + r)/2`, plus a constant. That is whole only if neighbours differ by an odd number.
    fn centred_columns(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let reaches = (0..).zip(&self.centred).map(|(row, cells)| row + cells);
        let furthest = reaches.clone().max().unwrap_or(0);
        let starts = reaches.map(move |reach| (furthest - reach) / 2);
        (starts.zip(&self.centred)).map(|(start, cells)| start..start + cells)
    }

    #[inline]
    pub(super) fn size(&self) -> Result<Size> {
        if self.centred.is_empty() {
            return Size::new(self.rows(), self.width());
        }
        let width = self.centred_columns().map(|columns| columns.end).max();
        let size = Size::new(self.rows(), width.unwrap_or(0))?;
        size.check_area(self.limit(), "board").map(|()| size)
    }

    /// `flat`, which has a cell for each that was read, with its rows centred on a board of `size`.
    #[cold]
    fn centre(&self, flat: Board, size: Size) -> Board {
        let mut holes = Bits::zeros(size.area()).inverted();
        for (row, columns) in self.centred_columns().enumerate() {
            columns.for_each(|column| holes.flip(size.index(Cell::new(row, column))));
        }
        Frame::new(size, Some(holes)).lay_out(flat)
    }

    /// Takes the board out, in its [`Sheet::size`] or, if it is one row, in any with as many cells.
    #[inline(always)]
    pub(super) fn take_board(&mut self, size: Size) -> Result<Board> {
        if let [None, Some(only)] = self.seen.drawn
            && !CLEARLY_LIT.contains(&only)
        {
            let cause = format!("the board shows only {only:?}, which may mean lit or unlit");
            return Err(Error::invalid(cause).with_help(format!(
                "name the symbols, unlit first: ⟦symbols=.{only}⟧ or ⟦symbols={only}.⟧"
            )));
        }
        let written = match self.centred.is_empty() {
            true => size,
            false => Size::new(1, self.len())?,
        };
        let mut board = match self.alphabet.states {
            2 => Board::from_bits(written, take(&mut self.bits)),
            _ => Board::from_digits(written, take(&mut self.digits)),
        };
        if let Some([holes, _]) = self.blanks.as_deref_mut() {
            holes.resize(written.area());
            board = board.with_holes(Some(take(holes)));
        }
        Ok(if written == size {
            board
        } else {
            self.centre(board, size)
        })
    }

    /// Takes a goal out, and a board with a 1 for each of its free cells.
    pub(super) fn take_goal(&mut self) -> Result<[Board; 2]> {
        let (size, cells) = (self.size()?, self.len());
        let board = self.take_board(size)?;
        let [_, mut free] = *self.blanks.take().unwrap_or_default();
        free.resize(cells);
        Ok(match self.centred.is_empty() {
            true => [board, Board::from_bits(size, free)],
            false => [
                board,
                self.centre(Board::from_bits(Size::new(1, cells)?, free), size),
            ],
        })
    }

    /// As [`Sheet::take_board`].
    #[inline(always)]
    pub(super) fn take_map(&mut self, size: Size) -> Result<Map> {
        let (low, mut high) = (take(&mut self.bits), take(&mut self.high_bits));
        match high.len() {
            0 => high = Bits::zeros(low.len()),
            _ => high.resize(low.len()),
        }
        Map::from_planes(size, [low, high])
    }
}

fn is_binary(symbol: char) -> bool {
    symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER
}
