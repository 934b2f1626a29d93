//! Re-ranking: one example's best window in a shortlisted picture, by all sixteen channels.

use fearless_simd::prelude::*;

use super::window_match::WindowMatch;
use crate::method::detail::features::Grid;
use crate::method::detail::query::QueryImage;
use crate::method::detail::window::{CellIntegral, Scratch};

/// Takes the window of each size whose mean is nearest, and adds the distance of its deviation.
#[inline(always)]
pub fn nearest_window<'a, S: Simd>(
    simd: S,
    example: &'a QueryImage,
    picture: (Grid, &[CellIntegral; 2]),
    scratch: &mut Scratch,
) -> WindowMatch<'a> {
    let mut best = WindowMatch::none(example);
    for variant in example.variants.iter().filter(|variant| !variant.has_margin) {
        for level in &variant.pyramid.levels {
            let (mut least, mut nearest) = (best.distance, None);
            level.mean.slide(simd, picture, scratch, least, |corner, distance| {
                if distance < least {
                    (least, nearest) = (distance, Some(corner));
                }
                least
            });
            let Some(corner) = nearest else { continue };
            let distance = least + level.deviation.distance(simd, picture, corner);
            if distance < best.distance {
                best = WindowMatch { distance, level, corner };
            }
        }
    }
    best
}
