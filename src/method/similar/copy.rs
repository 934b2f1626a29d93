//! Tells a copy from a picture that only has its layout, such as another card of one printed form
//! or the same pattern in other inks.

use super::features::{self, COLOUR, LENGTHS, PATTERN};
use super::metric;
use super::parameters::copy::{
    COLOUR_WEIGHT, GREY_TOLERANCE, LIKELY, POSSIBLE, SURE, Thresholds, UNKNOWN_COLOUR_DISTANCE,
};
use super::signature::{Signature, WIDTHS};
use crate::method::linear::{add_scaled, coordinates, dot, orthonormalise};
use crate::method::pca::Projection;

/// What a picture is to another with its layout, from the furthest from a copy to the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyClass {
    /// Another picture of one form.
    Different,
    Recoloured,
    Possible,
    Likely,
    Sure,
}

/// What a model says of the colour in its signatures.
pub struct CopyClassifier {
    /// Orthonormal axes that span the colour of every grey picture.
    greys: Vec<Vec<f32>>,
    bias_axis: Vec<f32>,
}

impl CopyClassifier {
    /// `colour` is the model's projection of that cue.
    pub fn new(colour: &Projection) -> Self {
        let image = |bin: Option<usize>| {
            let (mut bins, mut image) = (vec![0.0; LENGTHS[COLOUR]], vec![0.0; WIDTHS[COLOUR]]);
            bin.into_iter().for_each(|bin| bins[bin] = 1.0);
            colour.apply(&bins, &mut image);
            image
        };
        let mut greys = vec![image(None)];
        features::grey_bins().for_each(|bin| greys.push(image(Some(bin))));
        orthonormalise(&mut greys);
        Self { greys, bias_axis: metric::bias_axis(WIDTHS[COLOUR]) }
    }

    pub fn classify(&self, a: &Signature, b: &Signature) -> CopyClass {
        let pattern = 1.0 - dot(&a.direction(PATTERN), &b.direction(PATTERN));
        let colour = self.colour_distance(&a.direction(COLOUR), &b.direction(COLOUR));
        let change = a.hash().jaccard_distance(b.hash()) * (pattern + COLOUR_WEIGHT * colour);
        let passes = |most: Thresholds| change < most.change && colour < most.colour;
        if passes(SURE) {
            CopyClass::Sure
        } else if passes(LIKELY) {
            CopyClass::Likely
        } else if passes(POSSIBLE) {
            CopyClass::Possible
        } else if change < POSSIBLE.change {
            CopyClass::Recoloured
        } else {
            CopyClass::Different
        }
    }

    /// A distance and not an angle, which is wide for any change where all pictures are of one hue.
    fn colour_distance(&self, a: &[f32], b: &[f32]) -> f32 {
        if self.is_grey(a) != self.is_grey(b) {
            return UNKNOWN_COLOUR_DISTANCE;
        }
        let mut gap = vec![0.0; a.len()];
        add_scaled(&mut gap, metric::length(a, &self.bias_axis), a);
        add_scaled(&mut gap, -metric::length(b, &self.bias_axis), b);
        dot(&gap, &gap).sqrt()
    }

    fn is_grey(&self, colour: &[f32]) -> bool {
        let within = coordinates(&self.greys, colour);
        dot(&within, &within) > 1.0 - GREY_TOLERANCE
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use image::{Pixel, RgbImage};

    use super::CopyClass::*;
    use super::*;
    use crate::method::similar::hash::PerceptualHash;
    use crate::method::similar::testing::{MODEL, cues, tinted};

    const RED: [u8; 3] = [120, 0, 0];

    fn signature(pixels: RgbImage) -> Signature {
        MODEL.signature(&features::extract(&pixels))
    }

    fn grey(mut pixels: RgbImage) -> RgbImage {
        pixels.pixels_mut().for_each(|pixel| *pixel = pixel.to_luma().to_rgb());
        pixels
    }

    #[test]
    fn a_brighter_or_grey_picture_is_a_copy_and_one_in_other_inks_is_not() {
        let class = |it| MODEL.classifier.classify(&signature(tinted(1, RED)), &signature(it));
        assert_eq!(class(tinted(1, [124, 4, 4])), Sure);
        assert_eq!(class(grey(tinted(1, RED))), Sure);
        assert_eq!(class(tinted(1, [0, 0, 120])), Recoloured);
    }

    #[test]
    fn only_a_grey_picture_is_taken_for_grey() {
        let is_grey = |pixels| MODEL.classifier.is_grey(&signature(pixels).direction(COLOUR));
        assert!(is_grey(grey(tinted(1, RED))));
        assert!(!is_grey(tinted(1, RED)) && !is_grey(tinted(1, [0, 0, 60])));
    }

    #[test]
    fn with_another_pattern_each_changed_bit_of_the_hash_raises_the_doubt() {
        let class = |changed: u32, pattern: usize| {
            let [_, shading, colour] = cues(1);
            let signature = |bits: u64, pattern: usize| {
                let [pattern, ..] = cues(pattern);
                let hash = PerceptualHash::from_bytes(bits.to_le_bytes());
                Signature::new(hash, [pattern, shading.clone(), colour.clone()])
            };
            MODEL.classifier.classify(&signature(!0, 1), &signature(!0 << changed, pattern))
        };
        let classes = [0, 1, 2, 6].map(|changed| class(changed, 2));
        assert_eq!(classes, [Sure, Likely, Possible, Different]);
        assert_eq!(class(6, 1), Sure);
    }
}
