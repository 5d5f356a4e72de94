use crate::error::{Error, Result};
use crate::grid::{Cell, Size, limits, read_rows, write_rows};
use std::fmt;
use std::str::FromStr;

/// What a cell of a [`Map`] holds.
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
    tiles: Vec<Tile>,
}

impl Map {
    /// A map with every cell open.
    ///
    /// # Errors
    /// The size is above the limit.
    pub fn blank(size: Size) -> Result<Self> {
        Self::from_fn(size, |_| Tile::Open)
    }

    /// A map with `tile(cell)` in each cell.
    ///
    /// # Errors
    /// The size is above the limit.
    pub fn from_fn(size: Size, tile: impl FnMut(Cell) -> Tile) -> Result<Self> {
        size.check_area(limits::FIRENET_CELLS, "map")?;
        Self::from_tiles(size, size.cells().map(tile).collect())
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in `cell`, or `None` off the map.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        (self.size.contains(cell)).then(|| self.tiles[self.size.index(cell)])
    }

    pub(crate) fn from_tiles(size: Size, tiles: Vec<Tile>) -> Result<Self> {
        size.check_area(limits::FIRENET_CELLS, "map")?;
        debug_assert_eq!(tiles.len(), size.area());
        Ok(Self { size, tiles })
    }

    /// The tiles in reading order.
    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }
}

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (size, tiles) = read_rows(text, "one of . X x # ~ R", Tile::from_symbol)?;
        Self::from_tiles(size, tiles)
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, |index| self.tiles[index].symbol())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({self})")
    }
}
