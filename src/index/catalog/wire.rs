//! The catalog's records as they are stored. Frozen: a change needs a new version of the format.

use serde::{Deserialize, Serialize};

use super::item::{self, Details};
use crate::geometry::Size;
use crate::index::hash::Hash;

/// It starts with its key, the path.
#[derive(Serialize, Deserialize)]
pub struct Item {
    path: String,
    width: u32,
    height: u32,
    preview: Preview,
    title: Option<String>,
    url: Option<String>,
    tags: Vec<String>,
    image: Option<String>,
}

#[derive(Serialize, Deserialize)]
enum Preview {
    File(Hash),
    StandIn(u32),
}

#[derive(Serialize, Deserialize)]
pub struct Facet<'a> {
    pub is_tag: bool,
    pub name: &'a str,
    pub count: u32,
}

pub fn write(record: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(record).expect("records are plain data")
}

impl From<item::Item> for Item {
    fn from(item: item::Item) -> Self {
        let item::Item { path, size: Size { width, height }, preview, details } = item;
        let Details { title, url, tags, image } = details;
        let preview = match preview {
            item::Preview::File(hash) => Preview::File(hash),
            item::Preview::StandIn(record) => Preview::StandIn(record),
        };
        Self { path, width, height, preview, title, url, tags, image }
    }
}

impl From<Item> for item::Item {
    fn from(stored: Item) -> Self {
        let Item { path, width, height, preview, title, url, tags, image } = stored;
        let preview = match preview {
            Preview::File(hash) => item::Preview::File(hash),
            Preview::StandIn(record) => item::Preview::StandIn(record),
        };
        let details = Details { title, url, tags, image };
        Self { path, size: Size { width, height }, preview, details }
    }
}
