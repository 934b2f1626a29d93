//! Turns a stream of extracts into the files of an index.

use std::io;

use super::catalog::{Details, FacetCounts, Item, Preview};
use super::manifest::{MOST_PICTURES, Manifest, StoredMethod};
use super::recipe::{Extract, Recipe};
use super::store::{Hash, Sink};
use super::table::TableWriter;
use crate::method::{Entry, Model, Spec};

/// Small, because showing a page of matches takes a shard of the catalog for each.
const ITEMS_PER_SHARD: usize = 256;

/// The most bytes of path, title, links and tags for one picture.
const LARGEST_ITEM: usize = 100_000;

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
    #[error("the title, links and tags of `{0}` pass the limit of {LARGEST_ITEM} bytes")]
    TooMuchText(String),
}

/// A recipe's methods, fitted to a collection. Threads can share it.
pub struct Encoder {
    size: u32,
    methods: Vec<Fitted>,
}

struct Fitted {
    spec: Spec,
    stored: Vec<u8>,
    model: Box<dyn Model>,
}

/// One picture, ready for a [`Writer`].
pub struct Encoded {
    item: Item,
    /// The preview of a picture that is hosted elsewhere. The writer gives it its place.
    stand_in: Option<Vec<u8>>,
    /// For each method, a record a layer.
    records: Vec<Vec<Entry>>,
}

impl Encoder {
    /// Fits the methods to the extracts of the pictures that [`Recipe::sample`] lists, in its order.
    pub fn fit(recipe: &Recipe, sample: impl IntoIterator<Item = Extract>) -> Self {
        let mut samples = vec![Vec::new(); recipe.methods.len()];
        for extract in sample {
            for (((_, method), sample), features) in
                recipe.methods.iter().zip(&mut samples).zip(extract.features)
            {
                if sample.len() < method.sample_size() {
                    sample.push(features.into_vec());
                }
            }
        }
        let fitted = recipe.methods.iter().zip(samples).map(|((spec, method), sample)| {
            let stored = method.fit(&sample);
            let model = method.load(&stored).expect("a method reads what it has just fitted");
            Fitted { spec: *spec, stored, model }
        });
        Self { size: recipe.size, methods: fitted.collect() }
    }

    /// Encodes one picture, and writes its preview.
    pub fn encode(
        &self,
        path: String,
        details: Details,
        extract: Extract,
        sink: &dyn Sink,
    ) -> io::Result<Encoded> {
        let hash = Hash::of(&extract.preview);
        let stand_in = if details.image.is_some() {
            Some(extract.preview)
        } else {
            sink.put(&hash.preview_name(), &extract.preview)?;
            None
        };
        let item = Item { path, size: extract.size, preview: Preview::File(hash), details };
        let methods = self.methods.iter().zip(&extract.features);
        let records = methods.map(|(fitted, features)| fitted.model.encode(features)).collect();
        Ok(Encoded { item, stand_in, records })
    }

    /// Starts an index of pictures that this encoder will encode.
    pub fn writer(&self, sink: &dyn Sink) -> io::Result<Writer> {
        let start = |fitted: &Fitted| {
            let mut model = TableWriter::default();
            if !fitted.stored.is_empty() {
                model.push(&fitted.stored, sink)?;
            }
            let (name, model) = (fitted.spec.to_string(), model.finish(sink)?);
            let layers =
                fitted.spec.about().tables.iter().map(|_| TableWriter::default()).collect();
            Ok((StoredMethod { name, model, layers: Vec::new() }, layers))
        };
        Ok(Writer {
            size: self.size,
            methods: self.methods.iter().map(start).collect::<io::Result<_>>()?,
            catalog: TableWriter::new(ITEMS_PER_SHARD),
            stand_ins: TableWriter::default(),
            first_paths: Vec::new(),
            last_path: String::new(),
            facets: FacetCounts::default(),
        })
    }
}

/// Writes shards as pictures arrive, holding one open shard a table.
pub struct Writer {
    size: u32,
    methods: Vec<(StoredMethod, Vec<TableWriter>)>,
    catalog: TableWriter,
    stand_ins: TableWriter,
    first_paths: Vec<String>,
    last_path: String,
    facets: FacetCounts,
}

impl Writer {
    /// Adds the next picture in path order. Pictures are numbered from 0 as they are added.
    pub fn push(&mut self, picture: Encoded, sink: &dyn Sink) -> Result<(), WriteError> {
        let Encoded { mut item, stand_in, records } = picture;
        if item.path < self.last_path {
            return Err(WriteError::OutOfOrder(item.path));
        }
        if let Some(stand_in) = stand_in {
            item.preview = Preview::StandIn(self.stand_ins.count());
            self.stand_ins.push(&stand_in, sink)?;
        }
        let entry = record(&item);
        if entry.len() > LARGEST_ITEM {
            return Err(WriteError::TooMuchText(item.path));
        }
        if self.catalog.push(&entry, sink)? {
            self.first_paths.push(item.path.clone());
        }
        let layers = self.methods.iter_mut().flat_map(|(_, layers)| layers);
        for (layer, record) in layers.zip(records.iter().flatten()) {
            if let Entry::Record(record) = record {
                layer.push(record, sink)?;
            }
        }
        self.facets.add(&item);
        self.last_path = item.path;
        Ok(())
    }

    /// Writes the last shards. The index exists once the caller stores the manifest.
    pub fn finish(self, title: Option<String>, sink: &dyn Sink) -> Result<Manifest, WriteError> {
        let catalog = self.catalog.finish(sink)?;
        if !(1..=MOST_PICTURES).contains(&catalog.count()) {
            return Err(WriteError::Count);
        }
        let mut facets = TableWriter::default();
        for facet in self.facets.into_records() {
            facets.push(&record(&facet), sink)?;
        }
        let mut methods = Vec::new();
        for (method, layers) in self.methods {
            let layers = layers.into_iter().map(|layer| layer.finish(sink));
            methods.push(StoredMethod { layers: layers.collect::<io::Result<_>>()?, ..method });
        }
        Ok(Manifest {
            title,
            size: self.size,
            catalog,
            first_paths: self.first_paths,
            facets: facets.finish(sink)?,
            stand_ins: self.stand_ins.finish(sink)?,
            methods,
        })
    }
}

fn record(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("records are plain data")
}
