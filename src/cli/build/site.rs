//! A site on disk, while one build has it locked.
//!
//! New data files and previews go in beside the old ones, each whole or not at all. Renaming the
//! manifest then switches from the old index to the new in one step, and only after that do old
//! files go. Wherever a build stops, one of the two indexes is complete.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use pollster::block_on;
use rayon::prelude::*;

use super::ledger::Ledger;
use super::page::{Files, Page};
use super::spill::Spill;
use super::stamp::{Stamp, Stamps};
use super::sweep::sweep;
use crate::cli::disk::Disk;
use crate::cli::{SITE_FOLDER, SITE_LEDGER as LEDGER, SITE_LOCK, assets};
use crate::index::{Filter, Hash, Item, MANIFEST, Manifest, Preview, Sink};

/// Where files are written before they are renamed into place.
const STAGING: &str = ".patchfind-staging";

pub struct Site {
    root: PathBuf,
    /// The `patchfind` folder.
    folder: PathBuf,
    /// What this build writes beside the index and the page.
    scripts: Files,
    /// What earlier builds wrote, and those.
    ledger: Ledger,
    /// The data files and previews of the new index.
    kept: Mutex<BTreeSet<String>>,
    /// Opened when a writer first needs it.
    spill: Mutex<Option<Spill>>,
    _lock: File,
}

/// What a finished build left in the site.
pub struct Published {
    /// The manifest, the data files and the previews.
    pub stamps: Stamps,
    /// Whether the site's `index.html` is somebody else's, and was left alone.
    pub kept_foreign_page: bool,
}

