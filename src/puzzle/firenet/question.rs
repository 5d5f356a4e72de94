use super::{Map, Tile};
use crate::error::{Error, Result};
use crate::grid::Cell;
use std::fmt;
use std::str::FromStr;

/// The piece to place. It parses from, and displays as, `rook` or `bishop`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Shoots along its row and its column.
    #[default]
    Rook,
    /// Shoots along its two diagonals.
    Bishop,
}

impl Piece {
    /// The two directions of fire, as steps in rows and columns that go forward in reading order.
    pub(crate) fn steps(self) -> [(usize, isize); 2] {
        match self {
            Piece::Rook => [(0, 1), (1, 0)],
            Piece::Bishop => [(1, 1), (1, -1)],
        }
    }

    /// Where the line through `cell` in the direction `side` lies among the lines parallel to it.
    pub(crate) fn offset(self, side: usize, cell: Cell) -> isize {
        let (down, across) = self.steps()[side];
        cell.row as isize * across - (cell.column * down) as isize
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "rook" => Ok(Piece::Rook),
            "bishop" => Ok(Piece::Bishop),
            _ => Err(Error::invalid(format!(
                "{text:?} is not a piece: use rook or bishop"
            ))),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Piece::Rook => "rook",
            Piece::Bishop => "bishop",
        })
    }
}

/// A map with the piece to place on it.
///
/// ```
/// use firelight::firenet::{Piece, Puzzle};
///
/// assert!(Puzzle::new("RXR".parse()?, Piece::Rook).is_ok());
/// assert!(Puzzle::new("R~R".parse()?, Piece::Rook).is_err());
/// # Ok::<(), firelight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    map: Map,
    piece: Piece,
}

impl Puzzle {
    /// The puzzle of placing the most of `piece` on `map`. It takes time linear in the cells.
    ///
    /// # Errors
    /// Two pieces that are already placed attack each other.
    pub fn new(map: Map, piece: Piece) -> Result<Self> {
        if let Some((first, second)) = first_attack(&map, piece) {
            return Err(Error::invalid(format!(
                "the placed {piece}s at {first} and at {second} attack each other: remove one"
            )));
        }
        Ok(Self { map, piece })
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The piece to place.
    pub fn piece(&self) -> Piece {
        self.piece
    }
}

/// Two placed pieces with no wall between them.
fn first_attack(map: &Map, piece: Piece) -> Option<(Cell, Cell)> {
    if !map.has_placed() {
        return None;
    }
    let placed = map
        .size()
        .cells()
        .filter(|&cell| map.get(cell) == Some(Tile::Placed));
    let mut shots = placed.flat_map(|cell| piece.steps().map(|step| (cell, step)));
    shots.find_map(|(from, (down, across))| {
        let mut shot = map.shot(from, (down as isize, across));
        let hit = shot.find(|&cell| map.get(cell) == Some(Tile::Placed))?;
        Some((from, hit))
    })
}
