//! The par of every board of a small two-state game at once.
//!
//! A board is a number with a bit for each light, and a set of boards is a bitmap. A press is an
//! exclusive or of that number, which only shuffles the bitmap. So a breadth-first search from the
//! goal handles 64 boards in a few word operations, and its n-th layer is the boards of par n.

use super::bounds;
use super::table::Table;
use crate::budget::Meter;
use crate::grid::Bits;
use std::ops::RangeInclusive;

/// Each of the four bitmaps then takes 8 MiB.
const MOST_BOARDS: u64 = 1 << 26;
/// The search covers about this many boards in the time that the solver takes for one.
const BOARDS_PER_SOLVE: u64 = 128;

/// What the search costs, counted in solves, if the game is small enough for it.
pub(super) fn cost(table: &Table) -> Option<u64> {
    let boards = bounds::boards(table);
    (table.blank.states() == 2 && boards <= MOST_BOARDS).then_some(boards / BOARDS_PER_SOLVE)
}

/// The boards whose par lies within `par`, for a game that has a [`cost`]. `None` if time ran out.
pub(super) fn boards_of_par(
    table: &mut Table,
    par: RangeInclusive<u64>,
    meter: &Meter,
) -> Option<Bits> {
    let boards = bounds::boards(table) as usize;
    let empty = vec![0u64; boards.div_ceil(64)];
    let mut layer = empty.clone();
    for target in 0..table.targets() {
        table.lay(target, &[]);
        layer[number(table) / 64] |= 1 << (number(table) % 64);
    }
    let buttons = table.buttons.clone();
    let effect = |button| {
        table.lights.fill(0);
        table.undo(button, 1);
        number(table)
    };
    let effects: Vec<usize> = buttons.into_iter().map(effect).collect();
    let (mut seen, mut wanted) = (empty.clone(), empty.clone());
    for presses in 0..=*par.end() {
        for ((boards, seen), wanted) in layer.iter_mut().zip(&mut seen).zip(&mut wanted) {
            *boards &= !*seen;
            *seen |= *boards;
            *wanted |= if par.contains(&presses) { *boards } else { 0 };
        }
        let mut next = empty.clone();
        for &effect in &effects {
            if meter.expired() {
                return None;
            }
            for (place, &boards) in layer.iter().enumerate().filter(|&(_, &boards)| boards != 0) {
                next[place ^ (effect / 64)] |= pressed(boards, effect % 64);
            }
        }
        layer = next;
    }
    Some(Bits::from_words(wanted, boards))
}

/// The board on the table as a number, first light lowest.
fn number(table: &Table) -> usize {
    let lights = table.places().enumerate();
    lights
        .map(|(bit, at)| usize::from(table.lights[at]) << bit)
        .sum()
}

/// Moves each bit `i` of `boards` to `i ^ effect`, by swapping blocks of 1, 2, 4... bits.
fn pressed(mut boards: u64, effect: usize) -> u64 {
    for block in [1, 2, 4, 8, 16, 32] {
        if effect & block != 0 {
            let low_blocks = u64::MAX / ((1 << block) + 1);
            boards = (boards & low_blocks) << block | boards >> block & low_blocks;
        }
    }
    boards
}
