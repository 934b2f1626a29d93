//! The catalog's records as they are stored. Frozen: a change needs a new version of the format.

use serde::{Deserialize, Serialize};

use super::fold::caseless;
use super::item::{self, Details, FieldKind};
use crate::geometry::Size;
use crate::index::hash::Hash;

/// It starts with its key, the path. A group follows it, if the picture has one.
#[derive(Serialize, Deserialize)]
struct Item {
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
    /// [`FOLDER`], [`TAG`], or for a field, [`FIRST_FIELD`] and its place among the site's facets.
    pub kind: usize,
    pub name: &'a str,
    pub count: u32,
}

pub const FOLDER: usize = 0;
pub const TAG: usize = 1;
pub const FIRST_FIELD: usize = 2;

/// The kinds of field, by their stored numbers.
const FIELD_KINDS: [FieldKind; 3] = [FieldKind::Text, FieldKind::Facet, FieldKind::Credit];

pub fn write(record: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(record).expect("records are plain data")
}

pub fn write_item(item: item::Item) -> Vec<u8> {
    let item::Item { path, size: Size { width, height }, preview, details } = item;
    let Details { title, url, tags, image, group } = details;
    let preview = match preview {
        item::Preview::File(hash) => Preview::File(hash),
        item::Preview::StandIn(record) => Preview::StandIn(record),
    };
    let mut record = write(&Item { path, width, height, preview, title, url, tags, image });
    record.extend(group.iter().flat_map(write));
    record
}

pub fn read_item(record: &[u8]) -> Option<item::Item> {
    let (Item { path, width, height, preview, title, url, tags, image }, rest) =
        postcard::take_from_bytes(record).ok()?;
    let preview = match preview {
        Preview::File(hash) => item::Preview::File(hash),
        Preview::StandIn(record) => item::Preview::StandIn(record),
    };
    let details = Details { title, url, tags, image, group: postcard::from_bytes(rest).ok() };
    Some(item::Item { path, size: Size { width, height }, preview, details })
}

pub fn write_fields(fields: &[item::Field]) -> Vec<u8> {
    let field = |item::Field { name, values, kind }: &item::Field| {
        write(&(FIELD_KINDS.iter().take_while(|&other| other != kind).count(), name, values))
    };
    fields.iter().flat_map(field).collect()
}

pub fn read_fields(mut record: &[u8]) -> Option<Vec<item::Field>> {
    let mut fields = Vec::new();
    while !record.is_empty() {
        let (kind, name, values): (usize, _, _);
        ((kind, name, values), record) = postcard::take_from_bytes(record).ok()?;
        fields.push(item::Field { name, values, kind: *FIELD_KINDS.get(kind)? });
    }
    Some(fields)
}

/// The key of the pictures with a tag, among the labels.
pub fn tag_key(tag: &str) -> Vec<u8> {
    caseless(tag).into()
}

/// That of the pictures with a value of a facet. No text has the bytes that mark these keys.
pub fn facet_key(name: &str, value: &str) -> Vec<u8> {
    [vec![0xFE], tag_key(name), vec![0xFE], tag_key(value)].concat()
}

/// That of the pictures of one thing.
pub fn group_key(group: Hash) -> Vec<u8> {
    write(&(0xFF_u8, group))
}
