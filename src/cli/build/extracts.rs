//! Makes sure that the cache holds an extract of each picture, decoding only those that it lacks.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::cache::Cache;
use super::stamp::{Stamp, hash_of};
use crate::cli::folder::{Account, Entry, File, PageOutcomes, Survey};
use crate::cli::loader::{LoadError, Loader};
use crate::cli::{assets, terminal};
use crate::geometry::Size;
use crate::index::{Extract, Hash, Recipe};
use crate::picture::{Limits, Pages, Picture};

/// The pictures of a build, each with an extract in the cache.
pub struct Extracts<'a> {
    /// Those that could be read, in path order, each with its key in the cache.
    pub pictures: Vec<(Entry, Hash)>,
    reader: Reader<'a>,
}

struct Reader<'a> {
    recipe: &'a Recipe,
    cache: &'a Cache,
    loader: Loader,
    /// Stands for what decides whether a file can be read, and which pages it has.
    conditions: Hash,
    decoded: AtomicUsize,
}

impl<'a> Extracts<'a> {
    pub fn gather(
        survey: Survey,
        recipe: &'a Recipe,
        limits: Limits,
        cache: &'a Cache,
    ) -> Result<(Self, Account)> {
        let conditions = hash_of(&(assets::engine_version(), limits.pixels, limits.bytes));
        let (loader, decoded) = (Loader::new(limits), AtomicUsize::new(0));
        let reader = Reader { recipe, cache, loader, conditions, decoded };

        let bar = terminal::progress("Reading", survey.files.len());
        let files = survey.files.par_iter().with_max_len(1);
        let outcomes = files.map(|file| reader.read(file)).inspect(|_| bar.inc(1));
        let outcomes = outcomes.collect::<Result<_>>()?;
        drop(bar);
        let (pictures, account) = survey.conclude(outcomes)?;
        Ok((Self { pictures, reader }, account))
    }

    /// How many pictures had to be decoded.
    pub fn decoded(&self) -> usize {
        self.reader.decoded.load(Ordering::Relaxed)
    }

    /// A picture's extract: from the cache, or afresh if a killed build left that half written.
    pub fn extract(&self, (entry, key): &(Entry, Hash)) -> Result<Extract> {
        let Reader { recipe, cache, loader, .. } = &self.reader;
        let afresh = || loader.extract(&entry.location, entry.page, recipe);
        let extract = cache.load(*key).map_or_else(afresh, Ok);
        let mut extract =
            extract.with_context(|| format!("{} changed during the build", entry.path))?;
        // Boxes are then in the pixels by which the image's service cuts regions.
        extract.size =
            entry.original.filter(|&it| is_reduced_to(it, extract.size)).unwrap_or(extract.size);
        Ok(extract)
    }
}

fn is_reduced_to(original: Size, size: Size) -> bool {
    let Size { width, height } = original.shrunk_to(size.long_side());
    width.abs_diff(size.width).max(height.abs_diff(size.height)) <= 2
}

impl Reader<'_> {
    /// A picture that cannot be read is skipped, but a cache that cannot be written ends the build.
    fn read(&self, File { location, .. }: &File) -> Result<PageOutcomes<Hash>> {
        let place = location.as_os_str().as_encoded_bytes();
        let sighting = match Stamp::of(location) {
            Ok(stamp) => hash_of(&(self.conditions, place, stamp)),
            Err(cause) => return Ok(vec![Err(cause.into())]),
        };
        let outcomes = match self.cache.recall(sighting) {
            Some(keys) => keys.into_iter().map(Ok).collect(),
            None => {
                let read = self.loader.with_bytes(location, |bytes| {
                    let content = (Hash::of(&bytes), bytes.len());
                    let pages = Pages::open(bytes, self.loader.limits)?;
                    let extracts = |page| self.extracts(&pages, page, hash_of(&(content, page)));
                    Ok((0..pages.count()).map(extracts).collect::<Result<Vec<_>>>())
                });
                read.unwrap_or_else(|cause| Ok(vec![Err(cause)]))?
            }
        };
        if let Some(keys) = outcomes.iter().map(|outcome| outcome.as_ref().ok().copied()).collect()
        {
            self.cache.remember(sighting, keys);
        }
        Ok(outcomes)
    }

    /// Takes from a page the parts that the cache lacks.
    fn extracts(&self, pages: &Pages, page: usize, key: Hash) -> Result<Result<Hash, LoadError>> {
        let take = |picture: &Picture, missing: Vec<usize>| {
            let part = |number| Ok((number, self.recipe.part(number, picture)?));
            missing.into_iter().map(part).collect::<Result<Vec<_>, LoadError>>()
        };
        let picture = match pages.picture(page) {
            Ok(picture) => picture,
            Err(cause) => return Ok(Err(cause.into())),
        };
        let (size, missing) = (picture.size(), self.cache.missing(key));
        if !missing.is_empty() {
            match self.loader.with_room(picture, self.recipe.long_side(), |it| take(it, missing)) {
                Ok(parts) => self.cache.store(key, size, parts)?,
                Err(cause) => return Ok(Err(cause)),
            }
            self.decoded.fetch_add(1, Ordering::Relaxed);
        }
        Ok(Ok(key))
    }
}
