//! The pictures under test, and their index in memory.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::cli::folder::{Entry, File, Selection, Survey};
use crate::cli::loader::Loader;
use crate::cli::terminal;
use crate::index::{Index, Memory, Recipe};
use crate::method::Spec;
use crate::picture::{Limits, Pages, Picture};

/// Queries come from the files, so previews are never read and may as well be tiny.
const PREVIEW_SIZE: u32 = 32;

/// The recipe for one method alone.
pub fn recipe(spec: Spec, size: u32) -> Result<Recipe> {
    Ok(Recipe::new(&[spec], size, PREVIEW_SIZE)?)
}

/// Pictures in path order. A picture's place here is its number in an index.
pub struct Collection {
    pub entries: Vec<Entry>,
    loader: Loader,
}

/// A collection, indexed for one method.
pub struct Indexed<'a> {
    pub recipe: &'a Recipe,
    pub index: Index<Memory>,
    /// The mean time of one thread to read, decode and extract a picture.
    pub extraction: Duration,
}

impl Collection {
    /// The pictures that `build` would find.
    pub fn find(root: &Path, selection: &Selection, limits: Limits) -> Result<Self> {
        let (survey, loader) = (Survey::of(root, selection, None)?, Loader::new(limits));
        let pages_of = |file: &File| {
            let count = |bytes| Ok(Pages::open(bytes, limits)?.count());
            match loader.with_bytes(&file.location, count) {
                Ok(count) => (0..count).map(|_| Ok(())).collect(),
                Err(cause) => vec![Err(cause)],
            }
        };
        let pages = survey.files.par_iter().map(pages_of).collect();
        let (pictures, mut account) = survey.conclude(pages)?;
        account.report_skips();
        ensure!(!pictures.is_empty(), "no picture can be read");
        Ok(Self { entries: pictures.into_iter().map(|(entry, ())| entry).collect(), loader })
    }

    /// Indexes the pictures on all cores. Those that cannot be read are named and dropped.
    pub fn index<'a>(&mut self, recipe: &'a Recipe) -> Result<Indexed<'a>> {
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
        for (entry, extract) in std::mem::take(&mut self.entries).into_iter().zip(extracts) {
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
        let extraction = time / pictures.len() as u32;
        Ok(Indexed { recipe, index: Memory::index(recipe, pictures)?, extraction })
    }

    /// Opens a picture, once there is room to decode it for this recipe.
    pub fn with_picture<T>(
        &self,
        number: usize,
        recipe: &Recipe,
        work: impl FnOnce(&Picture) -> Result<T>,
    ) -> Result<T> {
        let entry = &self.entries[number];
        let outcome = self.loader.with_page(&entry.location, entry.page, recipe.long_side(), work);
        let outcome = outcome.map_err(anyhow::Error::from).flatten();
        outcome.with_context(|| format!("cannot use {}", entry.path))
    }
}
