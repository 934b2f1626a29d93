//! Slides a template over a thumbnail, to find the peak of their normalised cross-correlation.

use fearless_simd::{dispatch, f32x16, i16x32, i32x16, prelude::*};

use crate::imaging::{FloatPlane, Integral};
use crate::method::detail::parameters::alignment::PEAK_SAMPLE_EXPONENT;
use crate::method::detail::query::{GREY_PARTS, Template};
use crate::simd;

/// Places that are scored together.
const LANES: usize = 16;
const RUN: usize = 2 * LANES;

/// Where a template fits best.
#[derive(Clone, Copy)]
pub struct Peak {
    /// The template's centre, in pixels of the whole thumbnail.
    pub centre: [f32; 2],
    /// How far the correlation stands above chance.
    pub height: f32,
}

/// A thumbnail, ready for templates.
pub struct SearchImage {
    pub plane: FloatPlane,
    /// Each pixel and the next, in [`GREY_PARTS`].
    pairs: Vec<i16>,
    /// Of the squared differences.
    energies: Integral<i32>,
}

impl SearchImage {
    pub fn new(plane: FloatPlane) -> Self {
        let (width, count) = (plane.width, plane.values.len());
        // The last run of places reads past the end.
        let mut pixels = vec![0; count + RUN + 2];
        for (pixel, value) in pixels.iter_mut().zip(&plane.values) {
            *pixel = round_small(value * GREY_PARTS);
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
        Self { plane, pairs, energies }
    }

    /// The best place, if the template fits in the thumbnail at all.
    pub fn peak(&self, template: &Template, either_sign: bool) -> Option<Peak> {
        if template.width > self.plane.width || template.height > self.plane.height {
            return None;
        }
        let (place, fit) =
            dispatch!(simd::level(), simd => self.best_place(simd, template, either_sign));
        let explained = (fit / template.energy).min(0.99);
        let stride = self.plane.width;
        let centre =
            |corner: usize, side: usize| ((2 * corner + side) << template.depth) as f32 / 2.0;
        let samples = ((template.width - 1) * (template.height - 1)) as f32;
        Some(Peak {
            centre: [
                centre(place % stride, template.width),
                centre(place / stride, template.height),
            ],
            height: -libm::powf(samples, PEAK_SAMPLE_EXPONENT) * libm::logf(1.0 - explained),
        })
    }

    /// Treats the thumbnail as one long row, and passes over places that wrap around its edge.
    #[inline(always)]
    fn best_place<S: Simd>(&self, simd: S, template: &Template, either_sign: bool) -> (usize, f32) {
        let stride = self.plane.width;
        let places = (self.plane.height - template.height) * stride + stride - template.width + 1;
        let [a, b, c, d] = self.energies.windows(template.width - 1, template.height - 1);
        let noise = ((template.width - 1) * (template.height - 1)) as f32 * GREY_PARTS;
        let row = |y: usize| (0..template.width).step_by(2).map(move |x| 2 * (y * stride + x));
        let offsets: Vec<_> = (0..template.height).flat_map(row).collect();
        let mut best = (0, 0.0);
        for first in (0..places).step_by(RUN) {
            let pairs = &self.pairs[2 * first..];
            let mut run = [i32x16::splat(simd, 0); RUN / LANES];
            for (&offset, &tap) in offsets.iter().zip(&template.taps) {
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
                        if fit > best.1 && place % stride + template.width <= stride {
                            best = (place, fit);
                        }
                    }
                }
            }
        }
        best
    }
}

/// Rounds a value from 0 to 32,767. Adding 2²³ leaves it in the low bits, and unlike a cast that
/// vectorises.
#[inline(always)]
fn round_small(value: f32) -> i16 {
    (value + (1 << 23) as f32).to_bits() as i16
}
