//! The integral image of a picture's weighted cells. A cell is one vector.

use fearless_simd::{i16x8, prelude::*, u16x8};

use super::weights::FULL_WEIGHT;
use crate::imaging::Integral;
use crate::method::detail::codec::{PARTS, QuantisedCells};
use crate::method::detail::features::CHANNELS;

/// The running sums wrap at 16 bits, which keeps a difference exact over this many cells.
pub const LARGEST_WINDOW: usize = 128;
/// Takes [`PARTS`] times [`FULL_WEIGHT`] back to whole units.
const WEIGHTED_BITS: u32 = 8;
const _: () = assert!(PARTS * FULL_WEIGHT == (1 << WEIGHTED_BITS) as f32);

/// Windows that are measured together.
pub const RUN: usize = 4;

/// A picture's coarse or fine channels, weighted and ready for any window.
#[derive(Default)]
pub struct CellIntegral {
    /// The cells, as [`QuantisedCells::unpack`] gives them.
    pub cells: Vec<[u16; CHANNELS]>,
    pub integral: Integral<[i16; CHANNELS]>,
    /// No cell lies outside this range.
    pub range: [[i16; CHANNELS]; 2],
}

impl CellIntegral {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, stored: QuantisedCells, weights: &[u16; CHANNELS]) {
        let weights = u16x8::load_array_ref(simd, weights);
        let (low, high) = stored.range(simd);
        self.range = [weigh(low, weights).to_array(), weigh(high, weights).to_array()];
        stored.unpack(simd, &mut self.cells);

        let columns = stored.grid.columns;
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
