//! A site in a folder, whose index is read from disk.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::SITE_FOLDER;
use crate::index::{Fetch, Index, IndexError, MANIFEST, Request};

/// This many bytes of the index stay in memory for later queries.
const KEPT_FOR_MANY: usize = 300_000_000;

/// The `patchfind` folder of a site.
pub struct Disk(PathBuf);

impl Disk {
    /// Opens the index of a site.
    pub fn open(site: &Path) -> Result<Index<Self>> {
        require_site(site)?;
        Ok(pollster::block_on(Index::open(Self(site.join(SITE_FOLDER))))?)
    }

    /// Opens it for many queries in a row.
    pub fn open_for_many(site: &Path) -> Result<Index<Self>> {
        Ok(Self::open(site)?.keeping(KEPT_FOR_MANY))
    }
}

impl Fetch for Disk {
    async fn fetch(&self, request: &Request) -> Result<Vec<u8>, IndexError> {
        let (name, file) = (&request.name, self.0.join(&request.name));
        let bytes = match &request.range {
            Some(range) => read_range(&file, range),
            None => fs::read(file),
        };
        bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => IndexError::Damaged { file: name.into() },
            _ => IndexError::Unavailable { file: name.into(), cause: error.to_string() },
        })
    }
}

/// It is short if the file is.
fn read_range(file: &Path, range: &Range<u32>) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(file)?, Vec::with_capacity(range.len()));
    file.seek(SeekFrom::Start(range.start.into()))?;
    file.take(range.len() as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fails unless `patchfind build` has written to this folder.
pub fn require_site(site: &Path) -> Result<()> {
    ensure!(
        site.join(SITE_FOLDER).join(MANIFEST).is_file(),
        "{site} is not a site, as it has no {SITE_FOLDER}/{MANIFEST}; \
         make one with `patchfind build <pictures> --out {site}`",
        site = site.display()
    );
    Ok(())
}
