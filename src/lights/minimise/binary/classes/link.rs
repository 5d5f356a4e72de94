//! From the keys of classes back to a choice of generators.

use super::{CLASSES, Class, others};
use crate::algebra::{LinearMap, Span};
use crate::grid::ones;

/// More bits of freedom would multiply the pairs too much to gain anything.
const MOST_FREE_BITS: usize = 4;
const MOST_CHECK_BITS: usize = 8;

/// How keys a and b of two classes fix a choice. They belong to a solution if and only if their
/// checks are equal, and its choice is then the sum of their lifts and any one of the offsets.
pub(super) struct Link {
    /// The two classes, then the other two.
    pub(super) classes: [usize; CLASSES],
    pub(super) lifts: [LinearMap<u128>; 2],
    pub(super) checks: [LinearMap<u8>; 2],
    pub(super) check_bits: usize,
    pub(super) offsets: Vec<u128>,
}

impl Link {
    pub(super) fn new(
        classes: &[Class; CLASSES],
        first: usize,
        second: usize,
        dimension: usize,
    ) -> Option<Self> {
        let pair = [&classes[first], &classes[second]];
        let both_keys = |choice| {
            u128::from(pair[0].key(choice)) | u128::from(pair[1].key(choice)) << pair[0].rank()
        };
        let (span, free) = invert(dimension, both_keys);
        let key_bits = pair[0].rank() + pair[1].rank();
        let checked: Vec<usize> = (0..key_bits)
            .filter(|bit| span.pivots() >> bit & 1 == 0)
            .collect();
        if free.len() > MOST_FREE_BITS || checked.len() > MOST_CHECK_BITS {
            return None;
        }
        let reduce =
            |side: usize, key: u64| span.reduce(u128::from(key) << (side * pair[0].rank()));
        let check = |rest: u128| {
            checked
                .iter()
                .fold(0, |high, bit| high << 1 | (rest >> bit & 1) as u8)
        };
        let offset = |subset: u64| ones(&[subset]).fold(0, |sum, bit| sum ^ free[bit]);
        let mut rest = others(first).filter(|&class| class != second);
        Some(Self {
            classes: [first, second, rest.next()?, rest.next()?],
            lifts: [0, 1].map(|side| LinearMap::new(pair[side].rank(), |key| reduce(side, key).1)),
            checks: [0, 1]
                .map(|side| LinearMap::new(pair[side].rank(), |key| check(reduce(side, key).0))),
            check_bits: checked.len(),
            offsets: (0..1 << free.len()).map(offset).collect(),
        })
    }
}

/// For a linear map of the choices: its image, tagged with choices that reach it, and a basis of
/// the choices that it takes to 0.
pub(super) fn invert(dimension: usize, map: impl Fn(u128) -> u128) -> (Span, Vec<u128>) {
    let mut span = Span::default();
    let free = (0..dimension)
        .filter_map(|bit| span.insert(map(1 << bit), 1 << bit))
        .collect();
    (span, free)
}
