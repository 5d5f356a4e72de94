//! Test oracles that read the rules plainly, and random puzzles to try them on.

use super::{Answer, Map, Piece, Puzzle, Tile};
use crate::grid::{Cell, Size};
use crate::random::Random;
use std::collections::BTreeSet;

pub(super) const PIECES: [Piece; 2] = [Piece::Rook, Piece::Bishop];

/// The cells that a piece on `from` attacks.
pub(super) fn attacked(map: &Map, piece: Piece, from: Cell) -> Vec<Cell> {
    let steps = match piece {
        Piece::Rook => [(0, 1), (0, -1), (1, 0), (-1, 0)],
        Piece::Bishop => [(1, 1), (1, -1), (-1, 1), (-1, -1)],
    };
    let ray = |(down, across): (isize, isize)| {
        let next = move |cell: &Cell| {
            let row = cell.row.checked_add_signed(down)?;
            let cell = Cell::new(row, cell.column.checked_add_signed(across)?);
            (map.get(cell)? != Tile::Wall).then_some(cell)
        };
        std::iter::successors(Some(from), next).skip(1)
    };
    steps.into_iter().flat_map(ray).collect()
}

pub(super) fn cells_with(map: &Map, tile: Tile) -> Vec<Cell> {
    map.size()
        .cells()
        .filter(|&cell| map.get(cell) == Some(tile))
        .collect()
}

/// The open cells that no placed piece attacks.
fn free_cells(puzzle: &Puzzle) -> BTreeSet<Cell> {
    let map = puzzle.map();
    let mut free: BTreeSet<Cell> = cells_with(map, Tile::Open).into_iter().collect();
    for placed in cells_with(map, Tile::Placed) {
        for cell in attacked(map, puzzle.piece(), placed) {
            free.remove(&cell);
        }
    }
    free
}

/// Every legal way to add pieces, grouped by how many are added.
pub(super) fn placements(puzzle: &Puzzle) -> Vec<Vec<Vec<Cell>>> {
    let mut groups = vec![vec![Vec::new()]];
    for cell in free_cells(puzzle) {
        let attacked = attacked(puzzle.map(), puzzle.piece(), cell);
        groups.push(Vec::new());
        for count in (1..groups.len()).rev() {
            let safe = groups[count - 1]
                .iter()
                .filter(|pieces| !pieces.iter().any(|p| attacked.contains(p)));
            let longer: Vec<_> = safe.map(|pieces| [pieces, &[cell][..]].concat()).collect();
            groups[count].extend(longer);
        }
        groups.retain(|group| !group.is_empty());
    }
    groups
}

/// Checks that the placement is legal and that the cover proves it largest.
pub(super) fn assert_proven(puzzle: &Puzzle, answer: &Answer) {
    let map = puzzle.map();
    let piece = puzzle.piece();
    let pieces: BTreeSet<Cell> = answer.placement().collect();
    let placed = cells_with(map, Tile::Placed);
    assert!(
        placed.iter().all(|cell| pieces.contains(cell)),
        "{puzzle:?}"
    );
    for &cell in &pieces {
        assert!(
            matches!(map.get(cell), Some(Tile::Open | Tile::Placed)),
            "{puzzle:?}"
        );
        assert!(
            !attacked(map, piece, cell)
                .iter()
                .any(|other| pieces.contains(other)),
            "{puzzle:?}"
        );
    }
    assert_eq!(
        answer.cover().count(),
        pieces.len() - placed.len(),
        "{puzzle:?}"
    );
    let mut uncovered = free_cells(puzzle);
    for line in answer.cover() {
        let mut cell = line.from;
        let to = line.to;
        assert!(
            cell == to || attacked(map, piece, cell).contains(&to),
            "{puzzle:?}"
        );
        let towards =
            |from: usize, to: usize| from + usize::from(to > from) - usize::from(to < from);
        while cell != to {
            uncovered.remove(&cell);
            cell = Cell::new(towards(cell.row, to.row), towards(cell.column, to.column));
        }
        uncovered.remove(&to);
    }
    assert!(uncovered.is_empty(), "{puzzle:?}");
}

/// A puzzle with about these shares of walls and pits, and up to `placed` pieces.
pub(super) fn random_puzzle(
    random: &mut Random,
    size: Size,
    piece: Piece,
    [walls, pits]: [f64; 2],
    placed: usize,
) -> Puzzle {
    let mut tile = |_| match (random.chance(walls), random.chance(pits)) {
        (true, _) => Tile::Wall,
        (_, true) => Tile::Pit,
        _ => Tile::Open,
    };
    let mut puzzle = Puzzle::new(Map::from_fn(size, &mut tile).unwrap(), piece).unwrap();
    for _ in 0..placed {
        let mut tiles: Vec<Tile> = puzzle.map().tiles().collect();
        tiles[random.below(size.area())] = Tile::Placed;
        puzzle = Puzzle::new(Map::from_tiles(size, tiles).unwrap(), piece).unwrap_or(puzzle);
    }
    puzzle
}

/// Puzzles of every kind that are small enough for [`placements`].
pub(super) fn small_puzzles(count: usize) -> impl Iterator<Item = Puzzle> {
    let mut random = Random::new(4);
    (0..count).map(move |round| {
        let rows = random.within(1..=7);
        let size = Size::new(rows, random.within(1..=(22 / rows).min(9))).unwrap();
        let shares = [random.below(5) as f64 / 10.0, random.below(3) as f64 / 5.0];
        random_puzzle(&mut random, size, PIECES[round % 2], shares, round % 5 / 2)
    })
}
