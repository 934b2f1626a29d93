//! Tables in files, of which any part can be read by byte range. Nothing here knows of pictures'
//! looks or titles.
//!
//! A table is a list of records, found by number or by key. It is a static B-tree: records are
//! grouped in blocks, and pages of a directory point to blocks or to further pages. A pointer
//! carries the checksum of its target, so the manifest vouches for every byte below it.

mod block;
mod cache;
mod directory;
mod inverter;
mod plan;
mod reader;
mod selection;
pub mod set;
mod table;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod writer;

pub use block::Block;
pub use inverter::Inverter;
pub use plan::Economy;
pub use reader::Reader;
pub use selection::{KeyRange, KeyRanges, Selection};
pub use table::{DataFile, Kind, Location, MOST_LEVELS, Pointer, Table};
pub use writer::{Layout, TableWriter};

/// The version of data files, blocks and directories that this release writes.
pub const VERSION: u32 = 2;

/// What every data file starts with, before its version.
const MAGIC: [u8; 4] = *b"PFND";
