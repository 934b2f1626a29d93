//! Slides the query over a thumbnail, to find where it might lie.
//!
//! Grey levels correlate by chance wherever two things are both light above and dark below, so
//! this correlates differences between neighbours. Taking differences on both sides is the same as
//! taking them twice on the query's, so the thumbnail is read as it is.

use fearless_simd::{dispatch, f32x16, i16x32, i32x16, prelude::*};

use super::grid::Extent;
use super::ladder::{OCTAVE, Rung};
use super::layout::round_carrying;
use super::thumbnail::PER_CELL;
use crate::imaging::{FloatPlane, Integral, SampleAxis};
use crate::simd;

/// Beyond this many pixels, half the resolution tells as much and forgives more.
const MOST_PIXELS: f32 = 200.0;
const SHORTEST_SIDE: usize = 3;
/// Thumbnails are rounded to this many parts of a grey level.
const PARTS: f32 = 4.0;
/// The largest tap, which keeps every sum of products within 32 bits.
const LARGEST_TAP: f32 = 1024.0;
/// Neighbouring differences depend on each other, so their number counts only to this power.
const INDEPENDENCE: f32 = 0.7;
/// Places that are scored together.
const LANES: usize = 16;
const RUN: usize = 2 * LANES;

/// The query at one size, at the resolution of a thumbnail that has been halved `depth` times.
pub struct Template {
    /// The whole query.
    pub extent: Extent,
    pub depth: usize,
    width: usize,
    height: usize,
    /// Two neighbouring taps at a time, row by row.
    taps: Vec<i32>,
    /// The sum of the squared differences, in the taps' scale.
    energy: f32,
}

/// Where a template fits best.
#[derive(Clone, Copy)]
pub struct Peak {
    /// The template's centre, in pixels of the whole thumbnail.
    pub centre: [f32; 2],
    /// How far the correlation stands above chance.
    pub height: f32,
}

impl Template {
    pub fn new(rungs: &[Rung], rung: usize) -> Option<Self> {
        let pixels =
            |depth: usize| Some(rungs.get(rung + depth * OCTAVE)?.extent.times(PER_CELL as f32));
        let short = |pixels: Extent| pixels.across.min(pixels.down);
        let mut depth = 0;
        while pixels(depth).is_some_and(|pixels| pixels.across * pixels.down > MOST_PIXELS)
            && pixels(depth + 1).is_some_and(|pixels| short(pixels) > SHORTEST_SIDE as f32 + 1.0)
        {
            depth += 1;
        }
        let pixels = pixels(depth)?;
        let (width, height) = (pixels.across as usize, pixels.down as usize);
        if width.min(height) < SHORTEST_SIDE {
            return None;
        }
        let blurred = &rungs[rung + depth * OCTAVE].blurred;
        let shades = blurred.sample(
            SampleAxis::centred(width, pixels.across),
            SampleAxis::centred(height, pixels.down),
        );

        let stride = width.next_multiple_of(2);
        let (mut taps, mut energy) = (vec![0.0; stride * height], 0.0);
        for (x, y) in (0..height - 1).flat_map(|y| (0..width - 1).map(move |x| (x, y))) {
            for (upper, lower) in [(x, x + 1), (x + 1, x)] {
                let difference = shades.row(y)[upper] - shades.row(y + 1)[lower];
                taps[y * stride + upper] += difference;
                taps[(y + 1) * stride + lower] -= difference;
                energy += difference * difference;
            }
        }
        let largest = taps.iter().fold(0.0, |largest: f32, tap| largest.max(tap.abs()));
        if largest < 1.0 / PARTS {
            return None;
        }
        let scale = LARGEST_TAP / largest;
        // Taps that sum to zero keep brightness out of the result.
        let mut carried = 0.0;
        let taps: Vec<_> =
            taps.iter().map(|tap| round_carrying(tap * scale, &mut carried)).collect();
        let taps = taps.as_chunks::<2>().0.iter().map(|&pair| bytemuck::cast(pair)).collect();
        let (extent, energy) = (rungs[rung].extent, energy * scale * scale);
        Some(Self { extent, depth, width, height, taps, energy })
    }

