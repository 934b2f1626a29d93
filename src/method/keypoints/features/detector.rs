//! Finds blobs: peaks of the Hessian's determinant, over place and scale (Lindeberg, 1998).

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::scale_space::{LANES, LEVELS, Octave, STEPS, load, sigma};
use crate::imaging::FloatPlane;
use crate::simd;

/// No blob is sought nearer to the edge than this.
const MARGIN: usize = 3;

/// A peak, in the pixels and levels of its octave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blob {
    pub octave: usize,
    pub x: f32,
    pub y: f32,
    pub level: f32,
    /// The root of its response, in grey levels.
    pub strength: f32,
}

/// The responses of each level on the last three rows, which are all that a peak is compared with.
struct Responses {
    width: usize,
    values: Vec<f32>,
}

impl Responses {
    fn start(&self, level: usize, y: usize) -> usize {
        1 + (level * 3 + y % 3) * self.width
    }

    /// The 3×3 responses around a pixel.
    #[inline(always)]
    fn around(&self, level: usize, x: usize, y: usize) -> [[f32; 3]; 3] {
        [y - 1, y, y + 1].map(|y| {
            let first = self.start(level, y) + x - 1;
            [self.values[first], self.values[first + 1], self.values[first + 2]]
        })
    }
}

/// The blobs of every octave that are stronger than `least`.
pub fn detect(octaves: &[Octave], least: f32) -> Vec<Blob> {
    let mut blobs = Vec::new();
    for (number, octave) in octaves.iter().enumerate() {
        let FloatPlane { width, height, .. } = octave.levels[0];
        let mut responses = Responses { width, values: vec![0.0; LEVELS * 3 * width + 2] };
        let gains: [f32; LEVELS] = std::array::from_fn(|level| square(square(sigma(level as f32))));
        let columns = MARGIN..octave.size.width as usize - MARGIN;
        dispatch!(simd::level(), simd => {
            for newest in MARGIN - 1..=height - MARGIN {
                for (level, plane) in octave.levels.iter().enumerate() {
                    let start = responses.start(level, newest);
                    respond(simd, plane, newest, gains[level], &mut responses.values[start..][..width]);
                }
                let y = newest - 1;
                for level in (1..=STEPS).filter(|_| y >= MARGIN) {
                    for first in (0..width).step_by(LANES) {
                        let mut peaks = peaks_in_level(simd, &responses, level, [first, y], least);
                        while peaks != 0 {
                            let x = first + peaks.trailing_zeros() as usize;
                            peaks &= peaks - 1;
                            if columns.contains(&x) {
                                blobs.extend(refine(&responses, number, level, x, y));
                            }
                        }
                    }
                }
            }
        });
    }
    blobs
}

/// One row of determinants. The gain makes those of different levels comparable.
#[inline(always)]
fn respond<S: Simd>(simd: S, plane: &FloatPlane, y: usize, gain: f32, row: &mut [f32]) {
    let (width, values) = (plane.width, &plane.values[..]);
    for (x, responses) in (0..).step_by(LANES).zip(row.as_chunks_mut::<LANES>().0) {
        let left = y * width + x - 1;
        let above = &values[left - width..][..LANES + 2];
        let here = &values[left..][..LANES + 2];
        let below = &values[left + width..][..LANES + 2];
        let twice = load(simd, here, 1) * 2.0;
        let xx = load(simd, here, 0) + load(simd, here, 2) - twice;
        let yy = load(simd, above, 1) + load(simd, below, 1) - twice;
        let rising = load(simd, above, 2) + load(simd, below, 0);
        let xy = (load(simd, above, 0) + load(simd, below, 2) - rising) * 0.25;
        ((xx * yy - xy * xy) * gain).store_array(responses);
    }
}

/// A bit for each pixel of a vector that is strong enough, and tops its eight neighbours.
#[inline(always)]
fn peaks_in_level<S: Simd>(
    simd: S,
    all: &Responses,
    level: usize,
    [x, y]: [usize; 2],
    least: f32,
) -> u64 {
    let here = &all.values[all.start(level, y) + x - 1..][..LANES + 2];
    let (centre, least) = (load(simd, here, 1), f32x16::splat(simd, square(least)));
    // A tie goes to the first of two pixels.
    let mut peaks = centre.simd_gt(least) & centre.simd_gt(load(simd, here, 0));
    peaks &= centre.simd_ge(load(simd, here, 2));
    if !peaks.any_true() {
        return 0;
    }
    let above = &all.values[all.start(level, y - 1) + x - 1..][..LANES + 2];
    let below = &all.values[all.start(level, y + 1) + x - 1..][..LANES + 2];
    for shift in 0..3 {
        peaks &=
            centre.simd_gt(load(simd, above, shift)) & centre.simd_ge(load(simd, below, shift));
    }
    peaks.to_bitmask()
}

/// The summit of a parabola through a peak, if that also tops the levels on either side.
fn refine(all: &Responses, octave: usize, level: usize, x: usize, y: usize) -> Option<Blob> {
    let [above, here, below] = all.around(level, x, y);
    let higher = |most: f32, it: f32| if it > most { it } else { most };
    let highest = |level| {
        let [a, b, c] = all.around(level, x, y).map(|[a, b, c]| higher(higher(a, b), c));
        higher(higher(0.0, a), higher(b, c))
    };
    let peak = here[1];
    let finer = Some(highest(level - 1)).filter(|&it| it < peak)?;
    let coarser = Some(highest(level + 1)).filter(|&it| it <= peak)?;
    Some(Blob {
        octave,
        x: x as f32 + summit(here[0], peak, here[2]),
        y: y as f32 + summit(above[1], peak, below[1]),
        level: level as f32 + summit(finer, peak, coarser),
        strength: peak.sqrt(),
    })
}

/// How far from the middle of three values their parabola peaks. That one tops the first.
pub fn summit(before: f32, peak: f32, after: f32) -> f32 {
    let (rise, fall) = (peak - before, peak - after);
    0.5 * (rise - fall) / (rise + fall)
}

fn square(value: f32) -> f32 {
    value * value
}
