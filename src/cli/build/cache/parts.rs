//! The parts of extracts, by the content of their pictures.
//!
//! A part is the preview, or one method's features. Those that one build takes from a picture share
//! a file, `PART-PART-…/PICTURE`, so a picture is one file until a method is added. The names alone
//! tell what is there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde_bytes::ByteBuf;

use super::file;
use crate::geometry::Size;
use crate::index::Hash;

/// Keeps a folder's name within every file system's limit.
const MOST_PARTS_IN_A_FILE: usize = 8;

/// The pictures in each folder, by the parts that the folder's files hold.
type Listing = BTreeMap<Vec<Hash>, BTreeSet<Hash>>;

pub struct PartStore {
    root: PathBuf,
    listing: Mutex<Listing>,
}

impl PartStore {
    pub fn open(root: PathBuf) -> Self {
        let with_pictures = |parts: Vec<Hash>| {
            let pictures = file::list(&root.join(file::name(&parts))).flatten().collect();
            (parts, pictures)
        };
        Self { listing: Mutex::new(file::list(&root).map(with_pictures).collect()), root }
    }

    /// The positions of those among `parts` that are not stored for a picture.
    pub fn missing(&self, picture: Hash, parts: &[Hash]) -> Vec<usize> {
        let held = self.folders_with(picture).concat();
        (0..parts.len()).filter(|&position| !held.contains(&parts[position])).collect()
    }

    pub fn store(&self, picture: Hash, size: Size, parts: Vec<(Hash, Vec<u8>)>) -> Result<()> {
        for chunk in parts.chunks(MOST_PARTS_IN_A_FILE) {
            let (parts, bytes): (Vec<_>, Vec<_>) =
                chunk.iter().map(|(part, bytes)| (*part, serde_bytes::Bytes::new(bytes))).unzip();
            file::write(&self.file(&parts, picture), &(size, bytes))?;
            self.listing().entry(parts).or_default().insert(picture);
        }
        Ok(())
    }

    /// A picture's size, and these parts in order. A damaged file goes, to be made again.
    pub fn load(&self, picture: Hash, parts: &[Hash]) -> Option<(Size, Vec<Vec<u8>>)> {
        let (mut size, mut found) = (None, BTreeMap::new());
        for held in self.folders_with(picture) {
            if held.iter().any(|part| parts.contains(part) && !found.contains_key(part)) {
                let file = self.file(&held, picture);
                let stored: Option<(Size, Vec<ByteBuf>)> = file::read(&file);
                let Some((its_size, bytes)) = stored else {
                    _ = fs::remove_file(file);
                    continue;
                };
                size = Some(its_size);
                found.extend(held.into_iter().zip(bytes));
            }
        }
        size.zip(parts.iter().map(|part| found.remove(part).map(ByteBuf::into_vec)).collect())
    }

    /// Removes the files that `is_wanted` turns down, given their parts and picture. Returns how many.
    pub fn retain(&self, is_wanted: impl Fn(&[Hash], Hash) -> bool) -> usize {
        let mut removed = 0;
        for (parts, pictures) in self.listing().iter_mut() {
            let file = |picture| self.file(parts, picture);
            let unwanted = pictures.extract_if(.., |&picture| !is_wanted(parts, picture));
            removed += unwanted.filter(|&picture| fs::remove_file(file(picture)).is_ok()).count();
            if pictures.is_empty() {
                _ = fs::remove_dir(self.folder(parts));
            }
        }
        removed
    }

    fn folders_with(&self, picture: Hash) -> Vec<Vec<Hash>> {
        let listing = self.listing();
        let holding = listing.iter().filter(|(_, pictures)| pictures.contains(&picture));
        holding.map(|(parts, _)| parts.clone()).collect()
    }

    fn folder(&self, parts: &[Hash]) -> PathBuf {
        self.root.join(file::name(parts))
    }

    pub fn file(&self, parts: &[Hash], picture: Hash) -> PathBuf {
        self.folder(parts).join(picture.to_string())
    }

    fn listing(&self) -> MutexGuard<'_, Listing> {
        self.listing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
