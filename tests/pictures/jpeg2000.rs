//! What a JP2 file's boxes say about its codestream, and the codestreams that are refused.

use image::{ImageFormat, Rgb, RgbImage};
use moxcms::ColorProfile;
use patchfind::picture::{Limits, Picture};

use crate::files::{Metadata, boxed, find, numbers, read, scene, try_read};
use crate::orientation::turned;

/// `scene(90, 60)`.
const CODESTREAM: &[u8] = include_bytes!("fixtures/lossless.j2k");
const SRGB: u8 = 16;
const LAB: u8 = 14;

fn jp2(descriptions: &[&[u8]]) -> Vec<u8> {
    let size = boxed(b"ihdr", &[&numbers(&[60, 90]), &[0, 3, 7, 7, 0, 0]]);
    let boxes = [
        boxed(b"jP  ", &[b"\r\n\x87\n"]),
        boxed(b"ftyp", &[b"jp2 \0\0\0\0jp2 "]),
        boxed(b"jp2h", &[&size, &descriptions.concat()]),
        boxed(b"jp2c", &[CODESTREAM]),
    ];
    boxes.concat()
}

fn colour_space(number: u8) -> Vec<u8> {
    boxed(b"colr", &[&[1, 0, 0, 0, 0, 0, number]])
}

fn mapped(map: impl Fn([u8; 3]) -> [u8; 3]) -> RgbImage {
    let scene = scene(90, 60);
    RgbImage::from_fn(90, 60, |x, y| Rgb(map(scene[(x, y)].0)))
}

/// The codestream with other bytes at an offset from a marker.
fn altered(marker: u8, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = CODESTREAM.to_vec();
    file[find(CODESTREAM, &[0xFF, marker]) + offset..][..bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn a_profile_of_either_kind_is_applied() {
    let icc = ColorProfile::new_adobe_rgb().encode().unwrap();
    let expected = read(&Metadata::icc(icc.clone()).on(scene(90, 60), ImageFormat::Png));
    assert_ne!(expected, scene(90, 60));
    for method in [2, 3] {
        assert_eq!(read(&jp2(&[&boxed(b"colr", &[&[method, 0, 0], &icc])])), expected);
    }
}

#[test]
fn exif_turns_the_picture() {
    for tag in 1..=8 {
        let exif = Metadata::orientation(tag).exif.unwrap();
        let file = [jp2(&[&colour_space(SRGB)]), boxed(b"uuid", &[b"JpgTiffExif->JP2", &exif])];
        assert_eq!(read(&file.concat()), turned(&scene(90, 60), tag));
    }
}

#[test]
fn channels_are_put_in_the_order_that_the_file_gives() {
    let reversed = boxed(b"cdef", &[&[0, 3, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0, 0, 2, 0, 2, 0, 0, 0, 1]]);
    assert_eq!(read(&jp2(&[&colour_space(SRGB), &reversed])), mapped(|[b, g, r]| [r, g, b]));
}

#[test]
fn a_palette_is_looked_up_before_any_reduction() {
    let colour = |index: u8| [!index, index.wrapping_mul(37), index / 2];
    let entries = Vec::from_iter((0..=255).flat_map(colour));
    let palette = boxed(b"pclr", &[&[1, 0, 3, 7, 7, 7], &entries]);
    let by_first_channel = boxed(b"cmap", &[&[0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 2]]);
    let file = jp2(&[&colour_space(SRGB), &palette, &by_first_channel]);
    let picture = Picture::open(file, Limits::default()).unwrap();
    let expected = Picture::from_pixels(mapped(|[index, _, _]| colour(index)));
    for times in 0..=3 {
        assert_eq!(picture.halved(times), expected.halved(times));
    }
}

#[test]
fn a_last_tile_of_open_length_and_data_after_the_picture_are_read() {
    assert_eq!(read(&altered(0x90, 6, &[0; 4])), scene(90, 60));
    assert_eq!(read(&[&jp2(&[&colour_space(SRGB)])[..], b"\0\0\0"].concat()), scene(90, 60));
}

#[test]
fn what_would_be_misread_is_refused_by_name() {
    for (file, feature) in [
        (jp2(&[&colour_space(LAB)]), "Lab colour"),
        (altered(0x51, 4, &[0x40, 0]), "high-throughput coding"),
        (altered(0x52, 6, &[0, 33]), "more than 32 quality layers"),
    ] {
        let expected = format!("this kind of JPEG 2000 is not supported: {feature}");
        assert_eq!(try_read(&file).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_header_that_claims_too_much_is_refused_on_opening() {
    let refusal = |side, tile| {
        let file = altered(0x51, 6, &numbers(&[side, side, 0, 0, tile, tile]));
        Picture::open(file, Limits::default()).err().unwrap().to_string()
    };
    assert!(refusal(30_000, 30_000).ends_with("over the limit of 250000000 pixels"));
    assert!(refusal(10_000, 1).ends_with("its tiles do not cover it"));
}
