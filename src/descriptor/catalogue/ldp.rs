//! The second-order local derivative pattern (Zhang and others 2010): in each of four directions,
//! which neighbours slope otherwise than the centre?

use fearless_simd::{dispatch, prelude::*};

use super::{Definition, Recipe};
use crate::descriptor::kernel::{RING, map_3x3};
use crate::imaging::{Plane, zip};
use crate::simd;

pub const DEFINITION: Definition = Definition {
    name: "ldp",
    parts: DIRECTIONS,
    part_bins: 256,
    recipe: Recipe::PerPixel { margin: 2, codes },
};

/// 0°, 45°, 90° and 135°: the first half of the ring.
const DIRECTIONS: usize = 4;

fn codes(grey: &Plane) -> Vec<Plane> {
    RING[..DIRECTIONS].iter().map(|&step| codes_along(grey, step)).collect()
}

fn codes_along(grey: &Plane, step: (i32, i32)) -> Plane {
    let pair = [grey.shifted(1, (0, 0)), grey.shifted(1, step)];
    let [codes] = dispatch!(simd::level(), simd => {
        // Signs of 1 and 2, and 0 for none, share a bit exactly when their product is positive.
        let [signs] = zip(simd, pair, #[inline(always)] |[here, next]| {
            let (fall, rise) = (here.saturating_sub(next).min(1), next.saturating_sub(here).min(1));
            [fall + rise + rise]
        });
        map_3x3(simd, &signs, #[inline(always)] |window| {
            [window.code(#[inline(always)] |sign| (sign & window.centre).simd_eq(0))]
        })
    });
    codes
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{check_codes, code, codes_amid};
    use super::DEFINITION;

    #[test]
    fn a_ridge_marks_the_neighbours_on_its_other_slope() {
        // The ridge runs north to south through the pixel. Going east or north-east, the western
        // neighbours climb while the pixel descends; going north-west, the eastern ones do.
        // Going north nothing slopes, and a product of 0 sets the bit.
        let ridge = |x: i32, _| 50 - 10 * x.abs();
        assert_eq!(codes_amid(&DEFINITION, ridge), [0b0011_1000, 0b0011_1000, 0xff, 0b1000_0011]);
    }

    #[test]
    fn equals_its_plain_twin() {
        check_codes(&DEFINITION, |at| {
            let along = |(dx, dy): (i32, i32)| {
                let slope = |x, y| at(x, y) - at(x + dx, y + dy);
                code(|x, y| slope(x, y) * slope(0, 0) <= 0)
            };
            [(1, 0), (1, -1), (0, -1), (-1, -1)].map(along).into()
        });
    }
}
