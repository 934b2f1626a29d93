//! Moves and scales the query until it lies exactly on a thumbnail, as Lucas and Kanade do.

use std::ops::Range;

use fearless_simd::{dispatch, f32x4, prelude::*};

use crate::imaging::{Blurred, FloatPlane, SampleAxis};
use crate::method::detail::parameters::alignment::{
    CONVERGED_STEP, DAMPING, LEAST_EXPLAINED, LEAST_INSIDE, LONGEST_STEP,
};
use crate::method::detail::query::Pyramid;
use crate::simd;

/// Where the query lies, across and down, in pixels of the whole thumbnail.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub centre: [f32; 2],
    pub size: [f32; 2],
}

/// The pixels of a thumbnail that the query covers, and where they fall in the query.
pub struct Overlap<'a> {
    query: &'a Blurred,
    thumbnail: &'a FloatPlane,
    pixels: [Range<usize>; 2],
    axes: [SampleAxis; 2],
}

impl Pose {
    /// The overlap with a thumbnail that has been halved `depth` times, if the query is on it.
    pub fn overlap<'a>(
        self,
        query: &'a Pyramid,
        thumbnail: &'a FloatPlane,
        depth: usize,
    ) -> Option<Overlap<'a>> {
        let pitch = (1 << depth) as f32;
        let along = |axis: usize, side: usize| {
            let size = self.size[axis] / pitch;
            let start = self.centre[axis] / pitch - size / 2.0;
            let inside = (start + size).min(side as f32) - start.max(0.0);
            // A pixel counts if nearly all of it is on the query.
            let pixels = (start - 0.1).ceil() as usize..((start + size + 0.1) as usize).min(side);
            let first = (pixels.start as f32 + 0.5 - start) / size;
            let samples = SampleAxis { first, pitch: 1.0 / size, count: pixels.len() };
            (inside >= LEAST_INSIDE * size && samples.count >= 3).then_some((pixels, samples))
        };
        let (across, down) = (along(0, thumbnail.width)?, along(1, thumbnail.height)?);
        let query = &query.nearest(self.size[0] / pitch).blurred;
        Some(Overlap { query, thumbnail, pixels: [across.0, down.0], axes: [across.1, down.1] })
    }

    /// The nearby pose that fits best, unless even that is a poor fit.
    pub fn aligned(
        mut self,
        query: &Pyramid,
        thumbnail: &FloatPlane,
        depth: usize,
    ) -> Option<Self> {
        let pitch = (1 << depth) as f32;
        for needed in LEAST_EXPLAINED {
            let overlap = self.overlap(query, thumbnail, depth)?;
            let equations = dispatch!(simd::level(), simd => overlap.equations(simd));
            let ([gain, right, down, growth], explained) = equations.solve();
            if explained < needed || gain == 0.0 {
                return None;
            }
            let reach = self.size[0].max(self.size[1]) / pitch / 2.0;
            let steps = [right, down, growth * reach]
                .map(|step| (-step / gain).clamp(-LONGEST_STEP, LONGEST_STEP));
            self.centre = [0, 1].map(|axis| self.centre[axis] + steps[axis] * pitch);
            self.size = self.size.map(|size| size * (1.0 + steps[2] / reach));
            if steps.iter().all(|step| step.abs() < CONVERGED_STEP) {
                break;
            }
        }
        Some(self)
    }
}

impl Overlap<'_> {
    /// The query and the thumbnail, pixel for pixel.
    pub fn planes(&self) -> [FloatPlane; 2] {
        let [columns, rows] = self.pixels.clone();
        [self.query.sample(self.axes[0], self.axes[1]), self.thumbnail.part(columns, rows)]
    }

    /// Explains the differences between the thumbnail's neighbours by those of the query, and by
    /// how they change as it moves right, moves down and grows.
    #[inline(always)]
    fn equations<S: Simd>(&self, simd: S) -> NormalEquations {
        let [across, down] = self.axes;
        let from_centre = |axis: SampleAxis| (axis.first - 0.5) / axis.pitch;
        let (left, top) = (from_centre(across), from_centre(down));
        let mut terms = Vec::with_capacity(across.count * down.count);
        self.query.visit(
            across,
            down,
            #[inline(always)]
            |x, y, [value, right, down]| {
                terms.push([
                    value,
                    right,
                    down,
                    right * (left + x as f32) + down * (top + y as f32),
                ]);
            },
        );

        let zero = f32x4::splat(simd, 0.0);
        let (mut matrix, mut target, mut energy) = ([zero; 4], zero, 0.0);
        let seen = |y: usize| &self.thumbnail.row(self.pixels[1].start + y)[self.pixels[0].clone()];
        for y in 1..down.count {
            let (upper, lower) =
                terms[(y - 1) * across.count..][..2 * across.count].split_at(across.count);
            let (seen_upper, seen_lower) = (seen(y - 1), seen(y));
            for x in 1..across.count {
                for (from, to) in [(x - 1, x), (x, x - 1)] {
                    let ours = f32x4::load_array_ref(simd, &upper[from])
                        - f32x4::load_array_ref(simd, &lower[to]);
                    let theirs = seen_upper[from] - seen_lower[to];
                    for (row, term) in matrix.iter_mut().zip(ours.to_array()) {
                        *row += ours * term;
                    }
                    target += ours * theirs;
                    energy += theirs * theirs;
                }
            }
        }
        NormalEquations { matrix: matrix.map(f32x4::to_array), target: target.to_array(), energy }
    }
}

/// The normal equations of a least-squares fit.
struct NormalEquations {
    matrix: [[f32; 4]; 4],
    target: [f32; 4],
    /// The sum of the squares that are to be explained.
    energy: f32,
}

impl NormalEquations {
    /// The coefficients, and the share of the energy that they explain.
    fn solve(self) -> ([f32; 4], f32) {
        let Self { mut matrix, target, energy } = self;
        let damping = DAMPING * matrix[0][0] + DAMPING;
        (0..4).for_each(|term| matrix[term][term] += damping);
        let mut solution = target;
        for pivot in 0..4 {
            for row in (0..4).filter(|&row| row != pivot) {
                let factor = matrix[row][pivot] / matrix[pivot][pivot];
                matrix[row] =
                    std::array::from_fn(|at| matrix[row][at] - factor * matrix[pivot][at]);
                solution[row] -= factor * solution[pivot];
            }
        }
        let solution: [f32; 4] = std::array::from_fn(|term| solution[term] / matrix[term][term]);
        let explained: f32 = solution.iter().zip(target).map(|(a, b)| a * b).sum();
        if explained.is_finite() {
            (solution, explained / (energy + 0.01))
        } else {
            ([0.0; 4], 0.0)
        }
    }
}
