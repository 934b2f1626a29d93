//! A site in a folder, as a source of an index's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, ensure};

use super::SITE_FOLDER;
use crate::index::{Index, IndexError, MANIFEST, Source};

/// The `patchfind` folder of a site.
pub struct Disk(PathBuf);

impl Disk {
    /// Opens the index of a site.
    pub fn open(site: &Path) -> Result<Index<Self>> {
        require_site(site)?;
        Ok(pollster::block_on(Index::open(Self(site.join(SITE_FOLDER))))?)
    }
}

impl Source for Disk {
    async fn fetch(&self, name: &str) -> Result<Vec<u8>, IndexError> {
        fs::read(self.0.join(name)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => IndexError::Damaged { file: name.into() },
            _ => IndexError::Unavailable { file: name.into(), cause: error.to_string() },
        })
    }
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
