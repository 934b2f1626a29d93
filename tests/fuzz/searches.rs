//! Fuzzes each method's search with a site that has one forged file. Run it with `make fuzz`.
#![no_main]

#[path = "../support/forgery.rs"]
#[expect(dead_code, reason = "one method at a time is slow enough")]
mod forgery;

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use patchfind::method::Spec;

use self::forgery::{Files, forge, use_methods_of};

static SITE: LazyLock<Files> = LazyLock::new(forgery::released_site);

/// Bytes to overwrite in one file of a sound site, and where to cut that file short.
#[derive(Arbitrary, Debug)]
struct Forgery<'a> {
    file: u8,
    method: u8,
    cut: Option<u16>,
    edits: Vec<(u32, &'a [u8])>,
}

libfuzzer_sys::fuzz_target!(|forgery: Forgery| {
    let Forgery { file, method, cut, edits } = forgery;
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
});
