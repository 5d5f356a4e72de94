//! The lines to count over, numbered across both axes, and their connected parts.

use crate::budget::Meter;
use crate::error::Result;
use crate::firenet::graph::Graph;
use crate::firenet::lines::NumberedLines;
use crate::firenet::planes::Planes;
use crate::firenet::resources::filled;
use crate::grid::Bits;
use crate::grid::memory::with_room;

/// A [`Graph`] in which the rows come first and the columns are numbered on from there.
pub(super) struct CoveredGraph {
    graph: Graph,
    /// The lane of each line.
    lanes: Vec<u32>,
    /// The cells of each line.
    lengths: Vec<u32>,
    covering: Vec<bool>,
}

impl CoveredGraph {
    /// The lines through `cells`. `cover` holds, for each axis, a cell of each line of the cover.
    pub(super) fn new(
        planes: &Planes,
        cells: &Bits,
        cover: &[Bits; 2],
        meter: &Meter,
    ) -> Result<Self> {
        let lines = NumberedLines::new(planes, cells, meter)?;
        let graph = Graph::new(&lines, meter)?;
        let places = lines.places(meter)?;
        let count = lines.counts[0] + lines.counts[1];
        let mut lengths = with_room(count)?;
        let mut covering = with_room(count)?;
        for (side, crossings) in [&graph.rows, &graph.columns].into_iter().enumerate() {
            let covered = planes.axes[side].lines_through(&cover[side]);
            for line in 0..crossings.len() as u32 {
                meter.check_at_step(line as usize)?;
                let groups = crossings.groups(line).iter();
                lengths.push(groups.map(|group| group.members.count_ones()).sum());
                let mut pair = [crossings.crossing(line).next().expect("a line has a cell"); 2];
                pair[side] = line;
                covering.push(covered.get(places.cell(pair)));
            }
        }
        Ok(Self {
            graph,
            lanes: places.of_line.concat(),
            lengths,
            covering,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.lanes.len()
    }

    /// 0 for a row and 1 for a column.
    pub(super) fn side(&self, line: u32) -> usize {
        usize::from(line as usize >= self.graph.rows.len())
    }

    pub(super) fn crossing(&self, line: u32) -> impl Iterator<Item = u32> + '_ {
        let rows = self.graph.rows.len() as u32;
        let (crossing, offset) = match line.checked_sub(rows) {
            None => (self.graph.rows.crossing(line), rows),
            Some(column) => (self.graph.columns.crossing(column), 0),
        };
        crossing.map(move |other| other + offset)
    }

    /// The cells of `line`.
    pub(super) fn length(&self, line: u32) -> u32 {
        self.lengths[line as usize]
    }

    /// Whether `line` is in the cover, and so holds a piece in every best placement.
    pub(super) fn is_covering(&self, line: u32) -> bool {
        self.covering[line as usize]
    }

    /// Where `line` lies among the lines parallel to it.
    pub(super) fn lane(&self, line: u32) -> u32 {
        self.lanes[line as usize]
    }

    /// Calls `take` with the lines of each connected part, in breadth-first order.
    pub(super) fn for_each_part(
        &self,
        meter: &Meter,
        mut take: impl FnMut(&[u32]) -> Result<()>,
    ) -> Result<()> {
        let mut seen = filled(false, self.len(), meter)?;
        let mut is_new = |line: &u32| !std::mem::replace(&mut seen[*line as usize], true);
        let mut part = Vec::new();
        let mut pace = meter.pace();
        for start in 0..self.len() as u32 {
            if !is_new(&start) {
                continue;
            }
            part.clear();
            part.push(start);
            let mut done = 0;
            while let Some(&line) = part.get(done) {
                pace.advance(self.length(line) as usize)?;
                part.extend(self.crossing(line).filter(&mut is_new));
                done += 1;
            }
            take(&part)?;
        }
        Ok(())
    }
}
