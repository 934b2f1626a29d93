//! The manifest of format 2. Frozen, but for new tables and methods, which a reader passes over.

use serde::{Deserialize, Serialize};

use super::contents::{Contents, StoredMethod};
use crate::index::catalog::{Lookups, Tables};
use crate::index::container::{self, DataFile, Kind, Location, Pointer};
use crate::index::hash::Hash;

#[derive(Serialize, Deserialize)]
pub struct Index {
    pub container: u32,
    title: Option<String>,
    size: u32,
    #[serde(default)]
    facets: Vec<String>,
    #[serde(default)]
    credits: Vec<String>,
    tables: Vec<Table>,
    methods: Vec<Method>,
}

#[derive(Serialize, Deserialize)]
struct Method {
    name: String,
    version: u32,
    tables: Vec<Table>,
}

#[derive(Serialize, Deserialize)]
struct Table {
    name: String,
    records: u32,
    blocks: u32,
    bytes: u64,
    depth: u8,
    /// A file's hash and size, then an offset, a length and a checksum. An empty table has none.
    root: Option<(Hash, u32, u32, u32, u32)>,
}

/// The catalog's tables, in the order of [`Tables::all`].
const CATALOG: [&str; 6] = ["items", "facets", "stand_ins", "fields", "labels", "words"];

impl From<&Contents> for Index {
    fn from(contents: &Contents) -> Self {
        let method = |method: &StoredMethod| Method {
            name: method.name.clone(),
            version: method.version,
            tables: method.tables.iter().map(|(name, table)| Table::new(name, table)).collect(),
        };
        let catalog = CATALOG.iter().zip(contents.catalog.all());
        Self {
            container: container::VERSION,
            title: contents.title.clone(),
            size: contents.size,
            facets: contents.catalog.facet_fields.clone(),
            credits: contents.catalog.credits.clone(),
            tables: catalog.map(|(name, table)| Table::new(name, table)).collect(),
            methods: contents.methods.iter().map(method).collect(),
        }
    }
}

impl From<Index> for Contents {
    fn from(index: Index) -> Self {
        let method = |method: Method| StoredMethod {
            name: method.name,
            version: method.version,
            tables: method.tables.iter().map(|table| (table.name.clone(), table.open())).collect(),
        };
        let named = |name| index.tables.iter().find(|table| table.name == name).map(Table::open);
        let [items, facets, stand_ins, fields, labels, words] = CATALOG.map(named);
        let [items, facets, stand_ins, fields] =
            [items, facets, stand_ins, fields].map(Option::unwrap_or_default);
        let lookups = labels.zip(words).map(|(labels, words)| Lookups { labels, words });
        let (facet_fields, credits) = (index.facets, index.credits);
        Self {
            title: index.title,
            size: index.size,
            catalog: Tables { items, facets, stand_ins, fields, lookups, facet_fields, credits },
            methods: index.methods.into_iter().map(method).collect(),
        }
    }
}

impl Table {
    fn new(name: &str, table: &container::Table) -> Self {
        let &container::Table { blocks, bytes, depth, .. } = table;
        let root = table.roots.first().map(|root| {
            let Location { file, offset, length, checksum } = root.location;
            (file.hash, file.size, offset, length, checksum)
        });
        Self { name: name.into(), records: table.count(), blocks, bytes, depth, root }
    }

    fn open(&self) -> container::Table {
        let &Self { records, blocks, bytes, depth, .. } = self;
        let root = self.root.map(|(hash, size, offset, length, checksum)| Pointer {
            location: Location { file: DataFile { hash, size }, offset, length, checksum },
            records: 0..records,
            separator: Vec::new(),
        });
        container::Table { roots: Vec::from_iter(root), depth, leaves: Kind::Block, blocks, bytes }
    }
}
