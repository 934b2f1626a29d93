//! Writes a table as its records arrive, holding one open file.

use std::{io, mem};

use super::block::{Block, MOST_RECORDS};
use super::table::{DataFile, Kind, Location, Pointer, Table};
use super::{MAGIC, VERSION, directory};
use crate::index::hash::Hash;
use crate::index::io::Sink;
use crate::method::Access;

/// The sizes that blocks and files are closed before passing, unless they hold one thing alone.
///
/// A block is the least that a reader fetches. So is a file, from a host that ignores Range.
#[derive(Clone, Copy)]
pub struct Layout {
    pub block: usize,
    pub file: usize,
    /// A directory of up to this size is one page, because each level costs a reader a round trip.
    pub root: usize,
    /// The pages of a larger one.
    pub page: usize,
    /// The largest root above such pages.
    pub upper_root: usize,
}

impl Layout {
    /// For a table that is read from end to end, or for the part that passes a filter.
    pub const SCANNED: Self =
        Self { block: 64 << 10, file: 1 << 20, root: 32 << 10, page: 512, upper_root: 32 << 10 };
    /// For one of which a search reads some hundred records. The next often wants their neighbours.
    pub const LOOKED_UP: Self = Self { block: 8 << 10, ..Self::SCANNED };
    /// For posting lists.
    pub const KEYED: Self = Self { block: 2 << 10, file: 256 << 10, ..Self::SCANNED };
    /// For one of which a visitor reads a record now and then, and so little of the directory.
    pub const OCCASIONAL: Self =
        Self { block: 1 << 10, root: 2 << 10, page: 1 << 10, upper_root: 2 << 10, ..Self::KEYED };
    /// For short records that are read a page of results at a time. A hundred that lie far apart
    /// among 100,000 take some 80 KB with blocks and pages of this size.
    pub const SPARSE: Self =
        Self { block: 384, file: 64 << 10, page: 176, upper_root: 8 << 10, ..Self::SCANNED };

    /// That of a method's table.
    pub fn of(access: Access) -> Self {
        match access {
            Access::Scan => Self::SCANNED,
            Access::Lookup(_) => Self::LOOKED_UP,
            Access::Keyed(_) => Self::KEYED,
        }
    }
}

pub struct TableWriter {
    blocks: Packer,
    /// The records of the open block, their lengths, and its separator.
    records: Vec<u8>,
    lengths: Vec<u32>,
    separator: Vec<u8>,
    last_key: Vec<u8>,
}

impl TableWriter {
    pub fn new(layout: Layout) -> Self {
        let (records, lengths, separator, last_key) = Default::default();
        Self { blocks: Packer::new(layout), records, lengths, separator, last_key }
    }

    /// The number of records so far.
    pub fn count(&self) -> u32 {
        self.blocks.count() + self.lengths.len() as u32
    }

    /// The key of the last record.
    pub fn last_key(&self) -> &[u8] {
        &self.last_key
    }

    /// Adds a record that is found by its number alone.
    pub fn push(&mut self, record: &[u8], sink: &dyn Sink) -> io::Result<()> {
        self.push_keyed(&[], record, sink)
    }

    /// Adds a record that starts with its key, which is not below the last.
    pub fn push_keyed(&mut self, key: &[u8], record: &[u8], sink: &dyn Sink) -> io::Result<()> {
        let overflows = self.records.len() + record.len() > self.blocks.layout.block;
        if !self.lengths.is_empty() && (overflows || self.lengths.len() == MOST_RECORDS) {
            self.close_block(sink)?;
            self.separator = directory::separator(&self.last_key, key);
        }
        self.records.extend_from_slice(record);
        self.lengths.push(record.len() as u32);
        key.clone_into(&mut self.last_key);
        Ok(())
    }

    /// Writes the last blocks, and then the directory from the bottom up.
    pub fn finish(mut self, sink: &dyn Sink) -> io::Result<Table> {
        if !self.lengths.is_empty() {
            self.close_block(sink)?;
        }
        let mut layout = self.blocks.layout;
        let (roots, bytes) = self.blocks.finish(sink)?;
        let blocks = roots.len() as u32;
        let mut table = Table { roots, depth: 0, leaves: Kind::Block, blocks, bytes };
        while table.roots.len() > 1 {
            let (above, bytes) = write_level(&table.roots, layout, sink)?;
            layout.root = layout.upper_root;
            table =
                Table { roots: above, depth: table.depth + 1, bytes: table.bytes + bytes, ..table };
        }
        Ok(table)
    }

    fn close_block(&mut self, sink: &dyn Sink) -> io::Result<()> {
        let (block, count) = (Block::write(&self.lengths, &self.records), self.lengths.len());
        self.records.clear();
        self.lengths.clear();
        self.blocks.push(&block, count as u32, mem::take(&mut self.separator), sink)
    }
}

/// Writes pointers as pages. Returns the pointers to those, and the size of their files.
fn write_level(
    mut pointers: &[Pointer],
    layout: Layout,
    sink: &dyn Sink,
) -> io::Result<(Vec<Pointer>, u64)> {
    let is_root = directory::write(pointers, layout.root).1 == pointers.len();
    let size = if is_root { layout.root } else { layout.page };
    let mut pages = Packer::new(Layout::SPARSE);
    while let [first, ..] = pointers {
        let (page, taken) = directory::write(pointers, size);
        let records = pointers[taken - 1].records.end - first.records.start;
        pages.push(&page, records, first.separator.clone(), sink)?;
        pointers = &pointers[taken..];
    }
    pages.finish(sink)
}

/// Packs blocks or pages into files.
struct Packer {
    layout: Layout,
    file: Vec<u8>,
    pointers: Vec<Pointer>,
    /// How many of the pointers lead into closed files. The rest have yet to learn their file.
    settled: usize,
    bytes: u64,
}

impl Packer {
    fn new(layout: Layout) -> Self {
        Self { layout, file: Vec::new(), pointers: Vec::new(), settled: 0, bytes: 0 }
    }

    fn count(&self) -> u32 {
        self.pointers.last().map_or(0, |last| last.records.end)
    }

    fn push(
        &mut self,
        bytes: &[u8],
        records: u32,
        separator: Vec<u8>,
        sink: &dyn Sink,
    ) -> io::Result<()> {
        if self.file.len() + bytes.len() > self.layout.file {
            self.close_file(sink)?;
        }
        if self.file.is_empty() {
            self.file = [MAGIC, VERSION.to_le_bytes()].concat();
        }
        let (hash, offset) = (Hash::of(bytes), self.file.len() as u32);
        let (file, length) = (DataFile { hash, size: 0 }, bytes.len() as u32);
        let location = Location { file, offset, length, checksum: hash.checksum() };
        let records = self.count()..self.count() + records;
        self.pointers.push(Pointer { location, records, separator });
        self.file.extend_from_slice(bytes);
        Ok(())
    }

    fn finish(mut self, sink: &dyn Sink) -> io::Result<(Vec<Pointer>, u64)> {
        self.close_file(sink)?;
        Ok((self.pointers, self.bytes))
    }

    fn close_file(&mut self, sink: &dyn Sink) -> io::Result<()> {
        let bytes = mem::take(&mut self.file);
        if bytes.is_empty() {
            return Ok(());
        }
        let file = DataFile { hash: Hash::of(&bytes), size: bytes.len() as u32 };
        self.pointers[self.settled..].iter_mut().for_each(|it| it.location.file = file);
        self.settled = self.pointers.len();
        self.bytes += u64::from(file.size);
        sink.put(&file.hash.data_name(), &bytes)
    }
}
