//! What the caller provides: pixels, and an eye on the work.

use std::sync::Arc;

use image::RgbImage;
use rayon::prelude::*;

/// Numbered pictures. Each is asked for several times, so that none need stay in memory.
pub trait Collection: Sync {
    type Error: Send;

    fn count(&self) -> usize;

    /// A picture, shrunk to `long_side` if it is larger.
    fn pixels(&self, picture: usize, long_side: u32) -> Result<Arc<RgbImage>, Self::Error>;
}

pub trait Progress: Sync {
    fn start(&self, task: &'static str, steps: usize);

    fn advance(&self, steps: usize);
}

/// Does a task for each item, on all cores. The results keep their order.
pub fn each<T: Sync, R: Send, E: Send>(
    progress: &impl Progress,
    task: &'static str,
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    progress.start(task, items.len());
    items.par_iter().map(&work).inspect(|_| progress.advance(1)).collect()
}
