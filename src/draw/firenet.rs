//! What to say and show about a Fire Net map.

use super::Drawing;
use super::alphabet::Alphabet;
use super::look::{Ground, Look, Marker, Slope};
use super::scene::{Lattice, Scene};
use crate::grid::Bits;
use crate::puzzle::firenet::{Answer, Forced, Map, Piece, Puzzle, Tally, Tile};
use crate::read::Entry;
use crate::words::{counted, label, pair, short_list};
use std::cell::LazyCell;

impl<'a> Drawing<'a> {
    /// The number of best placements, and the polynomial if the tally has it.
    pub fn tally(entry: &Entry<Puzzle>, tally: &Tally) -> Self {
        let mut drawing = Self::default();
        let title = (entry.title()).map_or(String::new(), |title| label(&title) + ": ");
        let ways = tally.ways();
        let plural = if ways.to_u64() == Some(1) { "" } else { "s" };
        let pieces = counted(tally.count(), &entry.puzzle().piece().to_string());
        let placed = proviso(entry.puzzle().map());
        drawing.sum_up(format!(
            "{title}{ways} best placement{plural} of {pieces}{placed}"
        ));
        if let Some(polynomial) = tally.polynomial() {
            drawing.say("  added  ways");
            for (added, ways) in polynomial.iter().enumerate() {
                drawing.say(format!("{added:>7}  {ways}"));
            }
        }
        drawing
    }

    /// A map with no answer.
    pub fn map(entry: &'a Entry<Puzzle>) -> Self {
        let mut drawing = Self::default().titled(entry.title().as_deref());
        drawing.say(map_in_words(entry.puzzle()));
        drawing.show(unsolved(entry));
        drawing
    }

    /// A contact sheet of maps, each under its title or else its number.
    pub fn maps(entries: &'a [Entry<Puzzle>]) -> Self {
        let mut drawing = Self::default();
        for (entry, number) in entries.iter().zip(1u64..) {
            let caption = entry.title().unwrap_or_else(|| format!("Map {number}"));
            drawing.exhibit(&caption, unsolved(entry));
        }
        drawing
    }

    /// A map with its pieces, its forced cells if the answer has them, and its `cover` if wanted.
    ///
    /// An `answer` that does not fit the map is left out, and a sentence says so.
    pub fn firenet(entry: &'a Entry<Puzzle>, answer: &'a Answer, cover: bool) -> Self {
        let puzzle = entry.puzzle();
        let map = puzzle.map();
        if answer.size != map.size() {
            return Self::map(entry).with_misfit();
        }
        let mut drawing = Self::default().titled(entry.title().as_deref());
        let pieces = counted(answer.count(), &puzzle.piece().to_string());
        let placed = proviso(map);
        drawing.sum_up(format!(
            "{} map: {pieces}, proven most{placed}.",
            map.size()
        ));
        if let Some(list) = short_list(answer.placement().map(pair), ", ") {
            drawing.say(format!("At (row,column): {list}"));
        }
        if cover {
            drawing.argue(why_no_more(map, answer));
        }
        if let Some(forced) = answer.forced() {
            drawing.argue(forced_cells(forced, placed));
        }
        let alphabet = Alphabet::of_map(&entry.notation, cover);
        drawing.show(match cover {
            true => covered(puzzle, answer, alphabet),
            false => Scene::new(map.size(), Lattice::Squares, alphabet, |at| {
                solved(map, answer, at)
            }),
        });
        drawing
    }
}

/// Ends a claim about the best placements, since more pieces might fit if the placed ones could move.
pub(super) fn proviso(map: &Map) -> &'static str {
    match map.has_placed() {
        true => " with the placed pieces",
        false => "",
    }
}

pub(super) fn map_in_words(puzzle: &Puzzle) -> String {
    format!("{} map for {}s.", puzzle.map().size(), puzzle.piece())
}

fn unsolved(entry: &Entry<Puzzle>) -> Scene<'_> {
    let map = entry.puzzle().map();
    let alphabet = Alphabet::of_map(&entry.notation, false);
    Scene::new(map.size(), Lattice::Squares, alphabet, |at| {
        bare(map.tile(at))
    })
}

pub(super) fn bare(tile: Tile) -> Look {
    match tile {
        Tile::Open => Look::new(Ground::Open, None),
        Tile::Wall => Look::new(Ground::Wall, None),
        Tile::Pit => Look::new(Ground::Pit, None),
        Tile::Placed => Look::new(Ground::Open, Some(Marker::Placed)),
    }
}

