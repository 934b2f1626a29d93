//! Builds an index: extract from each picture, fit to a sample, encode, and write in path order.

mod encoder;
mod recipe;
mod writer;

pub use encoder::{Encoded, Encoder};
pub use recipe::{Extract, Recipe, RecipeError, preview};
pub use writer::{WriteError, Writer};
