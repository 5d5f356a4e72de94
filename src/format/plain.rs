//! Writing boards as plain text that reads back as the same boards.

use crate::grid::Size;
use std::fmt::Display;

/// A board, given in its standard form, with `between_rows` between its rows.
///
/// A single row or column goes in brackets. Bare, it could pass for a row of its neighbour, for a
/// flat square, or for a header.
pub(crate) fn plain_rows(board: impl Display, size: Size, between_rows: &str) -> String {
    let rows = board.to_string();
    if size.rows() > 1 && size.columns() > 1 {
        return rows.replace('/', between_rows);
    }
    let listed = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",");
    format!(
        "[[{}]]",
        rows.split('/').map(listed).collect::<Vec<_>>().join("],[")
    )
}
