//! Scaling, cutting and previews.

use std::sync::{Arc, mpsc};

use image::{ImageFormat, RgbImage};
use jpeg_encoder::ColorType;
use patchfind::geometry::{Rect, Size};
use patchfind::imaging::{crop, resize};
use patchfind::picture::{Picture, encode_jpeg};

use crate::files::{Metadata, assert_alike, file, open, read, scene};

#[test]
fn a_picture_is_shrunk_and_never_enlarged() {
    let picture = Picture::from_pixels(scene(900, 600));
    assert_eq!(picture.scaled(384).unwrap().dimensions(), (384, 256));
    assert_eq!(*picture.scaled(2000).unwrap(), scene(900, 600));
    let region = Rect::new(100, 200, 50, 40);
    assert_eq!(picture.cut(region, 384).unwrap(), crop(&scene(900, 600), region));
}

#[test]
fn every_reduction_shows_what_a_full_decode_does() {
    for width in [1923, 3845, 7687] {
        for format in [ImageFormat::Jpeg, ImageFormat::Png] {
            let file = file(scene(width, 157), format);
            let (picture, full) = (open(&file), read(&file));
            let preview = resize(&full, picture.size().shrunk_to(640));
            assert_alike(&picture.scaled(640).unwrap(), &preview, 1.5);
            for (region, side) in [([901, 11, 1000, 140], 100), ([1500, 60, 400, 90], 300)] {
                let region = Rect::from(region);
                let expected = resize(&crop(&full, region), region.size().shrunk_to(side));
                assert_alike(&picture.cut(region, side).unwrap(), &expected, 2.0);
            }
        }
    }
}

#[test]
fn a_small_region_of_a_large_photograph_keeps_its_detail() {
    let stripes = RgbImage::from_fn(8000, 32, |x, _| [(x / 2 % 2 * 255) as u8; 3].into());
    let picture = open(&file(stripes.clone(), ImageFormat::Jpeg));
    picture.scaled(384).unwrap();
    let region = Rect::new(7001, 0, 200, 32);
    assert_alike(&picture.cut(region, 384).unwrap(), &crop(&stripes, region), 2.0);
}

#[test]
fn a_size_is_made_once_and_does_not_depend_on_earlier_calls() {
    let file = file(scene(4000, 100), ImageFormat::Jpeg);
    let (fresh, used) = (open(&file), open(&file));
    used.scaled(u32::MAX).unwrap();
    used.scaled(500).unwrap();
    let from_another_thread = std::thread::scope(|s| s.spawn(|| used.scaled(384)).join().unwrap());
    assert_eq!(from_another_thread, fresh.scaled(384));
    assert!(Arc::ptr_eq(&from_another_thread.unwrap(), &used.scaled(384).unwrap()));
}

#[test]
fn a_stand_in_takes_regions_in_the_pixels_of_its_original() {
    let picture = Picture::from_pixels(scene(100, 50)).standing_in_for(Size::new(1000, 500));
    assert_eq!(picture.size(), Size::new(1000, 500));
    let cut = picture.cut(Rect::new(200, 100, 300, 200), 384).unwrap();
    assert_eq!(cut, crop(&scene(100, 50), Rect::new(20, 10, 30, 20)));
}

#[test]
fn a_relayed_picture_gives_the_same_pixels_and_asks_only_for_the_detail_needed() {
    let file = Metadata::orientation(6).on(scene(3845, 157), ImageFormat::Png);
    let (direct, elsewhere) = (open(&file), open(&file));
    let (sender, asked) = mpsc::channel();
    let relayed = Picture::relayed(elsewhere.size(), move |times| {
        sender.send(times).unwrap();
        Ok(elsewhere.halved(times)?.to_vec())
    });
    for side in [384, 640] {
        assert_eq!(relayed.scaled(side), direct.scaled(side));
    }
    let region = Rect::new(20, 900, 100, 300);
    assert_eq!(relayed.cut(region, 384), direct.cut(region, 384));
    assert_eq!(Vec::from_iter(asked.try_iter()), [2, 0]);
}

#[test]
fn tiny_and_thin_pictures_give_pixels_and_previews() {
    for (width, height) in [(1, 1), (2, 3), (17, 1), (65_000, 1), (1, 65_000)] {
        let flat = |(width, height)| RgbImage::from_pixel(width, height, [90, 140, 200].into());
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            let picture = open(&file(flat((width, height)), format));
            for side in [1, 384, 8192] {
                let pixels = picture.scaled(side).unwrap();
                assert_alike(&pixels, &flat(pixels.dimensions()), 1.5);
                assert_alike(&read(&encode_jpeg(&pixels, 80)), &pixels, 2.0);
            }
            let outside = picture.cut(Rect::new(u32::MAX, u32::MAX, 0, 0), 384).unwrap();
            assert_alike(&outside, &flat((1, 1)), 1.5);
        }
    }
}

#[test]
fn a_preview_carries_no_metadata() {
    let original = Metadata::exif(b"GPS 52.37N 4.90E").on(scene(64, 48), ImageFormat::Jpeg);
    let has_exif = |file: &[u8]| file.windows(4).any(|window| window == b"Exif");
    assert!(has_exif(&original) && !has_exif(&encode_jpeg(&read(&original), 80)));
}

#[test]
fn the_memory_needed_counts_the_coefficients_of_a_progressive_jpeg() {
    let needed = |progressive| {
        let file = Metadata::default().jpeg(&[0; 800 * 800], 800, ColorType::Luma, progressive);
        open(&file).memory_needed(640) - file.len() as u64
    };
    assert_eq!(needed(true) - needed(false), 2 * 800 * 800);
}
