//! From a puzzle to its answer.

use super::batch;
use super::forced::forced;
use super::optimum::{Optimum, most_pieces_of_large};
use super::planes::Planes;
use super::small::{SmallMap, SmallTiles};
use crate::budget::Budget;
use crate::error::Result;
use crate::grid::memory::with_room;
use crate::grid::{Bits, Size};
use crate::puzzle::firenet::{Answer, Piece, Puzzle};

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
/// O(cells × lines) at worst. With few walls, ten times the cells take about twenty times as long.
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
        if let Some(tiles) = SmallTiles::of(puzzle) {
            return self.solve_small(puzzle, &tiles.map());
        }
        let meter = self.budget.start();
        let planes = Planes::of(puzzle, &meter)?;
        let Optimum { added, cover } = Optimum::of(&planes, &meter)?;
        let forced = (self
            .forced
            .then(|| forced(puzzle.map(), &planes, &added, &meter)))
        .transpose()?;
        let mut pace = meter.pace();
        let mut lines = with_room(added.count_ones() as usize)?;
        for (axis, cells) in planes.axes.iter().zip(&cover) {
            for cell in cells.ones() {
                let [from, to] = axis.ends(cell);
                pace.advance((to - from) as usize / axis.stride() + 1)?;
                lines.push([from, to]);
            }
        }
        Ok(Answer {
            size: planes.size,
            placement: added.with(&planes.placed),
            cover: lines,
            forced,
        })
    }

    /// [`Answer::count`] alone, without the cost of the placement and the cover. For a map of up to
    /// 8×8 it allocates nothing and never reads the clock.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    #[inline]
    pub fn most_pieces(&mut self, puzzle: &Puzzle) -> Result<u64> {
        match SmallTiles::of(puzzle) {
            Some(tiles) => Ok(tiles.most_pieces().into()),
            None => most_pieces_of_large(puzzle, &self.budget.start()),
        }
    }

    /// The most of `piece` on each of many maps of one `size`.
    ///
    /// `walls` holds the maps one after another, each as [`Map::from_walls`](super::Map::from_walls)
    /// takes it. The maps are shared out among the threads, and the time limit covers them all.
    ///
    /// ```
    /// use firelight::firenet::{Piece, Solver};
    ///
    /// let walls = [[0, 0, 0], [0, 1, 0], [1, 1, 1]].concat();
    /// let most = Solver::new().most_pieces_of_each("1x3".parse()?, Piece::Rook, &walls)?;
    /// assert_eq!(most, [1, 2, 0]);
    /// # Ok::<(), firelight::Error>(())
    /// ```
    ///
    /// # Errors
    /// The size is above the limit, or `walls` is no whole number of maps. Otherwise as for
    /// [`Solver::solve`].
    pub fn most_pieces_of_each(
        &mut self,
        size: Size,
        piece: Piece,
        walls: &[u8],
    ) -> Result<Vec<u32>> {
        batch::most_pieces_of_each(size, piece, walls, &self.budget.start())
    }

    fn solve_small(&self, puzzle: &Puzzle, map: &SmallMap) -> Result<Answer> {
        let size = puzzle.map().size();
        let bits = |cells| Bits::from_word(cells, size.area());
        let cover = map.cover();
        let added = cover[0] | cover[1];
        let forced = self.forced.then(|| {
            let meter = self.budget.start();
            forced(
                puzzle.map(),
                &Planes::of(puzzle, &meter)?,
                &bits(added),
                &meter,
            )
        });
        let forced = forced.transpose()?;
        Ok(Answer {
            size,
            placement: bits(added | map.placed),
            cover: map.ends(cover),
            forced,
        })
    }
}
