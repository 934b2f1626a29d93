//! How much the cells of a window differ from one another.
//!
//! A window that straddles two materials may have the mean of a third, but not its evenness.

use fearless_simd::{dispatch, f32x8, prelude::*, u16x8};

use super::integral::CellIntegral;
use super::mean::small_window_penalty;
use super::weights::{Balance, FULL_WEIGHT};
use crate::method::detail::codec::PARTS;
use crate::method::detail::features::{CHANNELS, Channels, Grid};
use crate::method::detail::parameters::window::DEVIATION_WEIGHT;

/// The standard deviation of each coarse and each fine channel over the query's cells.
pub struct WindowDeviation {
    window: Grid,
    deviations: [Channels; 2],
    weights: [[u16; CHANNELS]; 2],
}

impl WindowDeviation {
    pub fn new(window: Grid, sets: &[Vec<Channels>; 2], balance: Balance) -> Self {
        let deviations = sets.each_ref().map(|cells| {
            dispatch!(crate::simd::level(), simd => {
                let mut moments = Moments::new(simd);
                for cell in cells {
                    moments.add(f32x8::load_array_ref(simd, cell));
                }
                moments.deviations().to_array()
            })
        });
        Self { window, deviations, weights: balance.weights() }
    }

    /// The squared distance to the deviations of the window at `corner`.
    #[inline(always)]
    pub fn distance<S: Simd>(
        &self,
        simd: S,
        (grid, picture): (Grid, &[CellIntegral; 2]),
        (x, y): (usize, usize),
    ) -> f32 {
        let mut squares = 0.0;
        for ((seen, ours), weights) in picture.iter().zip(&self.deviations).zip(&self.weights) {
            let rows = seen.cells.chunks_exact(grid.columns).skip(y).take(self.window.rows);
            let mut theirs = Moments::new(simd);
            for row in rows {
                for cell in &row[x..][..self.window.columns] {
                    theirs.add(floats(simd, cell));
                }
            }
            let ours = f32x8::load_array_ref(simd, ours);
            let gaps = (ours - theirs.deviations() / PARTS) * floats(simd, weights);
            squares += (gaps * gaps).reduce_sum();
        }
        squares
            * (DEVIATION_WEIGHT / FULL_WEIGHT)
            * (DEVIATION_WEIGHT / FULL_WEIGHT)
            * small_window_penalty(self.window)
    }
}

/// The running sums behind each channel's deviation.
struct Moments<S: Simd> {
    count: f32,
    sums: f32x8<S>,
    squares: f32x8<S>,
}

impl<S: Simd> Moments<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { count: 0.0, sums: f32x8::splat(simd, 0.0), squares: f32x8::splat(simd, 0.0) }
    }

    #[inline(always)]
    fn add(&mut self, cell: f32x8<S>) {
        self.count += 1.0;
        self.sums += cell;
        self.squares += cell * cell;
    }

    #[inline(always)]
    fn deviations(&self) -> f32x8<S> {
        (self.squares * self.count - self.sums * self.sums).abs().sqrt() / self.count
    }
}

#[inline(always)]
fn floats<S: Simd>(simd: S, values: &[u16; CHANNELS]) -> f32x8<S> {
    let (low, high) = u16x8::load_array_ref(simd, values).widen();
    low.combine(high).cast_signed().to_float()
}
