//! A puzzle as planes of bits, and the pieces that can be placed without any search.

use super::axis::Axis;
use crate::grid::{Bits, Size};
use crate::puzzle::firenet::{Piece, Puzzle, Tile};

/// Peeling stops once a round clears less than one cell in this many: a round costs about as much
/// as putting that share of the cells into a graph.
const WORTHWHILE_ROUND: u64 = 100;

#[derive(Debug)]
pub(super) struct Field {
    pub(super) size: Size,
    pub(super) piece: Piece,
    pub(super) axes: [Axis; 2],
    /// The pieces that are already placed.
    pub(super) placed: Bits,
    pub(super) open: Bits,
    /// The open cells that no placed piece attacks.
    pub(super) free: Bits,
}

/// The result of [`Field::peel`].
pub(super) struct Peeled {
    /// For each axis, the pieces whose line along that axis belongs to the cover.
    pub(super) pieces: [Bits; 2],
    /// The free cells that none of those lines covers.
    pub(super) core: Bits,
}

impl Field {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        Self::new(puzzle.map().size(), puzzle.map().tiles(), puzzle.piece())
    }

    pub(super) fn new(size: Size, tiles: &[Tile], piece: Piece) -> Self {
        let words = tiles.len().div_ceil(64);
        let [mut walls, mut placed, mut open] = [(); 3].map(|()| Vec::with_capacity(words));
        for (low, high) in tiles.chunks(64).map(tile_bits) {
            walls.push(low & !high);
            placed.push(low & high);
            open.push(!low & !high);
        }
        let [walls, placed, open] =
            [walls, placed, open].map(|words| Bits::from_words(words, tiles.len()));
        let passable = walls.inverted();
        let axes = piece.steps().map(|step| Axis::new(size, &passable, step));
        let mut free = open.clone();
        if !placed.is_zero() {
            for axis in &axes {
                free = free.without(&axis.lines_through(&placed));
            }
        }
        Self {
            size,
            piece,
            axes,
            placed,
            open,
            free,
        }
    }

    /// Places a piece on each cell that is the only one left on one of its lines, and clears the
    /// cell's other line, round after round (Karp and Sipser's rule).
    ///
    /// That is safe: the other line holds at most one piece, which can always move to the lone
    /// cell. Every cleared cell lies on a cleared line, so those lines are their share of the cover.
    pub(super) fn peel(&self) -> Peeled {
        let area = self.free.len();
        let mut pieces = [Bits::zeros(area), Bits::zeros(area)];
        let mut core = self.free.clone();
        let mut left = core.count_ones();
        while left > 0 {
            pieces = [0, 1].map(|side| {
                let (axis, crossing) = (&self.axes[side], &self.axes[1 - side]);
                let chosen = axis.first(&crossing.alone(&core));
                core = std::mem::take(&mut core).without(&axis.lines_through(&chosen));
                chosen.with(&pieces[side])
            });
            let before = std::mem::replace(&mut left, core.count_ones());
            if (before - left) * WORTHWHILE_ROUND < area as u64 {
                break;
            }
        }
        Peeled { pieces, core }
    }
}

/// The low and the high bit of the codes of up to 64 tiles.
fn tile_bits(tiles: &[Tile]) -> (u64, u64) {
    const _: () =
        assert!(Tile::Open as u8 == 0 && Tile::Wall as u8 == 1 && Tile::Placed as u8 == 3);
    let mut codes = [0; 64];
    for (code, &tile) in codes.iter_mut().zip(tiles) {
        *code = tile as u8;
    }
    // The product gathers the lowest bit of each byte in the top byte.
    let gather =
        |bytes: u64| (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let groups = codes
        .as_chunks()
        .0
        .iter()
        .map(|&group| u64::from_le_bytes(group));
    groups.rfold((0, 0), |(low, high), bytes| {
        (low << 8 | gather(bytes), high << 8 | gather(bytes >> 1))
    })
}
