//! Searches over the positions of a small puzzle, with no algebra at all.

use super::Limits;
use crate::budget::Meter;
use crate::count::Count;
use crate::puzzle::lights::{Mode, Puzzle};
use crate::verify::lights::{reach, replay, sequence};
use std::collections::{HashMap, HashSet};

/// What a position takes in a hash table or a layer, with the room that those leave.
const BYTES_A_POSITION: usize = 128;

/// The light under a button, and what it adds to each light.
type Button = (Option<usize>, Vec<(usize, i32)>);

/// A puzzle whose positions are numbers, with a digit for each light.
pub(super) struct Positions<'a> {
    puzzle: &'a Puzzle,
    states: u64,
    /// Twice this fits in 64 bits.
    count: u64,
    /// The cell of each light. Everything else here counts lights, and not cells.
    cells: Vec<usize>,
    /// What each light's digit is worth.
    units: Vec<u64>,
    buttons: Vec<Button>,
}

impl<'a> Positions<'a> {
    /// `None` if the puzzle is too large.
    pub(super) fn new(puzzle: &'a Puzzle, limits: Limits) -> Option<Self> {
        let (board, states) = (puzzle.board(), u64::from(puzzle.states()));
        let count = states.checked_pow(board.lights().try_into().ok()?)?;
        let buttons: Vec<usize> = reach::buttons(puzzle).take(limits.buttons + 1).collect();
        (count.checked_mul(2)).filter(|_| buttons.len() <= limits.buttons)?;
        let cells: Vec<usize> = (0..board.size().area())
            .filter(|&at| !board.is_hole(at))
            .collect();
        let light_in = |cell: &usize| cells.binary_search(cell).ok();
        let (effects_of, seats) = (reach::effects_of(puzzle), reach::seats(puzzle));
        let button = |at: usize| {
            let effects = effects_of(at).into_iter();
            let effects = effects.filter_map(|(cell, amount)| Some((light_in(&cell)?, amount)));
            (seats.get(at).and_then(light_in), effects.collect())
        };
        Some(Self {
            puzzle,
            states,
            count,
            units: (0..cells.len() as u32)
                .map(|light| states.pow(light))
                .collect(),
            buttons: buttons.into_iter().map(button).collect(),
            cells,
        })
    }

    fn start(&self) -> u64 {
        let digits = self.cells.iter().map(|&at| self.puzzle.board().digit(at));
        (digits.zip(&self.units))
            .map(|(state, unit)| u64::from(state) * unit)
            .sum()
    }

    fn read(&self, mut position: u64, lights: &mut [u8]) {
        for state in lights {
            (position, *state) = (position / self.states, (position % self.states) as u8);
        }
    }

    fn is_goal(&self, lights: &[u8]) -> bool {
        let goal = self.puzzle.goal();
        (self.cells.iter().zip(lights)).all(|(&at, &state)| {
            replay::is_free(goal, at)
                || state == replay::wanted_state(goal, at).unwrap_or(lights[0])
        })
    }

    /// Where `times` clicks with these `effects` lead from `position`, whose digits are `lights`.
    fn after(&self, position: u64, lights: &[u8], effects: &[(usize, i32)], times: i32) -> u64 {
        let states = self.states as i32;
        effects.iter().fold(position, |position, &(light, amount)| {
            let state = (i32::from(lights[light]) + times * amount).rem_euclid(states);
            position - u64::from(lights[light]) * self.units[light]
                + state as u64 * self.units[light]
        })
    }

