//! Runs kernels over the 3×3 windows of a picture.

use fearless_simd::{dispatch, prelude::*};

use super::{Filter, RING, Window, uniform};
use crate::imaging::{Pixels, Plane, View, zip};
use crate::simd;

/// Where the centres and the eight neighbours of windows come from. They need not be adjacent,
/// nor even in one plane.
#[derive(Clone, Copy)]
pub struct Neighbourhood<'a> {
    ring_then_centre: [View<'a>; 9],
}

impl<'a> Neighbourhood<'a> {
    /// Takes each neighbour from the view for its step in [`RING`], and the centre from (0, 0).
    pub fn new(view: impl Fn((i32, i32)) -> View<'a>) -> Self {
        let step = |at| RING.get(at).copied().unwrap_or((0, 0));
        Self { ring_then_centre: std::array::from_fn(|at| view(step(at))) }
    }

    /// The neighbours on a square, `reach` pixels away. Each side shrinks by twice that.
    pub fn square(plane: &'a Plane, reach: i32) -> Self {
        Self::new(|(dx, dy)| plane.shifted(reach.unsigned_abs(), (dx * reach, dy * reach)))
    }

    /// Runs a kernel over every window, as [`zip`] does.
    #[inline(always)]
    pub fn map<S: Simd, const M: usize>(
        self,
        simd: S,
        kernel: impl Fn(Window<S>) -> [Pixels<S>; M],
    ) -> [Plane; M] {
        zip(
            simd,
            self.ring_then_centre,
            #[inline(always)]
            |[ring @ .., centre]| kernel(Window { centre, ring }),
        )
    }

    /// The code of [`Window::lbp`] for each window.
    pub fn lbp_codes(self, threshold: u8) -> Plane {
        let [codes] = dispatch!(simd::level(), simd => {
            self.map(simd, #[inline(always)] |window| [window.lbp(threshold)])
        });
        codes
    }

    /// The [`uniform()`] bin of that code.
    pub fn uniform_lbp_codes(self, threshold: u8) -> Plane {
        let [bins] = dispatch!(simd::level(), simd => {
            self.map(simd, #[inline(always)] |window| [uniform(window.lbp(threshold))])
        });
        bins
    }
}

/// Runs a kernel over every whole 3×3 window, as [`zip`] does. Each side shrinks by 2.
#[inline(always)]
pub fn map_3x3<S: Simd, const M: usize>(
    simd: S,
    plane: &Plane,
    kernel: impl Fn(Window<S>) -> [Pixels<S>; M],
) -> [Plane; M] {
    Neighbourhood::square(plane, 1).map(simd, kernel)
}

/// A filter's responses, clamped to 0..=255. Each side shrinks by 2.
pub fn filtered(plane: &Plane, filter: Filter) -> Plane {
    let [responses] = dispatch!(simd::level(), simd => {
        map_3x3(simd, plane, #[inline(always)] |window| [window.filter(filter)])
    });
    responses
}

/// The code of [`Window::lbp`] for each pixel. Each side shrinks by 2.
pub fn lbp_codes(plane: &Plane, threshold: u8) -> Plane {
    Neighbourhood::square(plane, 1).lbp_codes(threshold)
}

/// Like [`lbp_codes`], but each code is replaced by its [`uniform()`] bin.
pub fn uniform_lbp_codes(plane: &Plane, threshold: u8) -> Plane {
    Neighbourhood::square(plane, 1).uniform_lbp_codes(threshold)
}
