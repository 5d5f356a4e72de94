use super::labels::{COARSE_STEPS, FINE_STEPS, Labels};
use super::search::{AlternatingSearch, list_unmatched};
use super::start::Start;
use super::{Matching, UNMATCHED, push};
use crate::firenet::graph::Graph;
use crate::firenet::lines::NumberedLines;
use crate::firenet::naive::{placements, random_puzzle, small_puzzles};
use crate::firenet::planes::Planes;
use crate::firenet::{Map, Piece, Puzzle, Tile};
use crate::random::Random;
use crate::{Budget, Cell, Size};
use std::cmp::Reverse;
use std::collections::VecDeque;

/// The size of the matching that pushes alone reach, with no peeling and no greedy start.
fn completed(puzzle: &Puzzle, start: impl IntoIterator<Item = [u32; 2]>) -> u64 {
    let meter = Budget::new().time_limit(None).start();
    let planes = Planes::of(puzzle, &meter).unwrap();
    let lines = NumberedLines::new(&planes, &planes.free, &meter).unwrap();
    let graph = Graph::new(&lines, &meter).unwrap();
    let mut matching = Matching::empty(&lines, &meter).unwrap();
    for [row, column] in start {
        matching.join(row, column);
    }
    push::complete(&graph, &mut matching, &meter).unwrap();
    matching.len()
}

#[test]
fn pushes_alone_agree_with_brute_force() {
    for puzzle in small_puzzles(1000) {
        assert_eq!(
            completed(&puzzle, []),
            placements(&puzzle).len() as u64 - 1,
            "{puzzle:?}"
        );
    }
}

#[test]
fn one_augmenting_path_may_run_through_every_row() {
    let step = |cell: Cell| match cell.row.checked_sub(cell.column) {
        Some(0 | 1) => Tile::Open,
        _ => Tile::Wall,
    };
    let staircase = Map::from_fn("1500".parse().unwrap(), step).unwrap();
    let all_wrong = (1..1500).map(|row| [row, row - 1]);
    assert_eq!(
        completed(&Puzzle::new(staircase, Piece::Rook).unwrap(), all_wrong),
        1500
    );
}

#[test]
fn the_start_gives_each_row_the_free_column_that_ends_soonest() {
    let meter = Budget::new().time_limit(None).start();
    let mut random = Random::new(3);
    for case in 0..48 {
        let size = Size::new(1 + random.below(120), 1 + random.below(120)).unwrap();
        let piece = [Piece::Rook, Piece::Bishop][case % 2];
        let walls = [0.01, 0.1, 0.4][case % 3];
        let puzzle = random_puzzle(&mut random, size, piece, [walls, 0.1], 0);
        let planes = Planes::of(&puzzle, &meter).unwrap();
        let lines = NumberedLines::new(&planes, &planes.free, &meter).unwrap();
        let rows = Graph::new(&lines, &meter).unwrap().rows;
        let start = Start::new(&lines, &meter).unwrap();
        let found = start.matching(&lines, &rows, &meter).unwrap();

        let [lanes, tops] = [0, 1].map(|side| lines.head_lanes(side, 0, &meter).unwrap());
        let mut order: Vec<u32> = (0..rows.len() as u32).collect();
        order.sort_by_key(|&row| Reverse(lanes[row as usize]));
        let mut wanted = Matching::empty(&lines, &meter).unwrap();
        for row in order {
            let is_free = |&column: &u32| wanted.of_column[column as usize] == UNMATCHED;
            let free = rows.crossing(row).filter(is_free);
            if let Some(column) = free.max_by_key(|&column| (tops[column as usize], column)) {
                wanted.join(row, column);
            }
        }
        assert_eq!(found.of_row, wanted.of_row, "{puzzle:?}");
        assert_eq!(found.of_column, wanted.of_column, "{puzzle:?}");
    }
}

/// The distance of each column from a free one, by a textbook search.
fn distances(graph: &Graph, matching: &Matching) -> Vec<Option<u32>> {
    let mut distances = vec![None; graph.columns.len()];
    let free = list_unmatched(&matching.of_column);
    let mut queue: VecDeque<_> = free.into_iter().map(|column| (column, 0)).collect();
    while let Some((column, distance)) = queue.pop_front() {
        if column != UNMATCHED && distances[column as usize].is_none() {
            distances[column as usize] = Some(distance);
            let rows = graph.columns.crossing(column);
            queue.extend(rows.map(|row| (matching.of_row[row as usize], distance + 1)));
        }
    }
    distances
}

#[test]
fn shared_searches_are_exact_and_pushes_in_halves_reach_the_most() {
    let meter = Budget::new().time_limit(None).start();
    let mut random = Random::new(2);
    for case in 0..60 {
        let size = Size::new(20 + random.below(60), 20 + random.below(100)).unwrap();
        let piece = [Piece::Rook, Piece::Bishop][case % 2];
        let walls = [0.02, 0.1, 0.3][case % 3];
        let puzzle = random_puzzle(&mut random, size, piece, [walls, 0.2], 0);
        let planes = Planes::of(&puzzle, &meter).unwrap();
        let lines = NumberedLines::new(&planes, &planes.free, &meter).unwrap();
        let graph = Graph::new(&lines, &meter).unwrap();
        let mut matching = Matching::empty(&lines, &meter).unwrap();
        let mut active = list_unmatched(&matching.of_row);
        let steps = [FINE_STEPS, COARSE_STEPS][case / 6 % 2];
        while !active.is_empty() {
            let mut labels = Labels::with_steps(lines.counts[1], steps, &meter).unwrap();
            let search = AlternatingSearch {
                side: &graph.columns,
                mates: &matching.of_column,
                crossing_mates: &matching.of_row,
            };
            let shares = 1 + random.below(5);
            search.label_in_shares(shares, &labels, &meter).unwrap();
            let found = (0..lines.counts[1] as u32).map(|column| labels.distance(column));
            assert!(found.eq(distances(&graph, &matching)), "{puzzle:?}");
            labels.tell_guests(&graph.rows);
            let mut pusher = push::Pusher {
                rows: &graph.rows,
                matching: &mut matching,
                labels: &mut labels,
                meter: &meter,
            };
            pusher.push_halves(&mut active, 9).unwrap();
            for &row in &active {
                matching.of_row[row as usize] = UNMATCHED;
            }
        }
        let answer = crate::firenet::solve(&puzzle).unwrap();
        crate::firenet::verify(&puzzle, &answer).unwrap();
        assert_eq!(matching.len(), answer.count(), "{puzzle:?}");
    }
}
