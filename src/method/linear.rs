//! The little linear algebra that fitted methods need. A matrix is a list of rows.
//!
//! Every sum runs in a fixed order, so results are the same bytes on every machine.

use fearless_simd::{dispatch, f32x16, prelude::*};

/// Numbers in one vector of the kernels, on every instruction set.
pub const LANES: usize = 16;
/// Rows whose cosine is below this count as orthogonal.
const ORTHOGONAL: f32 = 1e-4;
/// Jacobi's method converges quadratically, and needs about half this many sweeps.
const MOST_SWEEPS: usize = 16;

/// The mean of at least one sample; exactly that sample if all are the same.
pub fn mean(samples: &[Vec<f32>]) -> Vec<f32> {
    let mut sums = vec![0.0; samples[0].len()];
    for sample in samples {
        sums.iter_mut().zip(sample).for_each(|(sum, &value)| *sum += f64::from(value));
    }
    sums.iter().map(|sum| (sum / samples.len() as f64) as f32).collect()
}

/// The dot product of each row with `vector`.
pub fn coordinates(rows: &[Vec<f32>], vector: &[f32]) -> Vec<f32> {
    let mut products = vec![0.0; rows.len()];
    dispatch!(crate::simd::level(), simd => {
        for (product, row) in products.iter_mut().zip(rows) {
            *product = dot_with(simd, row, vector);
        }
    });
    products
}

/// The sum of the rows, each times its factor.
pub fn combine(rows: &[Vec<f32>], factors: &[f32]) -> Vec<f32> {
    let mut sum = vec![0.0; rows[0].len()];
    rows.iter().zip(factors).for_each(|(row, &factor)| add_scaled(&mut sum, factor, row));
    sum
}

/// The mean of sample·sampleᵀ, with `ridge` added to its diagonal.
pub fn second_moments(samples: &[Vec<f32>], ridge: f32) -> Vec<Vec<f32>> {
    let column = |at: usize| samples.iter().map(|sample| sample[at]).collect();
    mean_products(&(0..samples[0].len()).map(column).collect::<Vec<_>>(), ridge)
}

/// The mean product of each two series, with `ridge` added to the diagonal.
pub fn mean_products(series: &[Vec<f32>], ridge: f32) -> Vec<Vec<f32>> {
    let mut matrix = vec![vec![0.0; series.len()]; series.len()];
    for (row, values) in series.iter().enumerate() {
        for (column, sum) in coordinates(&series[..=row], values).into_iter().enumerate() {
            matrix[row][column] = sum / values.len() as f32;
            matrix[column][row] = matrix[row][column];
        }
        matrix[row][row] += ridge;
    }
    matrix
}

/// The eigenvalues of a symmetric, positive definite matrix, largest first, with unit eigenvectors.
///
/// This is one-sided Jacobi. Pairs of rows are turned until all are orthogonal, and each row is
/// then an eigenvector times its eigenvalue.
///
/// In its place, `nalgebra` 0.35's `SymmetricEigen` adds 10 KB to the wasm (4.6 KB gzipped). It is
/// about twice as fast from 27 rows up, but differs in the last digits, and each picture's
/// covariance features come through here, so it would change stored records as well as models.
pub fn eigen(mut rows: Vec<Vec<f32>>) -> Vec<(f32, Vec<f32>)> {
    let size = rows.len();
    rows.iter_mut().for_each(|row| row.resize(size.next_multiple_of(LANES), 0.0));
    dispatch!(crate::simd::level(), simd => {
        for _ in 0..MOST_SWEEPS {
            let mut turned = false;
            for later in 1..size {
                let (earlier, rest) = rows.split_at_mut(later);
                for row in earlier {
                    turned |= make_orthogonal(simd, row, &mut rest[0]);
                }
            }
            if !turned {
                break;
            }
        }
    });
    let mut pairs: Vec<(f32, Vec<f32>)> = Vec::new();
    for mut row in rows {
        row.truncate(size);
        let value = normalise(&mut row);
        pairs.insert(pairs.partition_point(|pair| pair.0 >= value), (value, row));
    }
    pairs
}

/// The symmetric, positive definite matrix with `function` applied to its eigenvalues.
pub fn map_eigenvalues(matrix: Vec<Vec<f32>>, function: fn(f32) -> f32) -> Vec<Vec<f32>> {
    let (values, vectors): (Vec<_>, Vec<_>) =
        eigen(matrix).into_iter().map(|(value, vector)| (function(value), vector)).unzip();
    let row = |at: usize| {
        let factors = values.iter().zip(&vectors).map(|(value, vector)| value * vector[at]);
        combine(&vectors, &factors.collect::<Vec<_>>())
    };
    (0..vectors.len()).map(row).collect()
}

