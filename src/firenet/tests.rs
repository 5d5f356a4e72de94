use super::naive::{
    PIECES, assert_proven, attacked, cells_with, placements, random_puzzle, small_puzzles,
};
use super::{Counter, Generator, Map, Piece, Puzzle, Solver, Tile, solve};
use crate::random::Random;
use crate::{Budget, Cell, ErrorKind, Size};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

/// Solves by both routes, and checks the proof.
fn proven_count(puzzle: &Puzzle) -> u64 {
    let answer = solve(puzzle).unwrap();
    assert_proven(puzzle, &answer);
    assert_eq!(Solver::new().most_pieces(puzzle), Ok(answer.count()));
    answer.count()
}

#[test]
fn small_maps_agree_with_brute_force() {
    for puzzle in small_puzzles(3000) {
        let best = placements(&puzzle).pop().unwrap();
        let placed = cells_with(puzzle.map(), Tile::Placed).len();
        assert_eq!(
            proven_count(&puzzle),
            (best[0].len() + placed) as u64,
            "{puzzle:?}"
        );

        let answer = Solver::new().forced(true).solve(&puzzle).unwrap();
        let forced = answer.forced().unwrap();
        let open = cells_with(puzzle.map(), Tile::Open);
        let used_by = |times: usize| {
            let uses = |cell: &Cell| best.iter().filter(|pieces| pieces.contains(cell)).count();
            open.iter()
                .copied()
                .filter(|cell| uses(cell) == times)
                .collect::<Vec<_>>()
        };
        assert!(forced.always().eq(used_by(best.len())), "{puzzle:?}");
        assert!(forced.never().eq(used_by(0)), "{puzzle:?}");
        assert_eq!(forced.is_unique(), best.len() == 1, "{puzzle:?}");
    }
}

#[test]
fn forced_cells_agree_with_solving_again_without_each_cell() {
    let mut random = Random::new(2);
    for round in 0..12 {
        let size = size(14, 17);
        let piece = PIECES[round % 2];
        let puzzle = random_puzzle(&mut random, size, piece, [0.25, 0.15], 0);
        let answer = Solver::new().forced(true).solve(&puzzle).unwrap();
        let lose_by = |tile: Tile| {
            let mut cells = cells_with(puzzle.map(), Tile::Open);
            cells.retain(|&cell| {
                let mut tiles: Vec<Tile> = puzzle.map().tiles().collect();
                tiles[size.index(cell)] = tile;
                let changed = Puzzle::new(Map::from_tiles(size, tiles).unwrap(), piece).unwrap();
                solve(&changed).unwrap().count() < answer.count()
            });
            cells
        };
        let forced = answer.forced().unwrap();
        assert!(forced.always().eq(lose_by(Tile::Pit)), "{puzzle:?}");
        assert!(forced.never().eq(lose_by(Tile::Placed)), "{puzzle:?}");
    }
}

#[test]
fn covers_hold_at_widths_around_word_edges() {
    let mut random = Random::new(3);
    for columns in [
        1, 2, 3, 31, 32, 33, 62, 63, 64, 65, 66, 127, 128, 129, 511, 512, 513, 700,
    ] {
        for (rows, piece) in [1, 2, 24]
            .into_iter()
            .flat_map(|rows| PIECES.map(|piece| (rows, piece)))
        {
            let shares = [random.below(8) as f64 / 20.0, random.below(3) as f64 / 4.0];
            proven_count(&random_puzzle(
                &mut random,
                size(rows, columns),
                piece,
                shares,
                3,
            ));
        }
    }
}

#[test]
fn large_maps_are_proven_and_ignore_the_thread_count() {
    let mut random = Random::new(5);
    // The last is large enough for the searches and the pushes to share threads.
    let maps = [(0.02, 700), (0.1, 700), (0.3, 700), (0.08, 3000)];
    for ((walls, rows), piece) in maps.into_iter().zip(PIECES.into_iter().cycle()) {
        let puzzle = random_puzzle(&mut random, size(rows, 640), piece, [walls, 0.05], 2);
        let [one, all] = [1, 0].map(|threads| {
            let budget = Budget::new().threads(threads).time_limit(None);
            Solver::new().budget(budget).solve(&puzzle).unwrap()
        });
        assert!(one == all, "{walls} walls");
        assert_proven(&puzzle, &one);
    }
}

