//! The bipartite graph of a set of cells: lines are its vertices, and each cell joins its two lines.

use super::axis::Axis;
use crate::grid::Bits;

/// Numbers the lines that hold any of `cells`, from 0 on each axis, in the order of their first cells.
pub(super) struct Lines<'a> {
    cells: &'a Bits,
    strides: [usize; 2],
    /// For each axis, the first cell of each line.
    heads: [Bits; 2],
}

impl<'a> Lines<'a> {
    pub(super) fn new(axes: &[Axis; 2], cells: &'a Bits) -> Self {
        Self {
            cells,
            strides: axes.each_ref().map(Axis::stride),
            heads: axes.each_ref().map(|axis| axis.first(cells)),
        }
    }

    /// The number of lines on each axis.
    pub(super) fn counts(&self) -> [usize; 2] {
        self.heads
            .each_ref()
            .map(|heads| heads.count_ones() as usize)
    }

    /// Calls `visit` with each cell, in reading order, and the numbers of its two lines.
    #[inline(always)]
    pub(super) fn for_each_cell(&self, mut visit: impl FnMut(usize, [u32; 2])) {
        let [mut first, mut second] = self.strides.map(Tracker::new);
        for (place, &word) in self.cells.words().iter().enumerate() {
            let heads = self.heads.each_ref().map(|heads| heads.words()[place]);
            let mut rest = word;
            while rest != 0 {
                let bit = rest.trailing_zeros();
                rest &= rest - 1;
                let cell = place * 64 + bit as usize;
                let starts = heads.map(|heads| heads >> bit & 1 == 1);
                visit(
                    cell,
                    [first.line(cell, starts[0]), second.line(cell, starts[1])],
                );
            }
        }
    }

    /// The cells whose two lines pass `test`.
    pub(super) fn select(&self, test: impl Fn([u32; 2]) -> bool) -> Bits {
        let mut words = vec![0; self.cells.words().len()];
        self.for_each_cell(|cell, lines| words[cell / 64] |= u64::from(test(lines)) << (cell % 64));
        Bits::from_words(words, self.cells.len())
    }

    /// The first cell of each line along the axis `side`, in the order of their numbers.
    pub(super) fn heads(&self, side: usize) -> impl Iterator<Item = usize> + '_ {
        self.heads[side].ones()
    }
}

/// Follows the lines of one axis through the cells in reading order.
///
/// The cells of a line are equal modulo the stride, and two lines of one residue never overlap.
/// So it is enough to remember the latest line of each residue.
struct Tracker {
    latest: Vec<u32>,
    /// A multiple of the stride, at or before the last cell seen.
    base: usize,
    count: u32,
}

impl Tracker {
    fn new(stride: usize) -> Self {
        let latest = vec![0; stride];
        Self {
            latest,
            base: 0,
            count: 0,
        }
    }

    #[inline(always)]
    fn line(&mut self, cell: usize, starts: bool) -> u32 {
        let stride = self.latest.len();
        if stride == 1 {
            self.count += u32::from(starts);
            return self.count - 1;
        }
        while cell - self.base >= stride {
            self.base += stride;
        }
        let latest = &mut self.latest[cell - self.base];
        *latest = std::hint::select_unpredictable(starts, self.count, *latest);
        self.count += u32::from(starts);
        *latest
    }
}

/// The lines of one axis, each with the lines that cross it.
pub(super) struct Side {
    starts: Vec<u32>,
    crossings: Vec<u32>,
}

impl Side {
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The lines that cross `line`, in reading order of the cells where they do.
    #[inline(always)]
    pub(super) fn crossing(&self, line: u32) -> &[u32] {
        let line = line as usize;
        &self.crossings[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    pub(super) fn cells(&self) -> usize {
        self.crossings.len()
    }
}

/// Both sides of the graph. For bishops too, the code calls their lines rows and columns.
pub(super) struct Graph {
    pub(super) rows: Side,
    pub(super) columns: Side,
}

impl Graph {
    pub(super) fn new(lines: &Lines) -> Self {
        // Line n is counted at n + 2 and filled through n + 1, which leaves its start at n.
        let [mut row_starts, mut column_starts] = lines.counts().map(|count| vec![0u32; count + 2]);
        lines.for_each_cell(|_, [row, column]| {
            row_starts[row as usize + 2] += 1;
            column_starts[column as usize + 2] += 1;
        });
        let [mut rows, mut columns] = [row_starts, column_starts].map(|mut starts| {
            let mut total = 0;
            for start in &mut starts {
                total += *start;
                *start = total;
            }
            let crossings = vec![0; total as usize];
            Side { starts, crossings }
        });
        lines.for_each_cell(|_, [row, column]| {
            for (side, line, crossing) in [(&mut rows, row, column), (&mut columns, column, row)] {
                let next = &mut side.starts[line as usize + 1];
                side.crossings[*next as usize] = crossing;
                *next += 1;
            }
        });
        rows.starts.pop();
        columns.starts.pop();
        Self { rows, columns }
    }
}
