//! Which files with fixed names are patchfind's own, and so may be replaced.
//!
//! Data files and previews need no list: their names are their hashes, which proves who wrote them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::index::Hash;

/// For each name relative to the site, the hashes of what patchfind has written there. A name has
/// two only while a build is replacing its file.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    patchfind_wrote: BTreeMap<String, BTreeSet<Hash>>,
}

impl Ledger {
    /// Reads a ledger; `None` if the bytes are something else.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }

    pub fn write(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a ledger is plain data")
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.patchfind_wrote.entry(name.to_owned()).or_default().insert(Hash::of(bytes));
    }

    /// The names in the ledger that lie within the site.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let inside = |name: &&str| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        self.patchfind_wrote.keys().map(String::as_str).filter(inside)
    }

    /// Whether something stands at this name that patchfind did not write, or that has been edited.
    pub fn is_foreign(&self, site: &Path, name: &str) -> bool {
        let file = site.join(name);
        let lists = |bytes: &[u8]| {
            self.patchfind_wrote.get(name).is_some_and(|hashes| hashes.contains(&Hash::of(bytes)))
        };
        // Git's `core.autocrlf` changes the ends of lines, which is no edit.
        let ours = |bytes: Vec<u8>| {
            lists(&bytes)
                || String::from_utf8(bytes)
                    .is_ok_and(|it| lists(it.replace("\r\n", "\n").as_bytes()))
        };
        file.symlink_metadata().is_ok() && !fs::read(file).is_ok_and(ours)
    }
}
