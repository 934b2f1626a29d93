//! Fuzzes the readers of manifests, pages, blocks and posting lists, and the parser of methods.
//! It runs no search, and so is quick. Run it with `make fuzz`.
#![no_main]

#[path = "../support/forgery.rs"]
#[expect(dead_code, reason = "`searches` forges whole sites")]
mod forgery;
#[path = "../support/tables.rs"]
mod tables;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use patchfind::index::{MANIFEST, Manifest};
use patchfind::method::Spec;

use self::forgery::{Files, manifest_file, use_all_of};

#[derive(Arbitrary, Debug)]
enum Input<'a> {
    Method(&'a str),
    Manifest(&'a [u8]),
    /// What a manifest of some format has behind a checksum that is right.
    Index(u8, &'a [u8]),
    /// The blocks, or the directory pages, of each table of a catalog.
    Nodes {
        nodes: Vec<tables::Node>,
        are_pages: bool,
    },
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Method(name) => {
        if let Ok(spec) = name.parse::<Spec>() {
            assert_eq!(spec.to_string().parse(), Ok(spec));
            _ = spec.method(384);
        }
    }
    Input::Manifest(file) => read_manifest(file.into()),
    Input::Index(format, index) => read_manifest(manifest_file(format.into(), index)),
    Input::Nodes { nodes, are_pages } => drop(tables::read_nodes(&nodes, are_pages)),
});

fn read_manifest(file: Vec<u8>) {
    if Manifest::read(&file).is_ok() {
        use_all_of(Files::from([(MANIFEST.into(), file)]));
    }
}
