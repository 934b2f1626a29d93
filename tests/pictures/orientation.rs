//! A photograph turned by its tag matches a copy with turned pixels.

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbImage};
use patchfind::geometry::{Rect, Size};
use patchfind::picture::Picture;

use crate::files::{COMMON_FORMATS, Metadata, assert_alike, file, find, open, read, scene};

/// What the `image` crate makes of an orientation tag.
pub fn turned(stored: &RgbImage, tag: u8) -> RgbImage {
    let mut picture = DynamicImage::from(stored.clone());
    picture.apply_orientation(Orientation::from_exif(tag).unwrap());
    picture.into_rgb8()
}

#[test]
fn each_orientation_is_applied_once() {
    for format in COMMON_FORMATS {
        let stored = read(&file(scene(45, 30), format));
        for tag in 1..=8 {
            let tagged = Metadata::orientation(tag).on(scene(45, 30), format);
            let upright = turned(&stored, tag);
            assert_eq!(open(&tagged).size(), Size::from(upright.dimensions()));
            assert!(read(&tagged) == upright, "{format:?} with orientation {tag}");
        }
    }
}

#[test]
fn a_large_turned_photograph_is_scaled_and_cut_upright() {
    // Odd sides leave a partial square at the edges that a flip brings to the front.
    let stored = scene(1931, 403);
    for tag in 1..=8 {
        let tagged = open(&Metadata::orientation(tag).on(stored.clone(), ImageFormat::Jpeg));
        let copy = Picture::from_pixels(turned(&stored, tag));
        assert_alike(&tagged.scaled(384).unwrap(), &copy.scaled(384).unwrap(), 1.5);
        for (region, side) in [(Rect::new(20, 50, 300, 200), 64), (Rect::new(9, 7, 50, 30), 64)] {
            assert_alike(&tagged.cut(region, side).unwrap(), &copy.cut(region, side).unwrap(), 2.0);
        }
    }
}

#[test]
fn the_first_of_two_exif_segments_counts() {
    let tagged = |tag| Metadata::orientation(tag).on(scene(45, 30), ImageFormat::Jpeg);
    for (first, second) in [(6, 1), (1, 8), (3, 6)] {
        let (file, other) = (tagged(first), tagged(second));
        let start = find(&file, &[0xFF, 0xE1]);
        let end = start + 2 + usize::from(file[start + 3]);
        assert_eq!(read(&[&file[..end], &other[start..]].concat()), read(&file));
    }
}

#[test]
fn broken_exif_is_harmless() {
    let cut_short = &Metadata::orientation(6).exif.unwrap()[..13];
    for format in COMMON_FORMATS {
        let plain = read(&file(scene(45, 30), format));
        for broken in [
            Metadata::orientation(0),
            Metadata::orientation(9),
            Metadata::exif(cut_short),
            Metadata::exif(b"II*\0\xFF\xFF\xFF\xFF"),
            Metadata::exif(b"nonsense"),
        ] {
            assert_eq!(read(&broken.on(scene(45, 30), format)), plain);
        }
    }
}
