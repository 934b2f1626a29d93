//! What can go wrong in answering a query.

use crate::geometry::{Rect, Size};
use crate::index::IndexError;
use crate::method::{Malformed, MethodError};

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    /// The site's data cannot be used.
    #[error(transparent)]
    Index(#[from] IndexError),
    /// The method cannot search with these examples.
    #[error(transparent)]
    Method(#[from] MethodError),
    /// The site has no data for the method.
    #[error("this site was built without `{wanted}`; its methods are {offered}")]
    MethodNotBuilt {
        /// The method of the query.
        wanted: String,
        /// The site's methods.
        offered: String,
    },
    /// No indexed picture has this path.
    #[error("the collection has no picture `{0}`")]
    UnknownPath(String),
    /// A region is empty or reaches outside its picture.
    #[error("the region {region} is empty or reaches outside its picture, which is {size} pixels")]
    BadRegion {
        /// The region.
        region: Rect,
        /// The size of the upright original.
        size: Size,
    },
    /// There is nothing to look for.
    #[error("a query needs at least one example that is not negative")]
    NoPositiveExample,
    /// There are too many examples.
    #[error("a query may have at most {most} examples, and this one has {given}")]
    TooManyExamples {
        /// The limit.
        most: usize,
        /// How many the query has.
        given: usize,
    },
    /// An option is out of range.
    #[error("`{option}` must be {allowed}")]
    BadOption {
        /// Its name.
        option: &'static str,
        /// The values that it takes.
        allowed: &'static str,
    },
    /// The observer stopped the search.
    #[error("the search was cancelled")]
    Cancelled,
}

impl From<Malformed> for QueryError {
    fn from(error: Malformed) -> Self {
        Self::Method(error.into())
    }
}
