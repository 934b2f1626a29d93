//! Following a search while it runs.

use super::query::Results;

/// Follows a search from batch to batch.
pub trait Observer {
    /// Says how to go on. A browser can handle its messages while this is awaited.
    ///
    /// `waits` tells that a round is complete, and that the next has yet to be downloaded.
    fn after_batch(&self, waits: bool) -> impl Future<Output = Next>;

    /// Takes the best matches so far, and the fraction of the data that they come from.
    fn provisional(&self, results: Results, fraction: f64);
}

/// What an [`Observer`] wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Go on.
    Continue,
    /// Report the best matches so far, and go on.
    Report,
    /// Give up.
    Cancel,
}

/// Nobody is watching.
impl Observer for () {
    async fn after_batch(&self, _waits: bool) -> Next {
        Next::Continue
    }

    fn provisional(&self, _results: Results, _fraction: f64) {}
}
