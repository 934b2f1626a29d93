//! Each compression. `tests/reference/test_tiff.py` has them as other programs write them.

use std::io::Read;

use image::{ImageFormat, RgbImage};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use weezl::BitOrder;
use weezl::encode::Encoder;

use super::samples::greys;
use super::writer::*;
use crate::files::{assert_alike, file, read, scene, try_read};

type Compress = fn(&[u8]) -> Vec<u8>;

/// For square tiles of RGB.
pub const LOSSLESS: [(u16, Compress); 7] = [
    (1, <[u8]>::to_vec),
    (5, |bytes| Encoder::with_tiff_size_switch(BitOrder::Msb, 8).encode(bytes).unwrap()),
    (5, |bytes| Encoder::new(BitOrder::Lsb, 8).encode(bytes).unwrap()),
    (8, deflate),
    (32773, |bytes| {
        bytes.chunks(128).flat_map(|run| [&[run.len() as u8 - 1], run].concat()).collect()
    }),
    (50000, |bytes| compress_to_vec(bytes, CompressionLevel::Fastest)),
    (50001, |bytes| tile_as(ImageFormat::WebP, bytes)),
];

/// Two rows of 8 pixels, each of 2 white, 3 black and 3 white: compression, options and codes.
const FAXES: [(u16, u16, &str); 5] = [
    (2, 0, "0111 10 1000 000000  0111 10 1000"),
    (3, 0, "000000000001 0111 10 1000  000000000001 0111 10 1000"),
    (3, 4, "0000 000000000001 0111 10 1000  00 000000000001 0111 10 1000"),
    (3, 1, "000000000001 1 0111 10 1000  000000000001 0 1 1 1"),
    (4, 0, "001 0111 10 1  1 1 1  000000000001 000000000001"),
];

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut coded = Vec::new();
    flate2::read::ZlibEncoder::new(bytes, Default::default()).read_to_end(&mut coded).unwrap();
    coded
}

pub fn tile_as(format: ImageFormat, bytes: &[u8]) -> Vec<u8> {
    let side = (bytes.len() as u32 / 3).isqrt();
    file(RgbImage::from_raw(side, side, bytes.to_vec()).unwrap(), format)
}

pub fn faxes() -> [Directory; 5] {
    FAXES.map(|(compression, options, codes)| {
        let bits = Vec::from_iter(codes.bytes().filter(|&c| c != b' ').map(|c| c - b'0'));
        let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum();
        Directory::new((8, 2), &[Vec::from_iter(bits.chunks(8).map(byte))]).with(&[
            (COLOUR, &[0]),
            (COMPRESSION, &[compression]),
            (T4_OPTIONS, &[options]),
        ])
    })
}

#[test]
fn tiles_are_read_in_every_lossless_compression() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut pixels = scene(301, 201);
    pixels.iter_mut().for_each(|sample| *sample += random.u8(..3));
    for (compression, compress) in LOSSLESS {
        let file = Directory::tiled(&pixels, 64, false).compressed(compression, compress).file();
        assert!(read(&file) == pixels, "compression {compression}");
    }
}

#[test]
fn every_fax_coding_is_read() {
    for fax in faxes() {
        assert_eq!(greys(&fax.file()), [255, 255, 0, 0, 0, 255, 255, 255].repeat(2));
    }
}

#[test]
fn jpeg_compression_is_read() {
    let jpeg = file(scene(48, 32), ImageFormat::Jpeg);
    let tags = [(COLOUR, &[6][..]), RGB[1], RGB[2], (COMPRESSION, &[7])];
    assert_alike(&read(&tiff((48, 32), &tags, &[&jpeg])), &read(&jpeg), 0.1);
}

#[test]
fn jpeg_strips_may_be_as_wide_as_any_jpeg() {
    let jpeg = file(scene(17_000, 8), ImageFormat::Jpeg);
    let tags = [(COLOUR, &[6][..]), RGB[1], RGB[2], (COMPRESSION, &[7])];
    assert_alike(&read(&tiff((17_000, 8), &tags, &[&jpeg])), &read(&jpeg), 0.1);
}

#[test]
fn an_ordinary_jpeg_that_is_called_rgb_keeps_its_colours() {
    let jpeg = file(scene(48, 32), ImageFormat::Jpeg);
    let tags = [RGB[0], RGB[1], RGB[2], (COMPRESSION, &[7])];
    assert_alike(&read(&tiff((48, 32), &tags, &[&jpeg])), &read(&jpeg), 0.1);

    let tiles = || {
        let tiles = Directory::tiled(&scene(40, 24), 16, false);
        tiles.compressed(7, |tile| tile_as(ImageFormat::Jpeg, tile))
    };
    assert_eq!(read(&tiles().file()), read(&tiles().with(&[(COLOUR, &[6])]).file()));
}

#[test]
fn an_unsupported_compression_is_named() {
    let file = Directory::of(&scene(2, 2)).with(&[(COMPRESSION, &[34887])]).file();
    let message = try_read(&file).unwrap_err().to_string();
    assert_eq!(message, "this kind of TIFF is not supported: LERC compression");
}
