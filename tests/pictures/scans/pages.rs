//! Which of a file's directories are pictures.

use image::RgbImage;
use patchfind::picture::{Format, Limits, Pages, PictureError};

use super::writer::*;
use crate::files::scene;

const REDUCED: Field = (SUBFILE_TYPE, &[1]);
const PAGE: Field = (SUBFILE_TYPE, &[2]);

fn try_pages(file: Vec<u8>) -> Result<Vec<Result<RgbImage, PictureError>>, PictureError> {
    let pages = Pages::open(file, Limits::default())?;
    let pixels = |index| Ok((*pages.picture(index)?.scaled(u32::MAX)?).clone());
    Ok((0..pages.count()).map(pixels).collect())
}

/// Each page is a square scene of the given side.
#[track_caller]
fn assert_pages(file: Vec<u8>, sides: &[u32]) {
    assert_eq!(try_pages(file), Ok(sides.iter().map(|&side| Ok(scene(side, side))).collect()));
}

fn square(side: u32) -> Directory {
    Directory::of(&scene(side, side))
}

fn tiled(side: u32) -> Directory {
    Directory::tiled(&scene(side, side), 16, false)
}

/// Two pages, and then a link to `next`.
fn linked_to(next: impl Fn(&[u8]) -> [u8; 4]) -> Vec<u8> {
    let file = chain(&[square(3), square(4)]);
    [&file[..file.len() - 4], &next(&file)].concat()
}

#[test]
fn every_page_is_read() {
    assert_pages(chain(&[square(8), square(4), tiled(20), square(8)]), &[8, 4, 20, 8]);
}

#[test]
fn a_thumbnail_is_no_page_wherever_it_is_stored() {
    for mark in [REDUCED, (SUBFILE_TYPE, &[3]), (OLD_SUBFILE_TYPE, &[2])] {
        let thumbnail = || square(2).with(&[mark]);
        assert_pages(chain(&[thumbnail(), square(8)]), &[8]);
        assert_pages(chain(&[square(8), thumbnail(), square(9), thumbnail()]), &[8, 9]);
        assert_pages(square(8).with_children(&[thumbnail()]).file(), &[8]);
        assert_pages(thumbnail().with_children(&[square(8)]).file(), &[8]);
    }
}

#[test]
fn a_thumbnail_that_cannot_be_decoded_does_no_harm() {
    let thumbnail = square(2).with(&[REDUCED, (COMPRESSION, &[6]), (BITS, &[0])]);
    assert_pages(chain(&[thumbnail, square(8)]), &[8]);
}

#[test]
fn a_pyramid_is_one_picture_whether_or_not_its_levels_are_marked() {
    assert_pages(
        chain(&[tiled(16).with(&[REDUCED]), tiled(64), tiled(32).with(&[REDUCED])]),
        &[64],
    );
    assert_pages(chain(&[65, 33, 16, 50, 25, 6].map(tiled)), &[65, 50]);
}

#[test]
fn a_tiled_page_may_happen_to_be_half_the_size_of_the_one_before() {
    assert_pages(chain(&[64, 32].map(tiled)), &[64, 32]);
    assert_pages(chain(&[64, 32, 32].map(tiled)), &[64, 32, 32]);
}

#[test]
fn a_page_that_is_marked_as_one_is_no_level_of_a_pyramid() {
    for mark in [PAGE, (PAGE_NUMBER, &[0, 0])] {
        assert_pages(chain(&[64, 32, 16].map(|side| tiled(side).with(&[mark]))), &[64, 32, 16]);
    }
}

#[test]
fn a_file_of_reduced_copies_gives_the_largest() {
    assert_pages(chain(&[4, 8, 2].map(|side| square(side).with(&[REDUCED]))), &[8]);
}

#[test]
fn a_mask_is_no_page() {
    let mask = Directory::new((8, 8), &[[0xFF; 8]]).with(&[(SUBFILE_TYPE, &[4]), (COLOUR, &[4])]);
    assert_pages(chain(&[mask.clone(), square(8), mask, square(5)]), &[8, 5]);
}

#[test]
fn camera_raw_is_refused_and_not_taken_for_its_preview() {
    let preview = square(4).with(&[REDUCED]);
    let mosaic = Directory::new((8, 8), &[[0; 64]]).with(&[(COLOUR, &[32803]), (BITS, &[8])]);
    let mut canon = square(4).file();
    // The signature lies where this writer puts the first pixels.
    canon[8..12].copy_from_slice(b"CR\x02\0");
    let dng = preview.clone().with(&[(DNG_VERSION, &[1, 4, 0, 0])]).file();
    let chained = chain(&[square(4), mosaic.clone()]);
    for file in [preview.with_children(&[mosaic]).file(), chained, canon, dng] {
        assert_eq!(
            try_pages(file),
            Err(PictureError::Unsupported(Format::Tiff, "camera raw".into()))
        );
    }
}

#[test]
fn a_developed_picture_may_carry_its_raw_files_fields() {
    assert_pages(square(8).with(&[(DNG_VERSION, &[1, 4, 0, 0])]).file(), &[8]);
}

#[test]
fn a_chain_that_loops_gives_each_page_once() {
    assert_pages(linked_to(|file| file[4..8].try_into().unwrap()), &[3, 4]);
}

#[test]
fn a_chain_may_end_at_the_end_of_the_file() {
    assert_pages(linked_to(|file| (file.len() as u32).to_le_bytes()), &[3, 4]);
}

#[test]
fn a_broken_chain_gives_its_sound_pages_and_then_says_so() {
    let pages = try_pages(linked_to(|_| 9999_u32.to_le_bytes())).unwrap();
    assert_eq!(
        pages,
        [Ok(scene(3, 3)), Ok(scene(4, 4)), Err(PictureError::Truncated(Format::Tiff))]
    );
}

#[test]
fn a_bad_page_does_not_take_the_others_with_it() {
    let pages = try_pages(chain(&[square(3).with(&[(BITS, &[0])]), square(4)])).unwrap();
    assert!(matches!(pages[0], Err(PictureError::Corrupt(..))));
    assert_eq!(pages[1..], [Ok(scene(4, 4))]);
}

#[test]
fn thousands_of_pages_are_read() {
    assert_pages(chain(&vec![square(1); 20_000]), &[1; 20_000]);
}
