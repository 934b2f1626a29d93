//! The manifest of format 1, which is only read. Frozen.
//!
//! It lists each table's shards. A shard is a file of one block, and its name is its checksum.

use serde::Deserialize;

use super::contents::{Contents, MODEL, StoredMethod};
use crate::index::catalog;
use crate::index::container::{DataFile, Kind, Location, Pointer, Table};
use crate::index::hash::Hash;

#[derive(Deserialize)]
pub struct Index {
    title: Option<String>,
    size: u32,
    catalog: Shards,
    /// The first path in each shard of the catalog.
    first_paths: Vec<String>,
    facets: Shards,
    stand_ins: Shards,
    methods: Vec<Method>,
}

#[derive(Deserialize)]
struct Method {
    name: String,
    model: Shards,
    layers: Vec<Shards>,
}

/// Each shard's hash, number of records and size.
type Shards = Vec<(Hash, u32, u32)>;

impl From<Index> for Contents {
    fn from(index: Index) -> Self {
        let mut items = table(index.catalog);
        for (shard, path) in items.roots.iter_mut().zip(index.first_paths).skip(1) {
            shard.separator = path.into();
        }
        let (facets, stand_ins) = (table(index.facets), table(index.stand_ins));
        Self {
            title: index.title,
            size: index.size,
            catalog: catalog::Tables { items, facets, stand_ins, ..Default::default() },
            methods: index.methods.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<Method> for StoredMethod {
    fn from(method: Method) -> Self {
        let names: &[&str] = match method.name.split([':', ',']).next() {
            Some("similar") => &[MODEL, "signatures"],
            Some("detail") => &[MODEL, "coarse", "fine"],
            _ => &[MODEL, "histograms"],
        };
        let tables = names.iter().zip([method.model].into_iter().chain(method.layers));
        let tables = tables.map(|(&name, shards)| (name.into(), table(shards))).collect();
        Self { name: method.name, version: 1, tables }
    }
}

fn table(shards: Shards) -> Table {
    let mut table = Table { leaves: Kind::Shard, blocks: shards.len() as u32, ..Table::default() };
    for (hash, records, size) in shards {
        let file = DataFile { hash, size };
        let location = Location { file, offset: 0, length: size, checksum: hash.checksum() };
        let records = table.count()..table.count().saturating_add(records);
        table.roots.push(Pointer { location, records, separator: Vec::new() });
        table.bytes += u64::from(size);
    }
    table
}
