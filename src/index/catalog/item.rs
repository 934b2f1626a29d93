//! One picture in the catalog.

use serde::Serialize;

use crate::geometry::Size;
use crate::index::hash::Hash;

/// What a publisher says of a picture that goes wherever the picture does.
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
    /// The same for all pictures of one thing, such as a card's front and back.
    pub group: Option<Hash>,
}

impl Details {
    /// The same for pictures that show one thing: their group, or else what stands for their link.
    pub fn group_or_link(&self) -> Option<Hash> {
        self.group.or_else(|| Some(Hash::of(self.url.as_ref()?.as_bytes())))
    }
}

/// A further fact about a picture. It may be long, so it is fetched only to be shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Field {
    /// Its label.
    pub name: String,
    /// At least one.
    pub values: Vec<String>,
    /// What it is for.
    pub kind: FieldKind,
}

/// What a [`Field`] is for, besides being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    /// Its words are searched.
    Text,
    /// Its words are searched, and each value is one to filter by.
    Facet,
    /// The picture's owner requires it to be shown.
    Credit,
}

/// All that a publisher says of a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Description {
    /// What goes wherever the picture does.
    pub details: Details,
    /// The rest.
    pub fields: Vec<Field>,
}

impl From<Details> for Description {
    fn from(details: Details) -> Self {
        Self { details, fields: Vec::new() }
    }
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
    /// The texts in which a filter looks for words, apart from its fields.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.path].into_iter().chain(&self.details.title).chain(&self.details.tags)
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
