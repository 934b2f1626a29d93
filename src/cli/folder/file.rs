//! A file that the walk has let through.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::geometry::Size;
use crate::triage::{Kind, SIGNATURE_BYTES};

/// A file that should hold pictures.
#[derive(Clone)]
pub struct File {
    /// Its path within the folder, with `/`.
    pub path: String,
    /// Where it is on disk: for a link, at its end.
    pub location: PathBuf,
    /// The size of the picture that it is a reduction of, if it was fetched.
    pub original: Option<Size>,
}

impl File {
    /// Enough of its first bytes to tell its format.
    pub fn signature(&self) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        fs::File::open(&self.location)?.take(SIGNATURE_BYTES as u64).read_to_end(&mut start)?;
        Ok(start)
    }

    /// Opens the file only if its path does not tell.
    pub(super) fn kind(&self) -> io::Result<Kind> {
        match Kind::by_path(&self.path) {
            Some(kind) => Ok(kind),
            None => Ok(Kind::by_content(&self.path, &self.signature()?)),
        }
    }
}
