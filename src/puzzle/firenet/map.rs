use super::Piece;
use crate::error::{Error, Result};
use crate::grid::{Bits, Cell, Size, limits, memory, read_rows, write_rows};
use crate::simd;
use fearless_simd::{prelude::*, u8x64};
use std::fmt;
use std::str::FromStr;

const SYMBOLS: &str = "one of . X x # ~ R";

/// What a cell of a [`Map`] holds. It parses from, and displays as, its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// `.`: may hold a piece.
    Open,
    /// `X`, `x` or `#`: holds no piece, and stops shots.
    Wall,
    /// `~`: holds no piece, and shots pass over it.
    Pit,
    /// `R`: a piece that is already placed and must stay.
    Placed,
}

impl Tile {
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Tile::Open),
            'X' | 'x' | '#' => Some(Tile::Wall),
            '~' => Some(Tile::Pit),
            'R' => Some(Tile::Placed),
            _ => None,
        }
    }

    /// The standard symbol, in ASCII.
    pub(crate) fn symbol(self) -> u8 {
        b".X~R"[self as usize]
    }
}

impl FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let tile = text.trim().parse().ok().and_then(Tile::from_symbol);
        tile.ok_or_else(|| Error::invalid(format!("{text:?} is not a tile: use {SYMBOLS}")))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.symbol()).fmt(f)
    }
}

/// A grid of [`Tile`]s, with at most 10⁸ cells.
///
/// Its text form has a symbol for each tile, and `/` or a line end between rows.
///
/// ```
/// use firelight::{Cell, firenet::{Map, Tile}};
///
/// let map: Map = ".X/~R".parse()?;
/// assert_eq!(map.get(Cell::new(0, 1)), Some(Tile::Wall));
/// assert_eq!(map.to_string(), ".X/~R");
/// # Ok::<(), firelight::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map {
    size: Size,
    /// The low and the high bit of each tile's number.
    planes: [Bits; 2],
}

impl Map {
    /// A map with every cell open.
    ///
    /// # Errors
    /// The size is above the limit, or the memory is refused.
    pub fn blank(size: Size) -> Result<Self> {
        Self::check_room(size)?;
        Self::from_planes(size, [(); 2].map(|()| Bits::zeros(size.area())))
    }

    /// A map with `tile(cell)` in each cell.
    ///
    /// # Errors
    /// The size is above the limit, or the memory is refused.
    pub fn from_fn(size: Size, tile: impl FnMut(Cell) -> Tile) -> Result<Self> {
        Self::from_tiles(size, size.cells().map(tile))
    }

    /// A map from a byte for each cell, in reading order: 0 is open, and any other is a wall.
    ///
    /// ```
    /// let map = firelight::firenet::Map::from_walls("2".parse()?, &[0, 1, 0, 255])?;
    /// assert_eq!(map.to_string(), ".X/.X");
    /// # Ok::<(), firelight::Error>(())
    /// ```
    ///
    /// # Errors
    /// The bytes are not one for each cell, the size is above the limit, or the memory is refused.
    pub fn from_walls(size: Size, walls: &[u8]) -> Result<Self> {
        Self::check_room(size)?;
        if walls.len() != size.area() {
            return Err(Error::invalid(format!(
                "a {size} map has {} cells, not {}",
                size.area(),
                walls.len()
            )));
        }
        let (blocks, rest) = walls.as_chunks::<64>();
        let mut words = Vec::with_capacity(blocks.len() + 1);
        simd::dispatch!(simd::level(), simd => for block in blocks {
            words.push(!u8x64::from_slice(simd, block).simd_eq(0).to_bitmask());
        });
        words.push((rest.iter()).rfold(0, |later, &wall| later << 1 | u64::from(wall != 0)));
        let area = size.area();
        Self::from_planes(size, [Bits::from_words(words, area), Bits::zeros(area)])
    }

    fn check_room(size: Size) -> Result<()> {
        size.check_area(limits::FIRENET_CELLS, "map")?;
        memory::check_room(size.area() / 4)
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in `cell`, or `None` off the map.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        (self.size.contains(cell)).then(|| self.tile(self.size.index(cell)))
    }

