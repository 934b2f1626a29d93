//! The 3×3 filters from which the features are made. Results keep the plane's size.

use fearless_simd::dispatch;

use crate::descriptor::kernel::map_3x3;
use crate::imaging::{Plane, Wide, abs_diff};
use crate::simd;

/// What a plane of signed values holds for zero.
pub const ZERO: u8 = 128;

/// The weights of a 3×3 filter, row by row. Their absolute values sum to at most 16.
pub type Mask = [[i16; 3]; 3];

/// Half of a filter's response.
pub struct Response {
    /// Without its sign.
    pub strength: Plane,
    /// With its sign, around [`ZERO`].
    pub signed: Plane,
}

/// Applies a filter whose weights sum to 0.
pub fn respond(plane: &Plane, mask: Mask) -> Response {
    /// Lifts every response above zero, where it can be shifted.
    const LIFT: i16 = 2048;
    let plane = plane.bordered();
    let [strength, signed] = dispatch!(simd::level(), simd => {
        map_3x3(simd, &plane, #[inline(always)] |window| {
            let sum = window.weighted(mask);
            let signed = ((sum + LIFT) >> 1) + (i16::from(ZERO) - LIFT / 2);
            [(sum.abs() >> 1).clamped(), signed.clamped()]
        })
    });
    Response { strength, signed }
}

/// Four times the mean difference between each pixel and its eight neighbours, up to 255.
pub fn roughness(plane: &Plane) -> Plane {
    let plane = plane.bordered();
    let [roughness] = dispatch!(simd::level(), simd => {
        map_3x3(simd, &plane, #[inline(always)] |window| {
            let mut sum = Wide::splat(simd, 0);
            for &neighbour in &window.ring {
                sum = sum + Wide::new(abs_diff(neighbour, window.centre));
            }
            [(sum >> 1).clamped()]
        })
    });
    roughness
}
