//! The positions that a search has reached, and the way to each.

use super::moves::Move;

const EMPTY: u32 = u32::MAX;

/// One way to a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) parent: u32,
    pub(super) depth: u32,
    pub(super) last: Move,
    /// Whether a shorter way has since been found.
    pub(super) is_outdone: bool,
}

/// The nodes in the order of their making, with a hash table of the best for each position.
pub(super) struct Seen {
    pub(super) nodes: Vec<Node>,
    positions: Vec<u64>,
    words: usize,
    /// Open addressing. It is never more than half full.
    slots: Vec<u32>,
}

impl Seen {
    /// For positions of this many words.
    pub(super) fn new(words: usize) -> Self {
        Self {
            nodes: Vec::new(),
            positions: Vec::new(),
            words,
            slots: vec![EMPTY; 1],
        }
    }

    #[inline(always)]
    pub(super) fn position(&self, node: u32) -> &[u64] {
        &self.positions[node as usize * self.words..][..self.words]
    }

    #[inline(always)]
    fn slot(&self, position: &[u64]) -> usize {
        let mix = |hash: u64, word: &u64| {
            let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let mask = self.slots.len() - 1;
        let mut slot = (position.iter().fold(0, mix) >> 32) as usize & mask;
        while self.slots[slot] != EMPTY && self.position(self.slots[slot]) != position {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The length of the shortest known way to `position`.
    #[inline(always)]
    pub(super) fn depth(&self, position: &[u64]) -> Option<u32> {
        let node = self.nodes.get(self.slots[self.slot(position)] as usize)?;
        Some(node.depth)
    }

    /// Makes `node` the way to `position`, and gives its number. `None` if that would take the
    /// search past `memory` bytes, or the system has none left.
    pub(super) fn add(&mut self, position: &[u64], node: Node, memory: usize) -> Option<u32> {
        if 2 * self.nodes.len() + 2 > self.slots.len() {
            self.grow(memory)?;
        }
        let (slot, number) = (self.slot(position), self.nodes.len() as u32);
        let old = std::mem::replace(&mut self.slots[slot], number);
        if let Some(old) = self.nodes.get_mut(old as usize) {
            old.is_outdone = true;
        }
        self.nodes.push(node);
        self.positions.extend_from_slice(position);
        Some(number)
    }

    fn grow(&mut self, memory: usize) -> Option<()> {
        // A node, its position, two slots, and its place in a queue that may be half empty.
        let bytes_each = size_of::<Node>() + 8 * self.words + 16;
        let room = self.slots.len().max(256 / self.words.next_power_of_two());
        // The old lists may be held while they are copied.
        let bytes = (room + room / 4).checked_mul(bytes_each)?;
        (bytes <= memory && room < 1 << 30).then_some(())?;
        let more = room - self.nodes.len();
        self.nodes.try_reserve_exact(more).ok()?;
        self.positions.try_reserve_exact(more * self.words).ok()?;
        self.slots = crate::grid::memory::filled(EMPTY, 2 * room).ok()?;
        for number in 0..self.nodes.len() as u32 {
            let slot = self.slot(self.position(number));
            self.slots[slot] = number;
        }
        Some(())
    }
}
