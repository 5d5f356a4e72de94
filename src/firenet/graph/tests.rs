use super::*;
use crate::Size;
use crate::firenet::Piece;
use crate::firenet::naive::random_puzzle;
use crate::firenet::planes::Planes;
use crate::random::Random;
use std::collections::{BTreeMap, BTreeSet};

/// Each side must have every cell once, and number its lines as the other side does.
#[test]
fn both_sides_have_just_the_cells_and_their_lines() {
    let (meter, mut random) = (Meter::endless(), Random::new(3));
    for case in 0..150 {
        let [rows, columns] = [(); 2].map(|()| [3, 40, 140][random.below(3)]);
        let size = Size::new(1 + random.below(rows), 1 + random.below(columns)).unwrap();
        let piece = [Piece::Rook, Piece::Bishop][case % 2];
        let shares = [
            [0.0, 0.02, 0.4][case % 3],
            [0.0, 0.0, 0.1, 0.5, 0.98][case % 5],
        ];
        let puzzle = random_puzzle(&mut random, size, piece, shares, 1);
        let planes = Planes::of(&puzzle, meter).unwrap();
        let lines = NumberedLines::new(&planes, &planes.free, meter).unwrap();
        let places = lines.places(meter).unwrap();
        let graph = Graph::new(&lines, meter).unwrap();
        let crossings = [(0, &graph.rows), (1, &graph.columns)].map(|(axis, side)| {
            let mut cells = BTreeMap::new();
            let mut all_ends = BTreeSet::new();
            for line in 0..side.len() as u32 {
                let mut ends = BTreeSet::new();
                for other in side.crossing(line) {
                    let pair = [[line, other], [other, line]][axis];
                    assert_eq!(cells.insert(places.cell(pair), pair), None, "{puzzle:?}");
                    ends.insert(planes.axes[axis].ends(places.cell(pair)));
                }
                assert!(ends.len() == 1 && all_ends.insert(ends), "{puzzle:?}");
            }
            assert!(cells.keys().copied().eq(planes.free.ones()), "{puzzle:?}");
            cells
        });
        assert_eq!(crossings[0], crossings[1], "{puzzle:?}");
    }
}
