//! Builds an index in the browser. Extracts pass through JavaScript as bytes, so that many workers
//! can make them and one can write them.

use js_sys::{Map, Uint8Array};
use wasm_bindgen::prelude::*;

use super::files::Blobs;
use super::{Error, from_js};
use crate::index::{self, Description, Encoder, Extract, MANIFEST, Sink, WriteError};
use crate::method::Spec;
use crate::order::sorted;
use crate::wasm::picture::Picture;

/// What is stored for each picture.
#[wasm_bindgen]
pub struct Recipe(index::Recipe);

#[wasm_bindgen]
impl Recipe {
    /// A recipe for the named methods, or else for the default search, and for so many files.
    #[wasm_bindgen(constructor)]
    pub fn new(methods: JsValue, files: usize) -> Result<Self, Error> {
        let specs = match from_js::<Option<Vec<String>>>(methods, "list of methods")? {
            Some(names) => names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
            None => Spec::default_searches(),
        };
        let (size, preview) = (index::Recipe::DEFAULT_SIZE, index::Recipe::DEFAULT_PREVIEW_SIZE);
        Ok(Self(index::Recipe::new(&specs, size, preview)?.suited_to(files)))
    }

    /// All that a build takes from one picture.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn extract(&self, picture: &Picture) -> Result<Vec<u8>, Error> {
        Ok(self.0.extract(&picture.0)?.write())
    }

    /// Which of `count` pictures the methods are fitted to.
    pub fn sample(&self, count: usize) -> Vec<usize> {
        self.0.sample(count)
    }

    /// Fits the methods to the extracts of that sample, and starts an index.
    pub fn writer(&self, count: usize, sample: Vec<Uint8Array>) -> Result<Writer, Error> {
        let encoder =
            Encoder::fit(&self.0, count, sample.iter().map(|bytes| read(&bytes.to_vec())));
        let files = Blobs(Map::new());
        let writer = index::Writer::new(&encoder, &files).map_err(WriteError::from)?;
        Ok(Writer { encoder, writer, files })
    }
}

/// An index being written.
#[wasm_bindgen]
pub struct Writer {
    encoder: Encoder,
    writer: index::Writer,
    files: Blobs,
}

#[wasm_bindgen]
impl Writer {
    /// Adds the next picture, in the order of [`path_order`].
    pub fn push(&mut self, path: String, extract: &[u8]) -> Result<(), Error> {
        let encoded = self.encoder.encode(path, Description::default(), read(extract), &self.files);
        Ok(self.writer.push(encoded.map_err(WriteError::from)?, &self.files)?)
    }

    /// The files of the finished index.
    #[wasm_bindgen(unchecked_return_type = "Map<string, Blob>")]
    pub fn finish(self) -> Result<Map, Error> {
        let manifest = self.writer.finish(None, &self.files)?;
        self.files.put(MANIFEST, manifest.file()).map_err(WriteError::from)?;
        Ok(self.files.0)
    }
}

/// The positions of these paths in the order that an index keeps, which is not JavaScript's.
#[wasm_bindgen(js_name = pathOrder)]
pub fn path_order(paths: Vec<String>) -> Vec<usize> {
    sorted(paths.iter().zip(0..)).into_iter().map(|(_, position)| position).collect()
}

fn read(extract: &[u8]) -> Extract {
    Extract::read(extract).expect("the bytes come from `Recipe::extract`")
}
