//! What is stored for a picture, and how is it scored against a query?
//!
//! A method has four steps. [`Method::extract`] turns one picture into features,
//! [`Method::fit`] learns from a sample of them, [`Model::encode`] turns features into the
//! entries that a site stores, and a [`Search`] asks for those that it needs and scores them.
//!
//! A new method is a folder with a type that implements [`Family`], and a line in `spec.rs`.

pub(crate) mod best;
mod border;
mod contract;
mod detail;
mod example;
mod family;
#[cfg(test)]
mod keyed_example;
pub(crate) mod keypoints;
pub(crate) mod linear;
mod papers;
pub mod pca;
pub(crate) mod point;
mod settings;
mod similar;
mod spec;
mod storage;

pub use best::Best;
pub use contract::{
    Corners, Example, HeatMap, Hit, InQuery, Malformed, Method, MethodError, Model, Options,
    Outline, SMALL_COLLECTION, Search, Subject,
};
pub use detail::Detail;
pub use family::{About, Family, Preference};
pub use keypoints::Keypoints;
pub use papers::{Blocks, Global, Primitive, Step, Tiling, relative_l1};
pub use settings::Settings;
pub use similar::Similar;
pub use spec::{Spec, SpecError};
pub use storage::{Access, Entry, Need, Posting, Postings, Records, Table};
