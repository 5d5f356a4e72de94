//! The net presses of sliders that stop: the equations then hold over the integers.
//!
//! They are solved modulo a prime that dwarfs any sequence, which needs neither fractions nor long
//! numbers. Every solution in integers is one modulo the prime, so none is missed; and one that is
//! only a fraction comes out far too heavy to matter.

use super::moves::Moves;
use super::plans::Plans;
use crate::budget::{Meter, Pace};

const PRIME: u64 = (1 << 61) - 1;
/// The most multiplications for the elimination, and then for each try at a list.
const MOST_ELIMINATION: usize = 1 << 28;
const MOST_LISTING: usize = 1 << 19;
/// A search has no memory for a sequence longer than this.
const LONGEST: u64 = 1 << 26;
/// A list need not reach further than this beyond its lightest plan.
const LONGEST_DETOUR: u64 = 16;

fn residue(number: i32) -> u64 {
    i64::from(number).rem_euclid(PRIME as i64) as u64
}

fn signed(residue: u64) -> i64 {
    residue as i64 - if residue > PRIME / 2 { PRIME as i64 } else { 0 }
}

fn multiply(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

fn subtract(a: u64, b: u64) -> u64 {
    let difference = a.wrapping_sub(b);
    difference.min(difference.wrapping_add(PRIME))
}

/// By Fermat's little theorem.
fn inverse(a: u64) -> u64 {
    (0..61)
        .rev()
        .fold(1, |power, bit| match (PRIME - 2) >> bit & 1 {
            1 => multiply(multiply(power, power), a),
            _ => multiply(power, power),
        })
}

/// The equations in reduced echelon form: a column for each button, then one for each goal.
struct Form {
    rows: Vec<Vec<u64>>,
    /// The button that each of the first rows gives. The other rows have no button left.
    pivots: Vec<usize>,
    free: Vec<usize>,
}

impl Form {
    /// `None` if the equations are too many, or the time is up.
    fn new(moves: &Moves, pace: &mut Pace) -> Option<Self> {
        let (lights, buttons) = (moves.counted.len(), moves.buttons.len());
        let entries = lights.saturating_mul(buttons + moves.goals.len());
        if entries.saturating_mul(lights.min(buttons).max(64)) > MOST_ELIMINATION {
            return None;
        }
        let row = |&light: &usize| {
            let gain =
                |goal: &Vec<u64>| moves.state(goal, light) - moves.state(moves.start(), light);
            let gains = moves.goals.iter().map(gain).map(residue);
            std::iter::repeat_n(0, buttons).chain(gains).collect()
        };
        let mut rows: Vec<Vec<u64>> = moves.counted.iter().map(row).collect();
        for (column, button) in moves.buttons.iter().enumerate() {
            for (light, amount) in &button.amounts {
                if let Ok(row) = moves.counted.binary_search(light) {
                    rows[row][column] = residue(*amount);
                }
            }
        }
        let (mut pivots, mut free) = (Vec::new(), Vec::new());
        for column in 0..buttons {
            let rank = pivots.len();
            let Some(found) = (rank..lights).find(|&row| rows[row][column] != 0) else {
                free.push(column);
                continue;
            };
            (!pace.has_expired(4 * entries)).then_some(())?;
            rows.swap(rank, found);
            let mut pivot = std::mem::take(&mut rows[rank]);
            let scale = inverse(pivot[column]);
            (pivot.iter_mut()).for_each(|entry| *entry = multiply(*entry, scale));
            for row in &mut rows {
                if let Some(&factor @ 1..) = row.get(column) {
                    for (entry, &taken) in row.iter_mut().zip(&pivot).skip(column) {
                        *entry = subtract(*entry, multiply(factor, taken));
                    }
                }
            }
            rows[rank] = pivot;
            pivots.push(column);
        }
        Some(Self { rows, pivots, free })
    }
}

/// A walk over the values of the free buttons, which fix the others.
struct Listing<'a> {
    form: &'a Form,
    both_ways: bool,
    heaviest: u64,
    net: Vec<i32>,
    found: Vec<(u64, Vec<i32>)>,
    work: usize,
}