    /// Puts `tile` in `cell`, in constant time.
    ///
    /// # Errors
    /// The cell is off the map.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        let size = self.size;
        if !size.contains(cell) {
            return Err(Error::invalid(format!("{cell} is off the {size} map")));
        }
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            plane.set(size.index(cell), tile as u8 >> bit & 1 == 1);
        }
        Ok(())
    }

    /// The cells that a `piece` on `from` attacks: outwards in each of its four directions, up to a
    /// wall or the edge. Pits and placed pieces are among them, and do not stop the shot. There are
    /// none if `from` is a wall or off the map. Each cell takes constant time.
    ///
    /// ```
    /// use firelight::{Cell, firenet::{Map, Piece}};
    ///
    /// let map: Map = ".~.X./X....".parse()?;
    /// let attacked = map.attacks(Piece::Rook, Cell::new(0, 0));
    /// assert!(attacked.eq([Cell::new(0, 1), Cell::new(0, 2)]));
    /// # Ok::<(), firelight::Error>(())
    /// ```
    pub fn attacks(&self, piece: Piece, from: Cell) -> impl Iterator<Item = Cell> + '_ {
        let both_ways = |(down, across): (usize, isize)| {
            [1, -1].map(|sign| (sign * down as isize, sign * across))
        };
        let steps = piece.steps().into_iter().flat_map(both_ways);
        steps.flat_map(move |step| self.shot(from, step))
    }

    /// The cells that a shot from `from` passes, in steps of `down` rows and `across` columns.
    pub(crate) fn shot(
        &self,
        from: Cell,
        (down, across): (isize, isize),
    ) -> impl Iterator<Item = Cell> + '_ {
        let next = move |cell: &Cell| {
            let row = cell.row.checked_add_signed(down)?;
            Some(Cell::new(row, cell.column.checked_add_signed(across)?))
        };
        std::iter::successors(Some(from), next)
            .take_while(|&cell| self.get(cell).is_some_and(|tile| tile != Tile::Wall))
            .skip(1)
    }

    pub(crate) fn from_tiles(size: Size, tiles: impl IntoIterator<Item = Tile>) -> Result<Self> {
        Self::check_room(size)?;
        let mut tiles = tiles.into_iter();
        let mut planes = [(); 2].map(|()| Bits::with_capacity(size.area()));
        for first in (0..size.area()).step_by(64) {
            let len = (size.area() - first).min(64);
            let (mut low, mut high) = (0, 0);
            for (place, tile) in (0..len).zip(&mut tiles) {
                low |= (tile as u64 & 1) << place;
                high |= (tile as u64 >> 1) << place;
            }
            planes[0].push_word(low, len);
            planes[1].push_word(high, len);
        }
        Self::from_planes(size, planes)
    }

    /// From the low and the high bit of each tile's number.
    #[inline]
    pub(crate) fn from_planes(size: Size, planes: [Bits; 2]) -> Result<Self> {
        size.check_area(limits::FIRENET_CELLS, "map")?;
        debug_assert!(planes.iter().all(|plane| plane.len() == size.area()));
        Ok(Self { size, planes })
    }

    /// The tile at a place in reading order.
    #[inline]
    pub(crate) fn tile(&self, index: usize) -> Tile {
        let number =
            usize::from(self.planes[0].get(index)) + 2 * usize::from(self.planes[1].get(index));
        [Tile::Open, Tile::Wall, Tile::Pit, Tile::Placed][number]
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        (0..self.size.area()).map(|index| self.tile(index))
    }

    /// For each 64 cells in turn, a bit for each that is this `tile`. Past the end, all are open.
    #[inline]
    pub(crate) fn words_of(&self, tile: Tile) -> impl Iterator<Item = u64> + '_ {
        let unless = |bit: u8| if tile as u8 & bit == 0 { u64::MAX } else { 0 };
        let (not_low, not_high) = (unless(1), unless(2));
        let words = self.planes[0].words().iter().zip(self.planes[1].words());
        words.map(move |(low, high)| (low ^ not_low) & (high ^ not_high))
    }

    /// A bit for each cell that is this `tile`.
    pub(crate) fn plane(&self, tile: Tile) -> Result<Bits> {
        let mut words = memory::with_room(self.size.area().div_ceil(64))?;
        words.extend(self.words_of(tile));
        Ok(Bits::from_words(words, self.size.area()))
    }

    #[inline]
    pub(crate) fn has_placed(&self) -> bool {
        // Most maps have none, and a fold with no early exit is vectorised.
        self.words_of(Tile::Placed).fold(0, |any, word| any | word) != 0
    }
}

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (size, tiles) = read_rows(text, SYMBOLS, Tile::from_symbol)?;
        Self::from_tiles(size, tiles)
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, |index| self.tile(index).symbol())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({self})")
    }
}
