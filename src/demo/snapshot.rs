//! A picture as a phone sees it: turned, at a slant, and under a lamp.

use image::RgbImage;
use image::imageops::interpolate_bilinear;

use super::point::{Point, point};

const SIZE: (u32, u32) = (800, 640);
const TURN: f32 = 0.22;
/// How much nearer the table is at the bottom edge than in the middle, as a share.
const SLANT: f32 = 0.24;
/// How many of the picture's pixels lie in one of the photo's, in the middle.
const DISTANCE: f32 = 1.25;
const LAMP: [f32; 3] = [1.04, 0.95, 0.8];

pub fn on_table(picture: &RgbImage, table: &RgbImage) -> RgbImage {
    let middle = |(width, height): (u32, u32)| point(width as f32, height as f32) * 0.5;
    let sample = |pixels: &RgbImage, from_middle: Point| {
        let Point { x, y } = from_middle + middle(pixels.dimensions());
        interpolate_bilinear(pixels, x, y)
    };
    RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
        let seen = point(x as f32, y as f32) - middle(SIZE);
        let nearness = 1.0 + SLANT * seen.y / middle(SIZE).y;
        let at = seen * (DISTANCE / nearness);
        let colour = sample(picture, at.along(Point::towards(TURN)))
            .or_else(|| sample(table, at * 0.35))
            .unwrap_or([0; 3].into());
        let light = 0.55 + 0.4 * nearness;
        [0, 1, 2].map(|channel| (f32::from(colour[channel]) * LAMP[channel] * light) as u8).into()
    })
}
