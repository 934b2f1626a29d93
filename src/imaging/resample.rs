//! Cropping and resizing.
//!
//! `fast_image_resize` convolves bytes in integers, so its instruction sets agree exactly once
//! they are given the same weights.

use std::f64::consts::PI;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::{U8, U8x3};
use fast_image_resize::{Filter, FilterType, PixelTrait, ResizeAlg, ResizeOptions, Resizer};
use fearless_simd::dispatch;
use image::RgbImage;

use super::Plane;
use crate::geometry::{Rect, Size};

/// How far both filters reach to each side, in pixels.
const LOBES: f64 = 3.0;

/// A copy of part of a picture.
pub fn crop(pixels: &RgbImage, part: Rect) -> RgbImage {
    image::imageops::crop_imm(pixels, part.x, part.y, part.width, part.height).to_image()
}

/// The picture at exactly the given size.
pub fn resize(pixels: &RgbImage, size: Size) -> RgbImage {
    resize_rgb(pixels, size, with_filter(lanczos))
}

/// Part of a picture at the given size. `part` counts `unit` steps to one pixel.
pub fn resize_part(pixels: &RgbImage, part: Rect, unit: u32, size: Size) -> RgbImage {
    let [x, y, width, height] = <[u32; 4]>::from(part).map(|n| f64::from(n) / f64::from(unit));
    resize_rgb(pixels, size, with_filter(lanczos).crop(x, y, width, height))
}

/// The plane at exactly the given size.
pub(crate) fn resize_plane(plane: &Plane, size: Size) -> Plane {
    let mut resized = Plane::blank(size);
    convolve::<U8>((plane.bytes(), plane.size()), (resized.bytes_mut(), size), with_filter(spline));
    resized
}

/// The mean of each square of `side` pixels: a quick first step, with a sharper one to follow.
/// Squares at the right and bottom edges may be partial.
pub fn average_squares(pixels: &RgbImage, side: u32) -> RgbImage {
    let (width, height) = (pixels.width().div_ceil(side), pixels.height().div_ceil(side));
    let (side, row_bytes) = (side as usize, 3 * pixels.width() as usize);
    let mut means = Vec::with_capacity(3 * width as usize * height as usize);
    let mut columns = vec![0_u16; row_bytes];
    dispatch!(crate::simd::level(), _ => {
        for band in pixels.as_raw().chunks(side * row_bytes) {
            columns.fill(0);
            for row in band.chunks_exact(row_bytes) {
                columns.iter_mut().zip(row).for_each(|(sum, &byte)| *sum += u16::from(byte));
            }
            let rows = band.len() / row_bytes;
            for square in columns.as_chunks::<3>().0.chunks(side) {
                let count = (rows * square.len()) as u16;
                let sum = |channel: usize| square.iter().map(|column| column[channel]).sum::<u16>();
                means.extend([0, 1, 2].map(|channel| ((sum(channel) + count / 2) / count) as u8));
            }
        }
    });
    RgbImage::from_raw(width, height, means).expect("each square gave a pixel")
}

/// The bytes that a resize takes: its first pass, its weights, its result and one copy of that.
pub fn memory_needed(from: Size, to: Size) -> u64 {
    const WEIGHT_BYTES_A_LINE: u64 = 160;
    let first_pass = u64::from(from.width) * u64::from(to.height);
    3 * (first_pass + 2 * to.pixels()) + WEIGHT_BYTES_A_LINE * u64::from(from.long_side())
}

/// The library's own Lanczos filter calls the platform's sine, whose last bit varies.
fn lanczos(x: f64) -> f64 {
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { libm::sin(PI * x) / (PI * x) };
    if x.abs() < LOBES { sinc(x) * sinc(x / LOBES) } else { 0.0 }
}

/// Dersch's Spline36 kernel. It keeps fine grain as Lanczos's does, and needs no sines.
fn spline(x: f64) -> f64 {
    let (piece, x) = (x.abs() as usize, x.abs().fract());
    match piece {
        0 => ((13.0 / 11.0 * x - 453.0 / 209.0) * x - 3.0 / 209.0) * x + 1.0,
        1 => ((-6.0 / 11.0 * x + 270.0 / 209.0) * x - 156.0 / 209.0) * x,
        2 => ((1.0 / 11.0 * x - 45.0 / 209.0) * x + 26.0 / 209.0) * x,
        _ => 0.0,
    }
}

fn with_filter(kernel: fn(f64) -> f64) -> ResizeOptions {
    let filter = Filter::new("custom", kernel, LOBES).expect("the support is positive");
    ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Custom(filter)))
}

fn resize_rgb(pixels: &RgbImage, size: Size, options: ResizeOptions) -> RgbImage {
    let mut resized = RgbImage::new(size.width, size.height);
    convolve::<U8x3>((pixels, pixels.dimensions().into()), (&mut resized, size), options);
    resized
}

/// The typed interface compiles the kernels of one pixel type instead of all thirteen.
fn convolve<P: PixelTrait>(
    (from, from_size): (&[u8], Size),
    (to, to_size): (&mut [u8], Size),
    options: ResizeOptions,
) {
    let from = TypedImageRef::<P>::from_buffer(from_size.width, from_size.height, from)
        .expect("the buffer fits its size");
    let mut to = TypedImage::from_buffer(to_size.width, to_size.height, to)
        .expect("the buffer fits its size");
    Resizer::new().resize_typed(&from, &mut to, &options).expect("the part is inside the picture");
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]

        #[test]
        fn squares_are_averaged_as_pixel_by_pixel(
            (width, height) in (1..70_u32, 1..20_u32),
            side in prop::sample::select(vec![2, 4, 8]),
            bytes in prop::collection::vec(any::<u8>(), 3 * 70 * 20),
        ) {
            let bytes = bytes[..(3 * width * height) as usize].to_vec();
            let pixels = RgbImage::from_raw(width, height, bytes).unwrap();
            let plain = RgbImage::from_fn(width.div_ceil(side), height.div_ceil(side), |x, y| {
                let square = crop(&pixels, Rect::new(x * side, y * side, side, side));
                let sum = |channel| square.pixels().map(|p| f64::from(p[channel])).sum::<f64>();
                [0, 1, 2].map(|c| (sum(c) / square.pixels().len() as f64).round() as u8).into()
            });
            crate::simd::on_each_level(|| assert_eq!(average_squares(&pixels, side), plain));
        }
    }
}
