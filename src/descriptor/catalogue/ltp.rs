//! The local ternary pattern, as an upper and a lower binary code (Tan and Triggs 2010).

use fearless_simd::dispatch;

use super::{Definition, Recipe};
use crate::descriptor::kernel::{map_3x3};
use crate::imaging::{Plane};
use crate::simd;

pub const DEFINITION: Definition = Definition {
    name: "ltp",
    parts: 2,
    part_bins: 256,
    recipe: Recipe::PerPixel { margin: 1, codes },
};

/// Smaller differences in grey count as none.
const THRESHOLD: u8 = 5;

fn codes(grey: &Plane) -> Vec<Plane> {
    dispatch!(simd::level(), simd => {
        map_3x3(simd, grey, #[inline(always)] |window| window.ltp(THRESHOLD)).into()
    })
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{check_codes, codes_amid, ltp, window};
    use super::DEFINITION;

    #[test]
    fn a_difference_of_five_counts_and_one_of_four_does_not() {
        let pixels = window([[46, 54, 90], [45, 50, 55], [0, 50, 51]]);
        assert_eq!(codes_amid(&DEFINITION, pixels), [0b0000_0011, 0b0011_0000]);
    }

    #[test]
    fn equals_its_plain_twin() {
        check_codes(&DEFINITION, |at| ltp(at, 5).into());
    }
}
