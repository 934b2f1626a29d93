//! Opens the files of a query within the memory budget.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::cli::loader::{self, Loader, PIXEL_BYTES};
use crate::geometry::Size;
use crate::picture::{Limits, Picture, PictureError};

/// The one large picture that is open, and its position in the query.
type Turn = Arc<Mutex<Option<(usize, Arc<Picture>)>>>;

/// Hands the pictures to `work`, which looks at them at sizes up to `long_side`.
pub fn with_pictures<T>(
    loader: &Loader,
    files: &[&Path],
    long_side: u32,
    work: impl FnOnce(&[Picture]) -> T,
) -> Result<T> {
    let unreadable = |file: &Path| format!("cannot read {}", file.display());
    // Only queries of one file run side by side.
    if let [file] = files {
        let (location, page) = locate(file);
        let work = |picture: &Picture| work(std::slice::from_ref(picture));
        return loader
            .with_page(&location, page, long_side, work)
            .with_context(|| unreadable(file));
    }

    let (mut pictures, turn) = (Vec::new(), Turn::default());
    let mut room = PIXEL_BYTES / 2;
    for (position, file) in files.iter().enumerate() {
        let (location, page) = locate(file);
        let picture =
            loader::open(&location, page, loader.limits).with_context(|| unreadable(file))?;
        if let Some(left) = room.checked_sub(picture.memory_needed(long_side)) {
            room = left;
            pictures.push(picture);
        } else {
            let (size, limits) = (picture.size(), loader.limits);
            let large = Large { position, location, page, size, limits, turn: Arc::clone(&turn) };
            pictures.push(Picture::lent(size, move || large.take_turn()));
        }
    }
    Ok(work(&pictures))
}

/// A file and a page. `book.tif#2` is the second page of `book.tif`, unless a file has that name.
fn locate(named: &Path) -> (PathBuf, usize) {
    let page = || {
        let (file, number) = named.to_str()?.rsplit_once('#')?;
        let page = number.parse::<usize>().ok()?.checked_sub(1)?;
        (!named.exists()).then(|| (file.into(), page))
    };
    page().unwrap_or((named.to_owned(), 0))
}

/// A picture for which the others of its query leave no room.
struct Large {
    position: usize,
    location: PathBuf,
    page: usize,
    size: Size,
    limits: Limits,
    turn: Turn,
}

impl Large {
    fn take_turn(&self) -> Result<Arc<Picture>, PictureError> {
        let mut turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let picture = match turn.take().filter(|&(position, _)| position == self.position) {
            Some((_, picture)) => picture,
            None => {
                let reopened = loader::open(&self.location, self.page, self.limits).ok();
                Arc::new(reopened.filter(|it| it.size() == self.size).ok_or(PictureError::Changed)?)
            }
        };
        *turn = Some((self.position, Arc::clone(&picture)));
        Ok(picture)
    }
}
