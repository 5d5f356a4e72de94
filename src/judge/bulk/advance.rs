//! The measures of text that the layouts and the kernel share.

/// The bytes that one vector check covers.
pub(super) const WINDOW: usize = 32;
/// A case is taken only if this many bytes of text start with it. No case is longer.
pub(super) const REACH: usize = 2 * WINDOW;

/// How far some text was taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Advance {
    pub(super) cases: u64,
    pub(super) bytes: usize,
    pub(super) line_ends: u64,
}

impl std::ops::AddAssign for Advance {
    fn add_assign(&mut self, next: Self) {
        self.cases += next.cases;
        self.bytes += next.bytes;
        self.line_ends += next.line_ends;
    }
}
