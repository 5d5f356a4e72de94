//! From text in one layout to answer lines.
//!
//! A batch of cases goes through three short loops: pack, count and write. As one loop it is much
//! slower, because each store would wait for its case's whole answer to learn its address.

use super::advance::Advance;
use super::boards::BoardLayout;
use super::maps::MapLayout;
use crate::firenet::four;
use crate::judge::Problem;
use crate::lights::five;
use crate::simd::dispatch;
use fearless_simd::{Level, Simd};

/// Cases in a batch, which stays in the level 1 cache, and in a group, which is written at once.
const BATCH: usize = 256;
const GROUP: usize = 8;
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
        // With AVX-512 the compiler turns the look-ups into gathers, which are up to twice as slow.
        dispatch!(self.level, simd => self.answer_with(simd, text, most, answers))
    }

    /// Where the first case in `text` starts, if the layout has held since one started `behind`
    /// bytes before it.
    pub(super) fn first_case(&self, behind: u64, text: &[u8]) -> Option<usize> {
        match &self.layout {
            CaseLayout::Boards(layout) => Some(layout.first_case(behind)),
            CaseLayout::Maps(layout) => layout.first_case(text),
        }
    }

    #[inline(always)]
    fn answer_with<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        most: u64,
        answers: &mut Vec<u8>,
    ) -> Advance {
        let mut packed = [0u32; BATCH];
        let mut counts = [0u8; BATCH];
        let mut lines = [0; (BATCH + GROUP) * LINE];
        let mut total = Advance::default();
        loop {
            let room = &mut packed[..(most - total.cases).min(BATCH as u64) as usize];
            let run = match &self.layout {
                CaseLayout::Boards(layout) => layout.pack(simd, &text[total.bytes..], room),
                CaseLayout::Maps(layout) => layout.pack(simd, &text[total.bytes..], room),
            };
            let cases = run.cases as usize;
            self.count(simd, &packed[..cases], &mut counts);
            let length = self.lines.write(&counts[..cases], &mut lines);
            answers.extend_from_slice(&lines[..length]);
            total += run;
            if cases < BATCH {
                return total;
            }
        }
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, packed: &[u32], counts: &mut [u8]) {
        let cases = counts.iter_mut().zip(packed);
        match self.layout {
            CaseLayout::Boards(_) => {
                for (count, &reduced) in cases {
                    *count = five::fewest_of_reduced(reduced).unwrap_or(NO_COUNT.into()) as u8;
                }
            }
            CaseLayout::Maps(_) => {
                for (count, &open) in cases {
                    *count = four::most_rooks(simd, open as u16);
                }
            }
        }
    }
}

/// The answer line for each count.
#[derive(Clone, Copy)]
pub(super) struct Lines([u32; NO_COUNT as usize + 1]);

impl Lines {
    /// `None` if a line is too long.
    pub(super) fn of(problem: &Problem) -> Option<Self> {
        let mut lines = Self(Default::default());
        for (line, count) in lines.0.iter_mut().zip(0..) {
            let text = match problem.reported((count < NO_COUNT).then_some(count.into())) {
                Some(count) => format!("{count}\n"),
                None => format!("{}\n", problem.no_solution),
            };
            let mut bytes = [text.len() as u8; LINE];
            (bytes[..LINE - 1].get_mut(..text.len())?).copy_from_slice(text.as_bytes());
            *line = u32::from_le_bytes(bytes);
        }
        Some(lines)
    }

    /// Writes the line of each count, with no branch on its length, and returns their total length.
    #[inline(always)]
    fn write(&self, counts: &[u8], out: &mut [u8]) -> usize {
        let (groups, rest) = counts.as_chunks::<GROUP>();
        let mut written = 0;
        for &group in groups {
            written += self.write_group(group, &mut out[written..]);
        }
        for &count in rest {
            written += self.write_group([count], &mut out[written..]);
        }
        written
    }

    /// Looks all lines up before it stores any.
    #[inline(always)]
    fn write_group<const COUNT: usize>(&self, counts: [u8; COUNT], out: &mut [u8]) -> usize {
        let mut lines = [0; COUNT];
        let out = &mut out[..COUNT * LINE];
        for place in 0..COUNT {
            lines[place] = self.0[usize::from(counts[place] & NO_COUNT)];
        }
        let mut written = 0;
        for line in lines {
            out[written..written + LINE].copy_from_slice(&line.to_le_bytes());
            written += (line >> (8 * (LINE - 1))) as usize % LINE;
        }
        written
    }
}
