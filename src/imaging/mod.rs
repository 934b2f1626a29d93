//! How are pixels resized, split into planes and summed? These operations know no file format.

pub mod resample;

pub use resample::{crop, resize};
