//! Semi-structure LBP: the mean of a 2×2 region against those of the 8 that surround it (after
//! Jeong and others 2015).

use super::{Definition, Recipe};
use crate::descriptor::kernel::{Neighbourhood};
use crate::imaging::{Plane, blend};

pub const DEFINITION: Definition = Definition {
    name: "slbp",
    parts: 1,
    part_bins: 256,
    recipe: Recipe::PerPixel { margin: 3, codes },
};

fn codes(grey: &Plane) -> Vec<Plane> {
    let region = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| grey.shifted(1, step));
    let means = blend(region, [256 / 4; 4], 128);
    vec![Neighbourhood::square(&means, 2).lbp_codes(0)]
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::super::plain::{check_codes, codes_amid, lbp};
    use super::DEFINITION;

    #[test]
    fn regions_compare_by_their_means() {
        // The central mean is 20. One brighter pixel leaves the western mean at 15, while one in
        // the east lifts that mean to 25.
        let pixels = |x, y| match (x, y) {
            (0..=1, 0..=1) => 20,
            (-1, 0) => 60,
            (3, 1) => 100,
            _ => 0,
        };
        assert_eq!(codes_amid(&DEFINITION, pixels), [0b0000_0001]);
    }

    #[test]
    fn equals_its_plain_twin() {
        check_codes(&DEFINITION, |at| {
            let mean = |x, y| (at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1) + 2) / 4;
            vec![lbp(|x, y| mean(2 * x, 2 * y))]
        });
    }
}
