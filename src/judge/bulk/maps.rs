//! Square maps of `.` and `X` with sides from 1 to 4, each after its size.
//!
//! The size picks one of four templates, with no branch. A template holds `.` for each cell, so one
//! vector compare both checks the white space and finds the open cells.

use super::advance::{Advance, REACH, WINDOW};
use crate::firenet::four::SIDE;
use crate::judge::scanner::line_ends;
use fearless_simd::{Simd, prelude::*, u8x32};

/// The bit that tells `x` from `X`.
const LOWER_CASE: u8 = 0x20;

pub(super) struct MapLayout {
    /// The bytes of white space before a size.
    size_place: usize,
    /// By side, modulo 4.
    templates: [Template; SIDE],
    /// Their lengths. Each map's place waits on the one before, so these are kept in a register.
    lengths: [u8; SIDE],
}

/// The text of a map with one side and no wall. The masks have a bit for each byte.
struct Template {
    text: [u8; WINDOW],
    length: u8,
    line_ends: u64,
    bytes: u32,
    cells: u32,
    /// Where each row starts. A row that the map lacks starts past all cells.
    rows: [u8; SIDE],
    /// A bit for each cell of a row.
    row: u32,
}

impl MapLayout {
    /// The layout of the map that `text` starts with, if every side would fit in a window.
    pub(super) fn learn(text: &[u8]) -> Option<Box<Self>> {
        let (before_size, rest) = split_space(&text[..text.len().min(WINDOW)]);
        let (before_row, _) = split_space(rest.get(1..)?);
        let longest = before_size.len() + 1 + SIDE * (before_row.len() + SIDE);
        if longest > WINDOW {
            return None;
        }
        let templates = [SIDE, 1, 2, 3].map(|side| Template::new(side, before_size, before_row));
        Some(Box::new(Self {
            size_place: before_size.len(),
            lengths: templates.each_ref().map(|template| template.length),
            templates,
        }))
    }

    /// The bytes before the first map that starts in `text`. Only a size is a digit.
    pub(super) fn first_case(&self, text: &[u8]) -> Option<usize> {
        text.iter()
            .skip(self.size_place)
            .position(u8::is_ascii_digit)
    }

    /// Fills `packed` with the open cells of the maps that `text` starts with, while they fit.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(&self, simd: S, text: &[u8], packed: &mut [u32]) -> Advance {
        let mut cases = 0;
        let mut line_ends = 0;
        let mut rest = text;
        let lengths = u32::from_le_bytes(self.lengths);
        while cases < packed.len() && rest.len() >= REACH {
            // Any byte picks some template, and then fails its check unless it is that size.
            let side = usize::from(rest[self.size_place % WINDOW]) % SIDE;
            let template = &self.templates[side];
            let Some(open) = template.open_cells(simd, &rest[..WINDOW]) else {
                break;
            };
            packed[cases] = open;
            cases += 1;
            line_ends += template.line_ends;
            rest = &rest[usize::from((lengths >> (8 * side)) as u8)..];
        }
        let cases = cases as u64;
        let bytes = text.len() - rest.len();
        Advance {
            cases,
            bytes,
            line_ends,
        }
    }
}

impl Template {
    fn new(side: usize, before_size: &[u8], before_row: &[u8]) -> Self {
        let mut text = [before_size, &[b'0' + side as u8]].concat();
        let row = (1 << side) - 1;
        let mut cells = 0;
        let mut rows = [WINDOW as u8; SIDE];
        for start in &mut rows[..side] {
            text.extend(before_row);
            *start = text.len() as u8;
            cells |= row << text.len();
            text.resize(text.len() + side, b'.');
        }
        let (length, line_ends) = (text.len() as u8, line_ends(&text));
        // The next map must start alike, or this one's last row may be too long.
        text.extend(before_size.first().filter(|_| text.len() < WINDOW));
        Self {
            length,
            line_ends,
            text: std::array::from_fn(|place| text.get(place).copied().unwrap_or(0)),
            bytes: u32::MAX >> (WINDOW - text.len()),
            cells,
            rows,
            row,
        }
    }

    /// The open cells of the map at the start of `window`, four bits a row, if it fits this template.
    #[inline(always)]
    fn open_cells<S: Simd>(&self, simd: S, window: &[u8]) -> Option<u32> {
        let text = u8x32::from_slice(simd, window);
        let same = text
            .simd_eq(u8x32::from_slice(simd, &self.text))
            .to_bitmask() as u32;
        let walls = (text | LOWER_CASE).simd_eq(b'x').to_bitmask() as u32 & self.cells;
        let row =
            |row: usize| ((u64::from(same) >> self.rows[row]) as u32 & self.row) << (row * SIDE);
        let open = row(0) | row(1) | row(2) | row(3);
        (self.bytes & !(same | walls) == 0).then_some(open)
    }
}

/// The white space that `text` starts with, and the rest.
fn split_space(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.len() - text.trim_ascii_start().len())
}