#[test]
fn hard_families_are_proven() {
    const N: usize = 150;
    type Family = (fn(usize, usize) -> bool, Tile, usize);
    let families: [Family; 8] = [
        (|_, _| true, Tile::Wall, N),
        (|_, _| false, Tile::Wall, 0),
        (|r, c| (r + c) % 2 == 0, Tile::Wall, N * N / 2),
        (|r, c| r + c == N - 1 || r + c == N - 2, Tile::Wall, N),
        (|r, c| c <= r, Tile::Wall, N),
        (|r, c| r + c < N, Tile::Pit, N),
        (
            |r, c| r.abs_diff(70) + c.abs_diff(70) <= 70,
            Tile::Wall,
            140,
        ),
        (|r, c| (r * 7 + c * 11) % N < 2, Tile::Pit, N),
    ];
    for (is_open, other, rooks) in families {
        let tile = |cell: Cell| {
            if is_open(cell.row, cell.column) {
                Tile::Open
            } else {
                other
            }
        };
        let map = Map::from_fn(size(N, N), tile).unwrap();
        let counts = PIECES.map(|piece| proven_count(&Puzzle::new(map.clone(), piece).unwrap()));
        assert_eq!(counts[0], rooks as u64);
    }
}

/// Their rows are short and resist peeling. A sweep fills the rows, the columns, or neither.
#[test]
fn periodic_maps_are_proven() {
    let mut random = Random::new(9);
    for _ in 0..300 {
        let (period, slope) = (3 + random.below(4), 1 + random.below(3));
        let walls = 1 | random.below(1 << period);
        let tile = |cell: Cell| match walls >> ((cell.row + slope * cell.column) % period) & 1 {
            0 => Tile::Open,
            _ => Tile::Wall,
        };
        let sides = size(9 + random.below(50), 9 + random.below(50));
        proven_count(&Puzzle::new(Map::from_fn(sides, tile).unwrap(), Piece::Rook).unwrap());
    }
}

#[test]
fn a_spent_budget_gives_an_error_and_no_placement() {
    let puzzle = random_puzzle(
        &mut Random::new(6),
        size(200, 200),
        Piece::Rook,
        [0.1, 0.0],
        0,
    );
    let stopped = Budget::new().stop_flag(Arc::new(AtomicBool::new(true)));
    for budget in [stopped, Budget::new().time_limit(Some(Duration::ZERO))] {
        let mut solver = Solver::new().budget(budget);
        assert_eq!(
            solver.solve(&puzzle).unwrap_err().kind(),
            ErrorKind::Stopped
        );
        assert_eq!(
            solver.most_pieces(&puzzle).unwrap_err().kind(),
            ErrorKind::Stopped
        );
    }
}

/// The same puzzle with a border of walls that makes it too wide for one word.
fn widened(puzzle: &Puzzle) -> Puzzle {
    let wide = size(puzzle.map().size().rows(), 9);
    let map = Map::from_fn(wide, |cell| puzzle.map().get(cell).unwrap_or(Tile::Wall));
    Puzzle::new(map.unwrap(), puzzle.piece()).unwrap()
}

#[test]
fn maps_of_one_word_agree_with_the_general_solver() {
    let mut random = Random::new(7);
    for round in 0..2000 {
        let size = size(random.within(1..=8), random.within(1..=8));
        let shares = [random.below(5) as f64 / 10.0, random.below(3) as f64 / 5.0];
        let puzzle = random_puzzle(&mut random, size, PIECES[round % 2], shares, round % 5 / 3);
        let wide = widened(&puzzle);
        assert_eq!(proven_count(&puzzle), proven_count(&wide), "{puzzle:?}");
        let counter = Counter::new();
        assert_eq!(counter.count(&puzzle), counter.count(&wide), "{puzzle:?}");
    }
}

