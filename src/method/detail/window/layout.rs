//! Whether the cells of a window are arranged as the query's are.

use fearless_simd::{f32x4, f32x16, i16x8, i16x32, i32x4, i32x16, prelude::*, u16x8};

use super::weights::Balance;
use crate::method::detail::codec::PARTS;
use crate::method::detail::features::{CHANNELS, Extent, FeatureMaps, Grid, Layout, Tiling};
use crate::method::detail::parameters::window::{
    LAYOUT_BRIGHTNESS_WEIGHT, LAYOUT_CHROMA_WEIGHT, LAYOUT_CONTRAST_WEIGHT, LAYOUT_EXPECTED_SHARE,
    LAYOUT_MOST_CELLS, LAYOUT_NOISE,
};
use crate::method::linear::round_carrying;
use crate::simd::sum_fours;

/// The query's cells seldom line up with a picture's, so it is cut four ways.
const SHIFTS: [[f32; 2]; 4] = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]];

/// Two cells side by side, channel by channel, so that one dot product serves both.
#[derive(Clone)]
struct Pair {
    /// For each shift, how their layout differs from the mean, in [`PARTS`].
    shifts: [i16; SHIFTS.len() * CHANNELS],
    /// Ones, but zeros for the cell that a row of odd length lacks.
    present: [i16; CHANNELS],
}

/// The query's layout at one size.
pub struct WindowLayout {
    window: Grid,
    pairs: Vec<Pair>,
    /// For each shift, the sum of the squared differences, and some for noise.
    energies: [Layout; SHIFTS.len()],
    weights: Layout,
    either_sign: bool,
    /// The [`score`](Self::score) that a true match can be counted on to reach.
    pub expected_score: f32,
}

impl WindowLayout {
    pub fn new(maps: FeatureMaps, window: Grid, picture: Extent, balance: Balance) -> Self {
        let (count, across) = (window.cells() as f32, window.columns.div_ceil(2));
        let mut pairs = vec![Pair { shifts: [0; _], present: [0; _] }; across * window.rows];
        let mut energies = [LAYOUT_NOISE.map(|noise| count * (noise * PARTS) * (noise * PARTS)); _];
        for (way, (shift, energies)) in SHIFTS.into_iter().zip(&mut energies).enumerate() {
            let cells = maps.layout(&Tiling { grid: window, picture, shift });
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
        let (significance, chroma) =
            ((count - 1.0).min(LAYOUT_MOST_CELLS).sqrt(), LAYOUT_CHROMA_WEIGHT * balance.colour);
        let weights = [LAYOUT_BRIGHTNESS_WEIGHT, chroma, chroma, LAYOUT_CONTRAST_WEIGHT]
            .map(|weight| weight * significance);
        let expected_score = LAYOUT_EXPECTED_SHARE * weights.iter().sum::<f32>();
        Self {
            window,
            pairs,
            energies,
            weights,
            either_sign: balance.ignores_colour(),
            expected_score,
        }
    }

    /// How well the window at column `x` and row `y` correlates with the query, at the best shift.
    #[inline(always)]
    pub fn score<S: Simd>(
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
        let weights = f32x16::block_splat(f32x4::load_array_ref(simd, &self.weights));
        let shifts = sum_fours(weights * shared / (total - shared)).to_array();
        shifts.into_iter().fold(0.0, |best, shift| if shift > best { shift } else { best })
    }
}
