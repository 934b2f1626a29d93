//! What an index's files are called.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const DATA: &str = "data";
const PREVIEWS: &str = "previews";

/// The folders whose files are named by their [`struct@Hash`].
pub const FOLDERS: [&str; 2] = [DATA, PREVIEWS];

/// The hash of a file's content, which is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash(u64);

impl Hash {
    /// The hash of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes))
    }

    /// The short form that guards a block. A directory holds one for each.
    pub fn checksum(self) -> u32 {
        self.0 as u32
    }

    /// The name of the data file with this hash.
    pub fn data_name(self) -> String {
        format!("{DATA}/{self}.bin")
    }

    /// The name of the preview with this hash. Some hosts cap the files in one folder, so
    /// previews are spread over 16.
    pub fn preview_name(self) -> String {
        format!("{PREVIEWS}/{:x}/{self}.jpg", self.0 >> 60)
    }

    /// The hash in the path of a data file or a preview, or of a copy such as `HASH.webp` or
    /// `HASH-320w.jpg` that a host's tools have put beside it.
    pub fn in_name(path: &str) -> Option<Self> {
        let (stem, _) = path.rsplit_once('/')?.1.split_once(['.', '-', '_', '@'])?;
        let hash: Self = stem.parse().ok()?;
        let preview = hash.preview_name();
        (path.contains(preview.trim_end_matches(".jpg")) || path.contains(&hash.data_name()))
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