    /// The length of the shortest sequence under `mode`, or `Some(None)` if there is none, by
    /// breadth-first search. `None` if that takes too many positions, or the meter ends it.
    pub(super) fn shortest(
        &self,
        mode: Mode,
        limits: Limits,
        meter: &Meter,
    ) -> Option<Option<u64>> {
        let turns = if mode == Mode::Toggle { 2 } else { 1 };
        let marks = turns * self.count;
        let room = meter.memory_limit() as u64;
        let is_dense = marks <= limits.positions && marks / 8 <= room / 2;
        let mut dense = vec![
            0u64;
            if is_dense {
                marks.div_ceil(64) as usize
            } else {
                0
            }
        ];
        let mut sparse = HashSet::new();
        let most = match is_dense {
            true => room / 64,
            false => limits.listed_positions.min(room / BYTES_A_POSITION as u64),
        };
        let signs = &[1, -1][..1 + usize::from(self.puzzle.rules().both_ways)];
        let mut lights = vec![0; self.cells.len()];
        let mut layer = vec![self.start()];
        let mut pace = meter.pace();
        for made in 0.. {
            let mut next_layer = Vec::new();
            for &position in &layer {
                self.read(position, &mut lights);
                if self.is_goal(&lights) {
                    return Some(Some(made as u64));
                }
                for (seat, effects) in &self.buttons {
                    for &sign in signs {
                        let moved = (effects.iter())
                            .map(|&(light, amount)| i32::from(lights[light]) + sign * amount);
                        let seat = seat.map(|seat| lights[seat]);
                        if sequence::objection((mode, self.states as u8), seat, made, moved)
                            .is_some()
                        {
                            continue;
                        }
                        let next = self.after(position, &lights, effects, sign);
                        let mark = next + made as u64 % turns * self.count;
                        let is_new = match dense.get_mut((mark / 64) as usize) {
                            Some(word) => {
                                std::mem::replace(word, *word | 1 << (mark % 64)) != *word
                            }
                            None => sparse.insert(mark),
                        };
                        next_layer.extend(is_new.then_some(next));
                    }
                }
                let held = next_layer.len().max(sparse.len()) as u64;
                (held <= most && !pace.has_expired(64 * self.buttons.len())).then_some(())?;
            }
            if next_layer.is_empty() {
                break;
            }
            layer = next_layer;
        }
        Some(None)
    }

    /// Without a mode: how many positions need 0, 1, 2... presses, by breadth-first search back from
    /// the goal. Lights that do not matter stay at 0, and multiply the counts. `None` as above.
    pub(super) fn layers(mut self, limits: Limits, meter: &Meter) -> Option<Vec<u64>> {
        let goal = self.puzzle.goal();
        let is_free = |light: usize| replay::is_free(goal, self.cells[light]);
        for (_, effects) in &mut self.buttons {
            effects.retain(|&(light, _)| !is_free(light));
        }
        let (free, fixed): (Vec<_>, Vec<_>) =
            (0..self.cells.len()).partition(|&light| is_free(light));
        let solved = |common: u64| -> u64 {
            let state =
                |light| replay::wanted_state(goal, self.cells[light]).map_or(common, u64::from);
            fixed
                .iter()
                .map(|&light| state(light) * self.units[light])
                .sum()
        };
        let mut seen: HashSet<u64> = (0..self.states).map(solved).collect();
        let mut layer = Vec::from_iter(seen.iter().copied());
        let most = (limits.listed_positions as usize).min(meter.memory_limit() / 64);
        let mut lights = vec![0; self.cells.len()];
        let mut counts = Vec::new();
        let mut pace = meter.pace();
        while !layer.is_empty() {
            counts.push(layer.len() as u64 * self.states.pow(free.len() as u32));
            for position in std::mem::take(&mut layer) {
                self.read(position, &mut lights);
                for (_, effects) in &self.buttons {
                    let earlier = self.after(position, &lights, effects, -1);
                    layer.extend(seen.insert(earlier).then_some(earlier));
                }
                (seen.len() <= most && !pace.has_expired(64 * self.buttons.len())).then_some(())?;
            }
        }
        Some(counts)
    }

    /// Without a mode: the fewest presses, if any solution is allowed, and how many are. It takes
    /// the buttons one by one, and keeps the ways to each position. `None` as above.
    pub(super) fn tally(&self, limits: Limits, meter: &Meter) -> Option<(Option<u64>, Count)> {
        let most =
            (limits.listed_positions as usize).min(meter.memory_limit() / 2 / BYTES_A_POSITION);
        let turns = 0..self.puzzle.states();
        let allowed: Vec<(u8, u64)> = turns
            .filter_map(|times| Some((times, replay::clicks(self.puzzle, times)?)))
            .collect();
        let mut lights = vec![0; self.cells.len()];
        let mut ways = HashMap::from([(self.start(), (0, Count::from(1)))]);
        let mut pace = meter.pace();
        for (_, effects) in &self.buttons {
            for (position, (fewest, count)) in std::mem::take(&mut ways) {
                self.read(position, &mut lights);
                for &(times, clicks) in &allowed {
                    let next = self.after(position, &lights, effects, times.into());
                    let known = ways.entry(next).or_insert((u64::MAX, Count::default()));
                    known.0 = known.0.min(fewest + clicks);
                    known.1.0 += &count.0;
                }
                (ways.len() <= most && !pace.has_expired(256 * allowed.len())).then_some(())?;
            }
        }
        ways.retain(|&position, _| {
            self.read(position, &mut lights);
            self.is_goal(&lights)
        });
        let fewest = ways.values().map(|&(fewest, _)| fewest).min();
        Some((
            fewest,
            Count(ways.values().map(|(_, count)| &count.0).sum()),
        ))
    }
}
