//! The second-order local tetra pattern (Murala, Maheshwari and Balasubramanian 2012).
//!
//! A pixel's gradient points into one of four quadrants. For each quadrant of the centre, three
//! codes mark the neighbours in each other quadrant; a pixel's nine codes for the quadrants that
//! are not its own are 0. A thirteenth code is the LBP of the gradient's magnitude.

use fearless_simd::{dispatch, prelude::*};

use super::{Definition, Recipe};
use crate::descriptor::kernel::{UNIFORM_BINS, Window, lbp_codes, map_3x3, uniform};
use crate::imaging::{Pixels, Plane, zip};
use crate::simd;

pub const DEFINITION: Definition = Definition {
    name: "ltrp",
    parts: 13,
    part_bins: UNIFORM_BINS,
    recipe: Recipe::PerPixel { margin: 2, codes },
};

fn codes(grey: &Plane) -> Vec<Plane> {
    let pixels = [(0, 0), (1, 0), (0, -1)].map(|step| grey.shifted(1, step));
    dispatch!(simd::level(), simd => {
        let [quadrants, high, low] = zip(simd, pixels, #[inline(always)] |[here, east, north]| {
            gradient(here, east, north)
        });
        let mut codes = Vec::from(map_3x3(simd, &quadrants, #[inline(always)] |w| tetra(&w)));
        // Two-byte numbers compare by their high bytes, and by the low ones where those tie.
        let bytes = [lbp_codes(&high, 1), lbp_codes(&high, 0), lbp_codes(&low, 0)];
        let bytes = bytes.each_ref().map(Plane::whole);
        codes.extend(zip(simd, bytes, #[inline(always)] |[above, at_least, low_at_least]| {
            [uniform(above | (at_least & low_at_least))]
        }));
        codes
    })
}

/// The quadrant, as a bit for falling eastward and one for falling northward, and the high and low
/// bytes of the squared magnitude, which stops at 65,535.
#[inline(always)]
fn gradient<S: Simd>(here: Pixels<S>, east: Pixels<S>, north: Pixels<S>) -> [Pixels<S>; 3] {
    let (eastward, northward) = (here.saturating_sub(east).min(1), here.saturating_sub(north).min(1));
    let (across, up) = (here.max(east) - here.min(east), here.max(north) - here.min(north));
    let (across, up) = (across.widening_mul(across), up.widening_mul(up));
    let (first, second) = (across.0.saturating_add(up.0), across.1.saturating_add(up.1));
    [eastward + northward + northward, (first >> 8).narrow(second >> 8), first.narrow(second)]
}

/// Part `3 × own + flip − 1` marks the neighbours in quadrant `own ^ flip`.
#[inline(always)]
fn tetra<S: Simd>(quadrants: &Window<S>) -> [Pixels<S>; 12] {
    let mut parts = [uniform(Pixels::splat(quadrants.centre.simd, 0)); 12];
    for flip in 1..4 {
        let other = quadrants.centre ^ flip;
        let bins = uniform(quadrants.code(#[inline(always)] |quadrant| quadrant.simd_eq(other)));
        for own in 0..4 {
            let part = &mut parts[usize::from(3 * own + flip - 1)];
            *part = quadrants.centre.simd_eq(own).select(bins, *part);
        }
    }
    parts
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{bin, check_codes, code, codes_amid, lbp};
    use super::DEFINITION;

    #[test]
    fn a_valley_marks_the_neighbours_in_each_other_quadrant() {
        // From the bottom of a bowl, grey rises both eastward and northward. It falls eastward in
        // the western column, northward in the southern row, and both ways where they meet. The
        // slope is 10 within a pixel of the bottom, and 30 beyond, in the east and north.
        let bowl = |x, y| 10 * (x * x + y * y);
        let mut expected = [0; 13];
        expected[..3].copy_from_slice(&[0b0001_1000, 0b1100_0000, 0b0010_0000]);
        expected[12] = 0xff;
        assert_eq!(codes_amid(&DEFINITION, bowl), expected.map(bin));
    }

    #[test]
    fn equals_its_plain_twin() {
        check_codes(&DEFINITION, |at| {
            let slopes = |x, y| (at(x + 1, y) - at(x, y), at(x, y - 1) - at(x, y));
            let quadrant = |x, y| i32::from(slopes(x, y).0 < 0) + 2 * i32::from(slopes(x, y).1 < 0);
            let mut codes = Vec::new();
            for (own, flip) in (0..4).flat_map(|own| (1..4).map(move |flip| (own, flip))) {
                codes.push(code(|x, y| quadrant(0, 0) == own && quadrant(x, y) == own ^ flip));
            }
            codes.push(lbp(|x, y| (slopes(x, y).0.pow(2) + slopes(x, y).1.pow(2)).min(65_535)));
            codes.into_iter().map(bin).collect()
        });
    }
}
