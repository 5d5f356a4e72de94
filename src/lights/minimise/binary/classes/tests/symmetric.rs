//! The search up to symmetry, against the full one and against enumeration.

use super::*;
use crate::budget::Meter;
use crate::grid::{Bits, Size, Symmetry};
use crate::lights::minimise::MemoryLeft;
use crate::lights::rectangle::Rectangle;
use crate::lights::{Board, Goal, Puzzle, Rules, Solver, Status, verify};

/// Every group of turns and mirrors, by places in [`Symmetry::ALL`]. The first five fit any rectangle.
const GROUPS: [&[usize]; 10] = [
    &[0],
    &[0, 1],
    &[0, 2],
    &[0, 3],
    &[0, 1, 2, 3],
    &[0, 4],
    &[0, 7],
    &[0, 3, 4, 7],
    &[0, 3, 5, 6],
    &[0, 1, 2, 3, 4, 5, 6, 7],
];

/// Random presses that are their own image under `group`.
fn symmetric_presses(size: Size, group: &[usize], random: &mut Random) -> Bits {
    let drawn: Vec<bool> = size.cells().map(|_| random.chance(0.5)).collect();
    let is_pressed = |cell| {
        let images = group.iter().map(|&at| Symmetry::ALL[at].cell(size, cell));
        drawn[images.map(|image| size.index(image)).min().unwrap()]
    };
    size.cells().map(is_pressed).collect()
}

/// The cells of the position that `presses` solve, seen from a random one of its solutions.
fn cells_of(size: Size, mut presses: Bits, random: &mut Random) -> Cells {
    let meter = Meter::endless();
    let rectangle = Rectangle::new(size);
    let choice = (0..rectangle.nullity()).map(|_| random.chance(0.5));
    presses ^= &rectangle.quiet_pattern(&choice.collect());
    let merger = rectangle.merged_cells(&presses, &mut MemoryLeft::new(meter), meter);
    merger.unwrap().finish().0
}

/// A seeded board of each size for each group that fits it, with the order of that group.
fn symmetric_boards(sides: &[(usize, usize)], seed: u64) -> Vec<(Cells, usize)> {
    let mut random = Random::new(seed);
    let mut boards = Vec::new();
    for &(rows, columns) in sides {
        let size = Size::new(rows, columns).unwrap();
        for group in &GROUPS[..if rows == columns { 10 } else { 5 }] {
            let presses = symmetric_presses(size, group, &mut random);
            boards.push((cells_of(size, presses, &mut random), group.len()));
        }
    }
    boards
}

fn all_on(side: usize, random: &mut Random) -> Cells {
    let size = Size::new(side, side).unwrap();
    let lights = size.cells().map(|_| true).collect();
    let presses = Rectangle::new(size).solve(&lights, Meter::endless());
    cells_of(size, presses.unwrap().unwrap(), random)
}

fn unreduced(cells: &Cells) -> Classes<'_> {
    Classes::up_to(cells, |_| Vec::new()).unwrap()
}

fn lists_of(classes: &Classes, length: usize) -> Vec<List> {
    // An upper bound that nothing reaches, so that every list is made.
    let mut best = Best::first(classes.cells.dimension, u32::MAX.into(), 0);
    let lists = classes.lists(length, &mut best, &Monitor::alone(Meter::endless()));
    lists.unwrap()
}

fn image(symmetry: &Automorphism, choice: u128, dimension: usize) -> u128 {
    let is_chosen = |&bit: &usize| {
        symmetry.flips(1 << bit) != ((symmetry.signature(1 << bit) & choice).count_ones() % 2 == 1)
    };
    (0..dimension).filter(is_chosen).map(|bit| 1 << bit).sum()
}

#[test]
fn just_the_symmetries_of_the_position_are_found() {
    let mut random = Random::new(1);
    // The last two are folded onto a tile, with an odd number of copies each way.
    let sides = [(30, 30), (39, 39), (47, 47), (32, 98), (92, 92)];
    for (case, (cells, order)) in symmetric_boards(&sides, 1).iter().enumerate() {
        let group = Automorphism::all(cells);
        assert_eq!(group.len(), *order, "case {case}");
        for symmetry in &group {
            let choice = u128::from(random.word() >> (64 - cells.dimension));
            let image = image(symmetry, choice, cells.dimension);
            assert_eq!(weigh_plainly(cells, image), weigh_plainly(cells, choice));
        }
    }
}

