//! Depths, colours and extra channels.

use image::{DynamicImage, ImageFormat, RgbImage};
use moxcms::LutType;
use patchfind::geometry::Rect;
use patchfind::picture::Picture;

use super::writer::*;
use crate::colour::press;
use crate::files::{assert_alike, file, open, read, scene, try_read};

pub fn greys(file: &[u8]) -> Vec<u8> {
    read(file).pixels().map(|pixel| pixel[0]).collect()
}

#[test]
fn one_and_four_bit_scans_are_read() {
    let rows: &[&[u8]] = &[&[0b1010_0000, 0b0110_0000]];
    assert_eq!(greys(&tiff((3, 2), &[GREY, (BITS, &[1])], rows)), [255, 0, 255, 0, 255, 255]);
    let white_is_zero = [(COLOUR, &[0][..]), (BITS, &[1])];
    assert_eq!(greys(&tiff((3, 2), &white_is_zero, rows)), [0, 255, 0, 255, 0, 0]);
    let lowest_bit_first = [GREY, (BITS, &[1]), (FILL_ORDER, &[2])];
    assert_eq!(greys(&tiff((3, 1), &lowest_bit_first, &[&[0b011]])), [255, 255, 0]);
    assert_eq!(greys(&tiff((3, 1), &[GREY, (BITS, &[4])], &[&[0x0F, 0x10]])), [0, 255, 17]);
}

#[test]
fn a_palette_is_looked_up() {
    for (bits, indices) in [(2, &[0b1101_0000][..]), (8, &[3, 1])] {
        let mut palette = vec![0; 3 << bits];
        palette[3] = u16::MAX;
        palette[(2 << bits) + 1] = 100 * 257;
        let tags = [(COLOUR, &[3][..]), (BITS, &[bits]), (PALETTE, &palette)];
        assert_eq!(read(&tiff((2, 1), &tags, &[indices])).into_raw(), [255, 0, 0, 0, 0, 100]);
    }
}

#[test]
fn floats_and_signed_numbers_are_scaled_and_not_clipped() {
    let floats = |values: [f32; 3]| {
        let tags = [GREY, (BITS, &[32]), (SAMPLE_FORMAT, &[3])];
        greys(&tiff((3, 1), &tags, &[values.map(f32::to_le_bytes).as_flattened()]))
    };
    assert_eq!(floats([0.0, 0.2, 0.8]), [0, 51, 204]);
    assert_eq!(floats([0.0, 200.0, 1000.0]), [0, 51, 255]);
    assert_eq!(floats([-5.0, -3.0, 5.0]), [0, 51, 255]);
    assert_eq!(floats([-0.1, 0.2, 1.0]), [0, 51, 255]);
    assert_eq!(floats([f32::NAN, 0.2, f32::INFINITY]), [0, 51, 255]);
    let signed = [-500_i16, -300, 500].map(i16::to_le_bytes);
    let tags = [GREY, (BITS, &[16]), (SAMPLE_FORMAT, &[2])];
    assert_eq!(greys(&tiff((3, 1), &tags, &[signed.as_flattened()])), [0, 51, 255]);

    let colour = DynamicImage::from(scene(30, 20));
    assert_eq!(read(&file(colour.to_rgb32f(), ImageFormat::Tiff)), scene(30, 20));
    assert_eq!(read(&file(colour.to_rgb16(), ImageFormat::Tiff)), scene(30, 20));
}

#[test]
fn what_a_map_has_not_measured_takes_no_part_in_its_scale() {
    let heights = [-32768_i16, 200, 1000].map(i16::to_le_bytes);
    let no_data = b"-32768\0".map(u16::from);
    let tags = [GREY, (BITS, &[16]), (SAMPLE_FORMAT, &[2]), (NO_DATA, &no_data)];
    assert_eq!(greys(&tiff((3, 1), &tags, &[heights.as_flattened()])), [0, 51, 255]);
}

