//! Tells a texture, which is much the same all over, from a scene or an object.

use image::RgbImage;

use crate::imaging::{Plane, opponents};
use crate::method::similar::features::roughness;
use crate::method::similar::parameters::photo::{MOST_UNEVENNESS, PARTS, QUIET_VARIANCE};

/// Whether little of the variance in luma, chroma and roughness lies between a picture's parts.
pub fn is_even(normalised: &RgbImage) -> bool {
    let channels = opponents(normalised);
    let rough = roughness(&channels[0]);
    channels.iter().chain([&rough]).map(share_between).sum::<f32>() / 4.0 <= MOST_UNEVENNESS
}

/// The variance of the parts' means, as a share of that of all pixels.
fn share_between(plane: &Plane) -> f32 {
    let (width, height) = (plane.size().width as usize, plane.size().height as usize);
    let (part_width, part_height) = (width / PARTS, height / PARTS);
    let (mut sums, mut squares) = ([0_u32; PARTS * PARTS], 0_u32);
    for (y, row) in plane.bytes().chunks(width).take(PARTS * part_height).enumerate() {
        let parts = &mut sums[y / part_height * PARTS..][..PARTS];
        for (sum, levels) in parts.iter_mut().zip(row.chunks(part_width)) {
            *sum += levels.iter().map(|&it| u32::from(it)).sum::<u32>();
            squares += levels.iter().map(|&it| u32::from(it).pow(2)).sum::<u32>();
        }
    }
    let (pixels, parts) = ((part_width * part_height) as f32, sums.len() as f32);
    let means = sums.map(|sum| sum as f32 / pixels);
    let mean = means.iter().sum::<f32>() / parts;
    let between = means.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / parts;
    between / (squares as f32 / (pixels * parts) - mean * mean + QUIET_VARIANCE)
}
