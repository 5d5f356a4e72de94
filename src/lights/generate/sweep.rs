//! Visits every board that could have a wanted par, by the shortest route.

use super::table::Table;
use super::{bounds, layers};
use crate::budget::Meter;
use std::ops::RangeInclusive;

pub(super) enum Sweep {
    /// Boards as numbers with a digit for each light: those that `layers` picks, or else all, which
    /// is short when there are far more buttons than lights.
    Boards(Box<dyn Iterator<Item = u64> + Send>),
    /// Every way to undo a wanted number of presses from a solved position.
    Presses {
        /// How often each of the table's buttons is pressed next. `None` at the end.
        presses: Option<Vec<u8>>,
        target: u8,
        later_pars: RangeInclusive<u64>,
    },
}

impl Sweep {
    /// A bound on the visits, and so on the number of levels. It saturates.
    pub(super) fn length(table: &Table, par: RangeInclusive<u64>) -> u64 {
        bounds::boards(table).min(bounds::press_patterns(table, par))
    }

    /// `None` if time ran out.
    pub(super) fn new(
        table: &mut Table,
        mut par: RangeInclusive<u64>,
        meter: &Meter,
    ) -> Option<Self> {
        let (boards, patterns) = (
            bounds::boards(table),
            bounds::press_patterns(table, par.clone()),
        );
        Some(if layers::cost(table).is_some_and(|cost| cost < patterns) {
            let wanted = layers::boards_of_par(table, par, meter)?;
            Self::Boards(Box::new(
                (0..boards).filter(move |&number| wanted.get(number as usize)),
            ))
        } else if boards < patterns {
            Self::Boards(Box::new(0..boards))
        } else {
            Self::Presses {
                presses: par.next().map(|sum| first_spread(table, sum)),
                target: 0,
                later_pars: par,
            }
        })
    }

    /// Lays the next board on the table, if there is one.
    pub(super) fn advance(&mut self, table: &mut Table) -> bool {
        match self {
            Self::Boards(numbers) => {
                let Some(mut rest) = numbers.next() else {
                    return false;
                };
                let states = u64::from(table.blank.states());
                for at in table.places().collect::<Vec<_>>() {
                    table.lights[at] = (rest % states) as u8;
                    rest /= states;
                }
                true
            }
            Self::Presses {
                presses,
                target,
                later_pars,
            } => {
                let Some(times) = presses else {
                    return false;
                };
                table.lay(*target, times);
                *target = (*target + 1) % table.targets();
                if *target == 0 && !next_spread(times, table.most_presses()) {
                    *presses = later_pars.next().map(|sum| first_spread(table, sum));
                }
                true
            }
        }
    }
}

fn first_spread(table: &Table, sum: u64) -> Vec<u8> {
    let mut digits = vec![0; table.buttons.len()];
    fill_from_the_start(&mut digits, sum, table.most_presses());
    digits
}

/// Moves to the next larger number with the same digit sum, lowest digit first, if there is one.
pub(super) fn next_spread(digits: &mut [u8], largest: u8) -> bool {
    let mut before = 0;
    for place in 0..digits.len() {
        if before > 0 && digits[place] < largest {
            digits[place] += 1;
            fill_from_the_start(&mut digits[..place], before - 1, largest);
            return true;
        }
        before += u64::from(digits[place]);
    }
    false
}

fn fill_from_the_start(digits: &mut [u8], mut sum: u64, largest: u8) {
    for digit in digits {
        *digit = sum.min(largest.into()) as u8;
        sum -= u64::from(*digit);
    }
}
