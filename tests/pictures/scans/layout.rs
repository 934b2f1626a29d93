//! Strips, tiles and planes, and the shape and orientation of pixels.

use patchfind::geometry::{Rect, Size};
use patchfind::imaging::resize;

use super::samples::greys;
use super::writer::*;
use crate::files::{assert_alike, open, read, scene};
use crate::orientation::turned;

#[test]
fn planes_are_interleaved() {
    let tags = [&RGB[..], &[(PLANAR, &[2])]].concat();
    let file = tiff((2, 1), &tags, &[&[1, 4], &[2, 5], &[3, 6]]);
    assert_eq!(read(&file).into_raw(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn the_orientation_tag_is_applied() {
    for tag in 1..=8 {
        let file = tiff((9, 5), &[&RGB[..], &[(ORIENTATION, &[tag])]].concat(), &[&scene(9, 5)]);
        assert_eq!(read(&file), turned(&scene(9, 5), tag as u8));
    }
}

#[test]
fn tiles_that_reach_past_the_page_are_read_in_planes_or_not() {
    for (width, height) in [(37, 21), (16, 40), (5, 3), (32, 32)] {
        for is_planar in [false, true] {
            let pixels = scene(width, height);
            assert_eq!(read(&Directory::tiled(&pixels, 16, is_planar).file()), pixels);
        }
    }
}

#[test]
fn the_last_strip_of_each_plane_may_be_short() {
    let tags = [&RGB[..], &[(PLANAR, &[2]), (ROWS_PER_STRIP, &[2])]].concat();
    let file = tiff((1, 3), &tags, &[&[1, 4], &[7], &[2, 5], &[8], &[3, 6], &[9]]);
    assert_eq!(read(&file).into_raw(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn a_strip_of_no_bytes_is_blank() {
    let tags = [GREY, (BITS, &[8]), (ROWS_PER_STRIP, &[1]), (COMPRESSION, &[32773])];
    assert_eq!(greys(&tiff((1, 3), &tags, &[&[0, 7], &[], &[0, 9]])), [7, 0, 9]);
}

fn scanned_at(stored: Size, x: u16, y: u16) -> Directory {
    let pixels = resize(&scene(60, 40), stored);
    Directory::of(&pixels).with(&[(X_RESOLUTION, &[x]), (Y_RESOLUTION, &[y])])
}

#[test]
fn pixels_that_are_not_square_are_stretched() {
    let (squat, thin) = (Size::new(60, 20), Size::new(30, 40));
    for page in [scanned_at(squat, 200, 100), scanned_at(thin, 150, 300)] {
        let file = page.clone().file();
        assert_eq!(open(&file).size(), Size::new(60, 40));
        assert_alike(&read(&file), &scene(60, 40), 1.0);
        assert_eq!(open(&file).cut(Rect::new(20, 25, 40, 15), 640).unwrap().dimensions(), (40, 15));
        assert_eq!(read(&page.with(&[(ORIENTATION, &[6])]).file()), turned(&read(&file), 6));
    }
}

#[test]
fn resolutions_that_differ_by_rounding_or_absurdly_are_ignored() {
    for (x, y) in [(300, 299), (300, 0), (0, 0), (1, 300)] {
        assert_eq!(read(&scanned_at(Size::new(60, 40), x, y).file()), scene(60, 40));
    }
}
