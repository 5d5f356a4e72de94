//! The cells that best placements use, by the Dulmage-Mendelsohn decomposition.
//!
//! Two largest matchings differ by alternating cycles, and by alternating paths that start at an
//! unmatched line. So a cell is in some best placement exactly when it is in the one that we have,
//! or on such a cycle or path. Both are found in linear time.

use super::graph::{Graph, SLOTS, Side};
use super::lines::NumberedLines;
use super::matching::{Matching, UNMATCHED};
use super::planes::Planes;
use super::resources::filled;
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::Bits;
use crate::puzzle::firenet::{Forced, Map, Tile};

/// What all best placements agree on, given the `added` pieces of one of them.
pub(super) fn forced(map: &Map, planes: &Planes, added: &Bits, meter: &Meter) -> Result<Forced> {
    let usable = usable_cells(planes, added, meter)?;
    Ok(Forced {
        size: planes.size,
        always: isolated(planes, &usable),
        never: map.plane(Tile::Open)?.without(&usable),
        unique: usable == *added,
    })
}

/// The cells that hold a piece in at least one best placement.
pub(super) fn usable_cells(planes: &Planes, added: &Bits, meter: &Meter) -> Result<Bits> {
    // A thin map can consist of isolated cells, which would each cost two vertices.
    let contested = planes.free.clone().without(&isolated(planes, &planes.free));
    let mut usable = added.clone();
    for lines in NumberedLines::by_colour(planes, &contested, meter) {
        mark_usable(lines?, added, &mut usable, meter)?;
    }
    Ok(usable)
}

fn mark_usable(lines: NumberedLines, added: &Bits, usable: &mut Bits, meter: &Meter) -> Result<()> {
    let mut matching = Matching::empty(&lines, meter)?;
    let graph = Graph::new(&lines, meter)?;
    let places = lines.places(meter)?;
    drop(lines);
    let mut pace = meter.pace();
    for row in 0..graph.rows.len() as u32 {
        pace.advance(graph.rows.groups(row).len())?;
        let mut columns = graph.rows.crossing(row);
        if let Some(column) = columns.find(|&column| added.get(places.cell([row, column]))) {
            matching.join(row, column);
        }
    }
    let spare_rows = matching.spare_rows(&graph, meter)?;
    let spare_columns = matching.spare_columns(&graph, meter)?;
    drop(graph.columns);
    let cycles = strong_components(&graph.rows, &matching, meter)?;
    for (row, &is_spare) in (0..).zip(&spare_rows) {
        pace.advance(graph.rows.groups(row).len())?;
        for column in graph.rows.crossing(row) {
            if is_spare
                || spare_columns[column as usize]
                || cycles[row as usize] == cycles[matching.of_column[column as usize] as usize]
            {
                usable.set(places.cell([row, column]), true);
            }
        }
    }
    Ok(())
}

/// Those of `cells` that attack no other.
pub(super) fn isolated(planes: &Planes, cells: &Bits) -> Bits {
    let [first, second] = planes.axes.each_ref().map(|axis| axis.alone(cells));
    first.within(&second)
}

/// A row whose crossings the depth-first search is working through.
struct Visit {
    row: u32,
    /// The crossings that are done: whole groups times [`SLOTS`], plus places in the next group.
    done: u32,
    order: u32,
}

impl Visit {
    /// The first crossing that is not done. It stays the first until `done` goes up by one.
    fn next_crossing(&mut self, rows: &Side) -> Option<u32> {
        const PLACES: u32 = SLOTS as u32;
        loop {
            let mut group = *rows.groups(self.row).get((self.done / PLACES) as usize)?;
            group.members &= u32::MAX << (self.done % PLACES);
            self.done = self.done / PLACES * PLACES + group.members.trailing_zeros();
            if group.members != 0 {
                return Some(rows.line_in(group.block, self.done % PLACES));
            }
        }
    }
}

/// A number for each row, equal for rows on a common alternating cycle. This is Tarjan's search with
/// Pearce's single array: it holds a row's low link while it is open, and its component after.
fn strong_components(rows: &Side, matching: &Matching, meter: &Meter) -> Result<Vec<u32>> {
    const UNSEEN: u32 = 0;
    let mut marks = filled(UNSEEN, rows.len(), meter)?;
    let mut path = Vec::<Visit>::new();
    let mut open = Vec::new();
    let mut steps = 0;
    // Components count down from above every order, so a finished row never lowers a link.
    let mut component = u32::MAX;
    let mut order = UNSEEN;
    let mut enter = |row: u32, marks: &mut [u32]| {
        order += 1;
        marks[row as usize] = order;
        Visit {
            row,
            done: 0,
            order,
        }
    };
    for start in 0..rows.len() as u32 {
        if marks[start as usize] == UNSEEN {
            path.push(enter(start, &mut marks));
        }
        while let Some(visit) = path.last_mut() {
            meter.check_at_step(steps)?;
            steps += 1;
            let row = visit.row as usize;
            if let Some(column) = visit.next_crossing(rows) {
                let next = matching.of_column[column as usize];
                if next != UNMATCHED {
                    if marks[next as usize] == UNSEEN {
                        path.push(enter(next, &mut marks));
                        continue;
                    }
                    marks[row] = marks[row].min(marks[next as usize]);
                }
                visit.done += 1;
                continue;
            }
            open.push(visit.row);
            if marks[row] == visit.order {
                while let Some(member) =
                    open.pop_if(|member| marks[*member as usize] >= visit.order)
                {
                    marks[member as usize] = component;
                }
                component -= 1;
            }
            path.pop();
        }
    }
    Ok(marks)
}
