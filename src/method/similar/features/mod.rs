//! What a canvas looks like, in a few thousand numbers that depend on no collection.
//!
//! Each aspect is a list of groups. A group's weight sets its say, and the weights together give
//! the aspect a total variance of about 1 in a mixed collection of photographs.

mod codes;
mod covariance;
mod palette;
mod planes;
mod pyramid;

use image::RgbImage;

use self::codes::{COLOUR_EDGES, Ternary, binary, colour_edges};
use self::covariance::{describe, energy, length, places, signed};
use self::palette::{COLOURS, Palette, VALUES};
use self::planes::{ZERO, respond, roughness};
use self::pyramid::{ACROSS, BANK, DOWN, Pyramid, SPOT, Scale};
use super::fingerprint::Fingerprint;
use crate::descriptor::kernel::UNIFORM_BINS;
use crate::imaging::{Plane, halve};

/// How many numbers describe pattern, shading and colour.
pub const LENGTHS: [usize; 3] = [
    length(27) + length(8) + 5 * UNIFORM_BINS,
    length(25) + length(14) + COLOUR_EDGES + 8 * UNIFORM_BINS,
    3 * COLOURS,
];

/// A stored number counts steps of this size.
const STEP: f32 = 1.0 / 4096.0;
/// The thresholds of the two ternary patterns, in standardised grey levels.
const FAINT: u8 = 3;
const STRONG: u8 = 13;
/// Responses that vary by about 1: of standardised grey, and of chroma.
const GREY_RESPONSE: f32 = 6.4;
const CHROMA_RESPONSE: f32 = 2.0;

/// The features of a canvas, as builds cache them.
pub fn extract(canvas: &RgbImage) -> Vec<u8> {
    let pyramid = Pyramid::new(canvas);
    let Pyramid { fine, middle, .. } = &pyramid;
    let (faint, strong) = (Ternary::new(&fine.grey, FAINT, 3), Ternary::new(&fine.grey, STRONG, 1));
    let filtered = [&fine.bank[ACROSS], &fine.bank[DOWN], &fine.spots].map(|it| &it.strength);
    let [_, red, yellow] = &middle.opponents;
    let palette = Palette::new(canvas, &halve(&roughness(&fine.opponents[0])));

    // Pattern: what survives recolouring, even of dark on light to light on dark.
    let pattern = [
        (0.16, energies(&pyramid)),
        (0.16, describe(responses(fine))),
        (1.0, faint.either_way()),
        (1.0, strong.either_way()),
        (1.0, binary(&filtered, 3)),
    ];
    // Shading: how light and colour lie on the pattern.
    let shading = [
        (0.11, light_and_colour(&pyramid)),
        (0.11, colour_responses(middle)),
        (0.8, colour_edges(middle)),
        (1.0, binary(&[red, yellow], 1)),
        (1.0, binary(&[red, yellow], 4)),
        (1.5, faint.polarity()),
        (1.5, strong.polarity()),
    ];
    let colour = [(1.1, palette.by_roughness), (0.6, palette.centre)];

    let mut bytes = Fingerprint::of(canvas).to_bytes().to_vec();
    for (weight, group) in pattern.iter().chain(&shading).chain(&colour) {
        let steps = group.iter().map(|number| (number * weight / STEP).round() as i16);
        bytes.extend(steps.flat_map(i16::to_le_bytes));
    }
    bytes
}

/// The only numbers of the colour aspect that a grey canvas sets.
pub fn grey_bins() -> impl Iterator<Item = usize> {
    (0..LENGTHS[2]).filter(|bin| bin % COLOURS < VALUES)
}

/// What [`extract`] wrote.
pub struct Features<'a>(pub &'a [u8]);

impl Features<'_> {
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::from_bytes(*self.0.first_chunk().expect("features start with a fingerprint"))
    }

    /// The numbers of one aspect, by its place in [`LENGTHS`].
    pub fn aspect(&self, aspect: usize) -> Vec<f32> {
        let numbers = self.0[Fingerprint::BYTES..].as_chunks().0;
        let numbers = &numbers[LENGTHS[..aspect].iter().sum()..][..LENGTHS[aspect]];
        numbers.iter().map(|&steps| f32::from(i16::from_le_bytes(steps)) * STEP).collect()
    }
}

/// Which directions and scales of detail occur together, and where.
fn energies(pyramid: &Pyramid) -> Vec<f32> {
    let size = pyramid.coarse.grey.size();
    let mut channels = places(size);
    for scale in pyramid.scales() {
        channels.extend(scale.bank.iter().map(|response| energy(&response.strength, size)));
    }
    describe(channels)
}

fn responses(scale: &Scale) -> Vec<Vec<f32>> {
    scale.bank.iter().map(|response| signed(&response.signed, GREY_RESPONSE)).collect()
}

/// Which brightness and colour go with which roughness, highlights and shadows, and where.
fn light_and_colour(pyramid: &Pyramid) -> Vec<f32> {
    /// A spot stands out once its response passes this.
    const SPOT_BAR: u8 = 13;
    let coarse = &pyramid.coarse;
    let ([luma, red, yellow], size) = (&coarse.opponents, coarse.grey.size());
    let (light, red, yellow) = (signed(luma, 40.0), signed(red, 10.0), signed(yellow, 10.0));
    let vividness = red.iter().zip(&yellow).map(|(a, b)| (10.0 * (a * a + b * b).sqrt()).sqrt());
    let extremity = light.iter().map(|light| light.abs() * 1.3);

    let mut channels = places(size);
    channels.extend([vividness.collect(), extremity.collect(), light, red, yellow]);
    channels.extend([&coarse.spots, &coarse.bank[DOWN]].map(|it| signed(&it.signed, 32.0)));
    for scale in pyramid.scales() {
        channels.extend(scale.opponents.iter().map(|plane| energy(&roughness(plane), size)));
    }
    for scale in [&pyramid.fine, &pyramid.middle] {
        let above = |plane: &Plane, bar: u8| plane.map(|value| value.saturating_sub(bar));
        let highlights = above(&scale.spots.signed, ZERO + SPOT_BAR);
        let pits = scale.spots.signed.map(|value| (ZERO - SPOT_BAR).saturating_sub(value));
        let lit_from_below = above(&scale.bank[DOWN].signed, ZERO);
        channels.extend([highlights, pits, lit_from_below].map(|plane| energy(&plane, size)));
    }
    describe(channels)
}

/// How the edges of chroma follow those of luma.
fn colour_responses(scale: &Scale) -> Vec<f32> {
    let mut channels = responses(scale);
    for chroma in &scale.opponents[1..] {
        let masks = [BANK[ACROSS], BANK[DOWN], SPOT];
        channels.extend(masks.map(|mask| signed(&respond(chroma, mask).signed, CHROMA_RESPONSE)));
    }
    describe(channels)
}