#[test]
fn one_cell_out_of_line_spoils_the_symmetries_that_move_it() {
    let mut random = Random::new(2);
    for factor in [-1, 0, 2].repeat(20) {
        let mut cells = all_on(30, &mut random);
        assert_eq!(Automorphism::all(&cells).len(), 8);
        let cell = random.below(cells.len());
        if cells.balances[cell] != 0 {
            cells.balances[cell] *= factor;
            // A diagonal keeps its own cells in place.
            assert!(Automorphism::all(&cells).len() <= 2);
        }
    }
}

#[test]
fn all_on_transforms_under_a_fifth_of_the_blocks() {
    for side in [79, 95] {
        let cells = all_on(side, &mut Random::new(3));
        let classes = Classes::new(&cells).unwrap().classes;
        let needed = |class: &Class| {
            let starts = (0..1 << class.rank()).step_by(1 << 16);
            starts.filter(|&start| class.is_least(start, 16)).count()
        };
        let leaders = classes.iter().filter(|class| class.is_leader());
        let all: usize = classes.iter().map(|class| 1 << (class.rank() - 16)).sum();
        let needed: usize = leaders.map(needed).sum();
        assert!(needed < all / 5, "{side}: {needed} of {all}");
    }
}

#[test]
fn lists_hold_what_the_full_lists_hold() {
    let mut random = Random::new(4);
    let mut boards = symmetric_boards(&[(23, 23), (30, 30), (39, 39)], 4);
    // These have several blocks.
    boards.extend([61, 65].map(|side| (all_on(side, &mut random), 8)));
    for (cells, _) in &boards {
        let (reduced, full) = (Classes::new(cells).unwrap(), unreduced(cells));
        let lists = lists_of(&reduced, 500)
            .into_iter()
            .zip(lists_of(&full, 4000));
        for (number, (list, whole)) in lists.enumerate() {
            let key = |choice| reduced.classes[number].key(choice).into();
            let (span, _) = link::invert(cells.dimension, key);
            let renamed = |entry: &Entry| Entry {
                key: full.classes[number].key(link::preimage(&span, entry.key.into()).1),
                ..*entry
            };
            let mut entries: Vec<Entry> = list.entries.iter().map(renamed).collect();
            assert!(entries.is_sorted_by_key(|entry| entry.weight));
            assert!((20..=500).contains(&entries.len()));
            entries.sort_unstable();
            assert_eq!(entries, whole.entries[..whole.up_to(list.complete_to)]);
        }
    }
}

/// Whether the round weighs this very solution, with filters that pass nothing by chance.
fn is_met(classes: &Classes, lists: &[List], round: &Round, choice: u128) -> bool {
    let keys: Vec<u64> = classes
        .classes
        .iter()
        .map(|class| class.key(choice))
        .collect();
    let place = |class: usize| {
        lists[class]
            .entries
            .iter()
            .position(|next| next.key == keys[class])
    };
    let is_filtered = |&class: &usize| {
        let list = &lists[class];
        place(class).is_some_and(|place| list.entries[place].weight <= classes.filtered_to(list))
    };
    let is_first = |class: usize, firsts: &std::ops::Range<usize>| {
        (firsts.clone()).any(|first| lists[class].first(first).key == keys[class])
    };
    let is_paired = |(link, batches): (&Link, &Vec<round::Batch>)| {
        let partner = place(link.classes[1]);
        let mut batches = batches
            .iter()
            .filter(|batch| is_first(link.classes[0], &batch.firsts));
        batches.next().zip(partner).is_some_and(|(batch, partner)| {
            batch.unfiltered.contains(&partner)
                || batch.filtered.contains(&partner) && link.classes[2..].iter().any(is_filtered)
        })
    };
    round
        .sweeps
        .iter()
        .any(|(class, firsts)| is_first(*class, firsts))
        || classes.links.iter().zip(&round.batches).any(is_paired)
}

