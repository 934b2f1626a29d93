//! Fuzzes the reader of indexes and the parser of methods. Run it with `make fuzz`.
#![no_main]

#[path = "../support/forgery.rs"]
mod forgery;
#[path = "../support/tables.rs"]
mod tables;

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use patchfind::index::{MANIFEST, Manifest};
use patchfind::method::Spec;

use self::forgery::{Files, forge, use_all_of, use_methods_of};

static SITE: LazyLock<Files> = LazyLock::new(forgery::released_site);

#[derive(Arbitrary, Debug)]
enum Input<'a> {
    Method(&'a str),
    Manifest(&'a [u8]),
    /// The blocks, or the directory pages, of each table of a catalog.
    Nodes {
        nodes: Vec<tables::Node>,
        are_pages: bool,
    },
    /// Bytes to overwrite in one file of a sound site, and where to cut that file short.
    Forgery {
        file: u8,
        method: u8,
        cut: Option<u16>,
        edits: Vec<(u32, &'a [u8])>,
    },
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Method(name) => {
        if let Ok(spec) = name.parse::<Spec>() {
            assert_eq!(spec.to_string().parse(), Ok(spec));
            _ = spec.method(384);
        }
    }
    Input::Manifest(file) => {
        if Manifest::read(file).is_ok() {
            use_all_of(Files::from([(MANIFEST.into(), file.into())]));
        }
    }
    Input::Nodes { nodes, are_pages } => drop(tables::read_nodes(&nodes, are_pages)),
    Input::Forgery { file, method, cut, edits } => {
        let names = Vec::from_iter(SITE.keys());
        let forged = forge(&SITE, names[usize::from(file) % names.len()], |bytes| {
            for (place, new) in edits {
                let place = place as usize % bytes.len();
                bytes[place..].iter_mut().zip(new).for_each(|(old, new)| *old = *new);
            }
            cut.inspect(|&cut| bytes.truncate(cut.into()));
        });
        let method = usize::from(method) % Spec::defaults().len();
        use_methods_of(forged, method..method + 1);
    }
});
