//! The surroundings of a keypoint, brought to one size and direction.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::scale_space::LANES;
use crate::imaging::FloatPlane;

/// A patch has this many gradients along each side. A row's last lane is to be given no weight.
pub const SIDE: usize = LANES - 1;

/// How far a row or a column of gradients is from the keypoint, in steps.
pub const fn offset(place: usize) -> f32 {
    place as f32 - (SIDE / 2) as f32
}

/// Rows of gradients, along the patch's own axes.
pub struct Patch<S: Simd> {
    pub across: [f32x16<S>; SIDE],
    pub down: [f32x16<S>; SIDE],
}

impl<S: Simd> Patch<S> {
    /// Samples a level around `centre`. `step` leads from one sample to the next in a row.
    #[inline(always)]
    pub fn new(simd: S, level: &FloatPlane, centre: [f32; 2], step: [f32; 2]) -> Self {
        let zeros = [f32x16::splat(simd, 0.0); SIDE];
        let mut patch = Self { across: zeros, down: zeros };
        let along = f32x16::from_fn(simd, |column| offset(column) - 0.5);
        let (xs, ys) = (along * step[0] + centre[0], along * step[1] + centre[1]);
        let mut above = zeros[0];
        for row in 0..=SIDE {
            let aside = offset(row) - 0.5;
            let below = interpolate(level, xs - step[1] * aside, ys + step[0] * aside);
            // A gradient lies between four samples.
            if let Some(row) = row.checked_sub(1) {
                let (sum, rise) = (above + below, below - above);
                patch.across[row] = sum.slide::<1>(sum) - sum;
                patch.down[row] = rise.slide::<1>(rise) + rise;
            }
            above = below;
        }
        patch
    }
}

/// The level between its pixels, with the edges repeated.
#[inline(always)]
fn interpolate<S: Simd>(level: &FloatPlane, xs: f32x16<S>, ys: f32x16<S>) -> f32x16<S> {
    let simd = xs.simd;
    let (columns, rightwards) = split(xs, level.width);
    let (rows, downwards) = split(ys, level.height);
    let places = (rows * level.width as f32 + columns).to_int::<i32x16<S>>().to_array();
    let (mut upper, mut lower) = ([[0.0; 2]; LANES], [[0.0; 2]; LANES]);
    for (lane, &place) in places.iter().enumerate() {
        let square = &level.values[place as usize..][..level.width + 2];
        upper[lane] = *square.first_chunk().expect("it has two values");
        lower[lane] = *square.last_chunk().expect("it has two values");
    }
    let upper = between_pairs(simd, upper.as_flattened(), rightwards);
    upper + (between_pairs(simd, lower.as_flattened(), rightwards) - upper) * downwards
}

/// The pixel before each place, and how far on from that it is.
#[inline(always)]
fn split<S: Simd>(places: f32x16<S>, side: usize) -> (f32x16<S>, f32x16<S>) {
    let (first, last) = (f32x16::splat(places.simd, 0.0), side as f32 - 1.001);
    // Selecting is quicker than wasm's `min` and `max`, which have to mind NaN.
    let places = places.simd_lt(first).select(first, places);
    let places = places.simd_gt(first + last).select(first + last, places);
    (places.floor(), places - places.floor())
}

#[inline(always)]
fn between_pairs<S: Simd>(simd: S, pairs: &[f32], shares: f32x16<S>) -> f32x16<S> {
    let (front, back) = pairs.split_at(LANES);
    let (left, right) =
        f32x16::from_slice(simd, front).deinterleave(f32x16::from_slice(simd, back));
    left + (right - left) * shares
}

/// Weights that fall smoothly from 1 at the keypoint to 0 at `radius` steps from it.
pub const fn window(radius: f32) -> [[f32; LANES]; SIDE] {
    let mut weights = [[0.0; LANES]; SIDE];
    let mut at = 0;
    while at < SIDE * SIDE {
        let (x, y) = (offset(at % SIDE) / radius, offset(at / SIDE) / radius);
        let left = (1.0 - x * x - y * y).max(0.0);
        weights[at / SIDE][at % SIDE] = left * left;
        at += 1;
    }
    weights
}
