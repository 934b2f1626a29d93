//! The original local binary pattern, with a bin a code (Ojala, Pietikäinen and Harwood 1996).

use super::{Definition, Recipe};
use crate::descriptor::kernel::{lbp_codes};

pub const DEFINITION: Definition = Definition {
    name: "lbp-256",
    parts: 1,
    part_bins: 256,
    recipe: Recipe::PerPixel { margin: 1, codes: |grey| vec![lbp_codes(grey, 0)] },
};

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{check_codes, codes_amid, lbp, window};
    use super::DEFINITION;

    #[test]
    fn bits_run_anticlockwise_from_the_east_and_a_tie_sets_one() {
        let pixels = window([[6, 5, 2], [7, 6, 1], [9, 8, 7]]);
        assert_eq!(codes_amid(&DEFINITION, pixels), [0b1111_1000]);
    }

    #[test]
    fn equals_its_plain_twin() {
        check_codes(&DEFINITION, |at| vec![lbp(at)]);
    }
}
