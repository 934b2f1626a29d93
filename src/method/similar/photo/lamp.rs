//! Takes the colour of a lamp out of a picture.

use image::RgbImage;

use crate::method::similar::parameters::lamp::GAINS;

/// The picture by daylight, had it been lit by a lamp of this warmth (von Kries).
pub fn by_daylight(pixels: &RgbImage, warmth: f32) -> RgbImage {
    let gains = GAINS.map(|gain| (256.0 * libm::powf(gain, -warmth)) as u32);
    let mut corrected = pixels.clone();
    for pixel in corrected.as_chunks_mut::<3>().0 {
        *pixel = [0, 1, 2].map(|at| ((u32::from(pixel[at]) * gains[at] + 128) >> 8).min(255) as u8);
    }
    corrected
}
