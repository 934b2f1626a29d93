//! Where a table's records are.

use std::ops::Range;

use crate::index::error::IndexError;
use crate::index::hash::Hash;

/// The most that a data file may be said to hold; hosts commonly cap a file at 25 MB.
pub const LARGEST_FILE: u32 = 20_000_000;

/// The most levels of a directory. With two pointers a page, they reach every possible record.
pub const MOST_LEVELS: u8 = 32;

/// The top of a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// One, or none if it is empty. In format 1, one for each shard.
    pub roots: Vec<Pointer>,
    /// How many levels of directory pages lie above the blocks.
    pub depth: u8,
    /// How the blocks are laid out.
    pub leaves: Kind,
    /// The number of blocks.
    pub blocks: u32,
    /// The size of all its files.
    pub bytes: u64,
}

impl Table {
    /// The number of records.
    pub fn count(&self) -> u32 {
        self.roots.last().map_or(0, |root| root.records.end)
    }
}

/// What a pointer leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Further pointers.
    Page,
    /// Records.
    #[default]
    Block,
    /// A whole file of records, in format 1.
    Shard,
}

/// The way to a block or a page.
#[derive(Clone, Debug, PartialEq)]
pub struct Pointer {
    pub location: Location,
    /// The numbers of the records that lie there, or below there.
    pub records: Range<u32>,
    /// No earlier record has a greater key, and none of these a lesser one.
    pub separator: Vec<u8>,
}

/// Some bytes of a data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub file: DataFile,
    pub offset: u32,
    pub length: u32,
    pub checksum: u32,
}

impl Location {
    /// Its bytes within the file. It [is possible](Self::is_possible).
    pub fn range(self) -> Range<u32> {
        self.offset..self.offset + self.length
    }

    /// Whether it lies within its file, and that within the format's limit.
    pub fn is_possible(self) -> bool {
        let end = self.offset.saturating_add(self.length);
        self.length > 0 && end <= self.file.size && self.file.size <= LARGEST_FILE
    }
}

/// A file of blocks or pages. Its size tells a host's answer with all of it from one with a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DataFile {
    pub hash: Hash,
    pub size: u32,
}

impl DataFile {
    /// The error for when it does not hold what it should.
    pub fn damaged(self) -> IndexError {
        IndexError::damaged(self.hash.data_name())
    }
}
