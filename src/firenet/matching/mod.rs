//! A largest matching of rows with columns: each matched pair is a piece where the two cross.

mod labels;
mod push;
mod search;
mod start;
#[cfg(test)]
mod tests;

use super::graph::{Graph, Side};
use super::lines::NumberedLines;
use super::resources::{both, filled};
use crate::budget::Meter;
use crate::error::Result;
use labels::Labels;
use search::AlternatingSearch;
use start::Start;

/// The mate of a line that holds no piece.
pub(super) const UNMATCHED: u32 = u32::MAX;

pub(super) struct Matching {
    /// For each row, the column that it is matched with.
    pub(super) of_row: Vec<u32>,
    /// For each column, the row that it is matched with.
    pub(super) of_column: Vec<u32>,
}

impl Matching {
    pub(super) fn empty(lines: &NumberedLines, meter: &Meter) -> Result<Self> {
        Ok(Self {
            of_row: filled(UNMATCHED, lines.counts[0], meter)?,
            of_column: filled(UNMATCHED, lines.counts[1], meter)?,
        })
    }

    /// A largest matching of `lines`, and their graph.
    pub(super) fn largest(lines: &NumberedLines, meter: &Meter) -> Result<(Self, Graph)> {
        let (rows, columns) = (Side::with_room(lines, 0)?, Side::with_room(lines, 1)?);
        let build = |room: Side, side| room.built(lines, side, meter);
        let (rows, start) = both(
            meter,
            lines.are_many(),
            || build(rows, 0),
            || Start::new(lines, meter),
        );
        let (rows, start) = (rows?, start?);
        let first = || start.matching(lines, &rows, meter);
        let (matching, columns) = both(meter, lines.are_many(), first, || build(columns, 1));
        let (mut matching, columns) = (matching?, columns?);
        let graph = Graph { rows, columns };
        push::complete(&graph, &mut matching, meter)?;
        Ok((matching, graph))
    }

    #[inline(always)]
    pub(super) fn join(&mut self, row: u32, column: u32) {
        self.of_row[row as usize] = column;
        self.of_column[column as usize] = row;
    }

    pub(super) fn len(&self) -> u64 {
        self.of_row
            .iter()
            .filter(|&&mate| mate != UNMATCHED)
            .count() as u64
    }

    /// Which rows some largest matching leaves empty, given that this one is largest.
    pub(super) fn spare_rows(&self, graph: &Graph, meter: &Meter) -> Result<Vec<bool>> {
        spare(&graph.rows, [&self.of_row, &self.of_column], meter)
    }

    /// The same for columns.
    pub(super) fn spare_columns(&self, graph: &Graph, meter: &Meter) -> Result<Vec<bool>> {
        spare(&graph.columns, [&self.of_column, &self.of_row], meter)
    }
}

/// The lines of `side` that an alternating path reaches from its unmatched lines.
fn spare(side: &Side, [mates, crossing_mates]: [&[u32]; 2], meter: &Meter) -> Result<Vec<bool>> {
    let mut labels = Labels::new(side.len(), meter)?;
    let search = AlternatingSearch {
        side,
        mates,
        crossing_mates,
    };
    search.label(&labels, meter)?;
    let mut spare = filled(false, side.len(), meter)?;
    for (line, spare) in (0..).zip(&mut spare) {
        *spare = labels.distance(line).is_some();
    }
    Ok(spare)
}
