//! How alike a window of cells and the query look: the distance between their mean channels.
//!
//! This is Takala's sliding window over summed blocks. A cell is one vector, and a table of
//! running sums gives any window in four loads.

use fearless_simd::{i16x8, i16x32, prelude::*, u16x8, u32x4};

use super::bank::{Bank, PARTS};
use super::cells::{Balance, CHANNELS, Channels, FULL_WEIGHT};
use super::grid::Grid;
use crate::imaging::Integral;
use crate::simd::sum_fours;

/// The running sums wrap at 16 bits, which keeps a difference exact over this many cells.
pub const LARGEST_WINDOW: usize = 128;
/// Squares lose this many bits, so that sixteen of them fit in 32.
const HEADROOM: u32 = 3;
/// Takes [`PARTS`] times [`FULL_WEIGHT`] back to whole units.
const WEIGHTED_BITS: u32 = 8;

/// Windows that are measured together.
const RUN: usize = 4;
/// Small windows are many and vary more, so some come close by chance. A window's distance grows
/// by this many cells' share of it.
const HANDICAP: f32 = 2.0;

/// Room for the sums of squares of one size of window.
pub type Scratch = Vec<[u32; RUN]>;

/// A picture's weighted channels from one bank, ready for any window.
#[derive(Default)]
pub struct Sums {
    /// The cells, as [`Bank::unpack`] gives them.
    pub cells: Vec<[u16; CHANNELS]>,
    integral: Integral<[i16; CHANNELS]>,
    /// No cell lies outside this range.
    range: [[i16; CHANNELS]; 2],
}

impl Sums {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, bank: Bank, weights: &[u16; CHANNELS]) {
        let weights = u16x8::load_array_ref(simd, weights);
        let (low, high) = bank.range(simd);
        self.range = [weigh(low, weights).to_array(), weigh(high, weights).to_array()];
        bank.unpack(simd, &mut self.cells);

        let columns = bank.grid.columns;
        let rows = self.cells.chunks_exact(columns).map(
            #[inline(always)]
            |row| {
                row.iter().map(
                    #[inline(always)]
                    |cell| weigh(u16x8::load_array_ref(simd, cell), weights).to_array(),
                )
            },
        );
        self.integral.fill(
            columns + 1,
            rows,
            RUN,
            #[inline(always)]
            |a, b| (i16x8::load_array_ref(simd, &a) + i16x8::load_array_ref(simd, &b)).to_array(),
        );
    }
}

#[inline(always)]
fn weigh<S: Simd>(parts: u16x8<S>, weights: u16x8<S>) -> i16x8<S> {
    ((parts * weights).saturating_add(1 << (WEIGHTED_BITS - 1)) >> WEIGHTED_BITS).cast_signed()
}

/// The factor by which the distance to a window of this size grows.
pub fn handicap(window: Grid) -> f32 {
    1.0 + HANDICAP / window.cells() as f32
}

/// The query's look at one size.
pub struct Look {
    pub window: Grid,
    /// The mean of the coarse channels, without weights.
    pub mean: Channels,
    /// The weighted sums of the coarse and the fine channels over the window.
    sums: [[i16; CHANNELS]; 2],
    /// The distance that one unit of a sum of squares stands for.
    unit: f32,
}

impl Look {
    pub fn new(window: Grid, banks: &[Vec<Channels>; 2], balance: Balance) -> Self {
        const { assert!(PARTS * FULL_WEIGHT == (1 << WEIGHTED_BITS) as f32) };
        let total =
            |bank: usize, channel: usize| banks[bank].iter().map(|cell| cell[channel]).sum::<f32>();
        let weights = balance.weights();
        let sums = [0, 1].map(|bank| {
            std::array::from_fn(|channel| {
                let weight = f32::from(weights[bank][channel]) / FULL_WEIGHT;
                (total(bank, channel) * weight).round() as i16
            })
        });
        let cells = window.cells() as f32;
        let unit = handicap(window) * (1 << HEADROOM) as f32 / (cells * cells);
        Self { window, mean: std::array::from_fn(|channel| total(0, channel) / cells), sums, unit }
    }

    /// Calls `visit` with the column, row and distance of each window within `limit`, going by
    /// the first `BANKS` banks. `visit` returns the limit from then on.
    #[inline(always)]
    pub fn slide<S: Simd, const BANKS: usize>(
        &self,
        simd: S,
        (grid, picture): (Grid, &[Sums; BANKS]),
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
    fn least_possible<S: Simd>(&self, simd: S, picture: &[Sums]) -> u32 {
        let mut squares = u32x4::splat(simd, 0);
        for (wanted, sums) in self.sums.iter().zip(picture) {
            let (wanted, cells) = (i16x8::load_array_ref(simd, wanted), self.window.cells() as i16);
            let low = i16x8::load_array_ref(simd, &sums.range[0]) * cells;
            let high = i16x8::load_array_ref(simd, &sums.range[1]) * cells;
            let gap = wanted.max(low).min(high) - wanted;
            squares += gap.pairwise_dot_product(gap).cast_unsigned() >> HEADROOM;
        }
        squares.reduce_sum()
    }

    /// Fills in the sum of squares at each corner, and gives the least. The corners are taken as
    /// one long row, so the windows that wrap around its edge mean nothing.
    #[inline(always)]
    fn measure<S: Simd, const BANKS: usize>(
        &self,
        simd: S,
        picture: &[Sums; BANKS],
        runs: &mut [[u32; RUN]],
    ) -> u32 {
        let mut least = u32x4::splat(simd, u32::MAX);
        for (bank, (wanted, sums)) in self.sums.iter().zip(picture).enumerate() {
            let wanted = i16x32::block_splat(i16x8::load_array_ref(simd, wanted));
            let [a, b, c, d] = sums.integral.windows(self.window.columns, self.window.rows);
            let corners = in_runs(a).zip(in_runs(b)).zip(in_runs(c).zip(in_runs(d)));
            for (run, ((a, b), (c, d))) in runs.iter_mut().zip(corners) {
                let gaps = wanted - i16x32::load_array_ref(simd, a)
                    + i16x32::load_array_ref(simd, b)
                    + i16x32::load_array_ref(simd, c)
                    - i16x32::load_array_ref(simd, d);
                let mut squares =
                    sum_fours(gaps.pairwise_dot_product(gaps).cast_unsigned() >> HEADROOM);
                if bank > 0 {
                    squares += u32x4::load_array_ref(simd, run);
                }
                squares.store_array(run);
                if bank == BANKS - 1 {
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
