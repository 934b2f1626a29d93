//! How alike a window of cells and the query look: the distance between their mean channels.
//!
//! This is Takala's sliding window over summed blocks.

use fearless_simd::{i16x8, i16x32, prelude::*, u32x4};

use super::integral::{CellIntegral, RUN};
use super::weights::{Balance, FULL_WEIGHT};
use crate::method::detail::features::{CHANNELS, Channels, Grid};
use crate::method::detail::parameters::window::PENALTY_CELLS;
use crate::simd::sum_fours;

/// Squares lose this many bits, so that sixteen of them fit in 32.
const HEADROOM: u32 = 3;
/// Room for the sums of squares of one size of window.
pub type Scratch = Vec<[u32; RUN]>;

/// The factor by which the distance to a window of this size grows.
pub fn small_window_penalty(window: Grid) -> f32 {
    1.0 + PENALTY_CELLS / window.cells() as f32
}

/// The query's mean channels at one size.
pub struct WindowMean {
    pub window: Grid,
    /// The mean of the coarse channels, without weights.
    pub coarse: Channels,
    /// The weighted sums of the coarse and the fine channels over the window.
    sums: [[i16; CHANNELS]; 2],
    /// The distance that one unit of a sum of squares stands for.
    unit: f32,
}

impl WindowMean {
    pub fn new(window: Grid, sets: &[Vec<Channels>; 2], balance: Balance) -> Self {
        let total =
            |set: usize, channel: usize| sets[set].iter().map(|cell| cell[channel]).sum::<f32>();
        let weights = balance.weights();
        let sums = [0, 1].map(|set| {
            std::array::from_fn(|channel| {
                let weight = f32::from(weights[set][channel]) / FULL_WEIGHT;
                (total(set, channel) * weight).round() as i16
            })
        });
        let cells = window.cells() as f32;
        let unit = small_window_penalty(window) * (1 << HEADROOM) as f32 / (cells * cells);
        Self {
            window,
            coarse: std::array::from_fn(|channel| total(0, channel) / cells),
            sums,
            unit,
        }
    }

    /// Calls `visit` with the column, row and distance of each window within `limit`, going by
    /// the coarse channels or by both sets. `visit` returns the limit from then on.
    #[inline(always)]
    pub fn slide<S: Simd, const SETS: usize>(
        &self,
        simd: S,
        (grid, picture): (Grid, &[CellIntegral; SETS]),
        scratch: &mut Scratch,
        limit: f32,
        mut visit: impl FnMut((usize, usize), f32) -> f32,
    ) {
        let mut limit = (limit / self.unit) as u32;
        if !grid.holds(self.window) || self.least_possible(simd, picture) > limit {
            return;
        }
        let (stride, across) = (grid.columns + 1, grid.columns + 1 - self.window.columns);
        let runs = ((grid.rows - self.window.rows) * stride + across).div_ceil(RUN);
        if scratch.len() < runs {
            scratch.resize(runs, [0; RUN]);
        }
        if self.measure(simd, picture, &mut scratch[..runs]) > limit {
            return;
        }
        let squares = scratch.as_flattened();
        for y in 0..=grid.rows - self.window.rows {
            for (x, &squares) in squares[y * stride..][..across].iter().enumerate() {
                if squares <= limit {
                    limit = (visit((x, y), squares as f32 * self.unit) / self.unit) as u32;
                }
            }
        }
    }

    /// No window comes nearer than the range of the picture's cells does.
    #[inline(always)]
    fn least_possible<S: Simd>(&self, simd: S, picture: &[CellIntegral]) -> u32 {
        let mut squares = u32x4::splat(simd, 0);
        for (wanted, seen) in self.sums.iter().zip(picture) {
            let (wanted, cells) = (i16x8::load_array_ref(simd, wanted), self.window.cells() as i16);
            let low = i16x8::load_array_ref(simd, &seen.range[0]) * cells;
            let high = i16x8::load_array_ref(simd, &seen.range[1]) * cells;
            let gap = wanted.max(low).min(high) - wanted;
            squares += gap.pairwise_dot_product(gap).cast_unsigned() >> HEADROOM;
        }
        squares.reduce_sum()
    }

    /// Fills in the sum of squares at each corner, and gives the least. The corners are taken as
    /// one long row, so the windows that wrap around its edge mean nothing.
    #[inline(always)]
    fn measure<S: Simd, const SETS: usize>(
        &self,
        simd: S,
        picture: &[CellIntegral; SETS],
        runs: &mut [[u32; RUN]],
    ) -> u32 {
        let mut least = u32x4::splat(simd, u32::MAX);
        for (set, (wanted, seen)) in self.sums.iter().zip(picture).enumerate() {
            let wanted = i16x32::block_splat(i16x8::load_array_ref(simd, wanted));
            let [a, b, c, d] = seen.integral.windows(self.window.columns, self.window.rows);
            let corners = in_runs(a).zip(in_runs(b)).zip(in_runs(c).zip(in_runs(d)));
            for (run, ((a, b), (c, d))) in runs.iter_mut().zip(corners) {
                let gaps = wanted - i16x32::load_array_ref(simd, a)
                    + i16x32::load_array_ref(simd, b)
                    + i16x32::load_array_ref(simd, c)
                    - i16x32::load_array_ref(simd, d);
                let mut squares =
                    sum_fours(gaps.pairwise_dot_product(gaps).cast_unsigned() >> HEADROOM);
                if set > 0 {
                    squares += u32x4::load_array_ref(simd, run);
                }
                squares.store_array(run);
                if set == SETS - 1 {
                    least = least.min(squares);
                }
            }
        }
        least.reduce_min()
    }
}

#[inline(always)]
fn in_runs(corners: &[[i16; CHANNELS]]) -> std::slice::Iter<'_, [i16; RUN * CHANNELS]> {
    corners.as_flattened().as_chunks().0.iter()
}