    /// The best place, if the template fits in the field at all.
    pub fn peak(&self, field: &Field, either_sign: bool) -> Option<Peak> {
        if self.width > field.shades.width || self.height > field.shades.height {
            return None;
        }
        let (place, fit) =
            dispatch!(simd::level(), simd => self.best_place(simd, field, either_sign));
        let explained = (fit / self.energy).min(0.99);
        let stride = field.shades.width;
        let centre = |corner: usize, side: usize| ((2 * corner + side) << self.depth) as f32 / 2.0;
        let samples = ((self.width - 1) * (self.height - 1)) as f32;
        Some(Peak {
            centre: [centre(place % stride, self.width), centre(place / stride, self.height)],
            height: -libm::powf(samples, INDEPENDENCE) * libm::logf(1.0 - explained),
        })
    }

    /// Treats the field as one long row, and passes over places that wrap around its edge.
    #[inline(always)]
    fn best_place<S: Simd>(&self, simd: S, field: &Field, either_sign: bool) -> (usize, f32) {
        let stride = field.shades.width;
        let places = (field.shades.height - self.height) * stride + stride - self.width + 1;
        let [a, b, c, d] = field.energies.windows(self.width - 1, self.height - 1);
        let noise = ((self.width - 1) * (self.height - 1)) as f32 * PARTS;
        let row = |y: usize| (0..self.width).step_by(2).map(move |x| 2 * (y * stride + x));
        let offsets: Vec<_> = (0..self.height).flat_map(row).collect();
        let mut best = (0, 0.0);
        for first in (0..places).step_by(RUN) {
            let pairs = &field.pairs[2 * first..];
            let mut run = [i32x16::splat(simd, 0); RUN / LANES];
            for (&offset, &tap) in offsets.iter().zip(&self.taps) {
                let tap: i16x32<S> = i32x16::splat(simd, tap).bitcast();
                for (sums, pairs) in
                    run.iter_mut().zip(pairs[offset..offset + 2 * RUN].as_chunks().0)
                {
                    *sums += i16x32::load_array_ref(simd, pairs).pairwise_dot_product(tap);
                }
            }
            for (first, sums) in [(first, run[0]), (first + LANES, run[1])] {
                let energy = i32x16::from_slice(simd, &d[first..][..LANES])
                    - i32x16::from_slice(simd, &c[first..][..LANES])
                    - i32x16::from_slice(simd, &b[first..][..LANES])
                    + i32x16::from_slice(simd, &a[first..][..LANES]);
                let (sums, energy): (f32x16<S>, f32x16<S>) = (sums.to_float(), energy.to_float());
                let squares = sums * if either_sign { sums } else { sums.abs() };
                let energy = energy.abs() + noise;
                // Few places beat the best so far, so the division is left to those.
                if squares.simd_gt(energy * best.1).any_true() {
                    for (place, fit) in (first..places).zip((squares / energy).to_array()) {
                        if fit > best.1 && place % stride + self.width <= stride {
                            best = (place, fit);
                        }
                    }
                }
            }
        }
        best
    }
}

/// A thumbnail, ready for templates.
pub struct Field {
    pub shades: FloatPlane,
    /// Each pixel and the next, in [`PARTS`].
    pairs: Vec<i16>,
    /// Of the squared differences.
    energies: Integral<i32>,
}

impl Field {
    pub fn new(shades: FloatPlane) -> Self {
        let (width, count) = (shades.width, shades.values.len());
        // The last run of places reads past the end.
        let mut pixels = vec![0; count + RUN + 2];
        for (pixel, value) in pixels.iter_mut().zip(&shades.values) {
            *pixel = round_small(value * PARTS);
        }
        let mut pairs = vec![0; 2 * (pixels.len() - 1)];
        for (pair, pixels) in pairs.as_chunks_mut().0.iter_mut().zip(pixels.array_windows::<2>()) {
            *pair = *pixels;
        }
        let mut squares = vec![0; count - width];
        let (above, here) = (pixels.array_windows::<2>(), pixels[width..].array_windows::<2>());
        for (square, ([a, b], [c, d])) in squares[1..].iter_mut().zip(above.zip(here)) {
            let (falling, rising) = (i32::from(a - d), i32::from(b - c));
            *square = falling * falling + rising * rising;
        }
        // Each row's first entry wraps around the edge, but cancels out of every window.
        let rows = squares.chunks_exact(width).map(|row| row.iter().copied());
        let mut energies = Integral::default();
        energies.fill(width, rows, RUN, i32::wrapping_add);
        Self { shades, pairs, energies }
    }
}

/// Rounds a value from 0 to 32,767. Adding 2²³ leaves it in the low bits, and unlike a cast that
/// vectorises.
#[inline(always)]
fn round_small(value: f32) -> i16 {
    (value + (1 << 23) as f32).to_bits() as i16
}
