//! A best placement of a large map: peel the easy pieces, match the rest, and read off the cover.

use super::lines::NumberedLines;
use super::matching::{Matching, UNMATCHED};
use super::planes::{Peeled, Planes};
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::Bits;
use crate::puzzle::firenet::Puzzle;

pub(super) fn most_pieces_of_large(puzzle: &Puzzle, meter: &Meter) -> Result<u64> {
    let planes = Planes::of(puzzle, meter)?;
    let Peeled { pieces, core } = planes.peel(meter)?;
    let mut count = planes.placed.count_ones();
    count += pieces
        .into_iter()
        .map(|pieces| pieces.count_ones())
        .sum::<u64>();
    if !core.is_zero() {
        for lines in NumberedLines::by_colour(&planes, &core, meter) {
            count += Matching::largest(&lines?, meter)?.0.len();
        }
    }
    Ok(count)
}

/// A best placement of the free cells, with its proof.
pub(super) struct Optimum {
    pub(super) added: Bits,
    /// For each axis, one cell of each line of the cover.
    pub(super) cover: [Bits; 2],
}

impl Optimum {
    pub(super) fn of(planes: &Planes, meter: &Meter) -> Result<Self> {
        let Peeled { pieces, core } = planes.peel(meter)?;
        let mut added = pieces[0].clone().with(&pieces[1]);
        let mut cover = pieces;
        if core.is_zero() {
            return Ok(Self { added, cover });
        }
        for lines in NumberedLines::by_colour(planes, &core, meter) {
            let lines = lines?;
            let (matching, graph) = Matching::largest(&lines, meter)?;
            // König: each piece gives its row to the cover if its column is spare, and else its column.
            let spare = matching.spare_columns(&graph, meter)?;
            drop(graph);
            let places = lines.places(meter)?;
            for (row, &column) in (0..).zip(&matching.of_row) {
                meter.check_at_step(row as usize)?;
                if column != UNMATCHED {
                    let cell = places.cell([row, column]);
                    added.flip(cell);
                    cover[usize::from(!spare[column as usize])].flip(cell);
                }
            }
        }
        Ok(Self { added, cover })
    }
}