fn solved(map: &Map, answer: &Answer, at: usize) -> Look {
    let mark = match answer.forced() {
        _ if map.tile(at) != Tile::Open => return bare(map.tile(at)),
        Some(forced) if forced.always.get(at) => Some(Marker::Always),
        Some(forced) if forced.never.get(at) => Some(Marker::Never),
        _ => answer.placement.get(at).then_some(Marker::Piece),
    };
    Look::new(Ground::Open, mark)
}

pub(super) fn covered<'a>(puzzle: &'a Puzzle, answer: &'a Answer, alphabet: Alphabet) -> Scene<'a> {
    let slopes = match puzzle.piece() {
        Piece::Rook => [Slope::Across, Slope::Down],
        Piece::Bishop => [Slope::Falling, Slope::Rising],
    };
    // Lazy, because a map that is too large for the screen is never looked at.
    let on_line = LazyCell::new(|| cells_on_lines(puzzle, answer));
    let look = move |at| Look {
        cover: [0, 1].map(|way| on_line[way].get(at).then_some(slopes[way])),
        ..solved(puzzle.map(), answer, at)
    };
    Scene::new(puzzle.map().size(), Lattice::Squares, alphabet, look).with_cover(answer)
}

/// For each of the piece's two directions, the cells on a cover line of that direction.
fn cells_on_lines(puzzle: &Puzzle, answer: &Answer) -> [Bits; 2] {
    let size = puzzle.map().size();
    let stride = |(down, across): (usize, isize)| {
        (down * size.columns()).saturating_add_signed(across).max(1)
    };
    let strides = puzzle.piece().steps().map(stride);
    // Only the ends are marked at first, so that long lines cost no more than short ones.
    let mut ends = [(); 2].map(|()| vec![0; size.area().div_ceil(64)]);
    for line in answer.cover() {
        let [first, last] = [line.from.min(line.to), line.from.max(line.to)];
        let way = usize::from(match puzzle.piece() {
            Piece::Rook => last.row > first.row,
            Piece::Bishop => last.column < first.column,
        });
        for at in [size.index(first), size.index(last) + strides[way]] {
            if let Some(word) = ends[way].get_mut(at / 64) {
                *word ^= 1 << (at % 64);
            }
        }
    }
    [0, 1].map(|way| {
        let mut words = std::mem::take(&mut ends[way]);
        fill_between_ends(&mut words, strides[way]);
        Bits::from_words(words, size.area())
    })
}

/// Makes each bit the parity of itself and of the bits that lie a multiple of `stride` before it.
fn fill_between_ends(words: &mut [u64], mut stride: usize) {
    let shifted = |words: &[u64], at: usize, by: usize| {
        let word = |back: usize| at.checked_sub(by / 64 + back).map_or(0, |at| words[at]);
        ((u128::from(word(0)) << 64 | u128::from(word(1))) >> (64 - by % 64)) as u64
    };
    // Adding the bit one stride back leaves the same task with twice the stride.
    while stride < 64 {
        for at in (0..words.len()).rev() {
            words[at] ^= shifted(words, at, stride);
        }
        stride *= 2;
    }
    for at in 0..words.len() {
        words[at] ^= shifted(words, at, stride);
    }
}

pub(super) fn why_no_more(map: &Map, answer: &Answer) -> String {
    let lines = counted(answer.cover.len() as u64, "line");
    let cells = match map.has_placed() {
        true => "every open cell that no placed piece attacks",
        false => "every open cell",
    };
    format!("No more fit: a line holds at most one piece, and {lines} can cover {cells}.")
}

fn forced_cells(forced: &Forced, placed: &str) -> String {
    let always = counted(forced.always.count_ones(), "cell");
    let never = forced.never.count_ones();
    match forced.is_unique() {
        true => format!("This is the only best placement{placed}."),
        false => {
            format!(
                "There are other best placements{placed}: {always} in all of them, {never} in none."
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filling_between_ends_matches_a_walk_along_each_line() {
        let mut random = crate::random::Random::new(1);
        for stride in 1..200 {
            let mut words: Vec<u64> = (0..7).map(|_| random.word()).collect();
            let mut walked = Bits::from_words(words.clone(), 7 * 64);
            for at in stride..walked.len() {
                walked.set(at, walked.get(at) ^ walked.get(at - stride));
            }
            fill_between_ends(&mut words, stride);
            assert_eq!(words, walked.words(), "{stride}");
        }
    }
}
