//! Where an index's files come from and go to, and what they are called.

use std::str::FromStr;
use std::{fmt, io};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::IndexError;

const SHARDS: &str = "data";
const PREVIEWS: &str = "previews";

/// The folders whose files are named by their [`Hash`].
pub const FOLDERS: [&str; 2] = [SHARDS, PREVIEWS];

/// Gives the files of an index.
pub trait Source {
    /// The whole file of this name, which is relative to the `patchfind` folder.
    fn fetch(&self, name: &str) -> impl Future<Output = Result<Vec<u8>, IndexError>>;
}

/// Takes the files of an index.
pub trait Sink {
    /// Stores a file. The same name always comes with the same bytes, but for the manifest's.
    fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
}

/// The hash of a file's content, which is both its name and its checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash(u64);

impl Hash {
    /// The hash of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes))
    }

    /// The name of the shard with this hash.
    pub fn shard_name(self) -> String {
        format!("{SHARDS}/{self}.bin")
    }

    /// The name of the preview with this hash. Some hosts cap the files in one folder, so
    /// previews are spread over 16.
    pub fn preview_name(self) -> String {
        format!("{PREVIEWS}/{:x}/{self}.jpg", self.0 >> 60)
    }

    /// The hash in the path of a shard or a preview, or of a copy such as `HASH.webp` or
    /// `HASH-320w.jpg` that a host's tools have put beside it.
    pub fn in_name(path: &str) -> Option<Self> {
        let (stem, _) = path.rsplit_once('/')?.1.split_once(['.', '-', '_', '@'])?;
        let hash: Self = stem.parse().ok()?;
        let preview = hash.preview_name();
        (path.contains(preview.trim_end_matches(".jpg")) || path.contains(&hash.shard_name()))
            .then_some(hash)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Hash {
    type Err = std::num::ParseIntError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(digits, 16).map(Self)
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.to_le_bytes().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            <&str>::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            Deserialize::deserialize(deserializer).map(u64::from_le_bytes).map(Self)
        }
    }
}
