//! The spherical symmetric 3D local ternary pattern (after Murala and Wu 2015).
//!
//! Three ever stronger blurs are stacked, so that a pixel is the centre of a 3×3×3 cube. Five
//! planes cut through it: the middle layer, and one upright plane in each of four directions.

use fearless_simd::dispatch;

use super::{Definition, Recipe};
use crate::descriptor::kernel::{Neighbourhood, RING, UNIFORM_BINS, uniform};
use crate::imaging::{Plane, blend};
use crate::geometry::{Rect, Size};
use crate::simd;

pub const DEFINITION: Definition = Definition {
    name: "ss-3d-ltp",
    parts: 10,
    part_bins: UNIFORM_BINS,
    recipe: Recipe::PerPixel { margin: 3, codes },
};

/// Gaussians with σ of 0.5, 1 and 1.5, in 256ths.
const GAUSSIANS: [[i16; 5]; 3] = [[0, 27, 202, 27, 0], [14, 62, 104, 62, 14], [31, 60, 74, 60, 31]];

/// Blurred pixels differ little, so any difference counts.
const THRESHOLD: u8 = 1;

fn codes(grey: &Plane) -> Vec<Plane> {
    let layers = GAUSSIANS.map(|weights| blur(grey, weights));
    let upright = RING[..4].iter().map(|&(dx, dy)| {
        Neighbourhood::new(|(along, up)| layers[(1 + up) as usize].shifted(1, (along * dx, along * dy)))
    });
    [Neighbourhood::square(&layers[1], 1)].into_iter().chain(upright).flat_map(ternary).collect()
}

fn blur(grey: &Plane, weights: [i16; 5]) -> Plane {
    let Size { width, height } = grey.size();
    let taps = [0, 1, 2, 3, 4];
    let across = blend(taps.map(|x| grey.view(Rect::new(x, 0, width - 4, height))), weights, 128);
    blend(taps.map(|y| across.view(Rect::new(0, y, width - 4, height - 4))), weights, 128)
}

fn ternary(plane: Neighbourhood) -> [Plane; 2] {
    dispatch!(simd::level(), simd => plane.map(simd, #[inline(always)] |window| {
        let [upper, lower] = window.ltp(THRESHOLD);
        [uniform(upper), uniform(lower)]
    }))
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{bin, check_codes, codes_amid, ltp};
    use super::{DEFINITION, GAUSSIANS};

    #[test]
    fn a_ramp_shows_in_every_plane_that_runs_along_it() {
        // Blurring leaves a ramp as it is, so all three layers rise to the east.
        let (east, west) = (0b1000_0011, 0b0011_1000);
        let expected = [[east, west], [east, west], [east, west], [0, 0], [west, east]];
        let codes = codes_amid(&DEFINITION, |x, _| 50 + 10 * x);
        assert_eq!(codes, expected.map(|pair| pair.map(bin)).concat());
    }

    #[test]
    fn equals_its_plain_twin() {
        check_codes(&DEFINITION, |at| {
            let blurred = |layer: i32, x: i32, y: i32| {
                let mean = |value: &dyn Fn(i32) -> i32| {
                    let terms = (-2..).zip(GAUSSIANS[layer as usize]);
                    (terms.map(|(tap, weight)| value(tap) * i32::from(weight)).sum::<i32>() + 128) / 256
                };
                mean(&|dy| mean(&|dx| at(x + dx, y + dy)))
            };
            let mut codes = ltp(|x, y| blurred(1, x, y), 1).to_vec();
            for (dx, dy) in [(1, 0), (1, -1), (0, -1), (-1, -1)] {
                codes.extend(ltp(|along, up| blurred(1 + up, along * dx, along * dy), 1));
            }
            codes.into_iter().map(bin).collect()
        });
    }
}
