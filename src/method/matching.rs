//! Fire Net as bipartite matching: add one piece at a time, along a shortest augmenting path.

use super::lines::{Crossing, Lines};
use crate::error::{Error, Result};
use crate::grid::{Bits, Cell};
use crate::puzzle::firenet::{Answer, Puzzle, Tile};
use std::collections::VecDeque;

const LONGEST_SIDE: usize = 100;

/// One more piece, and the pieces that move to make room for it.
///
/// The new piece goes on `add[0]`. It attacks the piece on `remove[0]`, which moves along its other
/// line to `add[1]`, and so on, until a piece comes to a cell that nothing attacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cells that gain a piece.
    pub add: Vec<Cell>,
    /// The cells that lose one. They are one fewer.
    pub remove: Vec<Cell>,
}

/// A largest placement, built a piece at a time. Each piece takes one search of the map.
#[derive(Clone, Debug)]
pub struct Matching {
    #[cfg_attr(not(feature = "draw"), allow(dead_code))]
    pub(crate) lines: Lines,
    steps: Vec<Step>,
    /// The numbers of the lines that cover every free cell.
    #[cfg_attr(not(feature = "draw"), allow(dead_code))]
    pub(crate) cover: Vec<usize>,
    answer: Answer,
}

impl Matching {
    /// Places the most pieces on `puzzle`, around those that are already placed.
    ///
    /// # Errors
    /// A side of the map is above 100.
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let size = puzzle.map().size();
        if size.rows().max(size.columns()) > LONGEST_SIDE {
            return Err(Error::too_large(format!(
                "the method is shown for maps of up to {LONGEST_SIDE}x{LONGEST_SIDE}, and this one is {size}"
            )));
        }
        let lines = Lines::of(puzzle);
        let mut piece_on = vec![None; lines.cells.len()];
        let mut steps = Vec::new();
        let search = loop {
            let search = Search::run(&lines, &piece_on);
            match search.room {
                Some(room) => steps.push(search.make_room(room, &mut piece_on)),
                None => break search,
            }
        };
        // König's theorem. The failed search went through every cell of each line across that it
        // reached, so the lines down that it reached cover those. Each line taken has a piece, and
        // no piece is on two of them.
        let is_taken = |&line: &usize| search.is_reached[line] != (line < lines.across);
        let cover: Vec<usize> = (0..lines.cells.len()).filter(is_taken).collect();
        Ok(Self {
            answer: answer(puzzle, &lines, &piece_on, &cover),
            lines,
            steps,
            cover,
        })
    }

    /// The pieces in the order in which they are added.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Where the steps end, with the cover that shows why no more fit.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// A solver's `answer` to the same puzzle, with the placement and the cover at which the steps
    /// end in place of its own, which are as good.
    ///
    /// # Errors
    /// `answer` has another size or another count.
    pub fn restate(&self, answer: Answer) -> Result<Answer> {
        if (answer.size, answer.count()) != (self.answer.size, self.answer.count()) {
            return Err(Error::invalid("the answer and the method disagree"));
        }
        Ok(Answer {
            forced: answer.forced,
            ..self.answer.clone()
        })
    }
}

/// A breadth-first search for room, from all the lines across that have no piece.
struct Search {
    is_reached: Vec<bool>,
    /// For each line down that was reached, the cell by which it was.
    entered_by: Vec<Option<Crossing>>,
    /// The cell that ended the search, since its line down has no piece.
    room: Option<Crossing>,
}

impl Search {
    fn run(lines: &Lines, piece_on: &[Option<Crossing>]) -> Self {
        let mut search = Self {
            is_reached: vec![false; piece_on.len()],
            entered_by: vec![None; piece_on.len()],
            room: None,
        };
        let empty = (0..lines.across).filter(|&line| piece_on[line].is_none());
        let mut queue: VecDeque<usize> = empty.collect();
        while let Some(across) = queue.pop_front() {
            search.is_reached[across] = true;
            for &cell in &lines.cells[across] {
                if search.is_reached[cell.down] {
                    continue;
                }
                search.is_reached[cell.down] = true;
                search.entered_by[cell.down] = Some(cell);
                match piece_on[cell.down] {
                    // This piece is in the way. Perhaps it can move along its own line across.
                    Some(piece) => queue.push_back(piece.across),
                    None => {
                        search.room = Some(cell);
                        return search;
                    }
                }
            }
        }
        search
    }

    /// Goes back from `room` to the empty line where the path began, and moves each piece on the way.
    fn make_room(&self, room: Crossing, piece_on: &mut [Option<Crossing>]) -> Step {
        let mut step = Step::default();
        let mut next = Some(room);
        while let Some(cell) = next {
            let moved = piece_on[cell.across].replace(cell);
            piece_on[cell.down] = Some(cell);
            step.add.push(cell.cell);
            step.remove.extend(moved.map(|piece| piece.cell));
            next = moved.and_then(|piece| self.entered_by[piece.down]);
        }
        step.add.reverse();
        step.remove.reverse();
        step
    }
}

fn answer(
    puzzle: &Puzzle,
    lines: &Lines,
    piece_on: &[Option<Crossing>],
    cover: &[usize],
) -> Answer {
    let (size, tiles) = (puzzle.map().size(), puzzle.map().tiles());
    let mut placement: Bits = tiles.map(|tile| tile == Tile::Placed).collect();
    for piece in piece_on.iter().flatten() {
        placement.set(size.index(piece.cell), true);
    }
    let ends = |&line: &usize| {
        let cells = &lines.cells[line];
        [cells[0], cells[cells.len() - 1]].map(|end| size.index(end.cell) as u32)
    };
    Answer {
        size,
        placement,
        cover: cover.iter().map(ends).collect(),
        forced: None,
    }
}
