//! The files of the pictures under test.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, mem};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::cli::folder::{Entry, File, Selection, Survey};
use crate::cli::loader::{LoadError, Loader};
use crate::cli::terminal::{self, counted};
use crate::eval::classes::Class;
use crate::eval::indexed::Indexed;
use crate::index::Recipe;
use crate::picture::{Format, Limits, Pages, Picture, PictureError};

/// Pictures in path order. A picture's place here is its number in an index.
pub struct Collection {
    pub entries: Vec<Entry>,
    /// How many files a build would count.
    pub files: usize,
    loader: Loader,
}

impl Collection {
    /// The pictures that `build` would find.
    pub fn find(root: &Path, selection: &Selection, limits: Limits) -> Result<Self> {
        let (survey, loader) = (Survey::of(root, selection, None)?, Loader::new(limits));
        let pages_of = |file: &File| match count_pages(file, &loader) {
            Ok(count) => (0..count).map(|_| Ok(())).collect(),
            Err(cause) => vec![Err(cause)],
        };
        let pages = survey.files.par_iter().map(pages_of).collect();
        let files = survey.files.len();
        let (pictures, mut account) = survey.conclude(pages)?;
        account.report_skips();
        ensure!(!pictures.is_empty(), "no picture can be read");
        Ok(Self { entries: pictures.into_iter().map(|(entry, ())| entry).collect(), files, loader })
    }

    /// Drops the pictures that lie in no class folder of `root`.
    pub fn keep_classified(&mut self, root: &Path) -> Result<()> {
        let is_loose = |entry: &mut Entry| Class::name_in(&entry.path).is_none();
        let loose = self.entries.extract_if(.., is_loose).count();
        ensure!(
            !self.entries.is_empty(),
            "{} has no class folders; put the pictures of each class in a folder of their own",
            root.display()
        );
        if loose > 0 {
            let loose = counted(loose, "picture");
            terminal::warn(format_args!("Left out {loose} in no class folder"));
        }
        Ok(())
    }

    /// The class of each picture that has one.
    pub fn class_names(&self) -> Vec<&str> {
        self.entries.iter().filter_map(|entry| Class::name_in(&entry.path)).collect()
    }

    /// Indexes the pictures on all cores. Those that cannot be read are named and dropped.
    pub fn index(&mut self, recipe: &Recipe) -> Result<Indexed> {
        let bar = terminal::progress("Indexing", self.entries.len());
        let extract = |entry: &Entry| {
            let started = Instant::now();
            let extract = self.loader.extract(&entry.location, entry.page, recipe);
            bar.inc(1);
            extract.map(|extract| (extract, started.elapsed()))
        };
        let extracts: Vec<_> = self.entries.par_iter().map(extract).collect();
        drop(bar);

        let (mut pictures, mut time) = (Vec::new(), Duration::ZERO);
        for (entry, extract) in mem::take(&mut self.entries).into_iter().zip(extracts) {
            match extract {
                Ok((extract, elapsed)) => {
                    pictures.push((entry.path.clone(), extract));
                    self.entries.push(entry);
                    time += elapsed;
                }
                Err(cause) => terminal::warn(format_args!("Skipped {}: {cause}", entry.path)),
            }
        }
        ensure!(!pictures.is_empty(), "no picture can be read");
        Ok(Indexed::new(recipe, pictures, time)?)
    }

    /// Opens a picture, once there is room to decode it at this long side.
    pub fn with_picture<T, E: Into<anyhow::Error>>(
        &self,
        number: usize,
        long_side: u32,
        work: impl FnOnce(&Picture) -> Result<T, E>,
    ) -> Result<T> {
        let entry = &self.entries[number];
        let outcome = self.loader.with_page(&entry.location, entry.page, long_side, work);
        let outcome = outcome.map_err(anyhow::Error::from).and_then(|done| done.map_err(E::into));
        outcome.with_context(|| format!("cannot use {}", entry.path))
    }
}

/// Only a TIFF has to be read for this, and a file of no known format for the cause.
fn count_pages(file: &File, loader: &Loader) -> Result<usize, LoadError> {
    let limits = loader.limits;
    limits.check_bytes(fs::metadata(&file.location)?.len()).map_err(PictureError::from)?;
    match Format::of(&file.signature()?) {
        Some(Format::Tiff) | None => {
            loader.with_bytes(&file.location, |bytes| Ok(Pages::open(bytes, limits)?.count()))
        }
        Some(_) => Ok(1),
    }
}
