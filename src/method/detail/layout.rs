//! Whether the cells of a window are arranged as the query's are.

use fearless_simd::{f32x4, f32x16, i16x8, i16x32, i32x4, i32x16, prelude::*, u16x8};

use super::bank::PARTS;
use super::cells::{Balance, CHANNELS, Layout, Zoom};
use super::grid::{Extent, Grid, Tiling};
use crate::simd::sum_fours;

/// The query's cells seldom line up with a picture's, so it is cut four ways.
const SHIFTS: [[f32; 2]; 4] = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]];

/// Cells that differ by less than this show no pattern.
const NOISE: Layout = [2.0, 2.0, 2.0, 3.0];
/// What a perfect match of brightness, of each chroma and of contrast is worth, against the root
/// of a look's distance.
const BRIGHTNESS_WORTH: f32 = 4.0;
const CHROMA_WORTH: f32 = 2.0;
const CONTRAST_WORTH: f32 = 2.4;
/// The more cells agree, the less likely it is chance, until misalignment spoils the outer ones.
const MOST_TRUSTED: f32 = 30.0;
/// The share of the whole worth that a true match can be counted on to reach.
const PROMISE: f32 = 0.35;

/// Two cells side by side, channel by channel, so that one dot product serves both.
#[derive(Clone)]
struct Pair {
    /// For each shift, how their layout differs from the mean, in [`PARTS`].
    shifts: [i16; SHIFTS.len() * CHANNELS],
    /// Ones, but zeros for the cell that a row of odd length lacks.
    present: [i16; CHANNELS],
}

/// The query's layout at one size.
pub struct Pattern {
    window: Grid,
    pairs: Vec<Pair>,
    /// For each shift, the sum of the squared differences, and some for noise.
    energies: [Layout; SHIFTS.len()],
    worth: Layout,
    either_sign: bool,
    /// The [`likeness`](Self::likeness) that a true match can be counted on to reach.
    pub promise: f32,
}

impl Pattern {
    pub fn new(zoom: Zoom, window: Grid, picture: Extent, balance: Balance) -> Self {
        let (count, across) = (window.cells() as f32, window.columns.div_ceil(2));
        let mut pairs = vec![Pair { shifts: [0; _], present: [0; _] }; across * window.rows];
        let mut energies = [NOISE.map(|noise| count * (noise * PARTS) * (noise * PARTS)); _];
        for (way, (shift, energies)) in SHIFTS.into_iter().zip(&mut energies).enumerate() {
            let cells = zoom.layout(&Tiling { grid: window, picture, shift });
            for (channel, energy) in energies.iter_mut().enumerate() {
                let mean = cells.iter().map(|cell| cell[channel]).sum::<f32>() / count;

                let mut carried = 0.0;
                for (at, cell) in cells.iter().enumerate() {
                    let (x, y) = (at % window.columns, at / window.columns);
                    let (pair, lane) = (&mut pairs[y * across + x / 2], 2 * channel + x % 2);
                    let difference = (cell[channel] - mean) * PARTS;
                    pair.shifts[way * CHANNELS + lane] = round_carrying(difference, &mut carried);
                    pair.present[lane] = 1;
                    *energy += difference * difference;
                }
            }
        }
        let (trust, chroma) =
            ((count - 1.0).min(MOST_TRUSTED).sqrt(), CHROMA_WORTH * balance.colour);
        let worth = [BRIGHTNESS_WORTH, chroma, chroma, CONTRAST_WORTH].map(|worth| worth * trust);
        let promise = PROMISE * worth.iter().sum::<f32>();
        Self { window, pairs, energies, worth, either_sign: balance.ignores_colour(), promise }
    }

    /// How well the window at column `x` and row `y` correlates with the query, at the best shift.
    #[inline(always)]
    pub fn likeness<S: Simd>(
        &self,
        simd: S,
        grid: Grid,
        cells: &[[u16; CHANNELS]],
        (x, y): (usize, usize),
    ) -> f32 {
        let (mut sum, mut squares) = (i32x4::splat(simd, 0), i32x4::splat(simd, 0));
        let mut products = i32x16::splat(simd, 0);
        for (row, pairs) in self.pairs.chunks_exact(self.window.columns.div_ceil(2)).enumerate() {
            let cells = &cells[(y + row) * grid.columns + x..][..self.window.columns];
            for (ours, theirs) in pairs.iter().zip(cells.chunks(2)) {
                let first = u16x8::load_array_ref(simd, &theirs[0]);
                let second = u16x8::load_array_ref(simd, &theirs[theirs.len() - 1]);
                let (theirs, present) = (
                    first.zip_low(second).cast_signed(),
                    i16x8::load_array_ref(simd, &ours.present),
                );
                sum += theirs.pairwise_dot_product(present);
                squares += theirs.pairwise_dot_product(theirs * present);
                products += i16x32::block_splat(theirs)
                    .pairwise_dot_product(i16x32::load_array_ref(simd, &ours.shifts));
            }
        }
        let (sum, squares): (f32x4<S>, f32x4<S>) = (sum.to_float(), squares.to_float());
        let energy = squares - sum * sum * (1.0 / self.window.cells() as f32);
        let total =
            f32x16::block_splat(energy) + f32x16::from_slice(simd, self.energies.as_flattened());
        let products: f32x16<S> = products.to_float();
        let shared = if self.either_sign { products.abs() } else { products };
        // For a correlation r this is r / (2 − r), which favours the close fits.
        let worth = f32x16::block_splat(f32x4::load_array_ref(simd, &self.worth));
        let shifts = sum_fours(worth * shared / (total - shared)).to_array();
        shifts.into_iter().fold(0.0, |best, shift| if shift > best { shift } else { best })
    }
}

/// Rounds one of a run of values, so that the run keeps its sum.
pub fn round_carrying(value: f32, carried: &mut f32) -> i16 {
    let rounded = (value + *carried).round();
    *carried += value - rounded;
    rounded as i16
}
