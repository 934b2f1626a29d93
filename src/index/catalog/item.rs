//! One picture in the catalog.

use serde::Serialize;

use crate::geometry::Size;
use crate::index::hash::Hash;

/// What a publisher says of a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Details {
    /// A name to show.
    pub title: Option<String>,
    /// A page about it: an http(s) or a relative link.
    pub url: Option<String>,
    /// Words to filter by.
    pub tags: Vec<String>,
    /// A copy that is hosted elsewhere, shown in place of a preview.
    pub image: Option<String>,
}

/// An indexed picture, which is one record of the catalog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Its path within the indexed folder, with `/`.
    pub path: String,
    /// The size of the upright original.
    pub size: Size,
    /// Where its preview is.
    pub preview: Preview,
    /// What the publisher says of it.
    pub details: Details,
}

impl Item {
    /// The key, among the tags, of the pictures that share its link. No text has the byte 0xFF.
    pub(super) fn shared_key(&self) -> Option<Vec<u8>> {
        let hash = xxhash_rust::xxh3::xxh3_64(self.details.url.as_ref()?.as_bytes());
        Some([&[0xFF][..], &hash.to_le_bytes()].concat())
    }

    /// The text in which a filter looks for words.
    pub(super) fn text(&self) -> &str {
        self.details.title.as_ref().unwrap_or(&self.path)
    }
}

/// Where a picture's preview is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preview {
    /// In a file of its own.
    File(Hash),
    /// In this record of the stand-ins. A picture that is hosted elsewhere takes no file, but
    /// regions are still cut from it.
    StandIn(u32),
}

impl Preview {
    /// The name of its file, if it has one.
    pub fn name(self) -> Option<String> {
        match self {
            Self::File(hash) => Some(hash.preview_name()),
            Self::StandIn(_) => None,
        }
    }
}
