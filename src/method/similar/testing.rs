//! What the stages' tests share.

use std::sync::LazyLock;

use image::RgbImage;

use super::hash::PerceptualHash;
use super::model::Fitted;
use super::signature::{Signature, WIDTHS};
use super::{Similar, features};
use crate::imaging::testing::{clouds, seeded};
use crate::method::Method;
use crate::method::linear::{add_scaled, noise};

/// A model of two dozen [`photograph`]s, most of them tinted.
pub static MODEL: LazyLock<Fitted> = LazyLock::new(|| {
    let tint = |seed: u64| [1, 2, 4].map(|bit| if seed & bit == 0 { 0 } else { 120 });
    let sample = (0..24).map(|seed| features::extract(&tinted(seed, tint(seed))));
    let sample: Vec<_> = sample.collect();
    Fitted::read(&Similar.fit(&sample, sample.len())).unwrap()
});

/// A normalised picture.
pub fn photograph(seed: u64) -> RgbImage {
    clouds(seed, 192, 128)
}

/// A photograph at half its contrast, with so much added to red, green and blue.
pub fn tinted(seed: u64, tint: [u8; 3]) -> RgbImage {
    let mut pixels = photograph(seed);
    pixels.iter_mut().zip(tint.iter().cycle()).for_each(|(level, tint)| *level = *level / 2 + tint);
    pixels
}

/// Arbitrary numbers for each cue.
pub fn cues(seed: usize) -> [Vec<f32>; 3] {
    [0, 1, 2].map(|cue| noise(1000 + 3 * seed + cue, WIDTHS[cue]))
}

/// About a quarter of its bits are set.
pub fn hash(seed: usize) -> PerceptualHash {
    let mut rng = seeded(seed as u64);
    PerceptualHash::from_bytes((rng.u64(..) & rng.u64(..)).to_le_bytes())
}

/// The signature of a picture that is like no other.
pub fn signature(seed: usize) -> Signature {
    Signature::new(hash(seed), cues(seed))
}

/// One with a hash of its own, that looks like `signature(like)` but for so much of `seed`.
pub fn look_alike(like: usize, seed: usize, amount: f32) -> Signature {
    let mut numbers = cues(like);
    numbers.iter_mut().zip(cues(seed)).for_each(|(ours, other)| add_scaled(ours, amount, &other));
    Signature::new(hash(seed), numbers)
}
