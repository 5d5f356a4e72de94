//! A puzzle as planes of bits, and the pieces that can be placed without any search.

use super::axis::Axis;
use super::resources::filled;
use super::sweep::fill_one_side;
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::{Bits, Size, memory};
use crate::puzzle::firenet::{Piece, Puzzle, Tile};
use crate::simd::vectorised;

/// The planes that a task holds at once, most of which are made in ways that cannot fail gently.
const MOST_PLANES: usize = 16;
/// A line in the graph costs about as much as this many cells.
const LINE_COST: u64 = 40;
/// Half a round of peeling costs about as much as one cell in this many of the map.
const TURN_SHARE: u64 = 8;

#[derive(Debug)]
pub(super) struct Planes {
    pub(super) size: Size,
    pub(super) piece: Piece,
    pub(super) axes: [Axis; 2],
    /// The pieces that are already placed.
    pub(super) placed: Bits,
    /// The open cells that no placed piece attacks.
    pub(super) free: Bits,
}

/// The result of [`Planes::peel`].
pub(super) struct Peeled {
    /// For each axis, the pieces whose line along that axis belongs to the cover.
    pub(super) pieces: [Bits; 2],
    /// The free cells that none of those lines covers.
    pub(super) core: Bits,
}

impl Planes {
    pub(super) fn of(puzzle: &Puzzle, meter: &Meter) -> Result<Self> {
        let (map, piece) = (puzzle.map(), puzzle.piece());
        let size = map.size();
        meter.check_stop_flag()?;
        memory::check_room(size.area() / 8 * MOST_PLANES)?;
        let passable = map.plane(Tile::Wall)?.inverted();
        let axes = piece.steps().map(|step| Axis::new(size, &passable, step));
        drop(passable);
        let (placed, mut free) = (map.plane(Tile::Placed)?, map.plane(Tile::Open)?);
        if !placed.is_zero() {
            for axis in &axes {
                free = free.without(&axis.lines_through(&placed));
            }
        }
        Ok(Self {
            size,
            piece,
            axes,
            placed,
            free,
        })
    }

    /// Places a piece on each cell that is the only one left on one of its lines, and clears the
    /// cell's other line, round after round (Karp and Sipser's rule).
    ///
    /// That is safe: the other line holds at most one piece, which can always move to the lone
    /// cell. Every cleared cell lies on a cleared line, so those lines are their share of the cover.
    /// What is left may still be a pattern that one sweep fills.
    pub(super) fn peel(&self, meter: &Meter) -> Result<Peeled> {
        let area = self.free.len();
        let blank = || filled(0, area.div_ceil(64), meter);
        let mut pieces = [blank()?, blank()?];
        let mut scratch = [blank()?, blank()?, blank()?];
        let mut core = self.free.words().to_vec();
        let mut pace = meter.pace();
        let (mut left, mut idle_turns) = (self.free.count_ones(), 0);
        for side in [0, 1].into_iter().cycle() {
            pace.advance(core.len())?;
            let [lone, still_left] =
                vectorised!(self.peel_along(side, &mut core, &mut pieces[side], &mut scratch));
            let gain = LINE_COST * lone + std::mem::replace(&mut left, still_left) - left;
            idle_turns = if gain * TURN_SHARE < area as u64 {
                idle_turns + 1
            } else {
                0
            };
            if idle_turns == 2 || left == 0 {
                break;
            }
        }
        drop(scratch);
        let mut pieces = pieces.map(|words| Bits::from_words(words, area));
        let mut core = Bits::from_words(core, area);
        if left > 0
            && let Some((side, filled)) = fill_one_side(self, &core, meter)?
        {
            pieces[side] ^= &filled;
            core = Bits::zeros(area);
        }
        Ok(Peeled { pieces, core })
    }

    /// Half a round, which clears lines along `side`. Counts the lone cells, and those that are left.
    #[inline(always)]
    fn peel_along(
        &self,
        side: usize,
        core: &mut [u64],
        pieces: &mut [u64],
        scratch: &mut [Vec<u64>; 3],
    ) -> [u64; 2] {
        let count = core.len();
        let [lone, later, earlier] = scratch.each_mut().map(|words| &mut words[..count]);
        let pieces = &mut pieces[..count];
        self.axes[1 - side].scan::<true>(core, later);
        self.axes[1 - side].scan::<false>(core, earlier);
        let mut lone_cells = 0;
        for place in 0..count {
            lone[place] = core[place] & !(later[place] | earlier[place]);
            lone_cells += u64::from(lone[place].count_ones());
        }
        self.axes[side].scan::<true>(lone, later);
        self.axes[side].scan::<false>(lone, earlier);
        let mut left = 0;
        for place in 0..count {
            pieces[place] |= lone[place] & !later[place];
            core[place] &= !(lone[place] | later[place] | earlier[place]);
            left += u64::from(core[place].count_ones());
        }
        [lone_cells, left]
    }
}
