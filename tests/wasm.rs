//! The same pixels give the same bytes natively and in a browser.
//!
//! This file runs in both places, against the same fingerprints. The native results are checked
//! against plain per-pixel versions elsewhere. Sites store these bytes, so a fingerprint that
//! changes also means that old sites no longer match new queries.

#[path = "support/drawing.rs"]
mod drawing;

use std::fmt::Write;

use image::imageops::overlay;
use image::{Rgb, RgbImage};
use patchfind::descriptor::Descriptor;
use patchfind::geometry::{Rect, Size};
use patchfind::imaging::resize;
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

#[test]
fn a_photo_of_a_cloth_is_corrected_alike_everywhere() {
    let cloth = |number: u32, piece: u64| {
        let mut rng = fastrand::Rng::with_seed(u64::from(number) << 32 | piece);
        let ink = [[200, 180, 150], [130, 170, 220], [140, 200, 150]][number as usize % 3];
        let noise = RgbImage::from_fn(20 + 12 * (number / 3), 90 - 11 * (number / 3), |_, _| {
            let shade = rng.u32(80..256);
            Rgb(ink.map(|level| (level * shade / 255) as u8))
        });
        resize(&noise, Size::new(240, 240))
    };
    let recipe = Recipe::new(&["similar".parse().unwrap()], Recipe::DEFAULT_SIZE, 64).unwrap();
    let extracts = (0..18).map(|it| recipe.extract(&Picture::from_pixels(cloth(it, 1))).unwrap());
    let index = Memory::index(&recipe, ('a'..).map(String::from).zip(extracts).collect()).unwrap();

    let mut photo = RgbImage::from_pixel(480, 360, Rgb([90, 60, 30]));
    overlay(&mut photo, &cloth(7, 2), 130, 50);
    for (level, gain) in photo.iter_mut().zip([114, 98, 77].iter().cycle()) {
        *level = (u32::from(*level) * gain / 100) as u8;
    }
    let photo = Picture::from_pixels(photo);
    let matches = block_on(index.search(&Query::like(Subject::Picture(&photo)))).unwrap().matches;
    assert_eq!(matches[0].path, "h");
    let ranked = Hash::of(&serde_json::to_vec(&matches).unwrap());
    assert_eq!(format!("{ranked}\n"), include_str!("fingerprints/photo.txt"));
}
