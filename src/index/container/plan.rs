//! Turns the blocks that are wanted into few requests.

use std::ops::Range;

use super::table::{Pointer, Table};
use super::writer::Layout;
use crate::method::Access;

/// Up to so many records take few requests anyway.
const FEW_RECORDS: u32 = 16;

/// What a reader would rather save.
#[derive(Clone, Copy, Debug)]
pub enum Economy {
    /// Bytes: for what a visitor is shown before asking for anything.
    Bytes,
    /// Time: for a search.
    Time,
    /// Some of each: for posting lists and a few records, whose neighbours a later search is unlikely to want.
    Both,
}

impl Economy {
    /// What suits the blocks of a table that a search reads in this way.
    pub fn of(access: Access) -> Self {
        match access {
            Access::Keyed(_) | Access::Lookup(..=FEW_RECORDS) => Self::Both,
            Access::Scan | Access::Lookup(_) => Self::Time,
        }
    }

    /// The unwanted bytes that are worth fetching to save a request.
    fn request_cost(self) -> u32 {
        match self {
            // A request's headers, as HTTP/2 packs them.
            Self::Bytes => 160,
            // What 20 Mbit/s carry in the 7 ms that a request takes over HTTP/1.1.
            Self::Time => 16 << 10,
            // And in the millisecond that it takes over HTTP/2.
            Self::Both => 2 << 10,
        }
    }

    /// Whether to fetch all of `size` bytes in place of so many ranges, which hold `bytes` of them.
    /// A whole file also comes compressed, and from any cache on the way.
    fn prefers_whole(self, ranges: usize, bytes: u64, size: u64) -> bool {
        let spent = bytes.saturating_add(ranges as u64 * u64::from(self.request_cost()));
        match self {
            Self::Bytes | Self::Both => spent >= size,
            // The visitor's next search would cost as much again.
            Self::Time => spent > size / 2,
        }
    }
}

impl Table {
    /// About how many bytes a search reads.
    pub fn bytes_read(&self, access: Access) -> u64 {
        match access {
            Access::Lookup(reads) | Access::Keyed(reads) if reads < self.blocks => {
                let part = self.bytes / u64::from(self.blocks) * u64::from(reads);
                let is_whole = Economy::of(access).prefers_whole(reads as usize, part, self.bytes);
                if is_whole { self.bytes } else { part }
            }
            _ => self.bytes,
        }
    }

    /// The same from a host that sends only whole files, with the reads spread evenly over those.
    pub fn bytes_of_files_read(&self, access: Access) -> u64 {
        let (Access::Lookup(reads) | Access::Keyed(reads)) = access else { return self.bytes };
        let files = self.bytes.div_ceil(Layout::of(access).file as u64).max(1) as f64;
        let untouched = (0..reads).fold(1.0, |share, _| share * (1.0 - 1.0 / files));
        (((1.0 - untouched) * self.bytes as f64) as u64).max(self.bytes_read(access))
    }
}

/// Consecutive pointers into one file, which take one request at most.
#[derive(Debug, PartialEq)]
pub struct Batch<'a> {
    pub pointers: &'a [Pointer],
    /// The bytes to fetch. There are none if all are at hand.
    pub bytes: Range<u32>,
}

/// Parts pointers into batches, in order. Those that are `held` need not be fetched.
pub fn batches<'a>(
    pointers: &'a [Pointer],
    held: impl Fn(&Pointer) -> bool,
    economy: Economy,
) -> Vec<Batch<'a>> {
    let follows = |a: &Pointer, b: &Pointer| {
        a.location.file == b.location.file && a.location.range().end <= b.location.offset
    };
    let mut batches = Vec::new();
    for in_file in pointers.chunk_by(follows) {
        let ranges = merge_nearby(in_file, &held, economy.request_cost());
        let size = in_file[0].location.file.size;
        let lengths = ranges.iter().map(|it| it.bytes.len() as u64).filter(|&length| length > 0);
        if economy.prefers_whole(lengths.clone().count(), lengths.sum(), size.into()) {
            batches.push(Batch { pointers: in_file, bytes: 0..size });
        } else {
            batches.extend(ranges);
        }
    }
    batches
}

fn merge_nearby(
    mut pointers: &[Pointer],
    held: impl Fn(&Pointer) -> bool,
    widest_gap: u32,
) -> Vec<Batch<'_>> {
    let mut batches = Vec::new();
    while !pointers.is_empty() {
        let (mut bytes, mut taken) = (0..0, 0);
        for pointer in pointers {
            let next = pointer.location.range();
            if !held(pointer) {
                if bytes.is_empty() {
                    bytes = next;
                } else if next.start - bytes.end <= widest_gap {
                    bytes.end = next.end;
                } else {
                    break;
                }
            }
            taken += 1;
        }
        batches.push(Batch { pointers: &pointers[..taken], bytes });
        pointers = &pointers[taken..];
    }
    batches
}