#[test]
fn a_batch_agrees_with_its_maps_one_by_one() {
    let mut random = Random::new(8);
    let shapes = [
        (1, 1, 70),
        (4, 4, 17_000),
        (3, 4, 99),
        (2, 3, 99),
        (5, 5, 99),
        (8, 8, 99),
        (3, 20, 9),
        (9, 9, 0),
    ];
    for (rows, columns, maps) in shapes {
        let size = size(rows, columns);
        let wall = |_| u8::from(random.chance(0.3)) << random.below(8);
        let walls: Vec<u8> = (0..maps * size.area()).map(wall).collect();
        for piece in PIECES {
            let one_by_one = walls.chunks(size.area()).map(|walls| {
                let puzzle = Puzzle::new(Map::from_walls(size, walls).unwrap(), piece).unwrap();
                solve(&puzzle).unwrap().count() as u32
            });
            let batch = Solver::new().most_pieces_of_each(size, piece, &walls);
            assert!(batch == Ok(one_by_one.collect()), "{size} {piece}");
        }
    }
    let ragged = Solver::new().most_pieces_of_each(size(2, 2), Piece::Rook, &[0; 7]);
    assert_eq!(ragged.unwrap_err().kind(), ErrorKind::Invalid);
    assert!(Map::from_walls(size(2, 2), &[0; 5]).is_err());
}

#[test]
fn a_map_tells_what_a_piece_attacks_and_can_be_edited() {
    for puzzle in small_puzzles(200) {
        let mut map = puzzle.map().clone();
        for cell in map.size().cells() {
            let mut found: Vec<Cell> = map.attacks(puzzle.piece(), cell).collect();
            let mut expected = attacked(&map, puzzle.piece(), cell);
            expected.retain(|_| map.get(cell) != Some(Tile::Wall));
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{puzzle:?}");
        }
        assert_eq!(map.to_string().parse().as_ref(), Ok(&map));
        let outside = Cell::new(usize::MAX, 0);
        assert_eq!(map.attacks(puzzle.piece(), outside).count(), 0);
        assert!(map.set(outside, Tile::Pit).is_err());
        for tile in [Tile::Open, Tile::Wall, Tile::Pit, Tile::Placed] {
            map.set(Cell::new(0, 0), tile.to_string().parse().unwrap())
                .unwrap();
            assert_eq!(map.get(Cell::new(0, 0)), Some(tile));
        }
    }
}

#[test]
fn every_task_hears_the_stop_flag_and_the_deadline() {
    // Every cell of this map is peeled, so only the stages before the matching can hear.
    let chequered = |cell: Cell| [Tile::Open, Tile::Wall][(cell.row + cell.column) % 2];
    let map = Map::from_fn(size(1100, 1100), chequered).unwrap();
    let puzzle = Puzzle::new(map, Piece::Rook).unwrap();
    let stopped = Budget::new().stop_flag(Arc::new(AtomicBool::new(true)));
    for budget in [stopped, Budget::new().deadline(Some(Duration::ZERO))] {
        let mut solver = Solver::new().budget(budget.clone());
        let generator = Generator::new(size(200, 200)).budget(budget.clone());
        let errors = [
            solver.solve(&puzzle).err(),
            solver.most_pieces(&puzzle).err(),
            (solver.most_pieces_of_each(size(4, 4), Piece::Rook, &[0; 32])).err(),
            Counter::new().budget(budget).count(&puzzle).err(),
            generator.generate(1).unwrap().find_map(Result::err),
        ];
        for error in errors {
            assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Stopped));
        }
    }
}

#[test]
fn a_map_holds_the_tiles_that_it_was_made_of() {
    let mut random = Random::new(10);
    for columns in [1, 21, 32, 43, 64, 150] {
        let size = size(2, columns);
        let bytes: Vec<u8> = size.cells().map(|_| random.below(4) as u8).collect();
        let tile = |byte: u8| [Tile::Open, Tile::Wall, Tile::Pit, Tile::Placed][usize::from(byte)];
        let mixed = Map::from_fn(size, |cell| tile(bytes[size.index(cell)])).unwrap();
        assert!(mixed.tiles().eq(bytes.iter().map(|&byte| tile(byte))));
        let mut walled = Map::blank(size).unwrap();
        for (cell, &byte) in size.cells().zip(&bytes) {
            walled.set(cell, tile(byte.min(1))).unwrap();
        }
        assert_eq!(Map::from_walls(size, &bytes).unwrap(), walled);
    }
}
