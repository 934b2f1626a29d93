//! When the default search also takes a file for a crop, and at what cost.

use super::query::{Example, Query, Subject};
use crate::index::container::Table;
use crate::index::manifest::Manifest;
use crate::method::Spec;

/// A file with a longer side than this is more likely a photo than a crop.
const LARGEST_CROP: u32 = 512;
/// A small file is looked for in every picture if the whole search then reads about this much at
/// most: less than the page asks leave for, and enough for 10,000 pictures.
const MOST_BYTES_FOR_SMALL: u64 = 16_000_000;
/// The same for a larger file: what a photo that is not found costs anyway.
const MOST_BYTES_FOR_LARGE: u64 = 4_000_000;

/// A last look, by the method for regions, if nothing is found.
#[derive(Clone, Copy)]
pub struct CropSearch {
    pub spec: Spec,
    /// What a look at every picture reads. `None` if that is too much, so that only those that
    /// were nearly found get one.
    pub bytes_for_all: Option<u64>,
}

impl CropSearch {
    /// The one that follows these methods, each with the bytes that it reads.
    pub fn after(methods: &[(Spec, u64)], query: &Query, manifest: &Manifest) -> Option<Self> {
        let spec = manifest.defaults(true)[0];
        if !spec.about().confirms || methods.iter().any(|(other, _)| *other == spec) {
            return None;
        }
        let long_side = |example: &Example| match example.subject {
            Subject::Picture(picture) if !example.negative => Some(picture.size().long_side()),
            _ => None,
        };
        let is_small = query.examples.iter().filter_map(long_side).min()? <= LARGEST_CROP;
        let budget = if is_small { MOST_BYTES_FOR_SMALL } else { MOST_BYTES_FOR_LARGE };
        let bytes = manifest.stored(spec)?.cost(spec, Table::bytes_read);
        let total = methods.iter().map(|it| it.1).fold(bytes, u64::saturating_add);
        let bytes_for_all = (total <= budget).then_some(bytes);
        (is_small || bytes_for_all.is_some()).then_some(Self { spec, bytes_for_all })
    }
}
