//! Removes the data files and previews that an index does not use, and nothing of the user's.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use crate::index::{FOLDERS, Hash};
use crate::picture::Format;

/// What hosts' tools add to the name of a compressed copy.
const COMPRESSED: [&str; 3] = [".gz", ".br", ".zst"];

/// Sweeps a `patchfind` folder, given the hashes of the files that stay.
pub fn sweep(site_folder: &Path, kept: &BTreeSet<Hash>) -> io::Result<()> {
    for folder in FOLDERS.map(|name| site_folder.join(name)).iter().filter(|it| it.is_dir()) {
        for entry in WalkDir::new(folder).contents_first(true) {
            let entry = entry?;
            let name = entry.path().to_string_lossy().replace('\\', "/");
            if entry.file_type().is_dir() {
                // This succeeds only if it is empty.
                _ = fs::remove_dir(entry.path());
            } else if let Some(hash) = Hash::in_name(&name)
                && !kept.contains(&hash)
                && comes_from_a_build(entry.path(), &name, hash)?
            {
                fs::remove_file(entry.path())?;
            }
        }
    }
    Ok(())
}

/// An optimiser may have recompressed a preview, or put copies beside it. They show what it showed.
fn comes_from_a_build(file: &Path, name: &str, hash: Hash) -> io::Result<bool> {
    if !file.is_file() {
        return Ok(false);
    }
    let bytes = fs::read(file)?;
    Ok(Hash::of(&bytes) == hash
        || bytes.is_empty()
        || Format::of(&bytes).is_some()
        || COMPRESSED.iter().any(|extension| name.ends_with(extension)))
}
