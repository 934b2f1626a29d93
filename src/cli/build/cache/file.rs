//! The files of the cache. Each has a checksum, so that one cut short reads as absent, and builds
//! can share them without a lock.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::index::Hash;

const CHECKSUM_DIGITS: usize = 16;

pub fn write(file: &Path, value: &impl Serialize) -> Result<()> {
    let mut bytes = postcard::to_vec(value)?;
    bytes.extend(Hash::of(&bytes).to_string().bytes());
    let written = fs::write(file, &bytes).or_else(|_| {
        fs::create_dir_all(file.parent().unwrap_or(file))?;
        fs::write(file, &bytes).inspect_err(|_| _ = fs::remove_file(file))
    });
    written.with_context(|| {
        format!("cannot write the cache at {} (--cache names another place)", file.display())
    })
}

pub fn read<T: DeserializeOwned>(file: &Path) -> Option<T> {
    let bytes = fs::read(file).ok()?;
    let (bytes, checksum) = bytes.split_last_chunk::<CHECKSUM_DIGITS>()?;
    (checksum == Hash::of(bytes).to_string().as_bytes())
        .then(|| postcard::from_bytes(bytes).ok())?
}

/// The names in a folder that are hashes joined by `-`, which are all that the cache writes.
pub fn list(folder: &Path) -> impl Iterator<Item = Vec<Hash>> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let found = entry.file_name().into_string().ok()?;
        let hashes: Vec<Hash> = found.split('-').map(str::parse).collect::<Result<_, _>>().ok()?;
        (name(&hashes) == found).then_some(hashes)
    })
}

pub fn name(hashes: &[Hash]) -> String {
    hashes.iter().map(Hash::to_string).collect::<Vec<_>>().join("-")
}
