//! Turns the blocks that are wanted into few requests.

use std::ops::Range;

use super::table::Pointer;

/// What a reader would rather save.
#[derive(Clone, Copy, Debug)]
pub enum Economy {
    /// Bytes: for what a visitor is shown before asking for anything.
    Bytes,
    /// Time: for a search.
    Time,
}

impl Economy {
    /// The unwanted bytes that are worth fetching to save a request.
    fn request_cost(self) -> u32 {
        match self {
            // A request's headers.
            Self::Bytes => 512,
            // What 20 Mbit/s carry in the 7 ms that a request takes over HTTP/1.1.
            Self::Time => 16 << 10,
        }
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
    let cost = economy.request_cost();
    let follows = |a: &Pointer, b: &Pointer| {
        a.location.file == b.location.file && a.location.range().end <= b.location.offset
    };
    let mut batches = Vec::new();
    for in_file in pointers.chunk_by(follows) {
        let ranges = merge_nearby(in_file, &held, cost);
        let size = in_file[0].location.file.size;
        let spent = ranges.iter().filter(|batch| !batch.bytes.is_empty());
        let spent: u64 = spent.map(|batch| batch.bytes.len() as u64 + u64::from(cost)).sum();
        // A whole file also comes compressed, and from any cache on the way.
        if spent >= size.into() {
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
