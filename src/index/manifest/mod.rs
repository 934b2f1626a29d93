//! The one file of an index with a fixed name. It says where each table starts.

mod contents;
mod format_1;
mod format_2;
mod methods;

use std::ops::RangeInclusive;

pub use contents::{Contents, MODEL, StoredMethod};
pub use methods::MethodInfo;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::container::{self, MOST_LEVELS, Table};
use super::error::IndexError;
use super::hash::Hash;
use crate::method::Spec;

/// The version of the manifest and the catalog that this release writes. It reads all before.
pub const FORMAT: u32 = 2;

/// The manifest's name within the `patchfind` folder.
pub const MANIFEST: &str = "index.json";

/// The most pictures in an index.
pub const MOST_PICTURES: u32 = 5_000_000;

/// The long sides that pictures and previews may shrink to.
pub const SIZES: RangeInclusive<u32> = 32..=4096;

/// What an index holds, and where. Two indexes with equal manifests are the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    file: Vec<u8>,
    pub(super) contents: Contents,
}

/// The file in every format: a version, and a checksum of the rest as it is written.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u64,
    checksum: Option<&'a str>,
    #[serde(borrow)]
    index: Option<&'a RawValue>,
}

impl Manifest {
    pub(super) fn new(contents: Contents) -> Self {
        let index = serde_json::value::to_raw_value(&format_2::Index::from(&contents));
        let index = index.expect("a manifest is plain data");
        let checksum = Hash::of(index.get().as_bytes()).to_string();
        let envelope =
            Envelope { format: FORMAT.into(), checksum: Some(&checksum), index: Some(&index) };
        Self { file: serde_json::to_vec(&envelope).expect("a manifest is plain data"), contents }
    }

    /// Reads a manifest of any released format.
    pub fn read(file: &[u8]) -> Result<Self, IndexError> {
        let envelope: Envelope = parse(file)?;
        let intact = envelope.index.map(|index| index.get().as_bytes());
        let intact = intact.filter(|index| envelope.checksum == Some(&Hash::of(index).to_string()));
        let index = intact.unwrap_or_default();
        let contents: Contents = match envelope.format {
            1 => parse::<format_1::Index>(index)?.into(),
            2 => match parse::<format_2::Index>(index)? {
                index if index.container == container::VERSION => index.into(),
                index => {
                    return Err(unknown("container", index.container.into(), container::VERSION));
                }
            },
            found => return Err(unknown("format", found, FORMAT)),
        };
        let manifest = Self { file: file.to_vec(), contents };
        if manifest.is_consistent() { Ok(manifest) } else { Err(IndexError::damaged(MANIFEST)) }
    }

    /// The manifest as a file.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// The site's title, if its builder gave one.
    pub fn title(&self) -> Option<&str> {
        self.contents.title.as_deref()
    }

    /// Whether any picture has a field.
    pub fn has_fields(&self) -> bool {
        self.contents.catalog.fields.count() > 0
    }

    /// What the owners of the pictures require to be shown: the few that most pictures have.
    pub fn credits(&self) -> &[String] {
        &self.contents.catalog.credits
    }

    /// The methods that the site was built with, in that order, less any of a later release.
    pub fn methods(&self) -> Vec<MethodInfo> {
        methods::describe(&self.contents.methods)
    }

    /// The methods that run when a query names none, as [`Spec::default_among`] lists them.
    pub fn defaults(&self, has_region: bool) -> Vec<Spec> {
        let built: Vec<_> = self.contents.methods.iter().filter_map(StoredMethod::spec).collect();
        Spec::default_among(&built, has_region)
    }

    /// The long side that pictures shrink to.
    pub fn size(&self) -> u32 {
        self.contents.size
    }

    /// The number of pictures.
    pub fn count(&self) -> u32 {
        self.contents.catalog.items.count()
    }

    /// The data that a method can search.
    pub(super) fn stored(&self, wanted: Spec) -> Option<&StoredMethod> {
        let serves = |it: &&StoredMethod| it.spec().is_some_and(|spec| wanted.reads_data_of(spec));
        self.contents.methods.iter().find(serves)
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &Table> {
        let methods = self.contents.methods.iter().flat_map(|method| &method.tables);
        methods.map(|(_, table)| table).chain(self.contents.catalog.all())
    }

    fn is_consistent(&self) -> bool {
        let is_possible = |table: &Table| {
            let mut roots = table.roots.iter();
            table.depth <= MOST_LEVELS
                && roots.all(|root| !root.records.is_empty() && root.location.is_possible())
        };
        (1..=MOST_PICTURES).contains(&self.count())
            && SIZES.contains(&self.size())
            && self.tables().all(is_possible)
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, IndexError> {
    serde_json::from_slice(json).map_err(|_| IndexError::damaged(MANIFEST))
}

fn unknown(of: &'static str, found: u64, known: u32) -> IndexError {
    IndexError::Version { of, found, known }
}
