//! Principal components of a sample, and the stored projection onto them.

use fearless_simd::{dispatch, f32x16, prelude::*};
use serde::{Deserialize, Serialize};

use super::Malformed;
use super::linear::{LANES, add_scaled, arbitrary_axes, combine, coordinates, dot, dot_with};
use super::linear::{eigen, mean, orthonormalise, second_moments};

/// Axes followed beyond those wanted, so that the last wanted ones converge too.
const SPARE_AXES: usize = 8;
/// Passes over the sample that find the span of the leading axes.
const SPAN_ROUNDS: usize = 4;
/// The share of the total variance that every direction is given, so that no axis collapses.
const RIDGE: f32 = 1e-5;

/// The directions in which a sample varies most.
pub struct Pca {
    /// The mean of the sample.
    pub mean: Vec<f32>,
    /// Orthogonal unit vectors, by falling variance. Where the sample spans too few
    /// directions, arbitrary but repeatable ones follow.
    pub axes: Vec<Vec<f32>>,
    /// The sample's variance along each axis; possibly 0.
    pub variances: Vec<f32>,
}

impl Pca {
    /// The first `count` components of samples that each have at least `count` numbers. No samples
    /// count as one of `count` zeros.
    pub fn fit(mut samples: Vec<Vec<f32>>, count: usize) -> Self {
        if samples.is_empty() {
            samples.push(vec![0.0; count]);
        }
        let mean = mean(&samples);
        samples.iter_mut().for_each(|sample| add_scaled(sample, -1.0, &mean));

        let total = samples.iter().map(|sample| dot(sample, sample)).sum::<f32>().max(f32::EPSILON);
        let span = leading_span(&samples, (count + SPARE_AXES).min(mean.len()), RIDGE * total);
        let within: Vec<_> = samples.iter().map(|sample| coordinates(&span, sample)).collect();
        let ridge = RIDGE * total / samples.len() as f32;
        let (axes, variances) = (eigen(second_moments(&within, ridge)).iter().take(count))
            .map(|(value, turn)| (with_fixed_sign(combine(&span, turn)), (value - ridge).max(0.0)))
            .unzip();
        Self { mean, axes, variances }
    }

    /// The projection onto the axes, each multiplied by the `gain` for its variance.
    pub fn projection(&self, gain: impl Fn(f32) -> f32) -> Projection {
        let rows = self.axes.iter().zip(&self.variances).map(|(axis, &variance)| {
            axis.iter().map(|weight| weight * gain(variance)).collect::<Vec<_>>()
        });
        Projection::new(rows, &self.mean)
    }
}

/// An affine map to a few numbers. It is stored at a byte a weight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projection {
    rows: Vec<Row>,
}

/// One output: `step × (weights · input) + offset`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Row {
    weights: Vec<i8>,
    step: f32,
    offset: f32,
}

impl Projection {
    /// The map that multiplies by these rows and sends `origin` to zero.
    pub fn new(rows: impl IntoIterator<Item = Vec<f32>>, origin: &[f32]) -> Self {
        let rows = rows.into_iter().map(|row| {
            let step = largest(&row).abs().max(f32::MIN_POSITIVE) / f32::from(i8::MAX);
            let weights: Vec<_> = row.iter().map(|weight| (weight / step).round() as i8).collect();
            let offset = -step * dispatch!(crate::simd::level(), s => weigh(s, &weights, origin));
            Row { weights, step, offset }
        });
        Self { rows: rows.collect() }
    }

    /// The same map, with an amount added to each output.
    pub fn shifted(mut self, amounts: impl IntoIterator<Item = f32>) -> Self {
        self.rows.iter_mut().zip(amounts).for_each(|(row, amount)| row.offset += amount);
        self
    }

    /// Refuses a stored map that does not take `inputs` numbers to `outputs` finite ones.
    pub fn check(&self, inputs: usize, outputs: usize) -> Result<(), Malformed> {
        // Far above any real factor, and far enough below the largest float that nothing overflows.
        let sane = |factor: f32| factor.abs() < 1e15;
        let fits = |row: &Row| row.weights.len() == inputs && sane(row.step) && sane(row.offset);
        (self.rows.len() == outputs && self.rows.iter().all(fits)).then_some(()).ok_or(Malformed)
    }

    /// Writes the image of `input` to `output`.
    pub fn apply(&self, input: &[f32], output: &mut [f32]) {
        dispatch!(crate::simd::level(), simd => {
            for (row, value) in self.rows.iter().zip(output) {
                *value = row.step * weigh(simd, &row.weights, input) + row.offset;
            }
        });
    }
}

/// Subspace iteration: multiplying by the scatter matrix again and again turns any few vectors
/// towards its leading eigenvectors.
fn leading_span(rows: &[Vec<f32>], count: usize, ridge: f32) -> Vec<Vec<f32>> {
    let mut axes = arbitrary_axes(count, rows[0].len());
    for _ in 0..SPAN_ROUNDS {
        let products = times_scatter(rows, &axes);
        for (axis, product) in axes.iter_mut().zip(&products) {
            add_scaled(axis, 1.0 / ridge, product);
        }
        orthonormalise(&mut axes);
    }
    axes
}

