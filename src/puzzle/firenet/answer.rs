use crate::grid::{Bits, Cell, Size};

/// A straight, wall-free line of fire, with both ends included. It holds at most one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    /// One end.
    pub from: Cell,
    /// The other end.
    pub to: Cell,
}

/// A largest placement, with the proof that none is larger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) size: Size,
    /// A bit for each cell, in reading order.
    pub(crate) placement: Bits,
    /// The ends of each line, as places in reading order.
    pub(crate) cover: Vec<[u32; 2]>,
    pub(crate) forced: Option<Forced>,
}

impl Answer {
    /// The most pieces that fit, with those already placed.
    pub fn count(&self) -> u64 {
        self.placement.count_ones()
    }

    /// Where the pieces stand, in reading order, with those already placed.
    pub fn placement(&self) -> impl Iterator<Item = Cell> + '_ {
        self.placement.ones().map(|index| self.size.cell(index))
    }

    /// The proof: one line for each added piece. Together they cover every open cell that no
    /// placed piece attacks, and a line holds at most one piece, so no placement is larger.
    pub fn cover(&self) -> impl Iterator<Item = Line> + '_ {
        self.cover.iter().map(|ends| {
            let [from, to] = ends.map(|index| self.size.cell(index as usize));
            Line { from, to }
        })
    }

    /// The cells that all best placements agree on, if they were asked for.
    pub fn forced(&self) -> Option<&Forced> {
        self.forced.as_ref()
    }
}

/// The open cells that all best placements agree on. Pieces already placed are not listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forced {
    pub(crate) size: Size,
    pub(crate) always: Bits,
    pub(crate) never: Bits,
    pub(crate) unique: bool,
}

impl Forced {
    /// The open cells that hold a piece in every best placement, in reading order.
    pub fn always(&self) -> impl Iterator<Item = Cell> + '_ {
        self.always.ones().map(|index| self.size.cell(index))
    }

    /// The open cells that hold a piece in no best placement, in reading order.
    pub fn never(&self) -> impl Iterator<Item = Cell> + '_ {
        self.never.ones().map(|index| self.size.cell(index))
    }

    /// Whether there is exactly one best placement.
    pub fn is_unique(&self) -> bool {
        self.unique
    }
}
