//! Describes a patch by its gradients in 8 directions and 4×4 cells: RootSIFT (Arandjelović and
//! Zisserman, 2012), at four bits a number.

use std::f32::consts::SQRT_2;

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::patch::{Patch, SIDE, offset, window};
use super::scale_space::LANES;
use crate::method::keypoints::parameters::features::{LARGEST_SHARE, ROOT_GAIN};

const CELLS: usize = 4;
const DIRECTIONS: usize = 8;
pub const DIMENSIONS: usize = CELLS * CELLS * DIRECTIONS;

/// The highest value of a number.
const FULL: u8 = 15;

pub type Descriptor = [u8; DIMENSIONS];

/// The steps from one cell's centre to the next.
const PITCH: f32 = 3.0;
const WINDOW: [[f32; LANES]; SIDE] = window(16.0);

/// For each cell of a row or a column, its share of each gradient there.
const SHARES: [[f32; LANES]; CELLS] = {
    let mut shares = [[0.0; LANES]; CELLS];
    let mut at = 0;
    while at < CELLS * SIDE {
        let (cell, place) = (at / SIDE, at % SIDE);
        let centre = cell as f32 - (CELLS - 1) as f32 / 2.0;
        shares[cell][place] = (1.0 - (offset(place) / PITCH - centre).abs()).max(0.0);
        at += 1;
    }
    shares
};

#[inline(always)]
pub fn describe<S: Simd>(simd: S, patch: &Patch<S>) -> Descriptor {
    let mut bands = [[f32x16::splat(simd, 0.0); DIRECTIONS]; CELLS];
    for (row, window) in WINDOW.iter().enumerate() {
        let window = f32x16::load_array_ref(simd, window);
        let parts = by_direction(patch.across[row] * window, patch.down[row] * window);
        for (band, shares) in bands.iter_mut().zip(&SHARES).filter(|(_, it)| it[row] > 0.0) {
            for (sum, &part) in band.iter_mut().zip(&parts) {
                *sum += part * shares[row];
            }
        }
    }
    let mut sums = [0.0; DIMENSIONS];
    for (cells, &band) in sums.as_chunks_mut::<CELLS>().0.iter_mut().zip(bands.as_flattened()) {
        for (sum, shares) in cells.iter_mut().zip(&SHARES) {
            *sum = (band * f32x16::load_array_ref(simd, shares)).reduce_sum();
        }
    }
    normalise(simd, &sums)
}

/// The descriptor that the same spot has in a mirror. A patch is turned to its main gradient, so a
/// mirror at any angle only turns it upside down.
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub fn mirrored(descriptor: &Descriptor) -> Descriptor {
    std::array::from_fn(|at| {
        let (row, direction) = (at / CELLS / DIRECTIONS, at / CELLS % DIRECTIONS);
        let (row, direction) = (CELLS - 1 - row, (DIRECTIONS - direction) % DIRECTIONS);
        descriptor[(row * DIRECTIONS + direction) * CELLS + at % CELLS]
    })
}

/// Splits each gradient between the two directions on either side of it. No angle is needed: the
/// diagonal takes what both axes have, and the longer axis the rest.
#[inline(always)]
fn by_direction<S: Simd>(xs: f32x16<S>, ys: f32x16<S>) -> [f32x16<S>; DIRECTIONS] {
    let (wide, high, zero) = (xs.abs(), ys.abs(), f32x16::splat(xs.simd, 0.0));
    let (right, down, shared) =
        (xs.simd_gt(0.0), ys.simd_gt(0.0), wide.simd_lt(high).select(wide, high));
    let (level, upright, diagonal) = (wide - shared, high - shared, shared * SQRT_2);
    [
        right.select(level, zero),
        (right & down).select(diagonal, zero),
        down.select(upright, zero),
        (!right & down).select(diagonal, zero),
        right.select(zero, level),
        (right | down).select(zero, diagonal),
        down.select(zero, upright),
        (right & !down).select(diagonal, zero),
    ]
}

/// The square root of each sum's share of all, once the largest have been capped.
#[inline(always)]
fn normalise<S: Simd>(simd: S, sums: &[f32; DIMENSIONS]) -> Descriptor {
    let mut vectors = [f32x16::splat(simd, 0.0); DIMENSIONS / LANES];
    let (mut squares, mut total) = (vectors[0], vectors[0]);
    for (vector, sums) in vectors.iter_mut().zip(sums.as_chunks().0) {
        *vector = f32x16::load_array_ref(simd, sums);
        squares += *vector * *vector;
    }
    let cap = LARGEST_SHARE * squares.reduce_sum().sqrt();
    for vector in &mut vectors {
        *vector = vector.min(cap);
        total += *vector;
    }
    let gain = ROOT_GAIN / (total.reduce_sum() + f32::EPSILON).sqrt();
    let mut descriptor = [0; DIMENSIONS];
    for (numbers, vector) in descriptor.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
        let rounded = (vector.sqrt() * gain + 0.5).to_int::<i32x16<S>>();
        let (low, high) = rounded.min(i32::from(FULL)).cast_unsigned().split();
        let (low, high) = low.narrow(high).split();
        low.narrow(high).store_array(numbers);
    }
    descriptor
}
