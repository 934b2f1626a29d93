//! What builds leave for later ones. Any number of sites share it, and losing any of it costs only
//! time.

mod file;
mod history;
mod parts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use clap::Args;

use self::history::{Build, History, Needs};
use self::parts::PartStore;
use super::stamp::{Stamps, hash_of};
use crate::cli::{age, assets};
use crate::geometry::Size;
use crate::index::{Extract, Hash, Recipe};

#[derive(Args)]
pub struct CacheFolder {
    /// Where extracted features are kept between builds [default: the user's cache folder]
    #[arg(long, value_name = "FOLDER", env = "PATCHFIND_CACHE")]
    cache: Option<PathBuf>,
}

impl CacheFolder {
    pub fn path(&self) -> Result<PathBuf> {
        let usual = || Some(dirs::cache_dir()?.join("patchfind"));
        self.cache.clone().or_else(usual).context("there is no cache folder; name one with --cache")
    }
}

/// The cache, as one build sees it. A picture is known by a hash of its file's bytes and its page.
pub struct Cache {
    store: PartStore,
    history: History,
    site: String,
    /// The last build at the site's path.
    previous: Option<Build>,
    /// Each part of the recipe, and the code that makes it.
    parts: Vec<Hash>,
    /// The pictures that this build has asked about.
    asked: Mutex<BTreeSet<Hash>>,
    /// The files that this build has read whole.
    sightings: Mutex<BTreeMap<Hash, Vec<Hash>>>,
}

impl Cache {
    /// Writes nothing, so that a full disk does not keep a build from making room.
    pub fn open(root: &Path, site: &Path, recipe: &Recipe) -> Result<Self> {
        let site = std::path::absolute(site)?.components().collect::<PathBuf>();
        let site = site.to_string_lossy().into_owned();
        let (history, engine) = (History(root.join("builds")), assets::engine_version());
        Ok(Self {
            store: PartStore::open(root.join("parts")),
            previous: history.latest(&site),
            parts: recipe.part_names().map(|name| hash_of(&(&engine, name))).collect(),
            history,
            site,
            asked: Mutex::default(),
            sightings: Mutex::default(),
        })
    }

    /// Stands for the recipe and the code.
    pub fn process(&self) -> Hash {
        hash_of(&self.parts)
    }

    /// The pictures of a file that the last build saw just as it is now, if they lack nothing.
    pub fn recall(&self, sighting: Hash) -> Option<Vec<Hash>> {
        let pictures = self.previous.as_ref()?.sightings.get(&sighting)?;
        pictures.iter().all(|&picture| self.missing(picture).is_empty()).then(|| pictures.clone())
    }

    /// Spares the next build from reading this file.
    pub fn remember(&self, sighting: Hash, pictures: Vec<Hash>) {
        lock(&self.sightings).insert(sighting, pictures);
    }

    /// The numbers of the recipe's parts that have yet to be taken from a picture.
    pub fn missing(&self, picture: Hash) -> Vec<usize> {
        lock(&self.asked).insert(picture);
        self.store.missing(picture, &self.parts)
    }

    /// Keeps parts of a picture, each given with its number.
    pub fn store(&self, picture: Hash, size: Size, parts: Vec<(usize, Vec<u8>)>) -> Result<()> {
        let parts = parts.into_iter().map(|(number, bytes)| (self.parts[number], bytes));
        self.store.store(picture, size, parts.collect())
    }

    /// The extract, unless it is damaged, in which case the next build makes it again.
    pub fn load(&self, picture: Hash) -> Option<Extract> {
        self.store.load(picture, &self.parts).map(|(size, parts)| Extract::from_parts(size, parts))
    }

    /// The files that the last build made, if it had these very inputs.
    pub fn last_output(&self, inputs: Hash) -> Option<&Stamps> {
        self.previous.as_ref().filter(|last| last.inputs == inputs).map(|last| &last.output)
    }

    /// Records a finished build, and removes what no build has needed for long.
    ///
    /// If it `supersedes` the last one, the pictures that only that one had go at once.
    pub fn finish(&self, inputs: Hash, output: &Stamps, supersedes: bool) -> Result<()> {
        let build = Build {
            site: self.site.clone(),
            needs: self.needs(),
            sightings: lock(&self.sightings).clone(),
            inputs,
            output: output.clone(),
        };
        self.history.add(&build)?;
        let superseded = self.previous.as_ref().filter(|last| supersedes && last.inputs != inputs);
        superseded.inspect(|last| self.history.remove(last));

        let mut needs = self.history.needs(Some(&build));
        needs.push(build.needs);
        let is_deleted = |picture| {
            superseded.is_some_and(|last| last.needs.pictures.contains(&picture))
                && needs.iter().all(|needs| !needs.pictures.contains(&picture))
        };
        self.store.retain(|parts, picture| {
            needs.iter().any(|needs| needs.any_of(parts, picture))
                || !(is_deleted(picture) || age::is_past_grace(&self.store.file(parts, picture)))
        });
        Ok(())
    }

    /// Removes what unfinished builds have left, unless this one can use it. Tells if there was any.
    pub fn make_room(&self) -> bool {
        let (own, others) = (self.needs(), self.history.needs(None));
        let removed = self.store.retain(|parts, picture| {
            parts.iter().all(|&part| own.any_of(&[part], picture))
                || others.iter().any(|needs| needs.any_of(parts, picture))
        });
        removed > 0
    }

    fn needs(&self) -> Needs {
        Needs { parts: self.parts.clone(), pictures: lock(&self.asked).clone() }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