impl Listing<'_> {
    /// Tries the free buttons from `first` on, where the earlier ones have `weight` and leave
    /// `values` to the pivots. `None` if that is too much work.
    fn extend(&mut self, first: usize, weight: u64, values: &[u64]) -> Option<()> {
        self.work += 8 + values.len() + self.net.len() / 8;
        (self.work <= MOST_LISTING).then_some(())?;
        let total = weight.saturating_add(weigh(values, self.both_ways));
        if total <= self.heaviest {
            let mut net = self.net.clone();
            for (&button, &value) in self.form.pivots.iter().zip(values) {
                net[button] = signed(value) as i32;
            }
            self.found.push((total, net));
        }
        for (place, &button) in self.form.free.iter().enumerate().skip(first) {
            for sign in [1, -1].into_iter().take(1 + usize::from(self.both_ways)) {
                let mut values = values.to_vec();
                for clicks in 1..=self.heaviest - weight {
                    for (value, row) in values.iter_mut().zip(&self.form.rows) {
                        *value = subtract(*value, multiply(row[button], residue(sign)));
                    }
                    self.net[button] = sign * clicks as i32;
                    self.extend(place + 1, weight + clicks, &values)?;
                }
            }
            self.net[button] = 0;
        }
        Some(())
    }
}

/// The clicks that these net presses take. It saturates, as it does where one is not allowed.
fn weigh(values: &[u64], both_ways: bool) -> u64 {
    let clicks = values.iter().map(|&value| match signed(value) {
        ..0 if !both_ways => u64::MAX,
        net => net.unsigned_abs(),
    });
    clicks.fold(0, u64::saturating_add)
}

/// At most `most` of the lightest solutions to the goals that are open, and the weight up to which
/// none is missing. `None` if they cannot be found quickly.
pub(super) fn lightest(
    moves: &Moves,
    is_open: impl Fn(usize) -> bool,
    most: usize,
    meter: &Meter,
) -> Option<(Vec<Vec<i32>>, u64)> {
    let form = Form::new(moves, &mut meter.pace())?;
    let buttons = moves.buttons.len();
    let (solved, checks) = form.rows.split_at(form.pivots.len());
    let sides: Vec<Vec<u64>> = (buttons..buttons + moves.goals.len())
        .filter(|&side| is_open(side - buttons) && checks.iter().all(|row| row[side] == 0))
        .map(|side| solved.iter().map(|row| row[side]).collect())
        .collect();
    let list_up_to = |heaviest| {
        let mut listing = Listing {
            form: &form,
            both_ways: moves.both_ways,
            heaviest,
            net: vec![0; buttons],
            found: Vec::new(),
            work: 0,
        };
        (sides.iter()).try_for_each(|values| listing.extend(0, 0, values))?;
        listing.found.sort_by_key(|&(weight, _)| weight);
        Some(listing.found)
    };
    let (mut found, mut horizon) = (Vec::new(), 0);
    if form.free.is_empty() || sides.is_empty() {
        let weights = sides.iter().map(|values| weigh(values, moves.both_ways));
        let is_lost = |weight| LONGEST < weight && weight < moves.positions();
        horizon = if weights.clone().any(is_lost) {
            LONGEST
        } else {
            Plans::ALL
        };
        found = list_up_to(LONGEST.min(moves.positions()))?;
    }
    while horizon < LONGEST && found.len() <= most {
        let further = horizon + 2 + horizon / 4;
        let is_far_enough = |(weight, _): &(u64, _)| weight + LONGEST_DETOUR <= horizon;
        if found.first().is_some_and(is_far_enough) {
            break;
        }
        match list_up_to(further) {
            Some(more) => (found, horizon) = (more, further),
            None => break,
        }
    }
    if let Some((dropped, _)) = found.get(most) {
        horizon = dropped.saturating_sub(1);
    }
    let nets = found.into_iter().take(most).map(|(_, net)| net);
    Some((nets.collect(), horizon))
}