#[test]
fn fourteen_bits_are_scaled_where_the_file_says_so() {
    let samples = [3277_u16, 16383].map(u16::to_le_bytes);
    for (stated, expected) in [(16383, [51, 255]), (20000, [13, 64])] {
        let tags = [GREY, (BITS, &[16]), (MAX_SAMPLE_VALUE, &[stated])];
        assert_eq!(greys(&tiff((2, 1), &tags, &[samples.as_flattened()])), expected);
    }
}

#[test]
fn a_pale_print_in_16_bits_stays_pale() {
    let ink = [0, 0, 0, 15 * 257_u16].map(u16::to_le_bytes);
    let tags = [(COLOUR, &[5][..]), (CHANNELS, &[4]), (BITS, &[16; 4])];
    assert_eq!(greys(&tiff((1, 1), &tags, &[ink.as_flattened()])), [240]);
}

#[test]
fn an_undeclared_channel_is_alpha_only_if_it_is_opaque_somewhere() {
    for (colour, grey) in [(2, &[55, 55, 55][..]), (5, &[200, 200, 200, 0])] {
        let tags = [(COLOUR, &[colour][..]), (CHANNELS, &[grey.len() as u16 + 1]), (BITS, &[8])];
        let with = |a, b| greys(&tiff((2, 1), &tags, &[&[grey, &[a], grey, &[b]].concat()]));
        assert_eq!(with(255, 51), [55, 215]);
        assert_eq!(with(200, 51), [55, 55]);
    }
}

#[test]
fn both_kinds_of_alpha_are_flattened() {
    for (kind, grey) in [(1, 11), (2, 55)] {
        let tags = [GREY, (CHANNELS, &[2]), (BITS, &[8; 2]), (EXTRA, &[kind])];
        assert_eq!(greys(&tiff((1, 1), &tags, &[&[grey, 51]])), [215]);
    }
}

#[test]
fn cmyk_is_converted_with_its_profile_or_without() {
    let cmyk = [(COLOUR, &[5][..]), (CHANNELS, &[4]), (BITS, &[8; 4])];
    let cyan: &[&[u8]] = &[&[255, 0, 0, 0]];
    assert_eq!(read(&tiff((1, 1), &cmyk, cyan)).into_raw(), [0, 255, 255]);
    let icc: Vec<u16> = press(LutType::Lut16).into_iter().map(u16::from).collect();
    let printed = read(&tiff((1, 1), &[&cmyk[..], &[(ICC, &icc)]].concat(), cyan));
    assert_alike(&printed, &RgbImage::from_pixel(1, 1, [255, 0, 0].into()), 1.0);
}

#[test]
fn an_unsupported_encoding_is_named() {
    let file = tiff((1, 1), &[(COLOUR, &[10]), RGB[1], RGB[2]], &[&[0; 3]]);
    let message = try_read(&file).unwrap_err().to_string();
    assert!(message.starts_with("this kind of TIFF is not supported") && message.contains("Lab"));
}

#[test]
fn a_scan_handed_over_as_pixels_gives_the_same_views() {
    let icc = moxcms::ColorProfile::new_adobe_rgb().encode().unwrap();
    let icc: Vec<u16> = icc.into_iter().map(u16::from).collect();
    let tags = [&RGB[..], &[(ORIENTATION, &[6]), (ICC, &icc)]].concat();
    let file = tiff((2001, 9), &tags, &[&scene(2001, 9)]);
    let (direct, handed_over) = (open(&file), Picture::from_pixels(read(&file)));
    for side in [100, 384, 640, 1500] {
        assert_eq!(direct.scaled(side), handed_over.scaled(side));
        let region = Rect::new(1, 33, 7, 1200);
        assert_eq!(direct.cut(region, side), handed_over.cut(region, side));
    }
}

