//! Tells that a file is unchanged without reading it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::index::Hash;

/// What the file system says of a file; it changes when the file does.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub bytes: u64,
    times: Hash,
}

impl Stamp {
    pub fn of(file: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(file)?;
        // Unlike the time of modification, which tools set at will, this one cannot be put back.
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime(), metadata.ctime_nsec(), metadata.ino())
        };
        #[cfg(not(unix))]
        let changed = ();
        let modified = metadata.modified()?.duration_since(SystemTime::UNIX_EPOCH);
        let modified = modified.map_err(|before_epoch| before_epoch.duration());
        Ok(Self { bytes: metadata.len(), times: hash_of(&(modified, changed)) })
    }
}

/// The files of an index, by name.
pub type Stamps = BTreeMap<String, Stamp>;

/// The hash of plain data.
pub fn hash_of(value: &impl Serialize) -> Hash {
    Hash::of(&postcard::to_vec(value).expect("the value is plain data"))
}
