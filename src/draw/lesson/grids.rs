//! The grids of a lesson.

use super::{Lesson, Sight, Subject};
use crate::draw::alphabet::Alphabet;
use crate::draw::firenet::{bare, covered};
use crate::draw::game::Game;
use crate::draw::look::{Look, Marker};
use crate::draw::scene::{Lattice, Scene};
use crate::grid::Cell;
use crate::method::Step;
use crate::puzzle::firenet::{Line, Puzzle};
use crate::read::Entry;

/// Up to this side each piece gets a grid, and up to the next each piece for which others move.
const SIDE_FOR_EACH_PIECE: usize = 10;
const SIDE_FOR_EACH_PATH: usize = 30;

/// Of several marks on one cell, the last counts.
type Marks = Vec<(Cell, Marker)>;

impl<'a> Lesson<'a> {
    /// The grid of each frame, where it has one.
    pub(super) fn grids(&self) -> impl Iterator<Item = Option<Scene<'a>>> {
        let mut pieces = Marks::new();
        (self.frames.iter()).map(move |frame| match (&self.subject, frame.sight.clone()) {
            (
                Subject::Lights(entry, _),
                Sight::Lights {
                    lights,
                    press,
                    wrong,
                },
            ) => {
                let size = lights.size();
                Some(
                    Game::of(entry).lights(lights, move |at| match size.cell(at) {
                        cell if press.contains(&cell) => Some(Marker::Press(1)),
                        cell => wrong.contains(&cell).then_some(Marker::Wrong),
                    }),
                )
            }
            (Subject::Map(entry, _), Sight::Lines { first, lines }) => {
                Some(numbered(entry, first, &lines))
            }
            (Subject::Map(entry, _), Sight::Piece { step }) => added(entry, &mut pieces, &step),
            (Subject::Map(entry, answer), Sight::Cover) => {
                let alphabet = Alphabet::of_map(&entry.notation, true);
                let scene = covered(entry.puzzle(), answer, alphabet.clone());
                let looks = scene.cells().map(|(_, look)| look).collect();
                Some(scene_of(entry, looks, alphabet).with_strokes(answer.cover().collect()))
            }
            _ => None,
        })
    }
}

fn numbered<'a>(entry: &'a Entry<Puzzle>, first: usize, lines: &[Vec<Cell>]) -> Scene<'a> {
    let mut marks = Marks::new();
    let mut strokes = Vec::new();
    for (cells, number) in lines.iter().zip(first as u16..) {
        for &cell in cells {
            marks.push((cell, Marker::Number(number)));
        }
        if let [from, .., to] = cells[..] {
            strokes.push(Line { from, to });
        }
    }
    // A map may be written in digits, which would pass for the numbers of lines.
    marked(entry, marks, Alphabet::default()).with_strokes(strokes)
}

/// Takes `pieces` through `step`.
fn added<'a>(entry: &'a Entry<Puzzle>, pieces: &mut Marks, step: &Step) -> Option<Scene<'a>> {
    let size = entry.puzzle().map().size();
    let side = size.rows().max(size.columns());
    if side > SIDE_FOR_EACH_PATH {
        return None;
    }
    let mut marks = pieces.clone();
    let mut strokes = Vec::new();
    for (&from, ends) in step.remove.iter().zip(step.add.windows(2)) {
        pieces.retain(|&(cell, _)| cell != from);
        marks.push((from, Marker::Vacated));
        strokes.extend(ends.iter().map(|&to| Line { from, to }));
    }
    for &cell in &step.add {
        pieces.push((cell, Marker::Piece));
        marks.push((cell, Marker::Arrived));
    }
    let alphabet = Alphabet::of_map(&entry.notation, true);
    (side <= SIDE_FOR_EACH_PIECE || !step.remove.is_empty())
        .then(|| marked(entry, marks, alphabet).with_strokes(strokes))
}

fn marked(entry: &Entry<Puzzle>, marks: Marks, alphabet: Alphabet) -> Scene<'_> {
    let map = entry.puzzle().map();
    let mut looks: Vec<_> = map.tiles().map(bare).collect();
    for (cell, mark) in marks {
        looks[map.size().index(cell)].mark = Some(mark);
    }
    scene_of(entry, looks, alphabet)
}

fn scene_of(entry: &Entry<Puzzle>, looks: Vec<Look>, alphabet: Alphabet) -> Scene<'_> {
    let size = entry.puzzle().map().size();
    Scene::new(size, Lattice::Squares, alphabet, move |at| looks[at])
}
