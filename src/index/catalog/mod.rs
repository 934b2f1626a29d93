//! What an index knows of each picture apart from its looks, and how to find pictures by that.

mod facets;
mod filter;
mod item;
mod reader;
mod wire;
mod words;
mod writer;

pub use facets::{Facet, Facets};
pub use filter::Filter;
pub use item::{Details, Item, Preview};
pub use reader::Catalog;
pub use writer::{CatalogWriter, LARGEST_ITEM, Refusal};

use super::container::Table;

/// The catalog's tables.
#[derive(Clone, Debug, PartialEq)]
pub struct Tables {
    /// A record a picture, keyed by its path.
    pub items: Table,
    /// A record for each folder and each tag.
    pub facets: Table,
    /// A JPEG for each picture that is hosted elsewhere.
    pub stand_ins: Table,
    /// Format 1 has none, and its facets are not ranked, so it is read from end to end.
    pub postings: Option<PostingTables>,
}

/// The lists of the pictures that pass a filter.
#[derive(Clone, Debug, PartialEq)]
pub struct PostingTables {
    pub tags: Table,
    pub trigrams: Table,
}

impl Tables {
    pub fn all(&self) -> impl Iterator<Item = &Table> {
        let postings = self.postings.iter().flat_map(|it| [&it.tags, &it.trigrams]);
        [&self.items, &self.facets, &self.stand_ins].into_iter().chain(postings)
    }
}
