//! A matrix of small integers times a vector: the one kernel that quantising a feature needs.

use fearless_simd::{dispatch, i16x32, i32x16, prelude::*};

use crate::simd;

/// Rows that are multiplied at once.
const BAND: usize = 16;

/// Rows in bands. For each two columns a band holds its rows' pairs side by side, so one instruction
/// multiplies and adds them, and no sum runs across lanes.
pub struct Matrix {
    rows: usize,
    pairs: Vec<[[i16; 2]; BAND]>,
}

impl Matrix {
    /// `COLUMNS` is even.
    pub fn new<const COLUMNS: usize>(rows: &[[i16; COLUMNS]]) -> Self {
        let mut pairs = vec![[[0; 2]; BAND]; rows.len().div_ceil(BAND) * COLUMNS / 2];
        for (number, row) in rows.iter().enumerate() {
            let band = &mut pairs[number / BAND * COLUMNS / 2..];
            for (column, &pair) in band.iter_mut().zip(row.as_chunks().0) {
                column[number % BAND] = pair;
            }
        }
        Self { rows: rows.len(), pairs }
    }

    /// Each row's dot product with the vector. Sums wrap.
    pub fn times(&self, vector: &[i16], products: &mut Vec<i32>) {
        let vector = vector.as_chunks::<2>().0;
        products.clear();
        dispatch!(simd::level(), simd => {
            for band in self.pairs.chunks_exact(vector.len()) {
                let mut sums = i32x16::splat(simd, 0);
                for (column, &pair) in band.iter().zip(vector) {
                    let pair: i16x32<_> = i32x16::splat(simd, bytemuck::cast(pair)).bitcast();
                    sums += i16x32::from_slice(simd, column.as_flattened()).pairwise_dot_product(pair);
                }
                products.extend_from_slice(&sums.to_array());
            }
        });
        products.truncate(self.rows);
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::imaging::testing::check;

    #[test]
    fn products_are_those_of_plain_sums() {
        let row = || proptest::array::uniform6(-9000..9000_i16);
        check((vec(row(), 1..40), row()).boxed(), |(rows, vector)| {
            let dot = |row: &[i16; 6]| -> i32 {
                row.iter().zip(vector).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
            };
            let mut products = vec![7];
            Matrix::new(rows).times(vector, &mut products);
            assert_eq!(products, rows.iter().map(dot).collect::<Vec<_>>());
        });
    }
}
