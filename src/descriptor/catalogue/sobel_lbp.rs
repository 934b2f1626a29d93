//! LBP of the strength of the horizontal and the vertical Sobel response (after Zhao and others
//! 2008).

use fearless_simd::dispatch;

use super::{Definition, Recipe};
use crate::descriptor::kernel::{Filter, lbp_codes, map_3x3};
use crate::imaging::{Plane};
use crate::simd;

pub const DEFINITION: Definition = Definition {
    name: "sobel-lbp",
    parts: 2,
    part_bins: 256,
    recipe: Recipe::PerPixel { margin: 2, codes },
};

fn codes(grey: &Plane) -> Vec<Plane> {
    let strengths = dispatch!(simd::level(), simd => map_3x3(simd, grey, #[inline(always)] |window| [
        window.response(Filter::SobelHorizontal).abs().clamped(),
        window.response(Filter::SobelVertical).abs().clamped(),
    ]));
    strengths.iter().map(|strength| lbp_codes(strength, 0)).collect()
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{check_codes, codes_amid, lbp, masked};
    use super::DEFINITION;

    #[test]
    fn an_upright_edge_of_either_sign_shows_in_the_horizontal_response() {
        // The response is 40 in the pixel's column and the next, and 0 to the west.
        for (left, right) in [(10, 20), (20, 10)] {
            let edge = |x, _| if x <= 0 { left } else { right };
            assert_eq!(codes_amid(&DEFINITION, edge), [0b1100_0111, 0xff]);
        }
    }

    #[test]
    fn equals_its_plain_twin() {
        let masks = [[[1, 0, -1], [2, 0, -2], [1, 0, -1]], [[1, 2, 1], [0, 0, 0], [-1, -2, -1]]];
        check_codes(&DEFINITION, |at| {
            masks.map(|mask| lbp(|x, y| masked(at, mask, x, y).abs().min(255))).into()
        });
    }
}
