//! A page of a table's directory: pointers, each told by how it differs from the one before.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::table::{DataFile, LARGEST_FILE, Location, Pointer};
use crate::index::hash::Hash;

/// A pointer as it is stored. Frozen: a change needs a new version of the container.
#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    /// A file's hash and size, and an offset in it. `None` goes on where the last target ended.
    start: Option<(Hash, u32, u32)>,
    length: u32,
    checksum: [u8; 4],
    records: u32,
    /// How many bytes the separator shares with the last, and the rest of it.
    shared: u32,
    #[serde(with = "serde_bytes")]
    suffix: &'a [u8],
}

/// Writes the first few pointers as a page of about `size` bytes, and says how many it took.
///
/// It takes two at least, so that a directory narrows however long its keys are.
pub fn write(pointers: &[Pointer], size: usize) -> (Vec<u8>, usize) {
    let mut page = Vec::new();
    let mut last: Option<&Pointer> = None;
    for (taken, pointer) in pointers.iter().enumerate() {
        if taken >= 2 && page.len() >= size {
            return (page, taken);
        }
        let Location { file, offset, length, checksum } = pointer.location;
        let ended = last.map(|last| (last.location.file, last.location.range().end));
        let shared = last.map_or(0, |last| shared_prefix(&last.separator, &pointer.separator));
        let entry = Entry {
            start: (ended != Some((file, offset))).then_some((file.hash, file.size, offset)),
            length,
            checksum: checksum.to_le_bytes(),
            records: pointer.records.len() as u32,
            shared: shared as u32,
            suffix: &pointer.separator[shared..],
        };
        postcard::to_extend(&entry, &mut page).expect("an entry is plain data");
        last = Some(pointer);
    }
    (page, pointers.len())
}

/// Reads a page, which must lead to exactly these records.
pub fn read(mut page: &[u8], records: Range<u32>) -> Option<Vec<Pointer>> {
    let mut pointers: Vec<Pointer> = Vec::new();
    // Sharing lets a short page spell out a great deal.
    let mut room = LARGEST_FILE as usize;
    while !page.is_empty() {
        let entry: Entry;
        (entry, page) = postcard::take_from_bytes(page).ok()?;
        let last = pointers.last();
        let (file, offset) = match entry.start {
            Some((hash, size, offset)) => (DataFile { hash, size }, offset),
            None => (last?.location.file, last?.location.range().end),
        };
        let checksum = u32::from_le_bytes(entry.checksum);
        let location = Location { file, offset, length: entry.length, checksum };
        let first = last.map_or(records.start, |last| last.records.end);
        let shared = last.map_or(&[][..], |last| &last.separator).get(..entry.shared as usize)?;
        let separator = [shared, entry.suffix].concat();
        room = room.checked_sub(separator.len())?;
        if entry.records == 0 || !location.is_possible() {
            return None;
        }
        let records = first..first.checked_add(entry.records)?;
        pointers.push(Pointer { location, records, separator });
    }
    (pointers.last()?.records.end == records.end).then_some(pointers)
}

/// A short key to stand between two neighbours. Unless they are equal it is, where it can be,
/// neither of them, so that looking up either reads one block.
pub fn separator(before: &[u8], after: &[u8]) -> Vec<u8> {
    let telling = shared_prefix(before, after) + 1;
    if before == after {
        after.to_vec()
    } else if telling < after.len() {
        after[..telling].to_vec()
    } else {
        [before, &[0]].concat()
    }
}

fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