#[test]
fn an_unspecified_extra_channel_is_not_alpha() {
    let tags = [GREY, (CHANNELS, &[2]), (BITS, &[8; 2]), (EXTRA, &[0])];
    assert_eq!(greys(&tiff((2, 1), &tags, &[&[10, 0, 90, 3]])), [10, 90]);
    let planar = [&tags[..], &[(PLANAR, &[2])]].concat();
    assert_eq!(greys(&tiff((2, 1), &planar, &[&[10, 90], &[0, 3]])), [10, 90]);
}

#[test]
fn alpha_is_found_among_other_extra_channels() {
    let tags = [GREY, (CHANNELS, &[4]), (BITS, &[8; 4]), (EXTRA, &[0, 2, 0])];
    assert_eq!(greys(&tiff((1, 1), &tags, &[&[55, 255, 51, 0]])), [215]);
}

#[test]
fn the_predictor_steps_over_an_extra_channel() {
    let tags = [RGB[0], (CHANNELS, &[4]), (BITS, &[8; 4]), (EXTRA, &[0]), (PREDICTOR, &[2])];
    let differences = [10, 20, 30, 99, 1, 2, 3, 7, 255, 254, 253, 7];
    let pixels = read(&tiff((3, 1), &tags, &[&differences]));
    assert_eq!(pixels.into_raw(), [10, 20, 30, 11, 22, 33, 10, 20, 30]);
}

#[test]
fn samples_that_run_across_bytes_are_read() {
    let rows = [0xFF, 0xF3, 0x33, 0x00, 0x00, 0x00, 0x0C, 0xCC, 0xFF, 0xF0];
    assert_eq!(greys(&tiff((3, 2), &[GREY, (BITS, &[12])], &[&rows])), [255, 51, 0, 0, 204, 255]);
    let colour = tiff((1, 1), &[RGB[0], RGB[1], (BITS, &[4; 3])], &[&[0xF1, 0x20]]);
    assert_eq!(read(&colour).into_raw(), [255, 17, 34]);
}

#[test]
fn short_floats_are_read() {
    let floats = |bits, samples: &[u8]| {
        greys(&tiff((2, 1), &[GREY, (BITS, &[bits]), (SAMPLE_FORMAT, &[3])], &[samples]))
    };
    // A quarter, then one.
    assert_eq!(floats(16, &[0, 0x34, 0, 0x3C]), [64, 255]);
    assert_eq!(floats(24, &[0, 0, 0x3D, 0, 0, 0x3F]), [64, 255]);
}

#[test]
fn lab_is_converted_in_both_encodings() {
    // White, middle grey, and an orange and a blue as Little CMS converts them.
    let lab = [[255, 0, 0], [128, 0, 0], [170, 30, 60], [100, 10, -50_i16]];
    let srgb = [[255; 3], [119; 3], [229, 139, 49], [56, 90, 175]];
    let srgb = RgbImage::from_raw(4, 1, srgb.concat()).unwrap();
    for (colour, offset) in [(8, 0), (9, 128)] {
        let bytes = lab.map(|[l, a, b]| [l, a + offset, b + offset].map(|v| v as u8));
        let file = tiff((4, 1), &[(COLOUR, &[colour]), RGB[1], RGB[2]], &[bytes.as_flattened()]);
        assert_alike(&read(&file), &srgb, 0.5);
    }
}

#[test]
fn subsampled_chroma_is_shared_out() {
    let tags = [(COLOUR, &[6][..]), RGB[1], RGB[2], (SUBSAMPLING, &[2, 2])];
    let units = [10, 20, 30, 40, 128, 128, 50, 0, 60, 0, 128, 178];
    assert_eq!(greys(&tiff((3, 2), &tags, &[&units])), [10, 20, 120, 30, 40, 130]);
}

#[test]
fn luma_with_headroom_is_stretched() {
    let video = (REFERENCE_BLACK_WHITE, &[16, 235, 128, 240, 128, 240][..]);
    let tags = [(COLOUR, &[6][..]), RGB[1], RGB[2], (SUBSAMPLING, &[1, 1]), video];
    assert_eq!(greys(&tiff((2, 1), &tags, &[&[16, 128, 128, 235, 128, 128]])), [0, 255]);
}
