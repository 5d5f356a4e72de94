use super::limits;
use crate::error::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// A place on a grid, counted from 0 at the top left. It displays as people count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell at `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (self.row as u128 + 1, self.column as u128 + 1);
        write!(f, "row {row}, column {column}")
    }
}

/// The rows and columns of a grid, each from 1 to 10⁹.
///
/// ```
/// use firelight::Size;
///
/// assert_eq!("3x5".parse(), Size::new(3, 5));
/// assert_eq!("4".parse(), Size::new(4, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// A size of `rows` by `columns`.
    ///
    /// # Errors
    /// A side is 0 or above 10⁹.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        if rows == 0 || columns == 0 {
            return Err(Error::invalid("a grid needs at least 1 row and 1 column"));
        }
        if rows.max(columns) > limits::SIDE {
            let limit = limits::SIDE;
            return Err(Error::too_large(format!(
                "the size is too large: a side may have at most {limit} cells"
            )));
        }
        Ok(Self { rows, columns })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells. It saturates where `usize` is narrow, which every limit then refuses.
    pub(crate) fn area(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// Refuses a `what` (a board or a map) of more than `limit` cells.
    pub(crate) fn check_area(self, limit: usize, what: &str) -> Result<()> {
        if self.area() > limit {
            return Err(Error::too_large(format!(
                "a {self} {what} is too large: the limit is {limit} cells"
            )));
        }
        Ok(())
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
        }
    }

    /// Whether `cell` lies on the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |c| Cell::new(row, c)))
    }

    /// The place in reading order of a cell that lies on the grid.
    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The inverse of [`Size::index`].
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |digits: &str| {
            let digits = digits.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(Error::invalid(format!(
                    "{text:?} is not a size: write ROWSxCOLUMNS, such as 5x6, or one number for a square"
                )));
            }
            Ok(digits.parse().unwrap_or(usize::MAX))
        };
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(columns)?)
    }
}
