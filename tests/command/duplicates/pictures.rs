//! Copies, and pictures that only look like copies.

use fastrand::Rng;
use image::imageops::{interpolate_bilinear, overlay};
use image::{Rgb, RgbImage};
use patchfind::geometry::{Rect, Size};
use patchfind::imaging::{crop, resize};

use super::alter::flat;

/// 60% of each side, anywhere.
pub fn cropped(pixels: &RgbImage, rng: &mut Rng) -> RgbImage {
    let (width, height) = (pixels.width() * 3 / 5, pixels.height() * 3 / 5);
    let (x, y) = (rng.u32(..=pixels.width() - width), rng.u32(..=pixels.height() - height));
    crop(pixels, Rect::new(x, y, width, height))
}

/// Turned within its own frame, with black corners.
pub fn askew(pixels: &RgbImage, degrees: f32) -> RgbImage {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let (middle_x, middle_y) = (pixels.width() as f32 / 2.0, pixels.height() as f32 / 2.0);
    RgbImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        let (x, y) = (x as f32 - middle_x, y as f32 - middle_y);
        let (x, y) = (middle_x + x * cosine - y * sine, middle_y + x * sine + y * cosine);
        interpolate_bilinear(pixels, x, y).unwrap_or(Rgb([0; 3]))
    })
}

/// With a line of writing on a white bar, over its foot or below it.
pub fn captioned(pixels: &RgbImage, is_below: bool, rng: &mut Rng) -> RgbImage {
    let (width, bar) = (pixels.width(), pixels.height() / 6);
    let mut copy = flat(width, pixels.height() + if is_below { bar } else { 0 }, 255);
    let top = copy.height() - bar;
    overlay(&mut copy, &crop(pixels, Rect::new(0, 0, width, top)), 0, 0);
    write(&mut copy, Rect::new(10, top + bar / 4, width - 20, bar / 2), rng);
    copy
}

/// The back of a card: one printed form, and so many lines of writing.
pub fn card(seed: u64, lines: u32) -> RgbImage {
    let (mut card, mut printer) =
        (RgbImage::from_pixel(480, 320, Rgb([238, 228, 205])), Rng::with_seed(0));
    for [x, y, width, height] in
        [[120, 20, 240, 24], [30, 60, 420, 10], [30, 80, 420, 10], [30, 290, 420, 10]]
    {
        write(&mut card, Rect::new(x, y, width, height), &mut printer);
    }
    overlay(&mut card, &flat(2, 170, 40), 240, 105);
    let mut writer = Rng::with_seed(seed + 1);
    (0..lines)
        .for_each(|line| write(&mut card, Rect::new(260, 130 + 40 * line, 180, 14), &mut writer));
    card
}

/// Lines of text, in the one layout of a book.
pub fn page(seed: u64) -> RgbImage {
    let (mut page, mut rng) = (flat(320, 440, 240), Rng::with_seed(seed + 100));
    (0..20).for_each(|line| write(&mut page, Rect::new(30, 40 + 18 * line, 260, 10), &mut rng));
    page
}

/// Soft clouds, with no sharp detail at all.
pub fn sky(seed: u64) -> RgbImage {
    let mut rng = Rng::with_seed(seed + 200);
    let clouds = RgbImage::from_fn(7, 5, |_, y| {
        let shade = rng.u8(..24) + 10 * y as u8;
        Rgb([90 + shade, 130 + shade, 180 + shade])
    });
    resize(&clouds, Size::new(300, 200))
}

/// Fills a line with letters, each a few dots of a grid of 3×5, and spaces.
fn write(sheet: &mut RgbImage, line: Rect, rng: &mut Rng) {
    let side = (line.height / 5).max(1);
    let dot = flat(side, side, 30);
    for left in (line.x..line.right() - 3 * side).step_by(4 * side as usize) {
        let letter = if rng.u8(..5) == 0 { 0 } else { rng.u16(..) };
        for at in (0..15).filter(|at| letter >> at & 1 == 1) {
            overlay(sheet, &dot, (left + at % 3 * side).into(), (line.y + at / 3 * side).into());
        }
    }
}
