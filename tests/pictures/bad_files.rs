//! A file that gives no pixels says why, and one that is only a little wrong is read.

use image::ImageFormat;
use jpeg_encoder::ColorType;
use patchfind::geometry::Size;
use patchfind::imaging::crop;
use patchfind::picture::{Excess, Format, Limits, Picture, PictureError};

use crate::files::{Metadata, assert_alike, file, find, formats, read, scene, try_read};

const START_OF_FRAME: &[u8] = &[0xFF, 0xC0, 0, 17];
const START_OF_SCAN: &[u8] = &[0xFF, 0xDA];

fn photograph() -> Vec<u8> {
    file(scene(160, 320), ImageFormat::Jpeg)
}

fn message(file: &[u8]) -> String {
    try_read(file).unwrap_err().to_string()
}

#[test]
fn formats_are_told_by_content() {
    for format in formats() {
        let file = file(scene(16, 12), format);
        let name = Format::of(&file).unwrap().to_string();
        assert!(name.eq_ignore_ascii_case(&format!("{format:?}")));
        assert_alike(&read(&file), &scene(16, 12), 5.0);
    }
}

#[test]
fn what_is_no_picture_is_called_that() {
    assert_eq!(message(b""), "the file is empty");
    let video = b"\0\0\0\x14ftypisom\0\0\0\0mp41";
    for file in [&b"<!doctype html>"[..], b"BMW catalogue, spring edition", b"%PDF-1.7", video] {
        assert_eq!(try_read(file), Err(PictureError::NotAPicture));
    }
}

#[test]
fn a_pnm_header_is_told_from_text() {
    let texts = ["P1", "P1 ", "P2 is urgent", "P3 2024", "P1 10 20 items", "P45 1 2", "P7\nNotes"];
    for text in texts.into_iter().chain(["P2\n# Tasks\nBuy 2 lamps", "P5,640,480,255"]) {
        assert_eq!(Format::of(text.as_bytes()), None, "{text}");
    }
    let headers = ["P1 2 1 01", "P2\r\n2 1\r\n9\r\n0 9", "P5 1#wide\n1 255 x", "P7\nWIDTH 1\n"];
    for header in headers.into_iter().chain(["Pf\n1 1\n-1.0\n", "P6\n# A comment that goes o"]) {
        assert_eq!(Format::of(header.as_bytes()), Some(Format::Pnm), "{header}");
    }
}

#[test]
#[cfg(not(feature = "rare-formats"))]
fn a_format_left_out_of_the_build_is_named() {
    let avif = b"\0\0\0\x14ftypmif1\0\0\0\0avif";
    for (file, format) in
        [(&b"GIF89a"[..], Format::Gif), (b"II*\0", Format::Tiff), (avif, Format::Avif)]
    {
        assert_eq!(try_read(file), Err(PictureError::NoDecoder(format)));
    }
}

#[test]
fn a_truncated_file_is_called_that_in_every_format() {
    let pixels = scene(160, 320);
    let progressive = Metadata::default().jpeg(&pixels, 160, ColorType::Rgb, true);
    // A thumbnail has an end marker of its own.
    let thumbnail = Metadata::exif(&file(scene(8, 8), ImageFormat::Jpeg));
    let with_thumbnail = thumbnail.on(pixels.clone(), ImageFormat::Jpeg);
    let plain = formats().map(|format| file(pixels.clone(), format));
    for file in plain.chain([progressive, with_thumbnail]) {
        let truncated = PictureError::Truncated(Format::of(&file).unwrap());
        for percent in [5, 30, 60, 90] {
            let outcome = try_read(&file[..file.len() * percent / 100]);
            assert_eq!(outcome.err(), Some(truncated.clone()), "at {percent}%");
        }
    }
}

