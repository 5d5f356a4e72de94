//! One sweep down the map, 64 cells at a time, which fills many patterns with no graph.
//!
//! Each row takes its first free column that ends here, or else its first free one. If that fills
//! every row, or every column, then those lines are a cover. On most maps a line of each kind is left
//! empty within a few lanes, and the sweep ends there.

use super::axis::scan_adjacent;
use super::planes::Planes;
use crate::budget::Meter;
use crate::error::Result;
use crate::grid::Bits;
use crate::puzzle::firenet::Piece;
use crate::simd::vectorised;

/// A narrower map would leave most of each word empty.
const NARROWEST: usize = 16;

/// A largest placement on `cells` and the axis whose lines it fills, if the sweep finds one.
pub(super) fn fill_one_side(
    planes: &Planes,
    cells: &Bits,
    meter: &Meter,
) -> Result<Option<(usize, Bits)>> {
    let (height, width) = (planes.size.rows(), planes.size.columns());
    if planes.piece != Piece::Rook || width < NARROWEST {
        return Ok(None);
    }
    let [along, down] = &planes.axes;
    let tails = down.last(cells);
    let mut pieces = Bits::zeros(cells.len());
    let mut lists = [(); 9].map(|()| vec![0; width.div_ceil(64)]);
    let mut is_full = [true; 2];
    let mut pace = meter.pace();
    vectorised!({
        let [
            here,
            ending,
            back,
            on,
            taken,
            wanted,
            later,
            earlier,
            chosen,
        ] = &mut lists;
        for start in (0..height).map(|row| row * width) {
            pace.advance(here.len())?;
            read(cells, start, width, here);
            read(&tails, start, width, ending);
            read(along.joins::<true>(), start, width, back);
            read(along.joins::<false>(), start, width, on);
            for place in 0..here.len() {
                chosen[place] = here[place] & !taken[place] & ending[place];
            }
            scan_adjacent::<true>(chosen, back, later);
            scan_adjacent::<false>(chosen, on, earlier);
            for place in 0..here.len() {
                let is_served = later[place] | earlier[place];
                wanted[place] = chosen[place] | here[place] & !taken[place] & !is_served;
            }
            scan_adjacent::<true>(wanted, back, later);
            scan_adjacent::<false>(wanted, on, earlier);
            for place in 0..here.len() {
                let chosen = wanted[place] & !later[place];
                is_full[0] &= here[place] & !(wanted[place] | later[place] | earlier[place]) == 0;
                is_full[1] &= ending[place] & !(taken[place] | chosen) == 0;
                taken[place] = (taken[place] | chosen) & !ending[place];
                pieces.flip_word_at(start + 64 * place, chosen);
            }
            if is_full == [false; 2] {
                return Ok(None);
            }
        }
        Ok(Some((usize::from(!is_full[0]), pieces)))
    })
}

/// Copies `len` bits of `plane`, from `start` on.
#[inline(always)]
fn read(plane: &Bits, start: usize, len: usize, words: &mut [u64]) {
    for (place, word) in words.iter_mut().enumerate() {
        *word =
            plane.word_at(start + 64 * place) & u64::MAX >> (64 * place + 64).saturating_sub(len);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::firenet::lines::NumberedLines;
    use crate::firenet::matching::Matching;
    use crate::firenet::{Map, Puzzle, Tile};
    use crate::random::Random;
    use crate::{Cell, Size};

    #[test]
    fn what_a_sweep_finds_fills_its_side_and_is_largest() {
        let (meter, mut random) = (Meter::endless(), Random::new(1));
        let mut outcomes = [0; 3];
        for _ in 0..600 {
            let size = Size::new(1 + random.below(40), NARROWEST + random.below(130)).unwrap();
            let (period, slope) = (3 + random.below(5), 1 + random.below(3));
            let pattern =
                [(); 8].map(|()| [Tile::Wall, Tile::Pit, Tile::Open][random.below(5).min(2)]);
            let tile = |cell: Cell| pattern[(cell.row * slope + cell.column) % period];
            let puzzle = Puzzle::new(Map::from_fn(size, tile).unwrap(), Piece::Rook).unwrap();
            let planes = Planes::of(&puzzle, meter).unwrap();
            let Some((side, pieces)) = fill_one_side(&planes, &planes.free, meter).unwrap() else {
                outcomes[2] += 1;
                continue;
            };
            outcomes[side] += 1;
            let lines = NumberedLines::new(&planes, &planes.free, meter).unwrap();
            assert_eq!(pieces.count_ones(), lines.counts[side] as u64, "{puzzle:?}");
            assert_eq!(
                pieces.count_ones(),
                Matching::largest(&lines, meter).unwrap().0.len()
            );
            assert_eq!(
                crate::firenet::forced::isolated(&planes, &pieces),
                pieces,
                "{puzzle:?}"
            );
            assert!(pieces.without(&planes.free).is_zero(), "{puzzle:?}");
        }
        assert!(outcomes.iter().all(|&count| count >= 30), "{outcomes:?}");
    }
}
