//! The index, through the library.
#![cfg(not(target_arch = "wasm32"))]

mod catalog;
mod damage;
#[path = "../support/drawing.rs"]
#[expect(dead_code, reason = "these tests need no files")]
mod drawing;
#[path = "../support/forgery.rs"]
mod forgery;
mod names;
mod rounds;
#[path = "../support/tables.rs"]
mod tables;
mod traffic;
mod versions;
mod words;

use patchfind::index::{Description, Encoder, Index, MANIFEST, Memory, Recipe, Sink, Writer};
use patchfind::method::Spec;
use patchfind::picture::Picture;

fn picture(seed: u64) -> Picture {
    Picture::from_pixels(drawing::patchwork(seed, 144, 96))
}

/// An index of these paths, which take turns to show `distinct` pictures.
fn index_of(specs: &[Spec], paths: Vec<String>, distinct: u64) -> Index<Memory> {
    let recipe = Recipe::new(specs, Recipe::DEFAULT_SIZE, 64).unwrap();
    let extracts: Vec<_> =
        (0..distinct).map(|seed| recipe.extract(&picture(seed)).unwrap()).collect();
    Memory::index(&recipe, paths.into_iter().zip(extracts.into_iter().cycle()).collect()).unwrap()
}

/// The files of an index of these pictures, which all look alike.
fn catalog_of(pictures: impl IntoIterator<Item = (String, impl Into<Description>)>) -> Memory {
    let recipe = Recipe::new(&["global:lbp".parse().unwrap()], 32, 32).unwrap();
    let extract = recipe.extract(&picture(0)).unwrap();
    let (encoder, files) = (Encoder::fit(&recipe, 0, []), Memory::default());
    let mut writer = Writer::new(&encoder, &files).unwrap();
    for (path, details) in pictures {
        let encoded = encoder.encode(path, details.into(), extract.clone(), &files).unwrap();
        writer.push(encoded, &files).unwrap();
    }
    files.put(MANIFEST, writer.finish(None, &files).unwrap().file()).unwrap();
    files
}

fn numbered(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{}/{number:04}.jpg", number / 400)).collect()
}
