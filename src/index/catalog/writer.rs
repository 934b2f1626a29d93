//! Writes the catalog's tables as pictures arrive.

use std::io;

use super::facets::{Counts, Tally};
use super::item::{Field, FieldKind, Item, Preview};
use super::{Lookups, Tables, wire, words};
use crate::index::container::{Inverter, Layout, Table, TableWriter};
use crate::index::io::Sink;

/// The most bytes of path, title, links, tags and fields for one picture.
pub const LARGEST_ITEM: usize = 100_000;

/// The memory in which each table of sets is gathered.
const SETS_BUDGET: usize = 16 << 20;

/// The manifest has this many credits, of up to so many bytes. Each picture has all of its own.
const MOST_CREDITS: usize = 3;
const LONGEST_CREDIT: usize = 2_000;

/// Why a picture cannot join the catalog.
pub enum Refusal {
    OutOfOrder,
    TooMuchText,
}

pub struct CatalogWriter {
    items: TableWriter,
    stand_ins: TableWriter,
    fields: TableWriter,
    has_fields: bool,
    facets: Counts,
    credits: Tally,
    labels: Inverter,
    words: Inverter,
}

impl CatalogWriter {
    pub fn new() -> Self {
        Self {
            items: TableWriter::new(Layout::SPARSE),
            stand_ins: TableWriter::new(Layout::LOOKED_UP),
            fields: TableWriter::new(Layout::OCCASIONAL),
            has_fields: false,
            facets: Counts::new(Vec::new()),
            credits: Tally::default(),
            labels: Inverter::new(SETS_BUDGET),
            words: Inverter::new(SETS_BUDGET),
        }
    }

    /// The number of pictures so far.
    pub fn count(&self) -> u32 {
        self.items.count()
    }

    /// Whether this picture may come next.
    pub fn check(&self, item: &Item, fields: &[Field]) -> Result<(), Refusal> {
        let bytes = wire::write_item(item.clone()).len() + wire::write_fields(fields).len();
        if item.path.as_bytes() < self.items.last_key() {
            Err(Refusal::OutOfOrder)
        } else if bytes > LARGEST_ITEM {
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
    pub fn push(&mut self, item: &Item, fields: &[Field], sink: &dyn Sink) -> io::Result<()> {
        let number = self.count();
        for key in self.count_labels(item, fields) {
            self.labels.push(&key, number, &[], sink)?;
        }
        let searched = fields.iter().filter(|field| field.kind != FieldKind::Credit);
        let mut outcome = Ok(());
        for text in item.texts().chain(searched.flat_map(|field| &field.values)) {
            words::keys(text, &mut |key| {
                if outcome.is_ok() {
                    outcome = self.words.push(key.as_bytes(), number, &[], sink);
                }
            });
        }
        outcome?;
        self.has_fields |= !fields.is_empty();
        self.fields.push(&wire::write_fields(fields), sink)?;
        self.items.push_keyed(item.path.as_bytes(), &wire::write_item(item.clone()), sink)
    }

    /// Counts a picture under each of its facets and credits, and returns its keys among the labels.
    fn count_labels(&mut self, item: &Item, fields: &[Field]) -> Vec<Vec<u8>> {
        let one = |kind, name| wire::Facet { kind, name, count: 1 };
        let mut keys = Vec::from_iter(item.details.group_or_link().map(wire::group_key));
        for (end, _) in item.path.match_indices('/') {
            self.facets.add(one(wire::FOLDER, &item.path[..end]));
        }
        for tag in &item.details.tags {
            self.facets.add(one(wire::TAG, tag));
            keys.push(wire::tag_key(tag));
        }
        for Field { name, values, kind } in fields {
            for value in values {
                match kind {
                    FieldKind::Facet => {
                        let kind = self.facets.kind_of(name);
                        self.facets.add(one(kind, value));
                        keys.push(wire::facet_key(name, value));
                    }
                    FieldKind::Credit if value.len() <= LONGEST_CREDIT => {
                        self.credits.add(value, 1)
                    }
                    FieldKind::Credit | FieldKind::Text => {}
                }
            }
        }
        keys
    }

    pub fn finish(self, sink: &dyn Sink) -> io::Result<Tables> {
        let mut facets = TableWriter::new(Layout::KEYED);
        for facet in self.facets.records() {
            facets.push(&wire::write(&facet), sink)?;
        }
        let (labels, words) = (self.labels.finish_sets(sink)?, self.words.finish_sets(sink)?);
        let credits = self.credits.ranked().into_iter().take(MOST_CREDITS);
        Ok(Tables {
            items: self.items.finish(sink)?,
            facets: facets.finish(sink)?,
            stand_ins: self.stand_ins.finish(sink)?,
            // Empty records never fill a file, so none has been written.
            fields: if self.has_fields { self.fields.finish(sink)? } else { Table::default() },
            lookups: Some(Lookups { labels, words }),
            facet_fields: self.facets.fields,
            credits: credits.map(|(_, text)| text.into()).collect(),
        })
    }
}
