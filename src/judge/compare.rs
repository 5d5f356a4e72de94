//! Compares outputs as judges do.

/// The first line, from 1, on which two outputs differ. Blanks and CR at the end of a line, and
/// blank lines at the end of an output, do not count.
pub(super) fn first_difference(expected: &[u8], actual: &[u8]) -> Option<usize> {
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    let pairs = std::iter::repeat_with(|| (expected.next(), actual.next()));
    let mut pairs = pairs.take_while(|pair| *pair != (None, None));
    pairs
        .position(|(ours, theirs)| ours != theirs)
        .map(|place| place + 1)
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trailing_white_space_is_forgiven() {
        let difference = |actual: &str| first_difference(b"1 0\n2\n", actual.as_bytes());
        for same in ["1 0\n2", "1 0 \r\n2\t\r\n", "1 0\n2\n\n \n"] {
            assert_eq!(difference(same), None, "{same:?}");
        }
        let wrong = [
            ("", 1),
            (" 1 0\n2", 1),
            ("1  0\n2", 1),
            ("1 0 2", 1),
            ("1 0\n\n2", 2),
            ("1 0", 2),
            ("1 0\n2\n3", 3),
        ];
        for (actual, line) in wrong {
            assert_eq!(difference(actual), Some(line), "{actual:?}");
        }
    }
}
