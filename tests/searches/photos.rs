//! Pictures with things in them, and photographs of those.

use fastrand::Rng;
use image::{Rgb, RgbImage};
use patchfind::geometry::Size;
use patchfind::imaging::resize;

/// Discs and boxes of every size, one over another: the "dead leaves" model of a photograph.
pub fn poster(seed: u64, width: u32, height: u32) -> RgbImage {
    let mut rng = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut pixels = RgbImage::from_pixel(2 * width, 2 * height, Rgb([128; 3]));
    for leaf in 0..width * height / 100 {
        let (radius, is_round) = (4 + rng.u32(..2 + 3000 / (30 + leaf / 3)), rng.bool());
        let (x, y) = (rng.u32(..2 * width), rng.u32(..2 * height));
        let shade = rng.u8(..170);
        let colour = Rgb([(); 3].map(|()| shade + rng.u8(..86)));
        for v in y.saturating_sub(radius)..(y + radius).min(2 * height) {
            for u in x.saturating_sub(radius)..(x + radius).min(2 * width) {
                if !is_round || u.abs_diff(x).pow(2) + v.abs_diff(y).pow(2) < radius * radius {
                    pixels[(u, v)] = colour;
                }
            }
        }
    }
    resize(&pixels, Size::new(width, height))
}

/// How a picture lies in a scene.
pub struct Pose {
    pub centre: [f32; 2],
    pub degrees: f32,
    pub scale: f32,
    /// How much nearer its right edge is than its middle, as a share.
    pub slant: f32,
}

impl Pose {
    /// Where a place in the scene is in a picture of this size.
    pub fn in_picture(&self, [x, y]: [f32; 2], (width, height): (u32, u32)) -> [f32; 2] {
        let (sine, cosine) = self.degrees.to_radians().sin_cos();
        let (x, y) = ((x - self.centre[0]) / self.scale, (y - self.centre[1]) / self.scale);
        let (across, down) = (x * cosine + y * sine, y * cosine - x * sine);
        let (half_width, half_height) = (width as f32 / 2.0, height as f32 / 2.0);
        let depth = 1.0 + self.slant * across / half_width;
        [across / depth + half_width, down / depth + half_height]
    }

    pub fn lay(&self, picture: &RgbImage, scene: &mut RgbImage) {
        for (x, y, pixel) in scene.enumerate_pixels_mut() {
            let [u, v] = self.in_picture([x as f32 + 0.5, y as f32 + 0.5], picture.dimensions());
            if let Some(colour) = image::imageops::interpolate_bilinear(picture, u - 0.5, v - 0.5) {
                *pixel = colour;
            }
        }
    }
}

/// Under a warm lamp, whose reflection washes out a spot.
pub fn lamplit(scene: &RgbImage, glare: [f32; 2]) -> RgbImage {
    RgbImage::from_fn(scene.width(), scene.height(), |x, y| {
        let away = (x as f32 - glare[0]).hypot(y as f32 - glare[1]) / 35.0;
        let (shine, gains) = (220.0 * (-away * away).exp(), [1.0, 0.8, 0.55]);
        Rgb([0, 1, 2].map(|at| (f32::from(scene[(x, y)][at]) * gains[at] + shine) as u8))
    })
}
