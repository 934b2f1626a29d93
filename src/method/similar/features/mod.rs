//! What a normalised picture looks like, in a few thousand numbers that depend on no collection.
//!
//! They describe three cues: pattern, shading and colour. Each is a list of weighted groups.

mod colour;
mod covariance;
mod filters;
mod patterns;
mod pyramid;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use image::RgbImage;

use self::colour::{COLOURS, ColourHistograms, VALUES};
use self::covariance::{describe, energy, length, positions, signed};
pub use self::filters::roughness;
use self::filters::{ZERO, respond};
use self::patterns::{COLOUR_EDGE_BINS, Ternary, binary, colour_edges};
use self::pyramid::{ACROSS, BANK, DOWN, Level, Pyramid, SPOT};
use super::hash::PerceptualHash;
use super::parameters::features::{
    BANDS, CHROMA_RESPONSE_UNIT, CHROMA_THRESHOLDS, CHROMA_UNIT, COARSE_RESPONSE_UNIT,
    EXTREMITY_GAIN, FAINT_THRESHOLD, FILTERED_THRESHOLD, GREY_RESPONSE_UNIT, LUMA_UNIT,
    SPOT_THRESHOLD, STRONG_THRESHOLD, VIVIDNESS_GAIN,
};
use super::parameters::weights;
use crate::descriptor::kernel::UNIFORM_BINS;
use crate::imaging::{Plane, halve};

/// The places of two of the cues in any list of all three.
pub const PATTERN: usize = 0;
pub const COLOUR: usize = 2;

/// How many numbers describe pattern, shading and colour.
pub const LENGTHS: [usize; 3] = [
    length(27) + length(8) + 5 * UNIFORM_BINS,
    length(25) + length(14) + COLOUR_EDGE_BINS + (5 + BANDS as usize) * UNIFORM_BINS,
    3 * COLOURS,
];

/// A stored number counts steps of this size.
const STEP: f32 = 1.0 / 4096.0;

/// The features of a picture, as builds cache them.
pub fn extract(picture: &RgbImage) -> Vec<u8> {
    let pyramid = Pyramid::new(picture);
    let Pyramid { fine, middle, .. } = &pyramid;
    let (faint, strong) = (
        Ternary::new(&fine.grey, FAINT_THRESHOLD, BANDS),
        Ternary::new(&fine.grey, STRONG_THRESHOLD, 1),
    );
    let filtered = [&fine.bank[ACROSS], &fine.bank[DOWN], &fine.spots].map(|it| &it.strength);
    let [_, red, yellow] = &middle.opponents;
    let colours = ColourHistograms::new(picture, &halve(&roughness(&fine.opponents[0])));

    // Pattern: what survives recolouring, even of dark on light to light on dark.
    let pattern = [
        (weights::PATTERN_COVARIANCES, energies(&pyramid)),
        (weights::PATTERN_COVARIANCES, describe(responses(fine))),
        (weights::TERNARY_PATTERNS, faint.unsigned()),
        (weights::TERNARY_PATTERNS, strong.unsigned()),
        (weights::FILTERED_PATTERNS, binary(&filtered, FILTERED_THRESHOLD)),
    ];
    // Shading: how light and colour lie on the pattern.
    let shading = [
        (weights::SHADING_COVARIANCES, light_and_colour(&pyramid)),
        (weights::SHADING_COVARIANCES, colour_responses(middle)),
        (weights::COLOUR_EDGES, colour_edges(middle)),
        (weights::CHROMA_PATTERNS, binary(&[red, yellow], CHROMA_THRESHOLDS[0])),
        (weights::CHROMA_PATTERNS, binary(&[red, yellow], CHROMA_THRESHOLDS[1])),
        (weights::POLARITY, faint.polarity()),
        (weights::POLARITY, strong.polarity()),
    ];
    let colour = [
        (weights::COLOURS_BY_ROUGHNESS, colours.by_roughness),
        (weights::CENTRAL_COLOURS, colours.centre),
    ];

    let mut bytes = PerceptualHash::of(picture).to_bytes().to_vec();
    for (weight, group) in pattern.iter().chain(&shading).chain(&colour) {
        let steps = group.iter().map(|number| (number * weight / STEP).round() as i16);
        bytes.extend(steps.flat_map(i16::to_le_bytes));
    }
    bytes
}

