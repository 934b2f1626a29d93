//! LBP of the responses to a bag of five filters (Dubey, Singh and Singh 2015).

use super::{Definition, Recipe};
use crate::descriptor::kernel::{Filter, filtered, lbp_codes};
use crate::imaging::{Plane};

pub const DEFINITION: Definition = Definition {
    name: "bof-lbp",
    parts: Filter::ALL.len(),
    part_bins: 256,
    recipe: Recipe::PerPixel { margin: 2, codes },
};

fn codes(grey: &Plane) -> Vec<Plane> {
    Filter::ALL.map(|filter| lbp_codes(&filtered(grey, filter), 0)).into()
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{check_codes, codes_amid, lbp, masked};
    use super::DEFINITION;

    #[test]
    fn each_filter_spreads_a_bright_dot_in_its_own_way() {
        // The dot is north-west of the pixel. The mean spreads it to the pixel and to its
        // neighbours north, north-west and west. Both difference filters answer at the dot alone,
        // which leaves the pixel at 0 and no neighbour below it. The Sobel filters answer with
        // 90, 180, 90 along the row below the dot, and down the column to its right.
        let dot = |x, y| if (x, y) == (-1, -1) { 90 } else { 0 };
        let expected = [0b0001_1100, 0xff, 0xff, 0b0001_0000, 0b0000_0100];
        assert_eq!(codes_amid(&DEFINITION, dot), expected);
    }

    #[test]
    fn equals_its_plain_twin() {
        let masks = [
            [[0, -1, 0], [-1, 4, -1], [0, -1, 0]],
            [[-1, 0, -1], [0, 4, 0], [-1, 0, -1]],
            [[1, 2, 1], [0, 0, 0], [-1, -2, -1]],
            [[1, 0, -1], [2, 0, -2], [1, 0, -1]],
        ];
        check_codes(&DEFINITION, |at| {
            let mut codes = vec![lbp(|x, y| (masked(at, [[1; 3]; 3], x, y) + 4) / 9)];
            codes.extend(masks.map(|mask| lbp(|x, y| masked(at, mask, x, y).clamp(0, 255))));
            codes
        });
    }
}