impl Site {
    /// Locks a site, creating it if need be. Fails if a build would overwrite another's file.
    pub fn open(root: &Path, scripts: Files) -> Result<Self> {
        let folder = root.join(SITE_FOLDER);
        let stored = fs::read(folder.join(LEDGER)).ok().map(|bytes| Ledger::read(&bytes));
        let has_ledger = matches!(stored, Some(Some(_)));
        refuse_if(matches!(stored, Some(None)), &folder.join(LEDGER))?;
        // A manifest changes with every build, so it is known by its place or by its checksum.
        let manifest = fs::read(folder.join(MANIFEST));
        let foreign = manifest.is_ok_and(|bytes| !has_ledger && Manifest::read(&bytes).is_err());
        refuse_if(foreign, &folder.join(MANIFEST))?;
        let mut ledger = stored.flatten().unwrap_or_default();
        for (name, bytes) in &scripts {
            ledger.add(name, bytes);
            refuse_if(ledger.is_foreign(root, name), &root.join(name))?;
        }

        let unwritable = || format!("cannot write to {}", root.join(SITE_FOLDER).display());
        fs::create_dir_all(&folder).with_context(unwritable)?;
        let lock = open_lock(&folder.join(SITE_LOCK)).with_context(unwritable)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                bail!("another build of {} is running; wait for it to end", root.display())
            }
            Err(TryLockError::Error(error)) => return Err(error).with_context(unwritable),
        }
        let (kept, spill) = Default::default();
        let site =
            Self { root: root.to_owned(), folder, scripts, ledger, kept, spill, _lock: lock };
        // Only a build that was killed leaves this behind.
        if site.folder.join(STAGING).exists() {
            site.remove_leftovers();
        }
        fs::create_dir_all(site.folder.join(STAGING)).with_context(unwritable)?;
        Ok(site)
    }

    /// The manifest that is there, unless it is missing or damaged.
    pub fn manifest(&self) -> Option<Manifest> {
        Manifest::read(&fs::read(self.folder.join(MANIFEST)).ok()?).ok()
    }

    /// The pictures of the index that is there, unless it is missing or damaged.
    pub fn items(&self) -> Option<Vec<Item>> {
        let index = Disk::open(&self.root).ok()?.keeping(0);
        Some(block_on(index.list(&Filter::default(), 0, usize::MAX)).ok()?.items)
    }

    /// The data files and previews of that index.
    fn used_files(&self) -> Option<BTreeSet<Hash>> {
        let previews = self.items()?.into_iter().filter_map(|item| match item.preview {
            Preview::File(hash) => Some(hash),
            Preview::StandIn(_) => None,
        });
        let data = block_on(Disk::open(&self.root).ok()?.data_files()).ok()?;
        Some(previews.chain(data).collect())
    }

    /// Removes what an unfinished build has written. It may fill the disk, or show pictures that
    /// were never meant to go in.
    pub fn remove_leftovers(&self) {
        _ = fs::remove_dir_all(self.folder.join(STAGING));
        let used = match self.used_files() {
            Some(used) => used,
            // What a damaged index uses cannot be told.
            None if self.folder.join(MANIFEST).exists() => return,
            None => BTreeSet::new(),
        };
        _ = sweep(&self.folder, &used);
    }

    /// Keeps the index that is there, if these are its files and none has been touched.
    pub fn reuse(&self, stamps: Option<&Stamps>) -> Option<Manifest> {
        let untouched = |(name, &stamp): (&String, &Stamp)| {
            Stamp::of(&self.folder.join(name)).is_ok_and(|now| now == stamp)
        };
        let stamps = stamps.filter(|stamps| stamps.par_iter().all(untouched))?;
        let manifest = self.manifest()?;
        self.kept().extend(stamps.keys().cloned());
        Some(manifest)
    }

    /// Writes the page and its scripts, switches to the new index, and removes the old.
    pub fn publish(&self, manifest: &Manifest, page: &Page) -> Result<Published> {
        let page = page.html(manifest.title());
        let mut during = self.ledger.clone();
        during.add(assets::PAGE, &page);
        let kept_foreign_page = during.is_foreign(&self.root, assets::PAGE);
        let page = (!kept_foreign_page).then_some((assets::PAGE, &page[..]));

        // The ledger goes first, so that a kill leaves no file of ours that it does not list.
        let mut after = Ledger::default();
        let files: Vec<_> =
            self.scripts.iter().map(|(name, bytes)| (&name[..], &bytes[..])).chain(page).collect();
        files.iter().for_each(|(name, bytes)| after.add(name, bytes));
        let ledger = if kept_foreign_page { &self.ledger } else { &during };
        self.replace(&self.folder.join(LEDGER), &ledger.write())?;
        for (name, bytes) in &files {
            self.replace(&self.root.join(name), bytes)?;
        }
        self.put(MANIFEST, manifest.file())?;

        for name in ledger.names().filter(|&name| after.names().all(|wanted| wanted != name)) {
            if !ledger.is_foreign(&self.root, name) {
                _ = fs::remove_file(self.root.join(name));
            }
        }
        self.replace(&self.folder.join(LEDGER), &after.write())?;
        let kept = self.kept();
        let used = kept.iter().filter_map(|name| Hash::in_name(name)).collect();
        sweep(&self.folder, &used).context("cannot remove the files of the old index")?;
        let stamp = |name: &String| Ok((name.clone(), Stamp::of(&self.folder.join(name))?));
        Ok(Published {
            stamps: kept.par_iter().map(stamp).collect::<Result<_>>()?,
            kept_foreign_page,
        })
    }

    /// Gives a file these bytes in one step. One that has them already is not touched.
    fn replace(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        if fs::read(file).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let write = || {
            let staged = self.folder.join(STAGING).join(Hash::of(bytes).to_string());
            let mut staging = File::create(&staged)?;
            staging.write_all(bytes)?;
            // Waiting for the disk on every preview would outlast the rest of a build.
            if file.extension().is_none_or(|extension| extension != "jpg") {
                staging.sync_data()?;
            }
            drop(staging);
            fs::create_dir_all(file.parent().unwrap_or(file))?;
            fs::rename(staged, file)
        };
        write().map_err(|error: io::Error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", file.display()))
        })
    }

    fn kept(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for Site {
    fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let is_new = self.kept().insert(name.to_owned());
        if is_new { self.replace(&self.folder.join(name), bytes) } else { Ok(()) }
    }

    /// Beside the site, because the system's temporary folder may be small, or in memory.
    fn spill(&self, bytes: Vec<u8>) -> io::Result<Box<dyn Read>> {
        let mut open = self.spill.lock().unwrap_or_else(PoisonError::into_inner);
        let spill = match &mut *open {
            Some(spill) => spill,
            None => open.insert(Spill::new(&self.folder.join(STAGING))?),
        };
        Ok(Box::new(spill.push(&bytes)?))
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        // Windows removes no folder that has an open file.
        self.spill = Mutex::default();
        _ = fs::remove_dir_all(self.folder.join(STAGING));
    }
}

/// Windows locks only a file that is open for reading or for writing, which appending is not.
fn open_lock(file: &Path) -> io::Result<File> {
    File::options().create(true).truncate(false).write(true).open(file)
}

fn refuse_if(foreign: bool, file: &Path) -> Result<()> {
    ensure!(
        !foreign,
        "{} was not written by patchfind, or has been edited since; move it away, or build \
         elsewhere with --out",
        file.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lock_is_open_for_writing_and_not_for_appending_alone() {
        let folder = tempfile::tempdir().unwrap();
        let lock = folder.path().join(SITE_FOLDER).join(SITE_LOCK);
        let site = Site::open(folder.path(), Files::new()).unwrap();
        for byte in [b"a", b"b"] {
            io::Seek::rewind(&mut &site._lock).unwrap();
            (&site._lock).write_all(byte).unwrap();
        }
        drop(site);
        assert_eq!(fs::read(lock).unwrap(), b"b");
    }
}
