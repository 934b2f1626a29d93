//! The one file of an index with a fixed name. It lists all the others.

use serde::{Deserialize, Serialize};

use super::IndexError;
use super::store::Hash;
use super::table::Table;

/// The version of the stored format that this crate writes and reads.
pub const FORMAT: u32 = 1;

/// The manifest's name within the `patchfind` folder.
pub const MANIFEST: &str = "index.json";

/// The most pictures in an index.
pub const MOST_PICTURES: u32 = 5_000_000;

/// What an index holds, and in which shards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub(super) title: Option<String>,
    /// The long side that pictures shrink to.
    pub(super) size: u32,
    /// An entry a picture, in path order.
    pub(super) catalog: Table,
    /// The first path in each shard of the catalog.
    pub(super) first_paths: Vec<String>,
    /// A record for each folder and each tag.
    pub(super) facets: Table,
    /// A JPEG for each picture that is hosted elsewhere.
    pub(super) stand_ins: Table,
    pub(super) methods: Vec<StoredMethod>,
}

/// One method's data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredMethod {
    pub name: String,
    /// One record, or none for a method that fits nothing.
    pub model: Table,
    /// A record a picture in each.
    pub layers: Vec<Table>,
}

impl StoredMethod {
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.layers.iter().chain([&self.model])
    }

    pub fn bytes(&self) -> u64 {
        self.tables().map(Table::bytes).sum()
    }
}

/// A method that a site offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MethodInfo {
    /// Its name, as a query gives it.
    pub name: String,
    /// The size of its data.
    pub bytes: u64,
}

/// The file: a version that every release can find, and a checksum of the rest as it is written.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u64,
    checksum: Option<&'a str>,
    #[serde(borrow)]
    index: Option<&'a serde_json::value::RawValue>,
}

impl Manifest {
    /// The site's title, if its builder gave one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The methods that the site was built with.
    pub fn methods(&self) -> Vec<MethodInfo> {
        let methods = self.methods.iter();
        methods
            .map(|method| MethodInfo { name: method.name.clone(), bytes: method.bytes() })
            .collect()
    }

    /// The long side that pictures shrink to.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The number of pictures.
    pub fn count(&self) -> u32 {
        self.catalog.count()
    }

    /// The hashes of its shards.
    pub fn shards(&self) -> impl Iterator<Item = Hash> {
        self.tables().flat_map(|table| &table.parts).map(|part| part.hash)
    }

    fn tables(&self) -> impl Iterator<Item = &Table> {
        let methods = self.methods.iter().flat_map(StoredMethod::tables);
        methods.chain([&self.catalog, &self.facets, &self.stand_ins])
    }

    /// The manifest as a file.
    pub fn write(&self) -> Vec<u8> {
        let index = serde_json::value::to_raw_value(self).expect("a manifest is plain data");
        let checksum = Hash::of(index.get().as_bytes()).to_string();
        let envelope =
            Envelope { format: FORMAT.into(), checksum: Some(&checksum), index: Some(&index) };
        serde_json::to_vec(&envelope).expect("a manifest is plain data")
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(file: &[u8]) -> Result<Self, IndexError> {
        let damaged = || IndexError::damaged(MANIFEST);
        let envelope: Envelope = serde_json::from_slice(file).map_err(|_| damaged())?;
        if envelope.format != u64::from(FORMAT) {
            return Err(IndexError::Version { found: envelope.format });
        }
        let index = envelope.index.ok_or_else(damaged)?.get().as_bytes();
        if envelope.checksum != Some(&Hash::of(index).to_string()) {
            return Err(damaged());
        }
        serde_json::from_slice(index).ok().filter(Self::is_consistent).ok_or_else(damaged)
    }

    fn is_consistent(&self) -> bool {
        let count = self.count();
        let mut layers = self.methods.iter().flat_map(|method| &method.layers);
        (1..=MOST_PICTURES).contains(&count)
            && super::recipe::SIZES.contains(&self.size)
            && self.first_paths.len() == self.catalog.parts.len()
            && layers.all(|table| table.count() == count)
            && self.tables().all(Table::is_within_limits)
    }
}
