//! What happens to pictures on their way to being a query.

use image::imageops::{grayscale, overlay};
use image::{Rgb, RgbImage};
use patchfind::geometry::Size;
use patchfind::imaging::resize;
use patchfind::picture::{Limits, Picture, encode_jpeg};

/// Resized to a percentage, a little brighter, and saved as a poor JPEG.
pub fn copied(pixels: &RgbImage, percent: u32) -> RgbImage {
    let size = Size::new(pixels.width() * percent / 100, pixels.height() * percent / 100);
    let mut copy = resize(pixels, size);
    copy.iter_mut().for_each(|level| *level = level.saturating_add(*level / 10));
    let saved = Picture::open(encode_jpeg(&copy, 70), Limits::default()).unwrap();
    RgbImage::clone(&saved.scaled(u32::MAX).unwrap())
}

pub fn grey(pixels: &RgbImage) -> RgbImage {
    inked(pixels, [0; 3], [255; 3])
}

/// The same pattern in one of three pairs of inks.
pub fn colourway(pixels: &RgbImage, number: u64) -> RgbImage {
    let (dark, light) = [
        ([90, 0, 0], [255, 200, 120]),
        ([0, 0, 90], [120, 220, 255]),
        ([0, 70, 0], [170, 255, 130]),
    ][number as usize];
    inked(pixels, dark, light)
}

/// The same pattern, printed in two inks.
pub fn inked(pixels: &RgbImage, dark: [u8; 3], light: [u8; 3]) -> RgbImage {
    let shades = grayscale(pixels);
    RgbImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        let shade = u16::from(shades[(x, y)][0]);
        let mix = |at: usize| u16::from(dark[at]) * (255 - shade) + u16::from(light[at]) * shade;
        Rgb([0, 1, 2].map(|channel| (mix(channel) / 255) as u8))
    })
}

/// Off centre on a wide mount.
pub fn mounted(pixels: &RgbImage, shade: u8) -> RgbImage {
    let mut sheet = flat(pixels.width() + 240, pixels.height() + 200, shade);
    overlay(&mut sheet, pixels, 100, 130);
    sheet
}

pub fn flat(width: u32, height: u32, shade: u8) -> RgbImage {
    RgbImage::from_pixel(width, height, Rgb([shade; 3]))
}
