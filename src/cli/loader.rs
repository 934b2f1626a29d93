//! Reads pictures on many threads within one memory budget.

use std::fs;
use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::index::{Extract, Recipe};
use crate::picture::{Excess, Limits, Pages, Picture, PictureError};

/// The bytes of files, and of decoded pixels, that all threads hold together. A picture that needs
/// more than a whole budget waits until it has that budget to itself.
const FILE_BYTES: u64 = 200_000_000;
pub const PIXEL_BYTES: u64 = 500_000_000;

/// Why a file gives no picture.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error("{0}{advice}", advice = advice(.0))]
    Picture(PictureError),
    #[error("the file has no page {}", .0 + 1)]
    NoPage(usize),
}

impl From<PictureError> for LoadError {
    fn from(error: PictureError) -> Self {
        Self::Picture(error)
    }
}

fn advice(error: &PictureError) -> &'static str {
    match error {
        PictureError::TooLarge(Excess::Pixels { .. }) => "; raise it with --max-pixels",
        PictureError::TooLarge(Excess::Bytes { .. }) => "; raise it with --max-bytes",
        _ => "",
    }
}

/// The bytes of a file, unless there are too many.
fn read(file: &Path, limits: Limits) -> Result<Vec<u8>, LoadError> {
    limits.check_bytes(fs::metadata(file)?.len()).map_err(PictureError::from)?;
    Ok(fs::read(file)?)
}

/// Opens one page of a file, counted from 0.
pub fn open(file: &Path, page: usize, limits: Limits) -> Result<Picture, LoadError> {
    let pages = Pages::open(read(file, limits)?, limits)?;
    if page < pages.count() { Ok(pages.picture(page)?) } else { Err(LoadError::NoPage(page)) }
}

/// Makes threads wait their turn for memory.
pub struct Loader {
    pub limits: Limits,
    /// Always taken before `pixels`, so that no two threads wait on each other.
    files: Budget,
    pixels: Budget,
}

impl Loader {
    pub fn new(limits: Limits) -> Self {
        Self { limits, files: Budget::new(FILE_BYTES), pixels: Budget::new(PIXEL_BYTES) }
    }

    /// Reads a file once there is room for it, and hands its bytes to `work`.
    pub fn with_bytes<T>(
        &self,
        file: &Path,
        work: impl FnOnce(Vec<u8>) -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        let _lease = self.files.take(fs::metadata(file)?.len());
        work(read(file, self.limits)?)
    }

    /// Hands a picture to `work`, once there is room to decode it for views up to `long_side`.
    pub fn with_room<T>(
        &self,
        picture: Picture,
        long_side: u32,
        work: impl FnOnce(&Picture) -> T,
    ) -> T {
        let _lease = self.pixels.take(picture.memory_needed(long_side));
        let outcome = work(&picture);
        drop(picture);
        outcome
    }

    /// Reads a file, and hands one page of it to `work`, once there is room for each step.
    pub fn with_page<T>(
        &self,
        file: &Path,
        page: usize,
        long_side: u32,
        work: impl FnOnce(&Picture) -> T,
    ) -> Result<T, LoadError> {
        let _lease = self.files.take(fs::metadata(file)?.len());
        Ok(self.with_room(open(file, page, self.limits)?, long_side, work))
    }

    /// Reads and decodes one page of a file.
    pub fn extract(&self, file: &Path, page: usize, recipe: &Recipe) -> Result<Extract, LoadError> {
        Ok(self.with_page(file, page, recipe.long_side(), |picture| recipe.extract(picture))??)
    }
}

struct Budget {
    total: u64,
    taken: Mutex<u64>,
    returned: Condvar,
}

/// A part of a budget, which goes back when this is dropped.
struct Lease<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Budget {
    fn new(total: u64) -> Self {
        Self { total, taken: Mutex::new(0), returned: Condvar::new() }
    }

    fn take(&self, bytes: u64) -> Lease<'_> {
        let bytes = bytes.min(self.total);
        let taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = self.returned.wait_while(taken, |taken| *taken + bytes > self.total);
        *taken.unwrap_or_else(PoisonError::into_inner) += bytes;
        Lease { budget: self, bytes }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        *self.budget.taken.lock().unwrap_or_else(PoisonError::into_inner) -= self.bytes;
        self.budget.returned.notify_all();
    }
}
