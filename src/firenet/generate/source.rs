//! Yields the maps of a request one by one, never the same twice.

use super::request::{Mix, Request};
use super::unique;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::firenet::resources::filled;
use crate::firenet::{Map, Puzzle, Solver, Tile};
use crate::grid::memory::with_room;
use crate::grid::{Size, Symmetry};
use crate::random::Random;
use std::cmp::Ordering;
use std::collections::HashSet;

/// After this many misses in a row, any allowed mix is tried, not only the nearest.
const TRIES_AT_TARGET: usize = 50;
/// The search for one map gives up after this many tries or cells, whichever comes first.
const MOST_TRIES: usize = 5000;
const MOST_CELLS_TRIED: usize = 4_000_000;
const FEWEST_TRIES: usize = 8;
/// When the search gives up, and all candidates have at most this many cells, they are all listed.
const MOST_CELLS_LISTED: u64 = 5_000_000;

pub(super) struct MapSource {
    request: Request,
    budget: Budget,
    random: Random,
    seen: HashSet<Vec<u8>>,
    /// All the maps that are left, once they have been listed.
    rest: Option<Vec<Puzzle>>,
}

impl MapSource {
    pub(super) fn new(request: Request, budget: Budget, seed: u64) -> Self {
        Self {
            request,
            budget,
            random: Random::new(seed),
            seen: HashSet::new(),
            rest: None,
        }
    }

    pub(super) fn next_map(&mut self) -> Result<Puzzle> {
        let meter = self.budget.start();
        if self.rest.is_none() {
            if let Some(puzzle) = self.search(&meter)? {
                return Ok(puzzle);
            }
            self.rest = Some(self.list_the_rest(&meter)?);
        }
        let next = self.rest.as_mut().and_then(Vec::pop);
        next.ok_or_else(|| self.request.shortage(self.seen.len() as u64))
    }

    fn search(&mut self, meter: &Meter) -> Result<Option<Puzzle>> {
        let Request {
            size,
            piece,
            unique,
            target,
            ..
        } = self.request;
        for tried in 0..(MOST_CELLS_TRIED / size.area()).clamp(FEWEST_TRIES, MOST_TRIES) {
            let mix = match tried < TRIES_AT_TARGET {
                true => target,
                false => self.request.any_mix(&mut self.random),
            };
            self.heed(meter)?;
            let tiles = match unique {
                true => unique::build(size, piece, mix, &mut self.random, meter),
                false => self.scattered(mix, meter),
            };
            let tiles = tiles.map_err(|error| self.heed(meter).err().unwrap_or(error))?;
            if let Some(puzzle) = self.accept(tiles, meter)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    fn scattered(&mut self, mix: Mix, meter: &Meter) -> Result<Vec<Tile>> {
        let mut tiles = first_arrangement(self.request.size, mix, meter)?;
        for last in (1..tiles.len()).rev() {
            meter.check_at_step(last)?;
            tiles.swap(last, self.random.below(last + 1));
        }
        Ok(tiles)
    }

    fn list_the_rest(&mut self, meter: &Meter) -> Result<Vec<Puzzle>> {
        let size = self.request.size;
        let limit = (MOST_CELLS_LISTED / size.area() as u64).max(1);
        if self.request.maps_up_to(limit).is_none() {
            return Err(self.not_found("before the search gave up"));
        }
        let mut rest = Vec::new();
        for mix in self.request.mixes().collect::<Vec<_>>() {
            let first = first_arrangement(size, mix, meter)?;
            for tiles in std::iter::successors(Some(first), |tiles| next_arrangement(tiles)) {
                self.heed(meter)?;
                rest.extend(self.accept(tiles, meter)?);
            }
        }
        self.random.shuffle(&mut rest);
        Ok(rest)
    }

    /// The puzzle, if it meets the request and is new. The solver has the last word on uniqueness.
    fn accept(&mut self, tiles: Vec<Tile>, meter: &Meter) -> Result<Option<Puzzle>> {
        if !self.request.allows(&tiles) {
            return Ok(None);
        }
        let puzzle = Puzzle::new(
            Map::from_tiles(self.request.size, tiles)?,
            self.request.piece,
        )?;
        if self.request.unique {
            let budget = self.budget.clone().time_limit(None);
            let answer = Solver::new().budget(budget).forced(true).solve(&puzzle)?;
            if !answer.forced().is_some_and(|forced| forced.is_unique()) {
                return Ok(None);
            }
        }
        let is_new = self.seen.insert(least_image(puzzle.map(), meter)?);
        Ok(is_new.then_some(puzzle))
    }

    /// Fails once the budget has ended.
    fn heed(&self, meter: &Meter) -> Result<()> {
        if !meter.expired() {
            return Ok(());
        }
        meter.check_stop_flag()?;
        Err(self.not_found("within the time limit"))
    }

    fn not_found(&self, when: &str) -> Error {
        let size = self.request.size;
        let kind = self.request.description();
        let further = if self.seen.is_empty() { "" } else { " further" };
        Error::stopped(format!(
            "not found: no{further} {size} map {kind} turned up {when}, though one may exist"
        ))
    }
}

/// The tiles of `mix`, in rising order of their codes.
fn first_arrangement(size: Size, [walls, pits]: Mix, meter: &Meter) -> Result<Vec<Tile>> {
    let mut tiles = filled(Tile::Open, size.area(), meter)?;
    let blocked = &mut tiles[size.area() - walls - pits..];
    blocked[..walls].fill(Tile::Wall);
    blocked[walls..].fill(Tile::Pit);
    Ok(tiles)
}

/// The same tiles in the next order, as a dictionary sorts them.
fn next_arrangement(tiles: &[Tile]) -> Option<Vec<Tile>> {
    let pivot = tiles
        .windows(2)
        .rposition(|pair| (pair[0] as u8) < pair[1] as u8)?;
    let larger = tiles
        .iter()
        .rposition(|&tile| tile as u8 > tiles[pivot] as u8)?;
    let mut next = tiles.to_vec();
    next.swap(pivot, larger);
    next[pivot + 1..].reverse();
    Some(next)
}

/// The least of the map's turned and mirrored images, which all of them share.
fn least_image(map: &Map, meter: &Meter) -> Result<Vec<u8>> {
    let size = map.size();
    let code = |symmetry: Symmetry, cell| map.tile(size.index(symmetry.cell(size, cell))) as u8;
    let mut least = Symmetry::ALL[0];
    for &symmetry in &Symmetry::ALL[1..] {
        if symmetry.size(size) != size {
            continue;
        }
        for (step, cell) in size.cells().enumerate() {
            meter.check_at_step(step)?;
            match code(symmetry, cell).cmp(&code(least, cell)) {
                Ordering::Equal => continue,
                Ordering::Less => least = symmetry,
                Ordering::Greater => {}
            }
            break;
        }
    }
    let mut image = with_room(size.area())?;
    for cell in size.cells() {
        meter.check_at_step(image.len())?;
        image.push(code(least, cell));
    }
    Ok(image)
}
