//! Sixty-four bits that tell a picture's copies from pictures that merely look like it.
//!
//! Texture changes when a copy is shrunk or recompressed, but the broad layout of light and dark
//! does not. As in other perceptual hashes, each bit comes from one low frequency of the luma.

use std::f32::consts::PI;

use image::RgbImage;

use crate::imaging::grey;
use crate::method::linear::{combine, coordinates, dot};

/// The frequencies across and down, including the constant.
const FREQUENCIES: usize = 8;
/// A bit is set above this multiple of the typical coefficient. Symmetric designs have many
/// coefficients at zero, where the sign would be noise.
const BAR: f32 = 0.2;
/// And above this many grey levels, so that a flat picture sets none.
const LEAST_BAR: f32 = 0.15;
/// The lead of shared bits that the luckiest of a few thousand unrelated pictures reaches.
const CHANCE: u32 = 4;

/// Which of a picture's low frequencies are clearly positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub const BYTES: usize = 8;

    pub fn of(canvas: &RgbImage) -> Self {
        let luma = grey(canvas);
        let (across, down) = (waves(luma.size().width), waves(luma.size().height));
        let floats = |row: &[u8]| row.iter().map(|&value| f32::from(value)).collect::<Vec<_>>();
        let rows: Vec<_> =
            luma.whole().rows().map(|row| coordinates(&across, &floats(row))).collect();
        let mut coefficients = Vec::new();
        for (y, wave) in down.iter().enumerate() {
            // Coefficients fall with their frequency, so this gives every bit the same odds.
            let evened = |(x, value): (usize, f32)| value * ((x * x + y * y) as f32).sqrt();
            coefficients.extend(combine(&rows, wave).into_iter().enumerate().map(evened));
        }
        let typical = (dot(&coefficients, &coefficients) / coefficients.len() as f32).sqrt();
        let bar = (BAR * typical).max(LEAST_BAR);
        Self(coefficients.iter().fold(0, |bits, &value| bits << 1 | u64::from(value > bar)))
    }

    /// The bits that both have, less those that only one has, as far as that passes chance. A
    /// featureless picture gives no evidence at all.
    #[inline(always)]
    pub fn evidence(self, other: Self) -> u32 {
        (self.0 & other.0).count_ones().saturating_sub((self.0 ^ other.0).count_ones() + CHANCE)
    }

    /// Whether there is any [`evidence`](Self::evidence). One count of bits mostly settles it.
    #[inline(always)]
    pub fn resembles(self, other: Self) -> bool {
        (self.0 ^ other.0).count_ones() + CHANCE < self.0.count_ones() && self.evidence(other) > 0
    }

    /// Of the bits that either has, the share that only one has.
    pub fn gap(self, other: Self) -> f32 {
        (self.0 ^ other.0).count_ones() as f32 / (self.0 | other.0).count_ones().max(1) as f32
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        Self(u64::from_le_bytes(bytes))
    }
}

/// The waves of the discrete cosine transform, under a window. The first takes a weighted mean,
/// and the others ignore a constant.
///
/// The window fades towards the edges, where copies differ most, and it leans to one side, so that
/// a symmetric design excites odd waves too.
fn waves(side: u32) -> Vec<Vec<f32>> {
    let places: Vec<_> = (0..side).map(|at| (at as f32 + 0.5) / side as f32).collect();
    let mut window: Vec<_> = places.iter().map(|x| (x * (1.0 - x)).sqrt() * (x + 0.5)).collect();
    let total: f32 = window.iter().sum();
    window.iter_mut().for_each(|weight| *weight /= total);
    let wave = |frequency: usize| {
        let cosines: Vec<_> =
            places.iter().map(|x| libm::cosf(PI * frequency as f32 * x)).collect();
        let constant = if frequency == 0 { 0.0 } else { dot(&cosines, &window) };
        cosines.iter().zip(&window).map(|(cosine, weight)| (cosine - constant) * weight).collect()
    };
    (0..FREQUENCIES).map(wave).collect()
}
