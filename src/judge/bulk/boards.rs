//! 5×5 boards of `0` and `1`, to be turned all on.
//!
//! A vector compare gives a bit for each byte that is `0`. The board's reduced form is linear in
//! those bits, so tables made for the layout look it up straight from them, a byte of the mask at a
//! time. The cells never need to be packed together.

use super::advance::{Advance, REACH, WINDOW};
use crate::judge::scanner::line_ends;
use crate::lights::five;
use fearless_simd::{Simd, prelude::*, u8x32};

pub(super) struct BoardLayout {
    /// The white space before a board and within it, `0` for each cell, and the byte after it.
    template: [u8; REACH],
    /// The bits of each byte that must match: all for white space, and all but one for a cell.
    checked: [u8; REACH],
    length: usize,
    line_ends: u64,
    /// For each eight bytes of text, the reduced form of each set of unlit cells among them.
    reduced: [[u32; 256]; REACH / 8],
}

impl BoardLayout {
    /// The layout of the board that `text` starts with.
    pub(super) fn learn(text: &[u8]) -> Option<Box<Self>> {
        let mut template = [0; REACH];
        let mut checked = [0; REACH];
        let mut reduced_bytes = [0; REACH];
        let mut cells = 0;
        let mut length = 0;
        while cells < five::CELLS {
            let byte = *text.get(length).filter(|_| length + 1 < REACH)?;
            (template[length], checked[length]) = match byte {
                b'0' | b'1' => {
                    reduced_bytes[length] = five::reduce(1 << cells);
                    cells += 1;
                    (b'0', !1)
                }
                b'\n' | b'\r' if cells % 5 != 0 => return None,
                _ if byte.is_ascii_whitespace() => (byte, !0),
                _ => return None,
            };
            length += 1;
        }
        // The next board must start alike, or this one's last row may be too long.
        (template[length], checked[length]) = (template[0], checked[0]);
        let mut reduced = [[0; 256]; REACH / 8];
        for (table, bytes) in reduced.iter_mut().zip(reduced_bytes.chunks(8)) {
            for set in 1..table.len() {
                table[set] = table[set & (set - 1)] ^ bytes[set.trailing_zeros() as usize];
            }
        }
        let line_ends = line_ends(&text[..length]);
        Some(Box::new(Self {
            template,
            checked,
            length,
            line_ends,
            reduced,
        }))
    }

    /// The bytes from a place to the next board, if one started `behind` bytes before that place.
    pub(super) fn first_case(&self, behind: u64) -> usize {
        (behind.next_multiple_of(self.length as u64) - behind) as usize
    }

    /// Fills `packed` with the reduced forms of the boards that `text` starts with, while they fit.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(&self, simd: S, text: &[u8], packed: &mut [u32]) -> Advance {
        // Each length gets a loop with no more tables than it needs: LF, CRLF, and all others.
        let cases = match (self.length + 1).div_ceil(8) {
            ..=4 => self.pack_with::<S, 4>(simd, text, packed),
            5 => self.pack_with::<S, 5>(simd, text, packed),
            _ => self.pack_with::<S, 8>(simd, text, packed),
        };
        Advance {
            cases: cases as u64,
            bytes: cases * self.length,
            line_ends: cases as u64 * self.line_ends,
        }
    }

    #[inline(always)]
    fn pack_with<S: Simd, const TABLES: usize>(
        &self,
        simd: S,
        text: &[u8],
        packed: &mut [u32],
    ) -> usize {
        let mut cases = 0;
        let mut rest = text;
        while cases < packed.len()
            && let Some(window) = rest.first_chunk()
            && let Some(reduced) = self.reduce::<S, TABLES>(simd, window)
        {
            packed[cases] = reduced;
            cases += 1;
            rest = &rest[self.length.min(REACH)..];
        }
        cases
    }

    /// The reduced form of the board at the start of `window`, if it has this layout.
    #[inline(always)]
    fn reduce<S: Simd, const TABLES: usize>(&self, simd: S, window: &[u8; REACH]) -> Option<u32> {
        let mut wrong = u8x32::splat(simd, 0);
        let mut reduced = 0;
        for (half, tables) in self.reduced[..TABLES].chunks(WINDOW / 8).enumerate() {
            let span = half * WINDOW..(half + 1) * WINDOW;
            let text = u8x32::from_slice(simd, &window[span.clone()]);
            let differences = text ^ u8x32::from_slice(simd, &self.template[span.clone()]);
            wrong |= differences & u8x32::from_slice(simd, &self.checked[span]);
            let unlit = text.simd_eq(b'0').to_bitmask() as u32;
            for (table, set) in tables.iter().zip(unlit.to_le_bytes()) {
                reduced ^= table[usize::from(set)];
            }
        }
        wrong.simd_eq(0).all_true().then_some(reduced)
    }
}
