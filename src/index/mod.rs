//! How is a collection written and read, and which bytes does this query need?
//!
//! Nothing here does I/O: a [`Writer`] hands files to a [`Sink`], and an [`Index`] asks a
//! [`Fetch`] for parts of them. `docs/format.md` describes those files.
//!
//! A module uses only those before it: `hash`, `error`, `io`, `container`, `catalog`, `manifest`,
//! `open`, `search`, `build`, `memory`.

mod build;
mod catalog;
mod container;
mod error;
mod hash;
mod io;
mod manifest;
mod memory;
mod open;
mod search;

pub use build::{Encoded, Encoder, Extract, Recipe, RecipeError, WriteError, Writer, preview};
pub use catalog::{
    Description, Details, Facet, FacetField, Facets, Field, FieldKind, Filter, Item, Preview,
    caseless,
};
pub use error::IndexError;
pub use hash::{FOLDERS, Hash};
pub use io::{Attempt, Fetch, Request, Sink};
pub use manifest::{FORMAT, MANIFEST, Manifest, MethodInfo};
pub use memory::Memory;
pub use open::{Index, Listing};
pub use search::{
    Collapse, Example, MOST_EXAMPLES, Match, Next, Observer, Query, QueryError, Results, Subject,
};
