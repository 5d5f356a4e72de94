//! The standard text form of a grid: a symbol a cell, rows split by `/` or by line ends.

use super::{Cell, Size};
use crate::error::{Error, Result};
use std::fmt::{self, Write};

/// Reads the standard form strictly. `expected` describes the symbols that `read_symbol` knows.
pub(crate) fn read_rows<T>(
    text: &str,
    expected: &str,
    read_symbol: impl Fn(char) -> Option<T>,
) -> Result<(Size, Vec<T>)> {
    let mut cells = Vec::new();
    let (mut rows, mut columns) = (0, 0);
    for row in text.trim().split(['/', '\n']).map(str::trim) {
        for (column, symbol) in row.chars().enumerate() {
            cells.push(read_symbol(symbol).ok_or_else(|| {
                let cell = Cell::new(rows, column);
                Error::invalid(format!("{cell} holds {symbol:?}: expected {expected}"))
            })?);
        }
        let length = cells.len() - rows * columns;
        rows += 1;
        if rows > 1 && length != columns {
            return Err(Error::invalid(format!(
                "row {rows} has {length} cells, but row 1 has {columns}"
            )));
        }
        columns = length;
    }
    Ok((Size::new(rows, columns)?, cells))
}

/// Writes the standard form on one line. `symbol` takes a place in reading order.
pub(crate) fn write_rows(
    f: &mut fmt::Formatter<'_>,
    size: Size,
    symbol: impl Fn(usize) -> u8,
) -> fmt::Result {
    for index in 0..size.area() {
        if index > 0 && index % size.columns() == 0 {
            f.write_char('/')?;
        }
        f.write_char(symbol(index).into())?;
    }
    Ok(())
}
