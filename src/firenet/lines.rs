//! Gives a number to each line that holds any of a set of cells.

use super::buckets::counts_to_starts;
use super::lanes::{Lanes, SIDE};
use super::planes::Planes;
use super::resources::filled;
use super::squares::{Square, cut_into_squares};
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::Bits;
use crate::simd::vectorised;
use std::ops::Range;

/// The work on fewer squares is done before a second thread could start.
const SQUARES_FOR_THREADS: usize = 1000;

/// The lines through some cells, numbered from 0 on each axis.
///
/// They are numbered band by band, and within a band by how far along it they start. So lines that
/// lie close together get close numbers.
pub(super) struct NumberedLines {
    pub(super) lanes: Lanes,
    /// Those that hold a cell, in the order of their bands.
    pub(super) squares: Vec<Square>,
    /// How many lines run along each axis.
    pub(super) counts: [usize; 2],
}

impl NumberedLines {
    pub(super) fn new(planes: &Planes, cells: &Bits, meter: &Meter) -> Result<Self> {
        let lanes = Lanes::new(planes.size, planes.piece);
        Self::within(lanes, 0..lanes.count(0), planes, cells, meter)
    }

    /// The lines of one colour at a time, which halves the memory that bishops need.
    pub(super) fn by_colour(
        planes: &Planes,
        cells: &Bits,
        meter: &Meter,
    ) -> impl Iterator<Item = Result<Self>> {
        let lanes = Lanes::new(planes.size, planes.piece);
        (lanes.colours()).map(move |colour| Self::within(lanes, colour, planes, cells, meter))
    }

    fn within(
        lanes: Lanes,
        wanted: Range<usize>,
        planes: &Planes,
        cells: &Bits,
        meter: &Meter,
    ) -> Result<Self> {
        let heads = planes.axes.each_ref().map(|axis| axis.first(cells));
        vectorised!({
            let mut squares =
                cut_into_squares(lanes, wanted, [cells, &heads[0], &heads[1]], meter)?;
            let mut counts = [0; 2];
            for side in 0..2 {
                let mut next = filled(0, lanes.bands(side), meter)?;
                for square in &squares {
                    next[square.bands[side] as usize] += square.heads[side].count();
                }
                counts[side] = counts_to_starts(&mut next);
                for square in &mut squares {
                    let next = &mut next[square.bands[side] as usize];
                    square.first[side] = *next;
                    *next += square.heads[side].count();
                }
            }
            Ok(Self {
                lanes,
                squares,
                counts,
            })
        })
    }

    /// Whether a second thread would help with their graph.
    pub(super) fn are_many(&self) -> bool {
        self.squares.len() >= SQUARES_FOR_THREADS
    }

    /// For each line along `side`, the lane along `axis` in which it starts.
    pub(super) fn head_lanes(&self, side: usize, axis: usize, meter: &Meter) -> Result<Vec<u32>> {
        let mut lanes = filled(0, self.counts[side], meter)?;
        let mut pace = meter.pace();
        for square in &self.squares {
            pace.advance(SIDE)?;
            let first = square.bands[axis] * SIDE as u32;
            square.for_each_head(side, |line, head| {
                lanes[line as usize] = first + head[axis] as u32
            });
        }
        Ok(lanes)
    }

    /// Where the lines lie on the map.
    pub(super) fn places(&self, meter: &Meter) -> Result<Places> {
        Ok(Places {
            lanes: self.lanes,
            of_line: [self.head_lanes(0, 0, meter)?, self.head_lanes(1, 1, meter)?],
        })
    }
}

pub(super) struct Places {
    lanes: Lanes,
    /// For each axis, the lane of each line.
    pub(super) of_line: [Vec<u32>; 2],
}

impl Places {
    /// The cell where a row and a column cross.
    #[inline(always)]
    pub(super) fn cell(&self, [row, column]: [u32; 2]) -> usize {
        let lane = self.lanes.lane(self.of_line[0][row as usize] as usize);
        lane.cell(self.of_line[1][column as usize] as usize)
    }
}
