//! What a kernel can make of a pixel and its eight neighbours: binary patterns and linear filters.

use fearless_simd::{mask8x32, prelude::*};

use crate::imaging::{Pixels, Wide};

/// Steps right and down to the neighbours of bits 0 to 7: anticlockwise from the east.
pub const RING: [(i32, i32); 8] =
    [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)];

/// Pixels and their eight neighbours, in the order of [`RING`].
#[derive(Clone, Copy)]
pub struct Window<S: Simd> {
    /// The pixels themselves.
    pub centre: Pixels<S>,
    /// Their neighbours.
    pub ring: [Pixels<S>; 8],
}

impl<S: Simd> Window<S> {
    /// The code with a bit set for each neighbour that passes the test.
    #[inline(always)]
    pub fn code(&self, test: impl Fn(Pixels<S>) -> mask8x32<S>) -> Pixels<S> {
        let mut code = Pixels::splat(self.centre.simd, 0);
        for (bit, &neighbour) in self.ring.iter().enumerate() {
            code |= test(neighbour).to_vector().cast_unsigned() & (1 << bit);
        }
        code
    }

    /// The local binary pattern: a bit for each neighbour ≥ centre + `threshold`.
    #[inline(always)]
    pub fn lbp(&self, threshold: u8) -> Pixels<S> {
        let bar = self.centre.saturating_add(threshold);
        let reachable = self.centre.simd_le(u8::MAX - threshold).to_vector().cast_unsigned();
        reachable
            & self.code(
                #[inline(always)]
                |neighbour| neighbour.simd_ge(bar),
            )
    }

    /// The upper and lower halves of the local ternary pattern: a bit for each neighbour
    /// ≥ centre + `threshold`, and for each ≤ centre − `threshold`.
    #[inline(always)]
    pub fn ltp(&self, threshold: u8) -> [Pixels<S>; 2] {
        let mut negative = Self { centre: !self.centre, ring: self.ring };
        for neighbour in &mut negative.ring {
            *neighbour = !*neighbour;
        }
        [self.lbp(threshold), negative.lbp(threshold)]
    }

    /// The sum of the window's pixels times `weights`, which are given row by row.
    #[inline(always)]
    pub fn weighted(&self, weights: [[i16; 3]; 3]) -> Wide<S> {
        let mut sum = Wide::new(self.centre) * weights[1][1];
        for (&neighbour, &(dx, dy)) in self.ring.iter().zip(&RING) {
            sum = sum + Wide::new(neighbour) * weights[(1 + dy) as usize][(1 + dx) as usize];
        }
        sum
    }

    /// A filter's response, with its sign.
    #[inline(always)]
    pub fn response(&self, filter: Filter) -> Wide<S> {
        match filter {
            Filter::Mean => ninth(self.weighted([[1; 3]; 3])),
            Filter::Cross => self.weighted([[0, -1, 0], [-1, 4, -1], [0, -1, 0]]),
            Filter::Diagonal => self.weighted([[-1, 0, -1], [0, 4, 0], [-1, 0, -1]]),
            Filter::SobelVertical => self.weighted([[1, 2, 1], [0; 3], [-1, -2, -1]]),
            Filter::SobelHorizontal => self.weighted([[1, 0, -1], [2, 0, -2], [1, 0, -1]]),
        }
    }

    /// A filter's response, clamped to 0..=255.
    #[inline(always)]
    pub fn filter(&self, filter: Filter) -> Pixels<S> {
        self.response(filter).clamped()
    }
}

/// A sum of nine pixels over 9, rounded. 256/9 is 28 + 7/16 closely enough, and the constant
/// makes up the shortfall as well as rounding.
#[inline(always)]
pub(super) fn ninth<S: Simd>(sum: Wide<S>) -> Wide<S> {
    (sum * 28 + ((sum * 7) >> 4) + 134) >> 8
}

/// The 3×3 filters of Dubey, Singh and Singh's Fig. 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The average.
    Mean,
    /// The centre less its horizontal and vertical neighbours.
    Cross,
    /// The centre less its diagonal neighbours.
    Diagonal,
    /// The row above less the row below.
    SobelVertical,
    /// The left column less the right.
    SobelHorizontal,
}

impl Filter {
    /// The whole bag, in the paper's order.
    pub const ALL: [Self; 5] =
        [Self::Mean, Self::Cross, Self::Diagonal, Self::SobelVertical, Self::SobelHorizontal];
}