#[test]
fn a_round_meets_an_image_of_every_light_solution() {
    let (mut lightest_met, mut whole_lists) = (0, 0);
    for (cells, _) in symmetric_boards(&[(16, 16), (19, 19), (23, 23), (19, 39)], 5) {
        let weigh = |choice| (weigh_plainly(&cells, choice), choice);
        let mut solutions: Vec<_> = (0..1 << cells.dimension).map(weigh).collect();
        solutions.sort_unstable();
        let group = Automorphism::all(&cells);
        let classes = Classes::new(&cells).unwrap();
        let lists = [1 << 11, 32, 16].map(|length| lists_of(&classes, length));
        for (lists, place) in lists
            .iter()
            .flat_map(|lists| [0, 5, 30, 60, 120].map(|at| (lists, at)))
        {
            let weight = solutions[place].0;
            let mut best = Best::first(cells.dimension, weight + 1, 0);
            best.bounds.lower = weight;
            let Some(round) = Round::next(&classes, lists, 1, &best, f64::INFINITY) else {
                continue;
            };
            for &(_, choice) in solutions.iter().take_while(|next| next.0 <= weight) {
                let images = group.iter().map(|map| image(map, choice, cells.dimension));
                let mut orbit = images.chain([choice]);
                assert!(orbit.any(|choice| is_met(&classes, lists, &round, choice)));
                lightest_met += usize::from(group.len() > 1);
            }
            let is_whole = |(link, batches): (&Link, &Vec<round::Batch>)| {
                let all = lists[link.classes[1]].entries.len();
                (batches.iter())
                    .any(|batch| !batch.unfiltered.is_empty() && batch.unfiltered.end == all)
            };
            whole_lists += usize::from(classes.links.iter().zip(&round.batches).any(is_whole));
        }
    }
    assert!(lightest_met > 5000, "{lightest_met}");
    assert!(whole_lists > 20, "{whole_lists}");
}

#[test]
fn the_reduced_search_proves_what_the_full_one_proves() {
    let meter = Meter::endless();
    let mut random = Random::new(6);
    let small = [(9, 9), (11, 11), (19, 19), (23, 23), (23, 15), (29, 29)];
    let large = [(30, 30), (39, 39)];
    let mut boards = symmetric_boards(&[&small[..], &large].concat(), 6);
    let sides = [4, 5, 9, 11, 16, 19, 23, 30, 32, 33, 39, 47, 59, 61];
    boards.extend(sides.map(|side| (all_on(side, &mut random), 8)));
    for (case, (cells, _)) in boards.iter().enumerate() {
        let patterns = Patterns::new(cells, meter).unwrap();
        let search = |classes: &Classes, length| {
            let mut best = first_solution(cells);
            classes.search(&patterns, &mut best, &Monitor::alone(meter), length);
            assert_eq!(best.bounds.upper, weigh_best(cells, &best), "case {case}");
            best.bounds
        };
        let reduced = Classes::new(cells).unwrap();
        let full = search(&unreduced(cells), 1 << 14);
        assert_eq!(full.lower, full.upper, "case {case}");
        assert_eq!(search(&reduced, 1 << 14), full, "case {case}");
        if cells.dimension <= 14 {
            assert_eq!(full.lower, least_weight(cells, &patterns), "case {case}");
            assert!(search(&reduced, random.below(100)).lower <= full.lower);
        }
    }
}

#[test]
fn a_symmetric_board_has_one_answer_on_any_threads() {
    let mut random = Random::new(7);
    // The lists of nullity 48 are long enough to be shared among threads.
    for ((rows, columns), group) in [((65, 65), 9), ((61, 61), 8), ((79, 59), 4)] {
        let size = Size::new(rows, columns).unwrap();
        let rules = Rules::new().goal(Goal::On);
        let mut puzzle = Puzzle::new(Board::blank(size).unwrap(), rules).unwrap();
        for index in symmetric_presses(size, GROUPS[group], &mut random).ones() {
            puzzle.press(size.cell(index)).unwrap();
        }
        let solve = |threads| {
            Solver::new()
                .budget(Budget::new().threads(threads))
                .solve(&puzzle)
        };
        let answer = solve(1).unwrap();
        verify(&puzzle, &answer).unwrap();
        assert_eq!(answer.status(), Status::Optimal);
        assert_eq!(solve(3).unwrap(), answer);
    }
}
