//! Where an index's files come from and go to: a host, a folder or memory.

use std::io::{self, Cursor, Read};
use std::ops::Range;

use super::error::IndexError;

/// Gives the files of an index. The reader checks every answer, so a wrong one does no harm.
pub trait Fetch {
    /// The range that is asked for, or else the whole file.
    fn fetch(&self, request: &Request) -> impl Future<Output = Result<Vec<u8>, IndexError>>;
}

/// A wish for a file, or for part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The file's name within the `patchfind` folder.
    pub name: String,
    /// The size of a data file. That of the manifest or a preview is not known beforehand.
    pub size: Option<u32>,
    /// The part that is wanted, unless it is all of the file.
    pub range: Option<Range<u32>>,
    /// How earlier answers have fared.
    pub attempt: Attempt,
}

impl Request {
    /// A wish for all of a file of unknown size.
    pub(super) fn whole(name: &str, attempt: Attempt) -> Self {
        Self { name: name.into(), size: None, range: None, attempt }
    }
}

/// The steps that a reader takes while answers fail their checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Any copy will do.
    First,
    /// A cache may hold a bad copy, or the host botch ranges, so ask it for the whole file.
    Fresh,
    /// A cache on the way may ignore that plea, so ask at an address that it has never seen.
    Last,
}

impl Attempt {
    pub(super) const ALL: [Self; 3] = [Self::First, Self::Fresh, Self::Last];
}

/// Takes the files of an index.
pub trait Sink {
    /// Stores a file. The same name always comes with the same bytes, but for the manifest's.
    fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Holds bytes that are no part of the index until they are read back: on disk, if it has one.
    fn spill(&self, bytes: Vec<u8>) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(bytes)))
    }
}
