//! Which records of a table are wanted.

use std::ops::Range;

use super::table::Pointer;
use crate::order::sorted;

/// Records, by number or by key. Their neighbours in a block come with them.
#[derive(Clone)]
pub enum Selection<'a> {
    Range(Range<u32>),
    /// In rising order.
    Numbers(&'a [u32]),
    /// Whether each record is wanted.
    Mask(&'a [bool]),
    Keys(&'a KeyRanges),
}

impl Selection<'_> {
    pub const ALL: Self = Self::Range(0..u32::MAX);

    /// The pointers that may lead to a wanted record, out of those on these pages of one level.
    pub(super) fn among<'a>(&self, pointers: impl Iterator<Item = &'a Pointer>) -> Vec<Pointer> {
        let mut pointers = pointers.peekable();
        let mut selected = Vec::new();
        while let Some(pointer) = pointers.next() {
            let Range { start, end } = pointer.records;
            let is_wanted = match self {
                Self::Range(range) => range.start.max(start) < range.end.min(end),
                Self::Numbers(numbers) => {
                    let next = numbers.get(numbers.partition_point(|&number| number < start));
                    next.is_some_and(|&number| number < end)
                }
                Self::Mask(mask) => mask[start as usize..end as usize].contains(&true),
                Self::Keys(keys) => {
                    keys.overlap(&pointer.separator, pointers.peek().map(|next| &*next.separator))
                }
            };
            if is_wanted {
                selected.push(pointer.clone());
            }
        }
        selected
    }
}

/// The keys from `first` to `last`, both included.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyRange {
    first: Vec<u8>,
    last: Vec<u8>,
}

impl KeyRange {
    /// One key.
    pub fn only(key: &[u8]) -> Self {
        Self { first: key.to_vec(), last: key.to_vec() }
    }

    /// Every text that starts so.
    pub fn prefix(text: &str) -> Self {
        // UTF-8 has no such byte.
        Self { first: text.into(), last: [text.as_bytes(), &[u8::MAX]].concat() }
    }

    pub fn contains(&self, key: &[u8]) -> bool {
        (&*self.first..=&*self.last).contains(&key)
    }
}

/// Ranges of keys, in order and apart.
pub struct KeyRanges(Vec<KeyRange>);

impl KeyRanges {
    pub fn new(ranges: Vec<KeyRange>) -> Self {
        let mut apart: Vec<KeyRange> = Vec::new();
        for range in sorted(ranges) {
            match apart.last_mut().filter(|before| range.first <= before.last) {
                Some(before) if before.last < range.last => before.last = range.last,
                Some(_) => {}
                None => apart.push(range),
            }
        }
        Self(apart)
    }

    pub fn contains(&self, key: &[u8]) -> bool {
        self.overlap(key, Some(key))
    }

    /// Whether any of them lies from `first` to `last`, or without a `last`, from `first` on.
    fn overlap(&self, first: &[u8], last: Option<&[u8]>) -> bool {
        let next = self.0.get(self.0.partition_point(|range| &*range.last < first));
        next.is_some_and(|range| last.is_none_or(|last| &*range.first <= last))
    }
}
