//! The sentences of a matching.

use super::{Frame, Lesson, Sight, Subject};
use crate::draw::firenet::{proviso, why_no_more};
use crate::method::{Crossing, Matching, Step};
use crate::puzzle::firenet::{Piece, Puzzle};
use crate::read::Entry;
use crate::words::{counted, pair, short_list};
use std::ops::Range;

impl<'a> Lesson<'a> {
    /// The numbered lines, each piece as it is added, and the cover.
    ///
    /// # Panics
    /// It may, if `matching` belongs to another puzzle.
    pub fn matching(entry: &'a Entry<Puzzle>, matching: &Matching) -> Self {
        let puzzle = entry.puzzle();
        let (piece, lines) = (puzzle.piece(), &matching.lines);
        let placed = matching.answer().count() - matching.steps().len() as u64;
        let mut frames = Vec::new();
        if lines.across > 0 {
            let [across, down] = match piece {
                Piece::Rook => ["across", "down"],
                Piece::Bishop => ["down to the right", "down to the left"],
            };
            let mut idea = vec![format!(
                "A line is a straight run of cells between walls. It holds at most one {piece}."
            )];
            if puzzle.map().has_placed() {
                idea.push(format!("Cells that a placed {piece} attacks are left out."));
            }
            frames.push(numbered(matching, 0..lines.across, across, idea));
            let idea = vec![format!(
                "Two lines cross in each open cell, and a {piece} there takes both."
            )];
            let rest = lines.across..lines.cells.len();
            frames.push(numbered(matching, rest, down, idea));
        }
        for (step, number) in matching.steps().iter().zip(placed + 1..) {
            frames.push(added(matching, piece, step, number));
        }
        frames.push(covered(puzzle, matching));
        Self {
            subject: Subject::Map(entry, matching.answer().clone()),
            frames,
            closing: Vec::new(),
        }
    }
}

fn numbered(
    matching: &Matching,
    numbers: Range<usize>,
    direction: &str,
    mut sentences: Vec<String>,
) -> Frame {
    let (first, last) = (numbers.start + 1, numbers.end);
    sentences.push(match first == last {
        true => format!("Line {first} runs {direction}."),
        false => format!("Lines {first} to {last} run {direction}."),
    });
    let cells = |line: &Vec<Crossing>| line.iter().map(|crossing| crossing.cell).collect();
    let lines = matching.lines.cells[numbers].iter().map(cells).collect();
    Frame {
        sentences,
        sight: Sight::Lines { first, lines },
    }
}

/// The moves are told from the far end of the path, so that no two pieces ever attack each other.
fn added(matching: &Matching, piece: Piece, step: &Step, number: u64) -> Frame {
    let lines_at = |cell| matching.lines.at(cell).map(|line| line + 1);
    let mut sentences = Vec::new();
    if !step.remove.is_empty() {
        sentences.push("Every open cell is taken or attacked, but a path makes room.".into());
    }
    for (&from, &to) in step.remove.iter().zip(&step.add[1..]).rev() {
        let [along, freed] = lines_at(from);
        sentences.push(format!(
            "The {piece} on {} moves along line {along} to {}, which frees line {freed}.",
            pair(from),
            pair(to)
        ));
    }
    let [across, down] = lines_at(step.add[0]);
    sentences.push(format!(
        "Piece {number} goes on {}, and takes lines {across} and {down}.",
        pair(step.add[0])
    ));
    Frame {
        sentences,
        sight: Sight::Piece { step: step.clone() },
    }
}

fn covered(puzzle: &Puzzle, matching: &Matching) -> Frame {
    let piece = puzzle.piece();
    let total = counted(matching.answer().count(), &piece.to_string()) + proviso(puzzle.map());
    let numbers = matching.cover.iter().map(|line| (line + 1).to_string());
    let sentences = match matching.cover.len() {
        0 => vec![format!(
            "No cell is free for a {piece}, so the most is {total}."
        )],
        lines => {
            let noun = if lines == 1 { "line" } else { "lines" };
            let cover = short_list(numbers, ", ")
                .map_or_else(|| format!("{lines} lines"), |list| format!("{noun} {list}"));
            vec![
                format!("No path makes room for another {piece}."),
                why_no_more(puzzle.map(), matching.answer()),
                format!("The most is {total}. The cover is {cover}."),
            ]
        }
    };
    Frame {
        sentences,
        sight: Sight::Cover,
    }
}
