//! A run of records that is read and checked as one.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use super::MAGIC;
use super::table::{DataFile, Kind, Pointer};
use crate::index::error::IndexError;
use crate::method::Records;

/// The most records in a block, which bounds what a pointer can make a reader allocate.
pub const MOST_RECORDS: usize = 1 << 16;

/// Records, end to end, as a view of the bytes that they were fetched with.
pub struct Block {
    fetched: Arc<Vec<u8>>,
    /// Where in `fetched` the records are.
    body: Range<usize>,
    /// Where each record ends in the body.
    ends: Vec<u32>,
    first: u32,
    file: DataFile,
}

impl Block {
    /// Records of these lengths as a block: the lengths, or one for all, and then the records.
    pub(super) fn write(lengths: &[u32], records: &[u8]) -> Vec<u8> {
        let is_even = lengths.iter().all(|&length| length == lengths[0]);
        let stated = if is_even { &lengths[..1] } else { lengths };
        let mut block = postcard::to_vec(stated).expect("lengths are plain data");
        block.extend_from_slice(records);
        block
    }

    /// Reads what a pointer leads to, which is this part of `fetched`.
    pub(super) fn read(
        fetched: &Arc<Vec<u8>>,
        part: Range<usize>,
        pointer: &Pointer,
        kind: Kind,
    ) -> Option<Self> {
        let count = Some(pointer.records.len()).filter(|&count| count <= MOST_RECORDS)?;
        let bytes = &fetched[part.clone()];
        let (ends, body) = match kind {
            Kind::Shard => shard_header(bytes, count)?,
            _ => header(bytes, count)?,
        };
        (ends.len() == count && *ends.last()? as usize == body.len()).then(|| Self {
            fetched: fetched.clone(),
            body: part.end - body.len()..part.end,
            ends,
            first: pointer.records.start,
            file: pointer.location.file,
        })
    }

    /// The numbers of its records.
    pub fn numbers(&self) -> Range<u32> {
        self.first..self.first + self.ends.len() as u32
    }

    /// The record with this number, which is one of its [own](Self::numbers).
    pub fn record(&self, number: u32) -> &[u8] {
        let position = (number - self.first) as usize;
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.fetched[self.body.clone()][start as usize..self.ends[position] as usize]
    }

    /// The value that a record starts with, and the rest of it. A keyed record starts with its key.
    pub fn decode<'a, T: Deserialize<'a>>(
        &'a self,
        number: u32,
    ) -> Result<(T, &'a [u8]), IndexError> {
        postcard::take_from_bytes(self.record(number)).map_err(|_| self.damaged())
    }

    /// All records, as a method scans them.
    pub fn records<'a>(&'a self, admitted: Option<&'a [bool]>) -> Records<'a> {
        let bytes = &self.fetched[self.body.clone()];
        Records { first: self.first, bytes, ends: &self.ends, admitted }
    }

    /// The error for when a record makes no sense.
    pub fn damaged(&self) -> IndexError {
        self.file.damaged()
    }
}

/// Where each of `count` records ends, and the bytes after the header.
fn header(block: &[u8], count: usize) -> Option<(Vec<u32>, &[u8])> {
    let (mut lengths, body) = postcard::take_from_bytes::<Vec<u32>>(block).ok()?;
    if let [length] = lengths[..] {
        lengths.resize(count, length);
    }
    Some((running_sums(lengths)?, body))
}

/// The same for a shard of format 1.
fn shard_header(shard: &[u8], count: usize) -> Option<(Vec<u32>, &[u8])> {
    /// Stands for the records' length when they differ, and their ends follow.
    const RAGGED: u32 = u32::MAX;

    let mut rest = shard.strip_prefix(&MAGIC)?;
    let mut word = || {
        let (word, after) = rest.split_first_chunk()?;
        rest = after;
        Some(u32::from_le_bytes(*word))
    };
    let (version, stated, length) = (word()?, word()?, word()?);
    let ends: Vec<u32> = match length {
        RAGGED => (0..count).map(|_| word()).collect::<Option<_>>()?,
        _ => running_sums(vec![length; count])?,
    };
    (version == 1 && stated as usize == count && ends.is_sorted()).then_some((ends, rest))
}

fn running_sums(mut lengths: Vec<u32>) -> Option<Vec<u32>> {
    let mut sum = 0_u32;
    for length in &mut lengths {
        sum = sum.checked_add(*length)?;
        *length = sum;
    }
    Some(lengths)
}
