//! Turns a stream of encoded pictures into the files of an index.

use std::io;

use super::encoder::{Encoded, Encoder, Fitted};
use crate::index::catalog::{CatalogWriter, LARGEST_ITEM, Refusal};
use crate::index::container::{Inverter, Layout, Table, TableWriter};
use crate::index::io::Sink;
use crate::index::manifest::{Contents, MODEL, MOST_PICTURES, Manifest, StoredMethod};
use crate::method::{self, Access, Entry};

/// The memory in which each of a method's keyed tables is gathered.
const POSTINGS_BUDGET: usize = 64 << 20;

/// Why an index cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The sink failed.
    #[error(transparent)]
    Sink(#[from] io::Error),
    /// There are no pictures, or more than the format holds.
    #[error("an index holds from 1 to {MOST_PICTURES} pictures")]
    Count,
    /// Paths must come in order, so that a reader can find one.
    #[error("`{0}` is out of path order")]
    OutOfOrder(String),
    /// A picture has too much text.
    #[error("the title, links, tags and fields of `{0}` pass the limit of {LARGEST_ITEM} bytes")]
    TooMuchText(String),
}

/// Writes files as pictures arrive, holding one open file a table.
pub struct Writer {
    size: u32,
    catalog: CatalogWriter,
    methods: Vec<(StoredMethod, Vec<(&'static str, OpenTable)>)>,
}

impl Writer {
    /// Starts an index of pictures that this encoder will encode.
    pub fn new(encoder: &Encoder, sink: &dyn Sink) -> io::Result<Self> {
        let start = |Fitted { spec, stored, .. }: &Fitted| {
            let mut model = TableWriter::new(Layout::SCANNED);
            if !stored.is_empty() {
                model.push(stored, sink)?;
            }
            let (about, tables) = (spec.about(), vec![(MODEL.into(), model.finish(sink)?)]);
            let open = |&method::Table { name, access }| (name, OpenTable::new(access));
            let method = StoredMethod { name: spec.to_string(), version: about.version, tables };
            Ok((method, about.tables.iter().map(open).collect()))
        };
        let methods = encoder.methods.iter().map(start).collect::<io::Result<_>>()?;
        Ok(Self { size: encoder.size, catalog: CatalogWriter::new(), methods })
    }

    /// Adds the next picture in path order. Pictures are numbered from 0 as they are added.
    pub fn push(&mut self, picture: Encoded, sink: &dyn Sink) -> Result<(), WriteError> {
        let Encoded { mut item, fields, stand_in, entries } = picture;
        match self.catalog.check(&item, &fields) {
            Ok(()) => {}
            Err(Refusal::OutOfOrder) => return Err(WriteError::OutOfOrder(item.path)),
            Err(Refusal::TooMuchText) => return Err(WriteError::TooMuchText(item.path)),
        }
        if let Some(stand_in) = stand_in {
            item.preview = self.catalog.push_stand_in(&stand_in, sink)?;
        }
        let tables = self.methods.iter_mut().flat_map(|(_, tables)| tables);
        for ((_, table), entry) in tables.zip(entries.iter().flatten()) {
            table.push(self.catalog.count(), entry, sink)?;
        }
        Ok(self.catalog.push(&item, &fields, sink)?)
    }

    /// Writes the last files. The index exists once the caller stores the manifest.
    pub fn finish(self, title: Option<String>, sink: &dyn Sink) -> Result<Manifest, WriteError> {
        if !(1..=MOST_PICTURES).contains(&self.catalog.count()) {
            return Err(WriteError::Count);
        }
        let catalog = self.catalog.finish(sink)?;
        let mut methods = Vec::new();
        for (mut method, tables) in self.methods {
            for (name, table) in tables {
                method.tables.push((name.into(), table.finish(sink)?));
            }
            methods.push(method);
        }
        Ok(Manifest::new(Contents { title, size: self.size, catalog, methods }))
    }
}

/// One of a method's tables, while it is written.
enum OpenTable {
    Numbered(TableWriter),
    Keyed(Inverter),
}

impl OpenTable {
    fn new(access: Access) -> Self {
        match access {
            Access::Scan | Access::Lookup(_) => {
                Self::Numbered(TableWriter::new(Layout::of(access)))
            }
            Access::Keyed(_) => Self::Keyed(Inverter::new(POSTINGS_BUDGET)),
        }
    }

    fn push(&mut self, picture: u32, entry: &Entry, sink: &dyn Sink) -> io::Result<()> {
        match (self, entry) {
            (Self::Numbered(table), Entry::Record(record)) => table.push(record, sink),
            (Self::Keyed(table), Entry::Postings(postings)) => {
                postings.iter().try_for_each(|it| table.push(&it.key, picture, &it.payload, sink))
            }
            _ => unreachable!("a method's entries fit its tables"),
        }
    }

    fn finish(self, sink: &dyn Sink) -> io::Result<Table> {
        match self {
            Self::Numbered(table) => table.finish(sink),
            Self::Keyed(table) => table.finish(sink),
        }
    }
}
