//! A perceptual hash: 64 bits that tell a picture's copies from pictures that merely look like it.
//!
//! Texture changes when a copy is shrunk or recompressed, but the broad layout of light and dark
//! does not. Each bit comes from one low frequency of the luma.

use std::f32::consts::PI;

use image::RgbImage;

use super::parameters::hash::{CHANCE_BITS, LEAST_THRESHOLD, RELATIVE_THRESHOLD};
use crate::imaging::grey;
use crate::method::linear::{combine, coordinates, dot};

/// The frequencies across and down, including the constant.
const FREQUENCIES: usize = 8;

/// Which of a picture's low frequencies are clearly positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerceptualHash(u64);

impl PerceptualHash {
    pub const BYTES: usize = 8;

    pub fn of(picture: &RgbImage) -> Self {
        let luma = grey(picture);
        let (across, down) = (dct_basis(luma.size().width), dct_basis(luma.size().height));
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
        let threshold = (RELATIVE_THRESHOLD * typical).max(LEAST_THRESHOLD);
        Self(coefficients.iter().fold(0, |bits, &value| bits << 1 | u64::from(value > threshold)))
    }

    /// The bits that both have, less those that only one has, as far as that passes chance. A
    /// featureless picture gives no evidence at all.
    #[inline(always)]
    pub fn evidence(self, other: Self) -> u32 {
        (self.0 & other.0)
            .count_ones()
            .saturating_sub((self.0 ^ other.0).count_ones() + CHANCE_BITS)
    }

    /// Whether there is any [`evidence`](Self::evidence). One count of bits mostly settles it.
    #[inline(always)]
    pub fn resembles(self, other: Self) -> bool {
        (self.0 ^ other.0).count_ones() + CHANCE_BITS < self.0.count_ones()
            && self.evidence(other) > 0
    }

    /// Of the bits that either has, the share that only one has.
    pub fn jaccard_distance(self, other: Self) -> f32 {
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
fn dct_basis(side: u32) -> Vec<Vec<f32>> {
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

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::geometry::Size;
    use crate::imaging::resize;
    use crate::method::similar::testing::photograph;

    #[test]
    fn a_shrunk_and_dimmed_copy_keeps_its_hash_and_other_pictures_do_not_resemble_it() {
        let mut copy = resize(&photograph(0), Size::new(72, 48));
        copy.iter_mut().for_each(|level| *level = *level / 2 + 30);
        let hash = PerceptualHash::of(&photograph(0));
        assert!(hash.jaccard_distance(PerceptualHash::of(&copy)) < 0.1);
        assert!((1..20).all(|seed| !hash.resembles(PerceptualHash::of(&photograph(seed)))));
    }

    #[test]
    fn a_flat_picture_sets_no_bit_and_resembles_not_even_itself() {
        let flat = PerceptualHash::of(&RgbImage::from_pixel(96, 72, Rgb([200; 3])));
        assert_eq!(flat, PerceptualHash(0));
        assert!(!flat.resembles(flat));
        assert_eq!(flat.jaccard_distance(flat), 0.0);
    }

    #[test]
    fn evidence_is_the_lead_of_shared_bits_beyond_chance() {
        let (a, b) = (PerceptualHash(0x0fff), PerceptualHash(0x1ffe));
        assert_eq!(a.evidence(b), 11 - 2 - CHANCE_BITS);
        assert_eq!(a.jaccard_distance(b), 2.0 / 13.0);
    }

    #[test]
    fn the_quick_test_passes_exactly_the_pairs_with_evidence() {
        for (a, b) in (0..1 << 8).flat_map(|a| (0..1 << 8).map(move |b| (a, b))) {
            let (a, b) = (PerceptualHash(a), PerceptualHash(b));
            assert_eq!(a.resembles(b), a.evidence(b) > 0);
        }
    }
}
