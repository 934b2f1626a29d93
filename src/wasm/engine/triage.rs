//! Sorts out a visitor's folder by the command line's rules.

use wasm_bindgen::prelude::*;

use crate::triage::{self, Kind, SIGNATURE_BYTES};

/// What a summary calls this file, if its path settles that.
#[wasm_bindgen(js_name = kindByPath)]
pub fn kind_by_path(path: &str) -> Option<String> {
    Kind::by_path(path).map(|kind| kind.label().into())
}

/// What a summary calls any other file, given its first [`signature_bytes`].
#[wasm_bindgen(js_name = kindByContent)]
pub fn kind_by_content(path: &str, start: &[u8]) -> String {
    Kind::by_content(path, start).label().into()
}

/// How many of a file's first bytes tell its kind.
#[wasm_bindgen(js_name = signatureBytes)]
pub fn signature_bytes() -> usize {
    SIGNATURE_BYTES
}

/// The path of a file's page, counted from 0.
#[wasm_bindgen(js_name = pagePath)]
pub fn page_path(file: &str, page: usize) -> String {
    triage::page_path(file, page)
}
