//! Uniform LBP of 8 interpolated samples on each of three circles (Takala, Ahonen and
//! Pietikäinen 2005).

use std::f64::consts::FRAC_1_SQRT_2;

use super::{Definition, Recipe};
use crate::descriptor::kernel::{Neighbourhood, RING, UNIFORM_BINS};
use crate::imaging::{Plane, blend};

pub const DEFINITION: Definition = Definition {
    name: "lbp-multi",
    parts: RADII.len(),
    part_bins: UNIFORM_BINS,
    recipe: Recipe::PerPixel { margin: MARGIN, codes },
};

const RADII: [f64; 3] = [1.0, 2.4, 5.4];
const MARGIN: u32 = 6;

fn codes(grey: &Plane) -> Vec<Plane> {
    let circle = |radius| {
        let samples = RING.map(|step| sample(grey, step, radius));
        let view = |step| match RING.iter().position(|&known| known == step) {
            Some(bit) => samples[bit].whole(),
            None => grey.shifted(MARGIN, (0, 0)),
        };
        Neighbourhood::new(view).uniform_lbp_codes(0)
    };
    RADII.map(circle).into()
}

/// The bilinear sample at `radius` in the direction of a step, with weights in 256ths.
///
/// It is rounded down, which changes no comparison `sample ≥ centre` with a whole centre.
fn sample(grey: &Plane, (dx, dy): (i32, i32), radius: f64) -> Plane {
    let reach = if dx == 0 || dy == 0 { radius } else { radius * FRAC_1_SQRT_2 };
    let (near, far) = (reach as i32, reach as i32 + 1);
    let weight = |share: f64| (256.0 * share).round() as i16;
    let (side, corner) = (weight(reach.fract()), weight(reach.fract() * reach.fract()));
    let pixel = |x, y| grey.shifted(MARGIN, (x * dx, y * dy));
    if dx == 0 || dy == 0 {
        return blend([pixel(near, near), pixel(far, far)], [256 - side, side], 0);
    }
    let pixels = [pixel(near, near), pixel(near, far), pixel(far, near), pixel(far, far)];
    blend(pixels, [256 - 2 * side + corner, side - corner, side - corner, corner], 0)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{bin, check_codes, code, codes_amid};
    use super::DEFINITION;

    #[test]
    fn each_circle_sees_its_own_side_of_a_step() {
        // Everything from 2 pixels to the east is darker. The smallest circle stays clear of it,
        // and three samples of each of the others touch it.
        let step = |x, _| if x >= 2 { 10 } else { 50 };
        assert_eq!(codes_amid(&DEFINITION, step), [0xff, 0b0111_1100, 0b0111_1100].map(bin));
        // From 5 pixels on, only the largest circle's eastern sample does.
        let step = |x, _| if x >= 5 { 10 } else { 50 };
        assert_eq!(codes_amid(&DEFINITION, step), [0xff, 0xff, 0b1111_1110].map(bin));
    }

    #[test]
    fn equals_its_plain_twin() {
        // For each radius, along an axis and then a diagonal: the nearer pixel, and the weights.
        let circles = [
            [(1, [256, 0, 0]), (0, [22, 53, 128])],
            [(2, [154, 0, 102]), (1, [24, 54, 124])],
            [(5, [154, 0, 102]), (3, [7, 39, 171])],
        ];
        check_codes(&DEFINITION, |at| {
            let circle = |samples: [(i32, [i32; 3]); 2]| {
                bin(code(|x, y| {
                    let (near, [inner, side, outer]) = samples[usize::from(x != 0 && y != 0)];
                    let pixel = |i, j| at((near + i) * x, (near + j) * y);
                    let sides = side * (pixel(0, 1) + pixel(1, 0));
                    inner * pixel(0, 0) + sides + outer * pixel(1, 1) >= 256 * at(0, 0)
                }))
            };
            circles.map(circle).into()
        });
    }
}
