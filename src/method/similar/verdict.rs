//! Tells a copy from a picture that only has its layout, such as another card of one printed form
//! or the same pattern in other inks.
//!
//! `scripts/tuning/copies.py` shows what each bar lets through.

use super::features::{self, LENGTHS};
use super::metric;
use super::signature::{Signature, WIDTHS};
use crate::method::linear::{add_scaled, coordinates, dot, orthonormalise};
use crate::method::pca::Projection;

/// The places of two aspects in a signature.
const PATTERN: usize = 0;
const COLOUR: usize = 2;

/// Rounding leaves up to 0.015 of a grey picture's colour outside the greys. Others have over 0.07.
const GREY: f32 = 0.025;
/// What a grey picture's colour gap from any other counts as: that of an ordinary copy.
const UNKNOWN_COLOUR_GAP: f32 = 0.15;
/// The weight of the colour gap beside the pattern gap.
const COLOUR_WEIGHT: f32 = 0.4;

/// The most that two pictures may differ, for one verdict.
struct Bar {
    /// The gap in layout times the gap in look. Shrinking changes a copy's look but not its layout,
    /// and brightening its layout but not its look.
    change: f32,
    /// The layout is blind to colour, so it excuses no more than this.
    colour: f32,
}

const SURE: Bar = Bar { change: 0.005, colour: 0.6 };
const LIKELY: Bar = Bar { change: 0.02, colour: 0.6 };
const POSSIBLE: Bar = Bar { change: 0.05, colour: 0.95 };

/// What a picture is to another with its layout, from the furthest from a copy to the nearest.
#[derive(Clone, Copy)]
pub enum Verdict {
    /// Another picture of one form.
    Relative,
    Recoloured,
    Possible,
    Likely,
    Sure,
}

/// What a model says of the colour in its signatures.
pub struct CopyTest {
    /// Orthonormal axes that span the colour of every grey picture.
    greys: Vec<Vec<f32>>,
    anchor: Vec<f32>,
}

impl CopyTest {
    pub fn new(projections: &[Projection; 3]) -> Self {
        let image = |bin: Option<usize>| {
            let (mut bins, mut image) = (vec![0.0; LENGTHS[COLOUR]], vec![0.0; WIDTHS[COLOUR]]);
            bin.into_iter().for_each(|bin| bins[bin] = 1.0);
            projections[COLOUR].apply(&bins, &mut image);
            image
        };
        let mut greys = vec![image(None)];
        features::grey_bins().for_each(|bin| greys.push(image(Some(bin))));
        orthonormalise(&mut greys);
        Self { greys, anchor: metric::anchor(WIDTHS[COLOUR]) }
    }

    pub fn verdict(&self, a: &Signature, b: &Signature) -> Verdict {
        let pattern = 1.0 - dot(&a.direction(PATTERN), &b.direction(PATTERN));
        let colour = self.colour_gap(&a.direction(COLOUR), &b.direction(COLOUR));
        let change = a.fingerprint().gap(b.fingerprint()) * (pattern + COLOUR_WEIGHT * colour);
        let passes = |bar: Bar| change < bar.change && colour < bar.colour;
        if passes(SURE) {
            Verdict::Sure
        } else if passes(LIKELY) {
            Verdict::Likely
        } else if passes(POSSIBLE) {
            Verdict::Possible
        } else if change < POSSIBLE.change {
            Verdict::Recoloured
        } else {
            Verdict::Relative
        }
    }

    /// A distance and not an angle, which is wide for any change where all pictures are of one hue.
    fn colour_gap(&self, a: &[f32], b: &[f32]) -> f32 {
        if self.is_grey(a) != self.is_grey(b) {
            return UNKNOWN_COLOUR_GAP;
        }
        let mut gap = vec![0.0; a.len()];
        add_scaled(&mut gap, metric::length(a, &self.anchor), a);
        add_scaled(&mut gap, -metric::length(b, &self.anchor), b);
        dot(&gap, &gap).sqrt()
    }

    fn is_grey(&self, colour: &[f32]) -> bool {
        let within = coordinates(&self.greys, colour);
        dot(&within, &within) > 1.0 - GREY
    }
}
