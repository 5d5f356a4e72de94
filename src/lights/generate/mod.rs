//! Makes levels whose fewest presses are proven.
//!
//! Undoing `p` presses from the goal gives a board that needs at most `p`, and the solver says how
//! many. `search` tries such boards at random and climbs from those that fall short. When that
//! stops finding new levels and the candidates are few, `sweep` lists them all, with the help of
//! `layers` in small games, which proves that no more exist. `bounds` refuses at once what counting
//! alone rules out. The clock can end a run but never steers it,
//! so a seed always gives the same levels.

mod bounds;
mod layers;
mod search;
mod sweep;
mod table;

#[cfg(test)]
mod tests;

use super::{Board, Puzzle, Rules};
use crate::budget::Budget;
use crate::error::{Error, Result};
use search::Search;
use std::ops::RangeInclusive;

/// Makes levels whose proven fewest presses are a wanted par.
///
/// No two levels of a run are the same puzzle, also when turned or mirrored. A level costs one
/// [`Solver::solve`](super::Solver::solve) when the par is low for the shape, and more as such
/// boards get rare. A run keeps 128 bits for each level that it made.
///
/// ```
/// use firelight::lights::{self, Board, Generator, Goal, Rules};
///
/// let shape = Board::blank("5x5".parse()?)?;
/// let generator = Generator::new(shape, 8..=8).rules(Rules::new().goal(Goal::Off)).seed(7);
/// for level in generator.generate(3)? {
///     assert_eq!(lights::solve(level?.puzzle())?.presses(), Some(8));
/// }
/// # Ok::<(), firelight::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    shape: Board,
    par: RangeInclusive<u64>,
    rules: Rules,
    seed: u64,
    budget: Budget,
}

/// A puzzle with its proven fewest presses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    puzzle: Puzzle,
    par: u64,
}

impl Generator {
    /// A generator of levels with the size and the holes of `shape`, whose lights are ignored, and
    /// with a par in the range `par`. It starts with the classic rules and seed 0.
    pub fn new(shape: Board, par: RangeInclusive<u64>) -> Self {
        Self {
            shape,
            par,
            rules: Rules::new(),
            seed: 0,
            budget: Budget::new(),
        }
    }

    /// The game that the levels are for.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// A seed gives the same levels on every platform, though not in every release.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Limits the search for each level.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Makes `count` levels, each when it is asked for. The first error is the last item.
    ///
    /// # Errors
    /// Here: the range is empty, the rules do not fit the shape, or the shape needs more memory than
    /// the budget has. Here or in an item: [`Impossible`](crate::ErrorKind::Impossible) if there are
    /// provably fewer such levels, and [`Stopped`](crate::ErrorKind::Stopped) if the budget ran out.
    pub fn generate(&self, count: u64) -> Result<impl Iterator<Item = Result<Level>> + use<>> {
        if self.par.is_empty() {
            let (start, end) = (self.par.start(), self.par.end());
            return Err(Error::invalid(format!(
                "the range of pars {start}..{end} is empty: put the lower end first"
            )));
        }
        let mut search = Some(Search::new(self, count)?);
        Ok((0..count).map_while(move |_| {
            let level = search.as_mut()?.next_level();
            search.take_if(|_| level.is_err());
            Some(level)
        }))
    }
}

impl Level {
    /// The level as it starts.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The fewest presses that solve it.
    pub fn par(&self) -> u64 {
        self.par
    }
}
