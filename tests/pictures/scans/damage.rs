//! Damaged files give an error, and never a crash or a demand for memory beyond their picture.

use image::ImageFormat;
use patchfind::picture::{Excess, Format, Limits, Pages, PictureError};

use super::compression::{LOSSLESS, faxes, tile_as};
use super::writer::*;
use crate::files::{scene, try_read};

fn sound_files() -> Vec<Vec<u8>> {
    let tiles = || Directory::tiled(&scene(9, 5), 8, false);
    let lossless =
        LOSSLESS.map(|(compression, compress)| tiles().compressed(compression, compress));
    let strip = |fields: &[Field]| Directory::of(&scene(4, 4)).with(fields);
    let others = [
        tiles().compressed(7, |tile| tile_as(ImageFormat::Jpeg, tile)).with(&[(COLOUR, &[6])]),
        Directory::tiled(&scene(5, 3), 4, true).with(&[(PREDICTOR, &[2])]),
        strip(&[(COLOUR, &[6]), (SUBSAMPLING, &[2, 2])]),
        strip(&[(COLOUR, &[8]), (X_RESOLUTION, &[2]), (Y_RESOLUTION, &[1]), (ORIENTATION, &[6])]),
        strip(&[(COLOUR, &[3]), (BITS, &[2]), (PALETTE, &[9; 12]), (EXTRA, &[0, 2])]),
        strip(&[GREY, (CHANNELS, &[1]), (BITS, &[16]), (SAMPLE_FORMAT, &[3]), (PREDICTOR, &[3])]),
        strip(&[(SUBFILE_TYPE, &[1])]).with_children(&[strip(&[(FILL_ORDER, &[2])])]),
    ];
    lossless.into_iter().chain(faxes()).chain(others).map(Directory::file).collect()
}

#[test]
fn no_damaged_byte_crashes_the_decoder() {
    let limits = Limits { pixels: 10_000, ..Limits::default() };
    let read_all = |file| {
        let pages = Pages::open(file, limits)?;
        (0..pages.count()).try_for_each(|index| pages.picture(index)?.scaled(u32::MAX).map(drop))
    };
    for (index, sound) in sound_files().into_iter().enumerate() {
        assert_eq!(read_all(sound.clone()), Ok(()), "file {index}");
        for at in 0..sound.len() {
            for byte in [0, 0xFF, sound[at] ^ 1, sound[at] ^ 2, sound[at] ^ 0x10] {
                let mut file = sound.clone();
                file[at] = byte;
                // A browser cannot catch a panic, so none may be caught here either.
                let crashed = read_all(file).is_err_and(|e| e.to_string().contains("crashed"));
                assert!(!crashed, "file {index} with {byte} at {at}");
            }
        }
    }
}

#[test]
fn a_tile_that_ends_too_soon_is_an_error_in_every_compression() {
    for (compression, compress) in &LOSSLESS[1..] {
        let half = |tile: &[u8]| compress(tile)[..compress(tile).len() / 2].to_vec();
        let file =
            Directory::tiled(&scene(32, 32), 16, false).compressed(*compression, half).file();
        let outcome = try_read(&file);
        assert!(matches!(outcome, Err(PictureError::Corrupt(Format::Tiff, _))), "{compression}");
    }
}

#[test]
fn a_huge_tile_on_a_small_page_is_over_the_limit() {
    let huge = [(TILE_WIDTH, &[60_000][..]), (TILE_LENGTH, &[60_000])];
    let outcome = try_read(&Directory::of(&scene(2, 2)).with(&huge).file());
    assert!(matches!(outcome, Err(PictureError::TooLarge(Excess::Pixels { .. }))));
}
