//! Makes and uses indexes that a build never wrote.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use patchfind::geometry::Rect;
use patchfind::index::{Filter, Hash, Index, MANIFEST, Memory, Query, QueryError, Subject};
use pollster::block_on;

pub type Files = BTreeMap<String, Vec<u8>>;

/// The manifest and the shards of a site of format 1 with every method. Run from the crate's root.
pub fn released_site() -> Files {
    let folder = Path::new("tests/fixtures/format-1/patchfind");
    let shards = fs::read_dir(folder.join("data")).unwrap();
    let shards = shards.map(|entry| format!("data/{}", entry.unwrap().file_name().display()));
    let read = |name: String| (name.clone(), fs::read(folder.join(name)).unwrap());
    shards.chain([MANIFEST.into()]).map(read).collect()
}

/// Uses an index in every way, and so reads every shard that a user could.
pub fn use_all_of(files: Files) -> Vec<Result<(), QueryError>> {
    use_methods_of(files, 0..usize::MAX)
}

/// The same, but only with the methods at these places in the manifest.
pub fn use_methods_of(files: Files, places: Range<usize>) -> Vec<Result<(), QueryError>> {
    let memory = Memory::default();
    *memory.files() = files;
    let index = match block_on(Index::open(memory)) {
        Ok(index) => index,
        Err(error) => return vec![Err(error.into())],
    };
    let filter = Filter { words: Some("png".into()), ..Filter::default() };
    let mut outcomes = vec![
        block_on(index.facets(usize::MAX)).map(drop).map_err(Into::into),
        block_on(index.list(&filter, 0, 10)).map(drop).map_err(Into::into),
    ];
    for method in index.manifest().methods().iter().take(places.end).skip(places.start) {
        for region in [None, Some(Rect::new(20, 10, 90, 70))] {
            let mut query = Query {
                method: method.name.parse().ok(),
                ..Query::like(Subject::Path("tiles/3.png"))
            };
            query.examples[0].region = region;
            outcomes.push(block_on(index.heat_map(&query, "cloth/1.png")).map(drop));
            outcomes.push(block_on(index.search(&query)).map(|results| {
                assert!(results.matches.iter().all(|found| (0.0..=1.0).contains(&found.score)));
            }));
        }
    }
    outcomes
}

/// Rewrites one file, and then every hash and checksum that would give that away.
pub fn forge(files: &Files, name: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Files {
    let mut files = files.clone();
    let manifest = String::from_utf8(files[MANIFEST].clone()).unwrap();
    let body = manifest.split_once(r#""index":"#).unwrap().1.strip_suffix('}').unwrap();
    let body = match Hash::in_name(name) {
        Some(old) => {
            let mut shard = files.remove(name).unwrap();
            edit(&mut shard);
            let (new, size) = (Hash::of(&shard), shard.len());
            files.insert(new.data_name(), shard);
            let (before, entry) = body.split_once(&format!("{old}\",")).unwrap();
            let (records, after) =
                (entry.split_once(',').unwrap().0, entry.split_once(']').unwrap().1);
            format!("{before}{new}\",{records},{size}]{after}").into_bytes()
        }
        None => {
            let mut body = body.into();
            edit(&mut body);
            body
        }
    };
    files.insert(MANIFEST.into(), manifest_file(1, &body));
    files
}

/// A manifest with the right checksum.
pub fn manifest_file(format: u32, index: &[u8]) -> Vec<u8> {
    let head = format!(r#"{{"format":{format},"checksum":"{}","index":"#, Hash::of(index));
    [head.as_bytes(), index, b"}"].concat()
}
