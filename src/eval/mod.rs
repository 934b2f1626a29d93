//! How good is a ranking?
//!
//! A trial says which pictures to open, answers one query at a time, and sums the answers up. Its
//! caller has the files and the threads.

#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) mod classes;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) mod crops;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) mod indexed;
mod metrics;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) mod photos;

pub use metrics::{Judged, Scores, Summary};
