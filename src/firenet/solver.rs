//! From a puzzle to its answer: peel the easy pieces, match the rest, and read off the cover.

use super::field::{Field, Peeled};
use super::forced::forced;
use super::graph::Graph;
use super::lines::Lines;
use super::matching::{Matching, UNMATCHED};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::grid::Bits;
use crate::puzzle::firenet::{Answer, Puzzle};

/// Places the most pieces, and proves that no more fit. See [`Solver`] for options and cost.
///
/// ```
/// use firelight::firenet::{Piece, Puzzle, solve};
///
/// let puzzle = Puzzle::new(".X../..../XX../....".parse()?, Piece::Rook)?;
/// let answer = solve(&puzzle)?;
/// assert_eq!(answer.count(), 5);
/// assert_eq!(answer.cover().count(), 5);
/// # Ok::<(), firelight::Error>(())
/// ```
///
/// # Errors
/// None today: only a [`Solver`] with a budget can be stopped.
pub fn solve(puzzle: &Puzzle) -> Result<Answer> {
    Solver::new().solve(puzzle)
}

/// Solves puzzles with chosen options.
///
/// It takes any [`Map`](super::Map), so up to 10⁸ cells, in at most 32 bytes a cell. The time is
/// close to linear in the cells on every family of maps tried, and O(cells × lines) at worst.
///
/// ```
/// use firelight::Cell;
/// use firelight::firenet::{Piece, Puzzle, Solver};
///
/// let puzzle = Puzzle::new("../.X".parse()?, Piece::Rook)?;
/// let answer = Solver::new().forced(true).solve(&puzzle)?;
/// let forced = answer.forced().expect("it was asked for");
/// assert!(forced.is_unique());
/// assert!(forced.never().eq([Cell::new(0, 0)]));
/// # Ok::<(), firelight::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    budget: Budget,
    forced: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with no time limit, which may use every core.
    pub fn new() -> Self {
        Self {
            budget: Budget::new().time_limit(None),
            forced: false,
        }
    }

    /// Limits the time and threads for each puzzle. The memory limit plays no part, since the
    /// memory is proportional to the map.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Whether to find [`Answer::forced`] too. It adds time linear in the cells.
    pub fn forced(mut self, forced: bool) -> Self {
        self.forced = forced;
        self
    }

    /// Places the most pieces, and proves that no more fit.
    ///
    /// # Errors
    /// [`Stopped`](crate::ErrorKind::Stopped) if the budget ends the work. There is no partial answer.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer> {
        let field = Field::of(puzzle);
        let meter = self.budget.start();
        let Best { added, cover } = Best::of(&field, &meter)?;
        let forced = self.forced.then(|| forced(&field, &added, &meter));
        let mut lines = Vec::with_capacity(added.count_ones() as usize);
        for (axis, cells) in field.axes.iter().zip(&cover) {
            lines.extend(cells.ones().map(|cell| axis.ends(cell)));
        }
        Ok(Answer {
            size: field.size,
            placement: added.with(&field.placed),
            cover: lines,
            forced,
        })
    }

    /// [`Answer::count`] alone, without the cost of the placement and the cover.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn most_pieces(&mut self, puzzle: &Puzzle) -> Result<u64> {
        let field = Field::of(puzzle);
        let Peeled { pieces, core } = field.peel();
        let mut count =
            field.placed.count_ones() + pieces.iter().map(Bits::count_ones).sum::<u64>();
        if !core.is_zero() {
            let meter = self.budget.start();
            let graph = Graph::new(&Lines::new(&field.axes, &core), &meter);
            count += Matching::largest(&graph, &meter)?.len();
        }
        Ok(count)
    }
}

/// A best placement of the free cells, with its proof.
pub(super) struct Best {
    pub(super) added: Bits,
    /// For each axis, one cell of each line of the cover.
    pub(super) cover: [Bits; 2],
}

impl Best {
    pub(super) fn of(field: &Field, meter: &Meter) -> Result<Self> {
        let Peeled { pieces, core } = field.peel();
        let added = pieces[0].clone().with(&pieces[1]);
        let mut cover = pieces;
        if core.is_zero() {
            return Ok(Self { added, cover });
        }
        let lines = Lines::new(&field.axes, &core);
        let graph = Graph::new(&lines, meter);
        let matching = Matching::largest(&graph, meter)?;
        // König: each piece gives its row to the cover if its column is spare, and else its column.
        let spare = matching.spare_columns(&graph);
        for (head, &column) in lines.heads(0).ones().zip(&matching.of_row) {
            cover[0].set(head, column != UNMATCHED && spare[column as usize]);
        }
        for (head, &spare) in lines.heads(1).ones().zip(&spare) {
            cover[1].set(head, !spare);
        }
        let matched = lines.select(|[row, column]| matching.of_row[row as usize] == column);
        let added = added.with(&matched);
        Ok(Self { added, cover })
    }
}
