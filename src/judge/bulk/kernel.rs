//! From text in one layout to answer lines.

use super::advance::{Advance, REACH};
use super::boards::BoardLayout;
use super::maps::MapLayout;
use crate::firenet::four;
use crate::judge::Problem;
use crate::lights::five;
use crate::simd::dispatch;
use fearless_simd::{Level, Simd};

/// Stands for the count of a case with no solution. True counts are smaller.
const NO_COUNT: u8 = 31;
/// The room for an answer line: up to three bytes of text, and then their number.
const LINE: usize = 4;

pub(super) enum CaseLayout {
    Boards(Box<BoardLayout>),
    Maps(Box<MapLayout>),
}

pub(super) struct Kernel {
    level: Level,
    layout: CaseLayout,
    lines: Lines,
}

impl Kernel {
    pub(super) fn new(level: Level, layout: CaseLayout, lines: Lines) -> Self {
        Self {
            level,
            layout,
            lines,
        }
    }

    /// Appends the answers to at most `most` cases from the start of `text`, while they fit.
    pub(super) fn answer(&self, text: &[u8], most: u64, answers: &mut Vec<u8>) -> Advance {
        // The threads' lists lie side by side, so each would write its length to a shared cache line.
        let mut own = std::mem::take(answers);
        let mut total = Advance::default();
        dispatch!(self.level, simd => {
            while total.cases < most
                && let Some(window) = text[total.bytes..].first_chunk()
                && let Some((count, extent)) = self.count(simd, window)
            {
                self.lines.write(count, &mut own);
                total += extent;
            }
        });
        *answers = own;
        total
    }

    /// Where the first case in `text` starts, if the layout has held since one started `behind`
    /// bytes before it.
    pub(super) fn first_case(&self, behind: u64, text: &[u8]) -> Option<usize> {
        match &self.layout {
            CaseLayout::Boards(layout) => Some(layout.first_case(behind)),
            CaseLayout::Maps(layout) => layout.first_case(text),
        }
    }

    /// The count and the extent of the case at the start of `window`, if it has the layout.
    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, window: &[u8; REACH]) -> Option<(u8, Advance)> {
        match &self.layout {
            CaseLayout::Boards(layout) => {
                let (reduced, extent) = layout.read(simd, window)?;
                let count = five::fewest_of_reduced(reduced).unwrap_or(NO_COUNT.into());
                Some((count as u8, extent))
            }
            CaseLayout::Maps(layout) => {
                let (open, extent) = layout.read(simd, window)?;
                Some((four::most_rooks(simd, open), extent))
            }
        }
    }
}

/// The answer line for each count.
#[derive(Clone, Copy)]
pub(super) struct Lines([[u8; LINE]; NO_COUNT as usize + 1]);

impl Lines {
    /// `None` if a line is too long.
    pub(super) fn of(problem: &Problem) -> Option<Self> {
        let mut lines = Self(Default::default());
        for (line, count) in lines.0.iter_mut().zip(0..) {
            let text = match problem.reported((count < NO_COUNT).then_some(count.into())) {
                Some(count) => format!("{count}\n"),
                None => format!("{}\n", problem.no_solution),
            };
            *line = [text.len() as u8; LINE];
            (line[..LINE - 1].get_mut(..text.len())?).copy_from_slice(text.as_bytes());
        }
        Some(lines)
    }

    /// Appends the line of `count`, with no branch on its length.
    #[inline(always)]
    fn write(&self, count: u8, out: &mut Vec<u8>) {
        let line = self.0[usize::from(count)];
        let end = out.len() + usize::from(line[LINE - 1]);
        out.extend_from_slice(&line);
        out.truncate(end);
    }
}
