//! The page, its scripts and the wasm, as `build.rs` embeds them.

use crate::index::Hash;

/// Each file's name within `www`, and its bytes.
const FILES: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/site_files.rs"));

/// The name of the default page, which lies outside the site's `patchfind` folder.
pub const PAGE: &str = "index.html";
/// So does this script, since a service worker serves only the pages beside and below it.
pub const OFFLINE_WORKER: &str = "patchfind-offline.js";

/// The files of the `patchfind` folder that are the same in every site.
pub fn scripts() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied().filter(|&(name, _)| name != PAGE)
}

/// The file with this name within `www`.
pub fn file(name: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(known, _)| *known == name).map(|&(_, bytes)| bytes)
}

/// Changes whenever the code that extracts features does, since the wasm is built from it.
pub fn engine_version() -> String {
    let modules = FILES.iter().filter(|(name, _)| name.ends_with(".wasm"));
    modules.fold(env!("CARGO_PKG_VERSION").to_owned(), |version, (_, bytes)| {
        format!("{version} {}", Hash::of(bytes))
    })
}
