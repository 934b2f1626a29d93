//! Turns extracts into what an index stores, a picture at a time and on any thread.

use std::io;

use super::recipe::{Extract, Recipe};
use crate::index::catalog::{Description, Field, Item, Preview};
use crate::index::hash::Hash;
use crate::index::io::Sink;
use crate::method::{Entry, Model, Spec};

/// A recipe's methods, fitted to a collection. Threads can share it.
pub struct Encoder {
    pub(super) size: u32,
    pub(super) methods: Vec<Fitted>,
}

pub(super) struct Fitted {
    pub spec: Spec,
    pub stored: Vec<u8>,
    model: Box<dyn Model>,
}

/// One picture, ready for a [`Writer`](super::Writer).
pub struct Encoded {
    pub(super) item: Item,
    pub(super) fields: Vec<Field>,
    /// The preview of a picture that is hosted elsewhere. The writer gives it its place.
    pub(super) stand_in: Option<Vec<u8>>,
    /// For each method, an entry a table.
    pub(super) entries: Vec<Vec<Entry>>,
}

impl Encoder {
    /// Fits the methods to so many `pictures`, by the extracts of those that [`Recipe::sample`]
    /// lists, in its order.
    pub fn fit(
        recipe: &Recipe,
        pictures: usize,
        sample: impl IntoIterator<Item = Extract>,
    ) -> Self {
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
            let stored = method.fit(&sample, pictures);
            let model = method.load(&stored).expect("a method reads what it has just fitted");
            Fitted { spec: *spec, stored, model }
        });
        Self { size: recipe.size, methods: fitted.collect() }
    }

    /// Encodes one picture, and writes its preview.
    pub fn encode(
        &self,
        path: String,
        description: Description,
        extract: Extract,
        sink: &dyn Sink,
    ) -> io::Result<Encoded> {
        let Description { details, fields } = description;
        let hash = Hash::of(&extract.preview);
        let stand_in = if details.image.is_some() {
            Some(extract.preview)
        } else {
            sink.put(&hash.preview_name(), &extract.preview)?;
            None
        };
        let item = Item { path, size: extract.size, preview: Preview::File(hash), details };
        let methods = self.methods.iter().zip(&extract.features);
        let entries = methods.map(|(fitted, features)| fitted.model.encode(features)).collect();
        Ok(Encoded { item, fields, stand_in, entries })
    }
}