#[test]
fn a_jpeg_without_its_end_marker_or_with_data_after_it_is_read() {
    for progressive in [false, true] {
        let file = Metadata::default().jpeg(&scene(80, 60), 80, ColorType::Rgb, progressive);
        assert_eq!(read(&file[..file.len() - 2]), read(&file));
        assert_eq!(read(&[&file[..], b"\xFF\xD8 a phone's video clip"].concat()), read(&file));
    }
}

#[test]
fn a_jpeg_is_read_if_damage_takes_little_of_it() {
    let damaged_at = |percent: usize| {
        let mut file = photograph();
        let scan = find(&file, START_OF_SCAN);
        let at = scan + (file.len() - scan) * percent / 100;
        file[at..at + 2].copy_from_slice(&[0xFF, 0x02]);
        file
    };
    let top = |file: &[u8]| crop(&read(file), [0, 0, 160, 240].into());
    assert_eq!(top(&damaged_at(90)), top(&photograph()));
    assert!(message(&damaged_at(20)).starts_with("the JPEG file is corrupt: "));
}

#[test]
fn a_corrupt_png_is_called_that() {
    let mut file = file(scene(64, 64), ImageFormat::Png);
    let pixels = find(&file, b"IDAT");
    file[pixels + 20] ^= 0xFF;
    assert!(message(&file).starts_with("the PNG file is corrupt: "));
}

#[test]
fn an_exotic_jpeg_is_refused_by_its_encoding() {
    for (marker, bits, feature) in [(0xC9, 8, "arithmetic coding"), (0xC1, 12, "12-bit samples")] {
        let mut file = photograph();
        let frame = find(&file, START_OF_FRAME);
        (file[frame + 1], file[frame + 4]) = (marker, bits);
        assert_eq!(message(&file), format!("this kind of JPEG is not supported: {feature}"));
    }
}

fn claiming(width: u16, height: u16) -> Result<Picture, PictureError> {
    let mut file = photograph();
    let frame = find(&file, START_OF_FRAME);
    file[frame + 5..][..4].copy_from_slice([height, width].map(u16::to_be_bytes).as_flattened());
    Picture::open(file, Limits::default())
}

#[test]
fn a_header_that_claims_too_much_is_refused_on_opening() {
    assert_eq!(
        claiming(60_000, 60_000).err().unwrap().to_string(),
        "the picture is 60000×60000, which is over the limit of 250000000 pixels"
    );
    for format in formats() {
        let file = file(scene(20, 10), format);
        let open = |limits| Picture::open(file.clone(), limits).err();
        let (size, bytes) = (Size::new(20, 10), file.len() as u64);
        assert_eq!(open(Limits { pixels: 200, bytes }), None);
        let too_many = Excess::Pixels { size, limit: 199 };
        assert_eq!(open(Limits { pixels: 199, bytes }), Some(too_many.into()));
        let too_long = Excess::Bytes { bytes, limit: 9 };
        assert_eq!(open(Limits { pixels: 200, bytes: 9 }), Some(too_long.into()));
    }
}

#[test]
fn a_200_megapixel_photograph_opens_and_needs_little_memory() {
    let picture = claiming(16_320, 12_240).unwrap();
    assert!(picture.memory_needed(640) < 64 << 20);
    assert!(picture.memory_needed(u32::MAX) > 3 * picture.size().pixels());
}

#[test]
fn any_damaged_byte_gives_pixels_or_an_error_without_a_crash() {
    for format in formats() {
        let sound = file(scene(12, 9), format);
        for at in 0..sound.len() {
            let mut file = sound.clone();
            file[at] ^= 0xA5;
            let limits = Limits { pixels: 10_000, ..Limits::default() };
            match Picture::open(file, limits).and_then(|picture| picture.scaled(8)) {
                Ok(pixels) => assert!(!pixels.is_empty()),
                // A browser cannot catch a panic, so none may be caught here either.
                Err(error) => assert!(!error.to_string().contains("crashed"), "{format:?} at {at}"),
            }
        }
    }
}
