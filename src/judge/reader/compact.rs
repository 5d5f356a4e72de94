//! A few open cells in a huge field of pits, as a small map with the same answers.
//!
//! Shots pass over pits, so all that matters is which cells share a row or a column. Cells linked
//! that way form a part. Each part keeps only its own rows and columns, and the parts are laid out
//! on shelves with walls between them.

use crate::error::Result;
use crate::grid::{Cell, Size, limits};
use crate::judge::Case;
use crate::judge::case::{OPEN, PIT, WALL};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A shelf is this wide, or as wide as the widest part.
const SHELF_WIDTH: usize = 32;

/// Linked cells, with their rows and columns numbered from 0.
struct Part {
    size: Size,
    open: Vec<Cell>,
}

pub(super) fn compact(open: Vec<Cell>) -> Result<Case> {
    let mut parts: Vec<Part> = linked(open).map(Part::new).collect::<Result<_>>()?;
    parts.sort_by_key(|part| Reverse(part.size.rows()));
    let (size, corners) = shelve(&parts)?;
    size.check_area(
        limits::FIRENET_CELLS,
        "map of the occupied rows and columns",
    )?;
    let mut map = Case::from_fn(size, |_| WALL);
    for (part, corner) in parts.iter().zip(corners) {
        let index = |cell: Cell| {
            size.index(Cell::new(
                corner.row + cell.row,
                corner.column + cell.column,
            ))
        };
        part.size
            .cells()
            .for_each(|cell| map.cells[index(cell)] = PIT);
        part.open
            .iter()
            .for_each(|&cell| map.cells[index(cell)] = OPEN);
    }
    map.compacted = true;
    Ok(map)
}

/// The cells of each part, found by union-find over the lines.
fn linked(open: Vec<Cell>) -> impl Iterator<Item = Vec<Cell>> {
    fn root(parents: &mut [usize], mut line: usize) -> usize {
        while parents[line] != line {
            parents[line] = parents[parents[line]];
            line = parents[line];
        }
        line
    }
    let (open, rows, columns) = renumbered(open);
    let mut parents: Vec<usize> = (0..rows + columns).collect();
    for cell in &open {
        let row = root(&mut parents, cell.row);
        parents[row] = root(&mut parents, rows + cell.column);
    }
    let mut parts: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    for cell in open {
        parts
            .entry(root(&mut parents, cell.row))
            .or_default()
            .push(cell);
    }
    parts.into_values()
}

/// The cells without the lines that hold none, and the numbers of rows and columns that are left.
fn renumbered(mut open: Vec<Cell>) -> (Vec<Cell>, usize, usize) {
    let mut renumber = |line: fn(&mut Cell) -> &mut usize| {
        let mut used: Vec<usize> = open.iter_mut().map(|cell| *line(cell)).collect();
        used.sort_unstable();
        used.dedup();
        for line in open.iter_mut().map(line) {
            *line = used.partition_point(|used| used < line);
        }
        used.len()
    };
    let (rows, columns) = (
        renumber(|cell| &mut cell.row),
        renumber(|cell| &mut cell.column),
    );
    (open, rows, columns)
}

impl Part {
    fn new(open: Vec<Cell>) -> Result<Self> {
        let (open, rows, columns) = renumbered(open);
        Size::new(rows, columns).map(|size| Self { size, open })
    }
}

/// The size of the whole layout, and the top left corner of each part.
fn shelve(parts: &[Part]) -> Result<(Size, Vec<Cell>)> {
    let width = parts
        .iter()
        .map(|part| part.size.columns())
        .fold(SHELF_WIDTH, usize::max);
    let (mut next, mut rows, mut columns) = (Cell::new(0, 0), 1, 1);
    let mut corners = Vec::new();
    for part in parts {
        if next.column + part.size.columns() > width {
            next = Cell::new(rows + 1, 0);
        }
        corners.push(next);
        rows = rows.max(next.row + part.size.rows());
        columns = columns.max(next.column + part.size.columns());
        next.column += part.size.columns() + 1;
    }
    Ok((Size::new(rows, columns)?, corners))
}
