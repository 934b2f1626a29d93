//! Writes the catalog's tables as pictures arrive.

use std::io;

use super::facets::Counts;
use super::item::{Item, Preview};
use super::{PostingTables, Tables, wire, words};
use crate::index::container::{Inverter, Layout, TableWriter};
use crate::index::io::Sink;

/// The most bytes of path, title, links and tags for one picture.
pub const LARGEST_ITEM: usize = 100_000;

/// The memory in which each table of postings is gathered.
const POSTINGS_BUDGET: usize = 4 << 20;

/// Why a picture cannot join the catalog.
pub enum Refusal {
    OutOfOrder,
    TooMuchText,
}

pub struct CatalogWriter {
    items: TableWriter,
    stand_ins: TableWriter,
    facets: Counts,
    tags: Inverter,
    trigrams: Inverter,
}

impl CatalogWriter {
    pub fn new() -> Self {
        Self {
            items: TableWriter::new(Layout::SPARSE),
            stand_ins: TableWriter::new(Layout::LOOKED_UP),
            facets: Counts::default(),
            tags: Inverter::new(POSTINGS_BUDGET),
            trigrams: Inverter::new(POSTINGS_BUDGET),
        }
    }

    /// The number of pictures so far.
    pub fn count(&self) -> u32 {
        self.items.count()
    }

    /// Whether this picture may come next.
    pub fn check(&self, item: &Item) -> Result<(), Refusal> {
        if item.path.as_bytes() < self.items.last_key() {
            Err(Refusal::OutOfOrder)
        } else if record(item).len() > LARGEST_ITEM {
            Err(Refusal::TooMuchText)
        } else {
            Ok(())
        }
    }

    /// Stores the preview of a picture that is hosted elsewhere.
    pub fn push_stand_in(&mut self, jpeg: &[u8], sink: &dyn Sink) -> io::Result<Preview> {
        let preview = Preview::StandIn(self.stand_ins.count());
        self.stand_ins.push(jpeg, sink).map(|()| preview)
    }

    /// Adds a picture that has passed the [check](Self::check).
    pub fn push(&mut self, item: &Item, sink: &dyn Sink) -> io::Result<()> {
        let number = self.count();
        self.facets.add_item(item);
        for tag in &item.details.tags {
            self.tags.push(tag.as_bytes(), number, &[], sink)?;
        }
        if let Some(key) = item.shared_key() {
            self.tags.push(&key, number, &[], sink)?;
        }
        for (position, gram) in words::grams(&words::fold(item.text())) {
            self.trigrams.push(gram.as_bytes(), number, &wire::write(&position), sink)?;
        }
        self.items.push_keyed(item.path.as_bytes(), &record(item), sink)
    }

    pub fn finish(self, sink: &dyn Sink) -> io::Result<Tables> {
        let mut facets = TableWriter::new(Layout::KEYED);
        for facet in self.facets.records() {
            facets.push(&wire::write(&facet), sink)?;
        }
        let (tags, trigrams) = (self.tags.finish(sink)?, self.trigrams.finish(sink)?);
        Ok(Tables {
            items: self.items.finish(sink)?,
            facets: facets.finish(sink)?,
            stand_ins: self.stand_ins.finish(sink)?,
            postings: Some(PostingTables { tags, trigrams }),
        })
    }
}

fn record(item: &Item) -> Vec<u8> {
    wire::write(&wire::Item::from(item.clone()))
}