/// Each vector times Σ row·rowᵀ, without forming that matrix.
fn times_scatter(rows: &[Vec<f32>], vectors: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let mut products = vec![vec![0.0; rows[0].len()]; vectors.len()];
    dispatch!(crate::simd::level(), simd => {
        // A few rows at a time stay in the nearest cache while every vector passes them.
        for few in rows.chunks(4) {
            for (vector, product) in vectors.iter().zip(&mut products) {
                for row in few {
                    add_scaled(product, dot_with(simd, row, vector), row);
                }
            }
        }
    });
    products
}

/// The axis or its opposite, whichever has a positive largest weight.
fn with_fixed_sign(axis: Vec<f32>) -> Vec<f32> {
    let sign = largest(&axis).signum();
    axis.into_iter().map(|weight| weight * sign).collect()
}

fn largest(values: &[f32]) -> f32 {
    values.iter().fold(0.0, |most, &value| if value.abs() > most.abs() { value } else { most })
}

/// The dot product of bytes and floats.
#[inline(always)]
fn weigh<S: Simd>(simd: S, weights: &[i8], values: &[f32]) -> f32 {
    let (weights, weights_rest) = weights.as_chunks::<LANES>();
    let (values, values_rest) = values.as_chunks::<LANES>();
    let mut sums = f32x16::splat(simd, 0.0);
    for (weights, values) in weights.iter().zip(values) {
        let (low, high) = fearless_simd::i8x16::from_slice(simd, weights).widen();
        let (low, high) = low.combine(high).widen();
        sums += low.combine(high).to_float::<f32x16<S>>() * f32x16::from_slice(simd, values);
    }
    let rest = weights_rest.iter().zip(values_rest);
    rest.fold(sums.reduce_sum(), |sum, (&weight, value)| sum + f32::from(weight) * value)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::method::linear::noise;
    use crate::simd::on_each_level;

    fn assert_orthonormal(axes: &[Vec<f32>]) {
        for (index, axis) in axes.iter().enumerate() {
            for (other, cosine) in coordinates(axes, axis).iter().enumerate() {
                assert!((cosine - f32::from(index == other)).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn finds_planted_axes_and_their_variances() {
        let planted = arbitrary_axes(60, 75).split_off(20);
        let reach = |index: usize| 10.0 / (index + 1) as f32;
        let along =
            |index: usize, sign: f32| planted[index].iter().map(move |x| sign * reach(index) * x);
        let samples = (0..40).flat_map(|index| [along(index, 1.0), along(index, -1.0)]);
        let pca = Pca::fit(samples.map(|sample| sample.map(|x| x + 3.0).collect()).collect(), 6);
        for (index, (axis, variance)) in pca.axes.iter().zip(&pca.variances).enumerate() {
            assert!(dot(axis, &planted[index]).abs() > 0.999);
            assert!((variance * 40.0 / reach(index).powi(2) - 1.0).abs() < 0.01);
            assert!(largest(axis) > 0.0);
        }
    }

    #[test]
    fn too_few_or_identical_samples_still_give_every_axis() {
        let cases = [(&[][..], 0), (&[1], 0), (&[1, 1, 1], 0), (&[1, 2], 1), (&[1, 2, 3, 2], 2)];
        for (seeds, spanned) in cases {
            let pca = Pca::fit(seeds.iter().map(|&seed| noise(seed, 21)).collect(), 21);
            assert_orthonormal(&pca.axes);
            let varies = |variance: &&f32| **variance > pca.variances[0] * 1e-4;
            assert_eq!(pca.variances.iter().filter(varies).count(), spanned);
        }
    }

    #[test]
    fn a_stored_projection_of_the_wrong_shape_is_refused() {
        let mut projection = Projection::new([vec![1.0, 2.0, 3.0]], &[0.0; 3]);
        assert_eq!(projection.check(3, 1), Ok(()));
        assert_eq!(projection.check(4, 1), Err(Malformed));
        assert_eq!(projection.check(3, 2), Err(Malformed));
        projection.rows[0].step = f32::NAN;
        assert_eq!(projection.check(3, 1), Err(Malformed));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(24))]

        #[test]
        fn projects_as_plain_sums_do_and_alike_on_every_instruction_set(
            length in 3..70_usize,
            count in 1..30_usize,
        ) {
            let samples: Vec<_> = (50..50 + count).map(|seed| noise(seed, length)).collect();
            let input = noise(99, length);
            let mut results = Vec::new();
            on_each_level(|| {
                let pca = Pca::fit(samples.clone(), 3);
                let (projection, mut output) = (pca.projection(|_| 2.0), [0.0; 3]);
                projection.apply(&input, &mut output);
                for (axis, value) in pca.axes.iter().zip(output) {
                    let plain: f32 = (0..length).map(|i| axis[i] * (input[i] - pca.mean[i])).sum();
                    assert!((value / 2.0 - plain).abs() < 0.01 * dot(&input, &input).sqrt());
                }
                results.push((projection, output));
            });
            prop_assert!(results.iter().all(|result| *result == results[0]));
        }
    }
}
