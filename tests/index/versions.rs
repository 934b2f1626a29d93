//! The manifest, the container and each method have versions of their own.

use patchfind::index::{Index, IndexError, MANIFEST, Memory, Query, QueryError, Subject};
use pollster::block_on;

use crate::forgery::manifest_file;
use crate::{index_of, numbered};

/// Opens an index of two methods, after a change to its manifest.
fn open_with(old: &str, new: &str) -> Result<Index<Memory>, IndexError> {
    let specs = ["global:lbp", "blocks"].map(|name| name.parse().unwrap());
    let files = Memory::default();
    *files.files() = index_of(&specs, numbered(3), 3).files().files().clone();
    let manifest: serde_json::Value = serde_json::from_slice(&files.files()[MANIFEST]).unwrap();
    let index = manifest["index"].to_string();
    assert!(index.contains(old), "{index}");
    files.files().insert(MANIFEST.into(), manifest_file(2, index.replacen(old, new, 1).as_bytes()));
    block_on(Index::open(files))
}

fn search(index: &Index<Memory>, method: &str) -> Result<usize, QueryError> {
    let query = Query { method: method.parse().ok(), ..Query::like(Subject::Path("0/0001.jpg")) };
    Ok(block_on(index.search(&query))?.matches.len())
}

#[test]
fn a_later_container_is_refused_by_name() {
    let error = open_with(r#""container":2"#, r#""container":3"#).err().unwrap();
    assert!(error.to_string().contains("container version 3"), "{error}");
}

#[test]
fn a_later_version_of_one_method_leaves_the_others_working() {
    let index = open_with(r#""version":1"#, r#""version":2"#).unwrap();
    let error = search(&index, "global:lbp").unwrap_err();
    assert!(error.to_string().contains("global version 2"), "{error}");
    assert_eq!(search(&index, "blocks").unwrap(), 3);
}

#[test]
fn a_method_of_a_later_release_is_passed_over() {
    let index = open_with(r#""name":"blocks""#, r#""name":"future""#).unwrap();
    let names = Vec::from_iter(index.manifest().methods().into_iter().map(|method| method.name));
    assert_eq!(names, ["global:lbp"]);
    assert_eq!(search(&index, "global:lbp").unwrap(), 3);
}