/// Turns two vectors within their plane until they are orthogonal, and says if they were not.
#[inline(always)]
fn make_orthogonal<S: Simd>(simd: S, a: &mut [f32], b: &mut [f32]) -> bool {
    let (aa, bb, ab) = (dot_with(simd, a, a), dot_with(simd, b, b), dot_with(simd, a, b));
    if ab.abs() <= ORTHOGONAL * aa.sqrt() * bb.sqrt() {
        return false;
    }
    let cotangent_of_double = (bb - aa) / (2.0 * ab);
    let cosecant_of_double = (1.0 + cotangent_of_double * cotangent_of_double).sqrt();
    let tangent = 1.0 / (cotangent_of_double + cosecant_of_double.copysign(cotangent_of_double));
    let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
    let sine = tangent * cosine;
    for (a, b) in a.as_chunks_mut::<LANES>().0.iter_mut().zip(b.as_chunks_mut::<LANES>().0) {
        let (x, y) = (f32x16::load_array_ref(simd, a), f32x16::load_array_ref(simd, b));
        (x * cosine - y * sine).store_array(a);
        (x * sine + y * cosine).store_array(b);
    }
    true
}

/// Scales a vector to length 1, unless it is zero, and returns the length that it had.
pub fn normalise(vector: &mut [f32]) -> f32 {
    let length = dot(vector, vector).sqrt();
    vector.iter_mut().for_each(|value| *value /= length.max(f32::MIN_POSITIVE));
    length
}

/// Adds `factor × vector` to `sum`. It goes element by element, so the compiler vectorises it and
/// the width changes nothing.
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], factor: f32, vector: &[f32]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// The dot product of two vectors of one length.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    dispatch!(crate::simd::level(), simd => dot_with(simd, a, b))
}

/// [`dot`], for use inside `dispatch!`.
#[inline(always)]
pub fn dot_with<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = f32x16::splat(simd, 0.0);
    for (a, b) in a.iter().zip(b) {
        sums += f32x16::load_array_ref(simd, a) * f32x16::load_array_ref(simd, b);
    }
    a_rest.iter().zip(b_rest).fold(sums.reduce_sum(), |sum, (a, b)| sum + a * b)
}

/// Rounds one of a run of values, and carries the error on, so that the run keeps its sum.
pub fn round_carrying(value: f32, carried: &mut f32) -> i16 {
    let rounded = (value + *carried).round();
    *carried += value - rounded;
    rounded as i16
}

/// A repeatable vector of numbers between -1 and 1, with no pattern.
pub fn noise(seed: usize, length: usize) -> Vec<f32> {
    let hash = |index: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed as u64);
    (0..length as u64).map(|index| f32::from(hash(index) as i16) / 32_768.0).collect()
}

/// Gram–Schmidt, twice over, because once leaves rounding errors that grow.
pub fn orthonormalise(vectors: &mut [Vec<f32>]) {
    for index in 0..vectors.len() {
        let (done, rest) = vectors.split_at_mut(index);
        let vector = &mut rest[0];
        for earlier in done.iter().chain(done.iter()) {
            let overlap = dot(earlier, vector);
            add_scaled(vector, -overlap, earlier);
        }
        normalise(vector);
    }
}

/// `count` repeatable, orthogonal unit vectors that favour no direction.
pub fn arbitrary_axes(count: usize, length: usize) -> Vec<Vec<f32>> {
    let mut axes: Vec<_> = (0..count).map(|axis| noise(axis, length)).collect();
    orthonormalise(&mut axes);
    axes
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::simd::on_each_level;

    #[test]
    fn recovers_planted_eigenvalues_alike_on_every_instruction_set() {
        for size in [1, 2, 7, 16, 27, 50] {
            let axes = arbitrary_axes(size, size);
            let value = |index: usize| 100.0 / ((index + 1) * (index + 1)) as f32;
            let entry = |i: usize, j: usize| -> f32 {
                axes.iter().enumerate().map(|(k, axis)| value(k) * axis[i] * axis[j]).sum()
            };
            let matrix: Vec<Vec<_>> =
                (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect();
            let pairs = eigen(matrix.clone());
            for (index, (found, vector)) in pairs.iter().enumerate() {
                assert!((found / value(index) - 1.0).abs() < 1e-3);
                assert!(dot(vector, &axes[index]).abs() > 0.999);
            }
            on_each_level(|| assert_eq!(eigen(matrix.clone()), pairs));
        }
    }

    #[test]
    fn the_square_root_of_a_worked_example() {
        let root = map_eigenvalues(vec![vec![5.0, 4.0], vec![4.0, 5.0]], f32::sqrt).concat();
        assert!(root.iter().zip([2.0, 1.0, 1.0, 2.0]).all(|(a, b)| (a - b).abs() < 1e-5));
    }
}
