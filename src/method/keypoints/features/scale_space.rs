//! A picture at every degree of blur, halved in size each time that the blur doubles.

use fearless_simd::{dispatch, f32x16, prelude::*};

use crate::geometry::Size;
use crate::imaging::{FloatPlane, Plane};
use crate::simd;

/// Pixels in one vector. Every level's width is a multiple of this.
pub const LANES: usize = 16;
/// Levels from one blur to twice as much.
pub const STEPS: usize = 3;
/// Peaks are sought on [`STEPS`] levels, each of which needs a neighbour on either side.
pub const LEVELS: usize = STEPS + 2;

/// The blur of an octave's first level, in its own pixels.
const FIRST_SIGMA: f32 = 1.12;
/// The blur that a sharp picture comes with.
const OWN_SIGMA: f32 = 0.5;
/// An octave with a shorter side has no room for a keypoint's surroundings.
const SHORTEST_SIDE: u32 = 12;

/// Levels of one size. They go on to the right of the picture, to fill their last vector.
pub struct Octave {
    pub size: Size,
    pub levels: Vec<FloatPlane>,
}

/// The blur of a level, or between two, in its octave's pixels.
pub fn sigma(level: f32) -> f32 {
    FIRST_SIGMA * libm::exp2f(level / STEPS as f32)
}

/// All octaves, from the finest. `enlargement` is how far the picture was blown up, and so blurred.
pub fn octaves(grey: &Plane, enlargement: f32) -> Vec<Octave> {
    let (mut octaves, mut size) = (Vec::<Octave>::new(), grey.size());
    while size.width.min(size.height) >= SHORTEST_SIDE {
        let first = match octaves.last() {
            Some(finer) => {
                padded(size, |y| finer.levels[STEPS].row(2 * y).iter().step_by(2).copied())
            }
            None => {
                let sharp = padded(size, |y| grey.row(y as u32).iter().map(|&it| f32::from(it)));
                blur_further(&sharp, (OWN_SIGMA * enlargement).min(1.0), FIRST_SIGMA)
            }
        };
        let mut levels = vec![first];
        for below in 0..LEVELS - 1 {
            levels.push(blur_further(
                &levels[below],
                sigma(below as f32),
                sigma(below as f32 + 1.0),
            ));
        }
        octaves.push(Octave { size, levels });
        size = Size::new(size.width.div_ceil(2), size.height.div_ceil(2));
    }
    octaves
}

/// A level of these rows, each with its last value repeated.
fn padded<Row: Iterator<Item = f32>>(size: Size, row: impl Fn(usize) -> Row) -> FloatPlane {
    let (real, height) = (size.width as usize, size.height as usize);
    let width = real.next_multiple_of(LANES);
    let mut values = Vec::with_capacity(width * height);
    for y in 0..height {
        values.extend(row(y).take(real));
        values.resize((y + 1) * width, values[values.len() - 1]);
    }
    FloatPlane { width, height, values }
}

/// The Gaussian that takes a plane from one blur to another, with the edges repeated.
fn blur_further(plane: &FloatPlane, from: f32, to: f32) -> FloatPlane {
    let &FloatPlane { width, height, .. } = plane;
    let weights = gaussian(to * to - from * from);
    let radius = weights.len() - 1;
    let across: Vec<_> = (0..=radius).map(|by| ([radius - by, radius + by], weights[by])).collect();
    let (mut down, mut line) = (across.clone(), vec![0.0; width + 2 * radius]);
    let mut values = Vec::with_capacity(width * height);
    dispatch!(simd::level(), simd => {
        for y in 0..height {
            for (by, (rows, _)) in down.iter_mut().enumerate() {
                *rows = [y.saturating_sub(by) * width, (y + by).min(height - 1) * width];
            }
            for x in (0..width).step_by(LANES) {
                convolve(simd, &plane.values, x, &down).store_slice(&mut line[radius + x..][..LANES]);
            }
            let (left, right) = (line[radius], line[radius + width - 1]);
            line[..radius].fill(left);
            line[radius + width..].fill(right);
            for x in (0..width).step_by(LANES) {
                values.extend_from_slice(&convolve(simd, &line, x, &across).to_array());
            }
        }
    });
    FloatPlane { width, height, values }
}

/// The kernel is symmetric, so each weight serves two places.
#[inline(always)]
fn convolve<S: Simd>(simd: S, values: &[f32], x: usize, taps: &[([usize; 2], f32)]) -> f32x16<S> {
    let mut sum = f32x16::splat(simd, 0.0);
    for &([before, after], weight) in taps {
        sum += (load(simd, values, before + x) + load(simd, values, after + x)) * weight;
    }
    sum
}

/// [`LANES`] values from this place on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32], first: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &values[first..first + LANES])
}

/// The weights from the centre outwards. The centre's is halved, as it is its own pair.
fn gaussian(variance: f32) -> Vec<f32> {
    let radius = (3.0 * variance.sqrt()).round().max(1.0) as usize;
    let mut weights: Vec<_> =
        (0..=radius).map(|by| libm::expf(-((by * by) as f32) / (2.0 * variance))).collect();
    weights[0] /= 2.0;
    let total = 2.0 * weights.iter().sum::<f32>();
    weights.iter().map(|weight| weight / total).collect()
}
