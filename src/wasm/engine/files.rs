//! The files of an index in a browser. JavaScript fetches them, and holds new ones as blobs.

use std::io;

use js_sys::{Array, Map, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::message_of;
use crate::index::{Attempt, Fetch, IndexError, Request, Sink};

#[wasm_bindgen]
extern "C" {
    /// Gives the files of a site, or of an index made in the browser.
    #[wasm_bindgen(typescript_type = "import('../engine/files/request.js').Files")]
    pub type Files;

    #[wasm_bindgen(method)]
    fn read(this: &Files, request: JsValue) -> Promise;
}

/// `FileRequest` in `www/engine/files/request.js`.
#[derive(serde::Serialize)]
struct FileRequest<'a> {
    name: &'a str,
    size: Option<u32>,
    range: Option<[u32; 2]>,
    attempt: &'a str,
}

impl Fetch for Files {
    async fn fetch(&self, request: &Request) -> Result<Vec<u8>, IndexError> {
        let Request { name, size, range, attempt } = request;
        let range = range.as_ref().map(|range| [range.start, range.end]);
        let attempt = match attempt {
            Attempt::First => "first",
            Attempt::Fresh => "fresh",
            Attempt::Last => "last",
        };
        let answer = self.read(super::to_js(&FileRequest { name, size: *size, range, attempt }));
        match JsFuture::from(answer).await {
            Ok(bytes) => Ok(bytes.unchecked_into::<Uint8Array>().to_vec()),
            Err(thrown) => {
                Err(IndexError::Unavailable { file: name.clone(), cause: message_of(&thrown) })
            }
        }
    }
}

/// A `Map` from names to blobs, which the browser may keep on disk.
pub struct Blobs(pub Map);

impl Sink for Blobs {
    fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
        let blob = blob.map_err(|thrown| io::Error::other(message_of(&thrown)))?;
        self.0.set(&name.into(), &blob);
        Ok(())
    }
}
