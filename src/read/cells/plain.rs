//! The fast path: runs and rows of bare cells, 64 bytes at a time.

use super::{Sheet, Subject};
use crate::read::Error;
use crate::simd::{dispatch, level};
use fearless_simd::{prelude::*, u8x64};

impl Sheet {
    /// Adds a cell for each symbol of `run`. An error comes with its offset there.
    pub(in crate::read) fn push_run(&mut self, run: &str) -> Result<(), (usize, Error)> {
        let mut done = 0;
        while let Some(symbol) = run[done..].chars().next() {
            (self.push(symbol, symbol.len_utf8())).map_err(|error| (done, error))?;
            done += symbol.len_utf8();
            if symbol.is_ascii() {
                done += dispatch!(level(), simd => self.push_plain(simd, &run.as_bytes()[done..]));
            }
        }
        Ok(())
    }

    /// Adds the rows of bare cells that start `text`, until there are `most`. Each is as wide as
    /// the first and ends in `between`, or the last in a line end. Gives their bytes, ends included.
    pub(in crate::read) fn push_rows(&mut self, text: &[u8], between: u8, most: usize) -> usize {
        if self.seen.margin > Some(0) || !self.centred.is_empty() {
            return 0;
        }
        let mut done = 0;
        let is_end = |place: usize| {
            text.get(place)
                .is_some_and(|&end| end == between || end == b'\n')
        };
        dispatch!(level(), simd => {
            while self.rows() < most && (self.rows() == 0 || is_end(done + self.width())) {
                let drawn = self.seen.drawn;
                let cells = self.push_plain(simd, &text[done..]);
                if cells == 0 || self.rows() > 0 && cells != self.width() || !is_end(done + cells) {
                    self.seen.drawn = drawn;
                    self.take_back_row();
                    break;
                }
                self.count_row(cells);
                self.seen.margin = Some(0);
                done += cells + 1;
                if text[done - 1] != between {
                    break;
                }
            }
        });
        done
    }

    fn take_back_row(&mut self) {
        let filled = self.seen.filled;
        self.digits.truncate(filled);
        let blanks = self.blanks.iter_mut().flat_map(|lists| lists.iter_mut());
        for list in blanks
            .chain([&mut self.bits, &mut self.high_bits])
            .filter(|list| list.len() > filled)
        {
            list.resize(filled);
        }
    }

    /// Adds the bytes that start `text` and are cells whatever stands beside them. Gives their number.
    #[inline(always)]
    fn push_plain<V: Simd>(&mut self, simd: V, text: &[u8]) -> usize {
        let mut done = 0;
        loop {
            done += self.push_known(simd, &text[done..]);
            match text.get(done) {
                Some(
                    &byte @ (b'_' | b'.' | b'-' | b'#' | b'*' | b'@' | b'X' | b'x' | b'O' | b'o'),
                ) if self.push(byte.into(), 1).is_ok() => done += 1,
                _ => return done,
            }
        }
    }

    /// The same for those that already have a state.
    #[inline(always)]
    fn push_known<V: Simd>(&mut self, simd: V, text: &[u8]) -> usize {
        let text = &text[..text.len().min(self.limit() - self.len())];
        let is_map = self.alphabet.subject == Subject::Map;
        let [zero, one] = match (&self.alphabet.symbols, self.seen.drawn) {
            _ if is_map => [self.tile_byte(b'.', 0), self.tile_byte(b'X', 1)],
            _ if self.alphabet.states > 2 => return self.push_digits(text),
            (Some(symbols), _) => [byte(symbols.of_state(0)), byte(symbols.of_state(1))],
            (None, [None, None]) => *b"01",
            (None, [unlit, lit]) => [byte(unlit), byte(lit)],
        };
        let mut done = 0;
        loop {
            let block = match text[done..].first_chunk::<64>() {
                Some(block) => u8x64::from_slice(simd, block),
                None => {
                    let mut padded = [0; 64];
                    padded[..text.len() - done].copy_from_slice(&text[done..]);
                    u8x64::from_slice(simd, &padded)
                }
            };
            let mut low = block.simd_eq(one).to_bitmask();
            let mut cells = low | block.simd_eq(zero).to_bitmask();
            // A step of constant length keeps the next load from waiting for this comparison.
            if cells == u64::MAX {
                self.bits.push_word(low, 64);
                done += 64;
                continue;
            }
            let mut high = 0;
            if is_map && text.get(done + cells.trailing_ones() as usize) != Some(&b'\n') {
                let placed = block.simd_eq(self.tile_byte(b'R', 3));
                let walls =
                    block.simd_eq(self.tile_byte(b'x', 1)) | block.simd_eq(self.tile_byte(b'#', 1));
                low |= (placed | walls).to_bitmask();
                high = (placed | block.simd_eq(self.tile_byte(b'~', 2))).to_bitmask();
                cells |= low | high;
            }
            let count = cells.trailing_ones() as usize;
            if count > 0 {
                self.push_tiles([low, high], count);
            }
            if count < 64 {
                return done + count;
            }
            done += 64;
        }
    }

    /// The byte that this map has in place of a `standard` one for a `state`.
    #[inline(always)]
    fn tile_byte(&self, standard: u8, state: u8) -> u8 {
        let Some(symbols) = &self.alphabet.symbols else {
            return standard;
        };
        let kept =
            || Some(standard.into()).filter(|&symbol| self.alphabet.state(symbol) == Some(state));
        byte(symbols.of_state(state).or_else(kept))
    }

    fn push_digits(&mut self, text: &[u8]) -> usize {
        let before = self.digits.len();
        let state = |&byte: &u8| self.alphabet.state(byte.into()).filter(|_| byte.is_ascii());
        self.digits.extend(text.iter().map_while(state));
        self.digits.len() - before
    }
}

/// The symbol if it is one byte, and otherwise a byte that no text holds.
#[inline(always)]
fn byte(symbol: Option<char>) -> u8 {
    symbol
        .filter(char::is_ascii)
        .map_or(0xff, |symbol| symbol as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::cells::{Alphabet, Symbols};

    #[test]
    fn every_vector_level_reads_as_the_alphabet_says() {
        let map = Alphabet {
            subject: Subject::Map,
            ..Alphabet::digits(4)
        };
        let named = Alphabet {
            symbols: Some(Symbols::for_tiles("open=#,pit=0").unwrap()),
            ..map.clone()
        };
        for (alphabet, pattern) in [
            (Alphabet::digits(2), "011"),
            (map, ".Xx#~R."),
            (named, "#0XxR"),
        ] {
            for (byte, place) in (0..0xf8).flat_map(|byte| [(byte, 3), (byte, 64), (byte, 130)]) {
                let mut text: Vec<u8> = pattern.bytes().cycle().take(140).collect();
                text[place] = byte;
                let wanted = text.iter().map_while(|&byte| alphabet.state(byte.into()));
                for level in crate::simd::levels() {
                    let mut sheet = Sheet::new(alphabet.clone());
                    let count = dispatch!(level, simd => sheet.push_known(simd, &text));
                    sheet.high_bits.resize(count);
                    let state =
                        |at| u8::from(sheet.bits.get(at)) + 2 * u8::from(sheet.high_bits.get(at));
                    let found: Vec<u8> = (0..sheet.len()).map(state).collect();
                    assert_eq!(
                        (count, found),
                        (wanted.clone().count(), wanted.clone().collect())
                    );
                }
            }
        }
    }
}
