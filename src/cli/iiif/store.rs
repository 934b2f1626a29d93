//! What has been fetched, by its address. A file is whole or absent, so builds need no lock.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;
use url::Url;

use crate::cli::age;
use crate::index::Hash;

/// A file that is in use is marked as such this often. Each mark costs the next build a reading.
const MARK_EVERY: Duration = Duration::from_hours(7 * 24);

pub struct Store(PathBuf);

impl Store {
    pub fn within(cache: &Path) -> Self {
        Self(cache.join("iiif"))
    }

    /// The file that was fetched from an address, if there is one.
    pub fn find(&self, url: &Url) -> Option<PathBuf> {
        let file =
            Some(self.file(url)).filter(|file| file.metadata().is_ok_and(|it| it.len() > 0))?;
        if age::of(&file) > MARK_EVERY {
            _ = File::options()
                .write(true)
                .open(&file)
                .and_then(|it| it.set_modified(SystemTime::now()));
        }
        Some(file)
    }

    pub fn read(&self, url: &Url) -> Option<Vec<u8>> {
        fs::read(self.find(url)?).ok()
    }

    pub fn keep(&self, url: &Url, bytes: &[u8]) -> Result<PathBuf> {
        let write = || -> io::Result<PathBuf> {
            fs::create_dir_all(&self.0)?;
            let mut unfinished = NamedTempFile::new_in(&self.0)?;
            unfinished.write_all(bytes)?;
            unfinished.as_file().sync_data()?;
            unfinished.persist(self.file(url))?;
            Ok(self.file(url))
        };
        write().with_context(|| {
            format!("cannot write the cache at {} (--cache names another place)", self.0.display())
        })
    }

    pub fn forget(&self, url: &Url) {
        _ = fs::remove_file(self.file(url));
    }

    /// Removes what no build has used for long.
    pub fn sweep(&self) {
        let is_ours = |name: &str| {
            name.parse::<Hash>().is_ok_and(|it| it.to_string() == name) || name.starts_with(".tmp")
        };
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_ours) && age::is_past_grace(&entry.path())
            {
                _ = fs::remove_file(entry.path());
            }
        }
    }

    fn file(&self, url: &Url) -> PathBuf {
        self.0.join(Hash::of(url.as_str().as_bytes()).to_string())
    }
}
