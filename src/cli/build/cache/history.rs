//! The builds that have used a cache, and so what it must keep.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::file;
use crate::cli::age;
use crate::cli::build::stamp::Stamps;
use crate::index::Hash;

/// What one finished build read and wrote.
#[derive(Serialize, Deserialize)]
pub struct Build {
    pub site: String,
    pub needs: Needs,
    /// The pictures of each file, by the hash of its place and stamp.
    pub sightings: BTreeMap<Hash, Vec<Hash>>,
    /// Stands for everything that decided the bytes of the index.
    pub inputs: Hash,
    pub output: Stamps,
}

/// These parts of each of these pictures.
#[derive(Serialize, Deserialize)]
pub struct Needs {
    pub parts: Vec<Hash>,
    pub pictures: BTreeSet<Hash>,
}

impl Needs {
    pub fn any_of(&self, parts: &[Hash], picture: Hash) -> bool {
        self.pictures.contains(&picture) && parts.iter().any(|part| self.parts.contains(part))
    }

    fn is_within(&self, other: &Self) -> bool {
        self.parts.iter().all(|part| other.parts.contains(part))
            && self.pictures.is_subset(&other.pictures)
    }
}

/// A folder with a file for each build, `SITE-INPUTS`. One path may serve several sites in turn, as
/// on a CI runner.
pub struct History(pub PathBuf);

impl History {
    /// The last build at a site's path.
    pub fn latest(&self, site: &str) -> Option<Build> {
        file::read(&self.latest_file(site)?)
    }

    pub fn add(&self, build: &Build) -> Result<()> {
        file::write(&self.file_of(build), build)
    }

    pub fn remove(&self, build: &Build) {
        _ = fs::remove_file(self.file_of(build));
    }

    /// What the builds need. A build whose site is gone, or has been built over, is forgotten: at
    /// once if `newest` needs all that it did, or else after a time.
    pub fn needs(&self, newest: Option<&Build>) -> Vec<Needs> {
        let own = newest.map(|build| self.file_of(build));
        let others = self.files().filter(|file| Some(file) != own.as_ref());
        let needs_of = |file: PathBuf| {
            let build = file::read::<Build>(&file);
            let stands = build.as_ref().is_some_and(|Build { site, .. }| {
                Path::new(site).exists() && self.latest_file(site).as_ref() == Some(&file)
            });
            let is_covered = (build.as_ref().zip(newest))
                .is_some_and(|(build, newest)| build.needs.is_within(&newest.needs));
            if !stands && (is_covered || age::is_past_grace(&file)) {
                _ = fs::remove_file(file);
                return None;
            }
            build.map(|build| build.needs)
        };
        others.filter_map(needs_of).collect()
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        file::list(&self.0).map(|hashes| self.0.join(file::name(&hashes)))
    }

    fn latest_file(&self, site: &str) -> Option<PathBuf> {
        let names = file::list(&self.0).filter(|hashes| hashes[0] == Hash::of(site.as_bytes()));
        names.map(|hashes| self.0.join(file::name(&hashes))).min_by_key(|file| age::of(file))
    }

    fn file_of(&self, build: &Build) -> PathBuf {
        self.0.join(file::name(&[Hash::of(build.site.as_bytes()), build.inputs]))
    }
}
