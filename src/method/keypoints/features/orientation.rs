//! The directions in which a blob's gradients mostly point (Lowe, 2004).

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::detector::summit;
use super::patch::{Patch, SIDE, window};
use super::scale_space::LANES;
use crate::method::keypoints::parameters::features::SMOOTHINGS;

const BINS: usize = 32;
const WINDOW: [[f32; LANES]; SIDE] = window(8.0);

/// The strongest direction in an upright patch, and then the next if it has `share` of that
/// strength. They are in turns, clockwise from the right.
#[inline(always)]
pub fn orientations<S: Simd>(simd: S, patch: &Patch<S>, share: f32) -> [Option<f32>; 2] {
    // Two tallies, so that neighbours in one bin do not wait for each other.
    let mut tallies = [[0.0; BINS]; 2];
    for (row, window) in WINDOW.iter().enumerate() {
        let (across, down) = (patch.across[row], patch.down[row]);
        let lengths = (across * across + down * down).sqrt() * f32x16::load_array_ref(simd, window);
        let bins = (turns(across, down) * BINS as f32 + (BINS as f32 + 0.5)).to_int::<i32x16<S>>();
        let (bins, lengths) = (bins.to_array(), lengths.to_array());
        for lane in 0..SIDE {
            tallies[lane % 2][bins[lane] as usize % BINS] += lengths[lane];
        }
    }
    peaks(std::array::from_fn(|bin| tallies[0][bin] + tallies[1][bin]), share)
}

/// The direction of each vector, from -0.5 to 0.5 and within a third of a degree.
#[inline(always)]
fn turns<S: Simd>(xs: f32x16<S>, ys: f32x16<S>) -> f32x16<S> {
    let (wide, high) = (xs.abs(), ys.abs());
    // The tangent of the angle to the diagonal, and a parabola that stands in for its arc.
    let tangents = (high - wide) / (high + wide + f32::EPSILON);
    let in_quadrant = tangents * (tangents.abs() * -0.043_45 + 0.168_45) + 0.125;
    xs.simd_lt(0.0).select(-in_quadrant + 0.5, in_quadrant).copysign(ys)
}

fn peaks(mut tally: [f32; BINS], share: f32) -> [Option<f32>; 2] {
    let around = |tally: &[f32; BINS], bin: usize| {
        [tally[(bin + BINS - 1) % BINS], tally[bin], tally[(bin + 1) % BINS]]
    };
    for _ in 0..SMOOTHINGS {
        tally = std::array::from_fn(|bin| around(&tally, bin).iter().sum());
    }
    let mut best = [(0.0, 0.0); 2];
    for bin in 0..BINS {
        let [before, height, after] = around(&tally, bin);
        if height > before && height >= after && height > best[1].0 {
            let peak = (height, (bin as f32 + summit(before, height, after)) / BINS as f32);
            best = if height > best[0].0 { [peak, best[0]] } else { [best[0], peak] };
        }
    }
    best.map(|(height, turns)| (height > share * best[0].0).then_some(turns))
}
