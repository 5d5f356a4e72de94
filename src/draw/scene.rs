//! What each cell of a grid shows.

use crate::grid::Size;
use crate::puzzle::firenet::{Answer, Line};
use std::collections::BTreeSet;

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Hole,
    Light {
        state: u8,
        states: u8,
    },
    /// An open cell of a map, or a button that has no light.
    Open,
    Wall,
    Pit,
}

/// What the answer says about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Press it this many times.
    Press(u8),
    /// It has this weight in a witness.
    Weight(u8),
    /// Changing it alone makes the board solvable.
    Repair,
    Piece,
    Placed,
    /// A piece that is in every best placement.
    Always,
    /// An open cell that is in no best placement.
    Never,
}

/// The direction of a cover line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slope {
    Across,
    Down,
    Falling,
    Rising,
}

/// All that one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) ground: Ground,
    pub(super) mark: Option<Mark>,
    /// The cover lines through the cell, in the piece's two directions of fire.
    pub(super) cover: [Option<Slope>; 2],
}

impl Look {
    pub(super) fn new(ground: Ground, mark: Option<Mark>) -> Self {
        let cover = [None; 2];
        Self {
            ground,
            mark,
            cover,
        }
    }

    /// The legend entries that explain this cell.
    fn keys(self) -> impl Iterator<Item = Key> {
        let ground = match self.ground {
            Ground::Light { states: 3.., .. } => Some(Key::State),
            Ground::Light { state: 0, .. } => Some(Key::Unlit),
            Ground::Light { .. } => Some(Key::Lit),
            Ground::Hole => Some(Key::Hole),
            Ground::Wall => Some(Key::Wall),
            Ground::Pit => Some(Key::Pit),
            Ground::Open => None,
        };
        let mark = self.mark.map(|mark| match mark {
            Mark::Press(1) => Key::Press,
            Mark::Press(_) => Key::Presses,
            Mark::Weight(1) => Key::Weight,
            Mark::Weight(_) => Key::Weights,
            Mark::Repair => Key::Repair,
            Mark::Piece => Key::Piece,
            Mark::Placed => Key::Placed,
            Mark::Always => Key::Always,
            Mark::Never => Key::Never,
        });
        let cover = self.cover[0].or(self.cover[1]).map(|_| Key::Cover);
        [ground, mark, cover].into_iter().flatten()
    }
}

/// An entry of a legend, in the order in which legends list them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Lit,
    Unlit,
    State,
    Hole,
    Wall,
    Pit,
    Press,
    Presses,
    Weight,
    Weights,
    Repair,
    Piece,
    Always,
    Placed,
    Never,
    Cover,
}

impl Key {
    /// A cell to show as the sample, and what it means.
    pub(super) fn entry(self) -> (Look, &'static str) {
        let bare = |ground| Look::new(ground, None);
        let light = |state, states| bare(Ground::Light { state, states });
        let marked = |mark| Look::new(Ground::Open, Some(mark));
        match self {
            Key::Lit => (light(1, 2), "lit"),
            Key::Unlit => (light(0, 2), "unlit"),
            Key::State => (light(1, 3), "light in state 1"),
            Key::Hole => (bare(Ground::Hole), "hole"),
            Key::Wall => (bare(Ground::Wall), "wall"),
            Key::Pit => (bare(Ground::Pit), "pit"),
            Key::Press => (marked(Mark::Press(1)), "press"),
            Key::Presses => (marked(Mark::Press(2)), "press 2 times"),
            Key::Weight => (marked(Mark::Weight(1)), "marked"),
            Key::Weights => (marked(Mark::Weight(2)), "counts 2 times"),
            Key::Repair => (marked(Mark::Repair), "change one"),
            Key::Piece => (marked(Mark::Piece), "piece"),
            Key::Always => (marked(Mark::Always), "piece in every best placement"),
            Key::Placed => (marked(Mark::Placed), "already placed"),
            Key::Never => (marked(Mark::Never), "in no best placement"),
            Key::Cover => {
                let mut line = bare(Ground::Open);
                line.cover[0] = Some(Slope::Across);
                (line, "cover line")
            }
        }
    }
}

/// A grid whose cells are looked up when they are drawn, so that no size needs a copy.
pub(super) struct Scene<'a> {
    pub(super) size: Size,
    look: Box<dyn Fn(usize) -> Look + 'a>,
    /// The answer whose cover is shown.
    covered_by: Option<&'a Answer>,
}

impl<'a> Scene<'a> {
    /// `look` takes a place in reading order.
    pub(super) fn new(size: Size, look: impl Fn(usize) -> Look + 'a) -> Self {
        Self {
            size,
            look: Box::new(look),
            covered_by: None,
        }
    }

    /// Adds the cover lines as whole lines, for pictures that can show where each one ends.
    pub(super) fn with_cover(mut self, answer: &'a Answer) -> Self {
        self.covered_by = Some(answer);
        self
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line> {
        self.covered_by.into_iter().flat_map(Answer::cover)
    }

    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = Look> {
        let columns = self.size.columns();
        (row * columns..(row + 1) * columns).map(&self.look)
    }

    pub(super) fn looks(&self) -> impl Iterator<Item = Look> {
        (0..self.size.area()).map(&self.look)
    }

    /// The legend: an entry for each kind of thing that the scene shows.
    pub(super) fn keys(&self) -> BTreeSet<Key> {
        self.looks().flat_map(Look::keys).collect()
    }
}
