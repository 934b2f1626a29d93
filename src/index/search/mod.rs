//! Runs a query: finds its method and its examples, and feeds the method what it asks for.

mod blend;
mod crop;
mod describe;
mod error;
mod meter;
mod observer;
mod plan;
mod pull;
mod query;
mod rank;
mod round;
mod run;
#[cfg(test)]
mod tests;

pub use error::QueryError;
pub use observer::{Next, Observer};
pub use query::{Collapse, Example, MOST_EXAMPLES, Match, Query, Results, Subject};
