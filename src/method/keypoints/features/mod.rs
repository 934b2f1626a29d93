//! Local features that stay the same when a picture is resized, turned or lit differently.
//!
//! The [`detector`] finds blobs in a [`scale_space`], and [`selection`] keeps the best. Each gets an
//! [`orientation`] from one [`patch`], and a [`descriptor`] from another that is turned that way.

mod descriptor;
mod detector;
mod orientation;
mod patch;
mod scale_space;
mod selection;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod whole;

use fearless_simd::dispatch;
use image::RgbImage;

pub use self::descriptor::{DIMENSIONS, Descriptor};
use self::detector::Blob;
use self::patch::Patch;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub use self::{descriptor::mirrored, whole::of_whole};
use super::keypoint::{Bounds, Keypoint};
use super::parameters::Effort;
use super::parameters::features::{DESCRIPTOR_STEP, LEAST_STRENGTH, ORIENTATION_STEP};
use crate::imaging::{grey, resize_plane};
use crate::method::point::Point;
use crate::simd;

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub keypoint: Keypoint,
    pub descriptor: Descriptor,
}

/// The features that lie `within` some bounds, best first.
pub fn extract(pixels: &RgbImage, effort: Effort, within: Bounds) -> Vec<Feature> {
    extract_down_to(LEAST_STRENGTH, pixels, effort, within)
}

/// Like [`extract`], with another bar for the `strength` of a blob.
#[inline(always)]
pub fn extract_down_to(
    strength: f32,
    pixels: &RgbImage,
    effort: Effort,
    within: Bounds,
) -> Vec<Feature> {
    let mut plane = grey(pixels);
    let (given, (enlarged, most_enlargement)) = (plane.size().long_side(), effort.enlarged);
    let enlarged = enlarged.min((given as f32 * most_enlargement) as u32);
    let size = plane.size().with_long_side(given.clamp(enlarged, effort.long_side));
    if size != plane.size() {
        plane = resize_plane(&plane, size);
    }
    let long_side = size.long_side() as f32;
    let octaves = scale_space::octaves(&plane, (long_side / given as f32).max(1.0));
    let place = |blob: &Blob| {
        let pixel = Point::new(blob.x, blob.y) * (1 << blob.octave) as f32;
        (pixel + Point::new(0.5, 0.5)) * (1.0 / long_side)
    };

    let mut blobs = detector::detect(&octaves, strength);
    blobs.retain(|blob| within.contains(place(blob)));
    let mut features = Vec::new();
    dispatch!(simd::level(), simd => {
        for blob in selection::select(&blobs, size, effort.count) {
            let level = &octaves[blob.octave].levels[blob.level as usize];
            let (centre, sigma) = ([blob.x, blob.y], scale_space::sigma(blob.level));
            let scale = libm::log2f(sigma / long_side) + blob.octave as f32;
            let upright = Patch::new(simd, level, centre, [ORIENTATION_STEP * sigma, 0.0]);
            let angles = orientation::orientations(simd, &upright, effort.second_direction);
            for angle in angles.into_iter().flatten() {
                let step = Point::towards(angle) * (DESCRIPTOR_STEP * sigma);
                let turned = Patch::new(simd, level, centre, [step.x, step.y]);
                let keypoint = Keypoint { place: place(&blob), scale, angle };
                features.push(Feature { keypoint, descriptor: descriptor::describe(simd, &turned) });
            }
            if features.len() >= effort.count {
                break;
            }
        }
    });
    features.truncate(effort.count);
    features
}
