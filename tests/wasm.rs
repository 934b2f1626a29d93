//! The same pixels give the same bytes natively and in a browser.
//!
//! This file runs in both places, against the same fingerprints. The native results are checked
//! against plain per-pixel versions elsewhere. Sites store these bytes, so a fingerprint that
//! changes also means that old sites no longer match new queries.

#[path = "support/drawing.rs"]
mod drawing;

use std::fmt::Write;

use patchfind::descriptor::Descriptor;
use patchfind::geometry::Rect;
use patchfind::index::{Hash, Memory, Query, Recipe, Subject};
use patchfind::method::Spec;
use patchfind::picture::{Limits, Picture, encode_jpeg};
use pollster::block_on;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use self::drawing::{patchwork, png};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

const SIZES: [(u32, u32); 7] =
    [(1, 1), (2, 37), (17, 5), (33, 31), (97, 64), (131, 129), (384, 255)];

#[test]
fn every_descriptor_is_the_same_everywhere() {
    let pictures = SIZES.map(|(width, height)| patchwork(width.into(), width, height));
    let mut fingerprints = String::new();
    for descriptor in Descriptor::all() {
        let values = pictures.iter().flat_map(|picture| descriptor.describe(picture));
        let bytes: Vec<u8> = values.flat_map(f32::to_le_bytes).collect();
        writeln!(fingerprints, "{descriptor} {}", Hash::of(&bytes)).unwrap();
    }
    assert_eq!(fingerprints, include_str!("fingerprints/descriptors.txt"));
}

#[test]
fn every_method_stores_and_ranks_the_same_everywhere() {
    let files = (0..12).map(|seed| match seed % 4 {
        0 => encode_jpeg(&patchwork(seed, 1700, 1100), 85),
        1 => encode_jpeg(&patchwork(seed, 255, 384), 95),
        2 => png(&patchwork(seed, 501, 333)),
        _ => png(&patchwork(seed, 90, 70)),
    });
    let pictures: Vec<_> =
        files.map(|file| Picture::open(file, Limits::default()).unwrap()).collect();

    let mut fingerprints = String::new();
    for spec in Spec::defaults() {
        let recipe =
            Recipe::new(&[spec], Recipe::DEFAULT_SIZE, Recipe::DEFAULT_PREVIEW_SIZE).unwrap();
        let extracts = pictures.iter().map(|picture| recipe.extract(picture).unwrap());
        let index =
            Memory::index(&recipe, ('a'..).map(String::from).zip(extracts).collect()).unwrap();

        let mut query = Query::like(Subject::Picture(&pictures[0]));
        query.examples[0].region = Some(Rect::new(400, 200, 900, 700));
        let matches = block_on(index.search(&query)).unwrap().matches;
        let [stored, ranked] =
            [index.manifest().file().to_vec(), serde_json::to_vec(&matches).unwrap()];
        writeln!(fingerprints, "{spec} {} {}", Hash::of(&stored), Hash::of(&ranked)).unwrap();
    }
    assert_eq!(fingerprints, include_str!("fingerprints/methods.txt"));
}
