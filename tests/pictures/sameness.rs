//! The same file gives the very same pixels and preview natively and in a browser.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use moxcms::LutType;
use patchfind::geometry::Rect;
use patchfind::picture::encode_jpeg;
use xxhash_rust::xxh3::Xxh3;

use crate::colour::press;
use crate::files::{Metadata, open, scene};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// The checksum has no meaning of its own. It ties the targets together, and shows when an
/// upgraded library changes pixels that existing indexes were built from.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn pixels_are_the_same_on_every_target() {
    let mut grainy: RgbImage = scene(3901, 75);
    for (index, byte) in (0_u32..).zip(grainy.iter_mut()) {
        *byte ^= (index.wrapping_mul(index).wrapping_mul(0x9E37_79B9) >> 26) as u8;
    }
    let mut full_chroma = Cursor::new(Vec::new());
    grainy.write_to(&mut full_chroma, ImageFormat::Jpeg).unwrap();
    // A file, because the profile that `moxcms` makes differs between its releases.
    let adobe_rgb = Metadata::icc(include_bytes!("fixtures/adobe-rgb.icc").to_vec());
    let inks: Vec<u8> =
        grainy.pixels().flat_map(|&Rgb([r, g, b])| [r, g / 2, b / 3, r / 4]).collect();
    let files = [
        full_chroma.into_inner(),
        Metadata::orientation(6).on(grainy.clone(), ImageFormat::Jpeg),
        adobe_rgb.on(grainy, ImageFormat::Png),
        Metadata::icc(press(LutType::Lut16)).jpeg(&inks, 3901, jpeg_encoder::ColorType::Cmyk, true),
    ];
    let checksums = files.map(|file| {
        let (picture, mut checksum) = (open(&file), Xxh3::new());
        for side in [384, 640, 1000, u32::MAX] {
            checksum.update(&picture.scaled(side).unwrap());
            checksum.update(&picture.cut(Rect::new(3, 5, 61, 67), side / 16).unwrap());
        }
        checksum.update(&encode_jpeg(&picture.scaled(640).unwrap(), 80));
        checksum.digest() as u32
    });
    assert_eq!(checksums, [644417560, 1032033627, 1872610078, 4114174791]);
}

#[cfg(feature = "jpeg-2000")]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn jpeg_2000_gives_the_same_pixels_on_every_target() {
    let files: [&[u8]; 2] =
        [include_bytes!("fixtures/tiled.jp2"), include_bytes!("fixtures/subsampled.jp2")];
    let checksums = files.map(|file| {
        let (picture, mut checksum) = (open(file), Xxh3::new());
        (0..4).for_each(|times| checksum.update(&picture.halved(times).unwrap()));
        checksum.digest() as u32
    });
    assert_eq!(checksums, [1257847468, 3721627894]);
}
