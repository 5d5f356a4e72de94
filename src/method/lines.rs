//! A map as a graph: a vertex for each line of fire, and an edge for each cell where two cross.

use crate::grid::Cell;
use crate::puzzle::firenet::{Puzzle, Tile};

/// A free cell, with the numbers of the two lines that cross in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub(crate) cell: Cell,
    pub(crate) across: usize,
    pub(crate) down: usize,
}

/// The lines of fire that have a free cell: one that is open, and that no placed piece attacks.
///
/// A bishop's falling diagonals take the part of the lines across, and its rising ones that of the
/// lines down.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    /// The free cells of each line, in reading order. The lines across come first.
    pub(crate) cells: Vec<Vec<Crossing>>,
    /// How many lines run across.
    pub(crate) across: usize,
    /// Every free cell, in reading order.
    pub(crate) crossings: Vec<Crossing>,
}

impl Lines {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let (map, piece) = (puzzle.map(), puzzle.piece());
        let size = map.size();
        let mut is_free: Vec<bool> = map.tiles().map(|tile| tile == Tile::Open).collect();
        for placed in size.cells() {
            if map.get(placed) == Some(Tile::Placed) {
                (map.attacks(piece, placed)).for_each(|cell| is_free[size.index(cell)] = false);
            }
        }
        let free_cells = || size.cells().filter(|&cell| is_free[size.index(cell)]);

        // A free cell that is on no line yet starts one, which runs on to the next wall.
        let mut count = 0;
        let mut number_lines = |(down, across): (usize, isize)| {
            let mut line_of = vec![None; size.area()];
            for start in free_cells() {
                if line_of[size.index(start)].is_none() {
                    for cell in map.shot(start, (down as isize, across)).chain([start]) {
                        line_of[size.index(cell)] = Some(count);
                    }
                    count += 1;
                }
            }
            (line_of, count)
        };
        let [(across_of, across), (down_of, all)] = piece.steps().map(&mut number_lines);

        let crossing = |cell| {
            Some(Crossing {
                cell,
                across: across_of[size.index(cell)]?,
                down: down_of[size.index(cell)]?,
            })
        };
        let crossings: Vec<Crossing> = free_cells().filter_map(crossing).collect();
        let mut cells = vec![Vec::new(); all];
        for &crossing in &crossings {
            cells[crossing.across].push(crossing);
            cells[crossing.down].push(crossing);
        }
        Self {
            cells,
            across,
            crossings,
        }
    }

    /// The line across and the line down through a free cell.
    #[cfg_attr(not(feature = "draw"), allow(dead_code))]
    pub(crate) fn at(&self, cell: Cell) -> [usize; 2] {
        let crossing = self.crossings[self.crossings.partition_point(|other| other.cell < cell)];
        [crossing.across, crossing.down]
    }
}
