//! What an index knows of each picture apart from its looks, and how to find pictures by that.

mod facets;
mod filter;
mod fold;
mod item;
mod reader;
mod wire;
mod words;
mod writer;

pub use facets::{Facet, FacetField, Facets};
pub use filter::Filter;
pub use fold::caseless;
pub use item::{Description, Details, Field, FieldKind, Item, Preview};
pub use reader::Catalog;
pub use writer::{CatalogWriter, LARGEST_ITEM, Refusal};

use super::container::Table;

/// The catalog's tables, and the little of it that lies in the manifest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tables {
    /// A record a picture, keyed by its path.
    pub items: Table,
    /// A record for each folder, each tag and each value of a facet.
    pub facets: Table,
    /// A JPEG for each picture that is hosted elsewhere.
    pub stand_ins: Table,
    /// A record a picture, or none if no picture has a field.
    pub fields: Table,
    /// Format 1 has none, and its facets are not ranked, so it is read from end to end.
    pub lookups: Option<Lookups>,
    /// The names of the fields that are facets.
    pub facet_fields: Vec<String>,
    /// The credits that the most pictures have.
    pub credits: Vec<String>,
}

/// The sets of the pictures that pass a filter.
#[derive(Clone, Debug, PartialEq)]
pub struct Lookups {
    /// By tag, by the value of a facet and by group.
    pub labels: Table,
    /// By the beginning of a word.
    pub words: Table,
}

impl Tables {
    pub fn all(&self) -> impl Iterator<Item = &Table> {
        let lookups = self.lookups.iter().flat_map(|it| [&it.labels, &it.words]);
        [&self.items, &self.facets, &self.stand_ins, &self.fields].into_iter().chain(lookups)
    }
}
