//! Makes tables of any bytes, with every checksum right, and has each reader read them.

use patchfind::index::{Filter, Hash, Index, MANIFEST, Memory, QueryError};
use pollster::block_on;

use crate::forgery::manifest_file;

/// A block or a page: how many records it is said to lead to, its separator, and its bytes.
pub type Node = (u8, Vec<u8>, Vec<u8>);

/// Reads a catalog in which every table has these nodes, under a page that the format allows.
/// They are taken for blocks, or for pages.
pub fn read_nodes(nodes: &[Node], are_pages: bool) -> Vec<Result<(), QueryError>> {
    let files = Memory::default();
    let store = |bytes: &[u8]| {
        let hash = Hash::of(bytes);
        files.files().insert(hash.data_name(), bytes.to_vec());
        (hash, bytes.len(), hash.checksum())
    };
    let mut page = Vec::new();
    for (records, separator, bytes) in nodes {
        let (hash, size, checksum) = store(bytes);
        let entry = (Some((hash, size, 0_u32)), size, checksum.to_le_bytes(), u32::from(*records));
        postcard::to_extend(&(entry, 0_u32, separator), &mut page).unwrap();
    }
    let (hash, size, checksum) = store(&page);
    let records: u32 = nodes.iter().map(|&(records, ..)| u32::from(records)).sum();
    let tables = ["items", "facets", "fields", "labels", "words"].map(|name| {
        format!(
            r#"{{"name":"{name}","records":{records},"blocks":1,"bytes":1,"depth":{},"root":["{hash}",{size},0,{size},{checksum}]}}"#,
            1 + u8::from(are_pages)
        )
    });
    let index =
        format!(r#"{{"container":2,"size":32,"tables":[{}],"methods":[]}}"#, tables.join(","));
    files.files().insert(MANIFEST.into(), manifest_file(2, index.as_bytes()));

    let index = match block_on(Index::open(files)) {
        Ok(index) => index,
        Err(error) => return vec![Err(error.into())],
    };
    let text = |text: &str| Some(text.to_owned());
    let filters = [
        Filter::default(),
        Filter { folder: text("a"), ..Filter::default() },
        Filter { tag: text("a"), ..Filter::default() },
        Filter { words: text("a aaab"), ..Filter::default() },
    ];
    let listed = filters.iter().map(|filter| block_on(index.list(filter, 0, 50)).map(drop));
    let counted = [block_on(index.facets(3)).map(drop), block_on(index.data_files()).map(drop)];
    let outcomes = listed.chain(counted).map(|outcome| Ok(outcome?));
    outcomes
        .chain([block_on(index.fields("a")).map(drop), block_on(index.item("a")).map(drop)])
        .collect()
}
