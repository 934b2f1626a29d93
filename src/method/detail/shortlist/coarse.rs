//! Slides one example over one picture's coarse cells.

use fearless_simd::prelude::*;

use super::window_match::WindowMatch;
use crate::method::detail::features::Grid;
use crate::method::detail::query::{QueryImage, Variant};
use crate::method::detail::window::{CellIntegral, Scratch};

/// The best that the variants of an example have met in a picture so far.
pub struct CoarseScan<'a, 'q> {
    grid: Grid,
    integral: &'a [CellIntegral; 1],
    /// No window further than this can make the picture one of the nearest.
    limit: f32,
    pub nearest: WindowMatch<'q>,
    /// That of the window of least cost.
    pub layout_score: f32,
}

impl<'a, 'q> CoarseScan<'a, 'q> {
    #[inline(always)]
    pub fn new(
        example: &'q QueryImage,
        grid: Grid,
        integral: &'a [CellIntegral; 1],
        limit: f32,
    ) -> Self {
        Self { grid, integral, limit, nearest: WindowMatch::none(example), layout_score: 0.0 }
    }

    /// Notes the nearest window, and gives the least cost below `cutoff`.
    ///
    /// A window's cost is how far its mean is, less how like its layout is. The layout is the dear
    /// part, so it is compared only where the mean is near enough for a good one to matter.
    #[inline(always)]
    pub fn slide<S: Simd>(
        &mut self,
        simd: S,
        variant: &'q Variant,
        cutoff: f32,
        scratch: &mut Scratch,
    ) -> Option<f32> {
        let mut least = cutoff;
        for level in &variant.pyramid.levels {
            // The distance within which a true match would cost less than `least`.
            let reach = |least: f32| {
                let root = least + level.layout.expected_score;
                root * root.abs()
            };
            let limit = |scan: &Self, least: f32| {
                let alike = if scan.limit < scan.nearest.distance {
                    scan.limit
                } else {
                    scan.nearest.distance
                };
                if variant.has_margin || alike < reach(least) { reach(least) } else { alike }
            };
            let picture = (self.grid, self.integral);
            level.mean.slide(
                simd,
                picture,
                scratch,
                limit(self, least),
                #[inline(always)]
                |corner, distance| {
                    if distance < self.nearest.distance && !variant.has_margin {
                        self.nearest = WindowMatch { distance, level, corner };
                    }
                    if distance < reach(least) {
                        let score =
                            level.layout.score(simd, self.grid, &self.integral[0].cells, corner);
                        let cost = distance.sqrt() - score;
                        if cost < least {
                            (least, self.layout_score) = (cost, score);
                        }
                    }
                    limit(self, least)
                },
            );
        }
        (least < cutoff).then_some(least)
    }
}