/// The only numbers of the colour cue that a grey picture sets.
pub fn grey_bins() -> impl Iterator<Item = usize> {
    (0..LENGTHS[COLOUR]).filter(|bin| bin % COLOURS < VALUES)
}

/// What [`extract`] wrote.
pub struct Features<'a>(pub &'a [u8]);

impl Features<'_> {
    pub fn hash(&self) -> PerceptualHash {
        PerceptualHash::from_bytes(*self.0.first_chunk().expect("features start with a hash"))
    }

    /// The numbers of one cue, by its place in [`LENGTHS`].
    pub fn cue(&self, cue: usize) -> Vec<f32> {
        let numbers = self.0[PerceptualHash::BYTES..].as_chunks().0;
        let numbers = &numbers[LENGTHS[..cue].iter().sum()..][..LENGTHS[cue]];
        numbers.iter().map(|&steps| f32::from(i16::from_le_bytes(steps)) * STEP).collect()
    }
}

/// Which directions and scales of detail occur together, and where.
fn energies(pyramid: &Pyramid) -> Vec<f32> {
    let size = pyramid.coarse.grey.size();
    let mut channels = positions(size);
    for level in pyramid.levels() {
        channels.extend(level.bank.iter().map(|response| energy(&response.strength, size)));
    }
    describe(channels)
}

fn responses(level: &Level) -> Vec<Vec<f32>> {
    level.bank.iter().map(|response| signed(&response.signed, GREY_RESPONSE_UNIT)).collect()
}

/// Which brightness and colour go with which roughness, highlights and shadows, and where.
fn light_and_colour(pyramid: &Pyramid) -> Vec<f32> {
    let coarse = &pyramid.coarse;
    let ([luma, red, yellow], size) = (&coarse.opponents, coarse.grey.size());
    let (light, red, yellow) =
        (signed(luma, LUMA_UNIT), signed(red, CHROMA_UNIT), signed(yellow, CHROMA_UNIT));
    let vividness =
        red.iter().zip(&yellow).map(|(a, b)| (VIVIDNESS_GAIN * (a * a + b * b).sqrt()).sqrt());
    let extremity = light.iter().map(|light| light.abs() * EXTREMITY_GAIN);

    let mut channels = positions(size);
    channels.extend([vividness.collect(), extremity.collect(), light, red, yellow]);
    channels.extend(
        [&coarse.spots, &coarse.bank[DOWN]].map(|it| signed(&it.signed, COARSE_RESPONSE_UNIT)),
    );
    for level in pyramid.levels() {
        channels.extend(level.opponents.iter().map(|plane| energy(&roughness(plane), size)));
    }
    for level in [&pyramid.fine, &pyramid.middle] {
        let above =
            |plane: &Plane, threshold: u8| plane.map(|value| value.saturating_sub(threshold));
        let highlights = above(&level.spots.signed, ZERO + SPOT_THRESHOLD);
        let pits = level.spots.signed.map(|value| (ZERO - SPOT_THRESHOLD).saturating_sub(value));
        let lit_from_below = above(&level.bank[DOWN].signed, ZERO);
        channels.extend([highlights, pits, lit_from_below].map(|plane| energy(&plane, size)));
    }
    describe(channels)
}

/// How the edges of chroma follow those of luma.
fn colour_responses(level: &Level) -> Vec<f32> {
    let mut channels = responses(level);
    for chroma in &level.opponents[1..] {
        let masks = [BANK[ACROSS], BANK[DOWN], SPOT];
        channels
            .extend(masks.map(|mask| signed(&respond(chroma, mask).signed, CHROMA_RESPONSE_UNIT)));
    }
    describe(channels)
}
