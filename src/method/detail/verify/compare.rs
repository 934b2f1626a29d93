//! Whether two aligned grey pictures show the same thing.
//!
//! Each small neighbourhood has one vote, however bold it is. Otherwise a shared horizon or the
//! edge of a border would outvote everything that differs on either side of it.

use std::ops::Range;

use crate::imaging::FloatPlane;
use crate::method::detail::parameters::evidence::{
    CODING_NOISE, CURVATURE_NOISE, CURVATURE_RANK, EXPECTED_NOISE_SHARE, FOUND_THRESHOLD,
    GRADIENT_RANK, LARGEST_GAIN, LEAST_RESIDUAL, MOST_VOTES, ONE_WAY_EVIDENCE, PRIOR_VOTES,
    VOTE_EXPONENT,
};

/// How two pictures compare.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// From 0 for the same pattern to about 1 for unrelated ones.
    pub residual: f32,
    /// How many neighbourhoods had a pattern to vote with.
    pub votes: f32,
    /// The residual that noise does not explain.
    unexplained: f32,
    /// From 0 if the pattern runs one way only, as a straight edge and stripes do, to 1.
    isotropy: f32,
}

impl Comparison {
    /// With `either_sign`, one may be a negative of the other.
    pub fn between(ours: &FloatPlane, theirs: &FloatPlane, either_sign: bool) -> Self {
        let (ours, theirs) = (derivatives(ours), derivatives(theirs));
        let product = |a: &Derivatives, b: &Derivatives| dot(&a.curvature, &b.curvature);
        let products: Vec<[f32; 3]> = ours
            .iter()
            .zip(&theirs)
            .map(|(a, b)| [product(a, a), product(b, b), product(a, b)])
            .collect();
        let total = |term: usize| products.iter().map(|product| product[term]).sum::<f32>();
        let mut gain =
            ((total(1) + 1.0) / (total(0) + 1.0)).sqrt().clamp(1.0 / LARGEST_GAIN, LARGEST_GAIN);
        if either_sign {
            gain = gain.copysign(total(2));
        }
        let noise = CURVATURE_NOISE + CODING_NOISE * total(1) / products.len().max(1) as f32;
        let (mut votes, mut against, mut unexplained) = (0.0, 0.0, 0.0);
        let [mut curvatures, mut gradients] = [StructureTensor::default(); 2];
        for (pixel, [ours, theirs, shared]) in ours.iter().zip(products) {
            let energy = gain * gain * ours + theirs;
            let weight = 1.0 / (energy + noise);
            votes += weight * energy;
            let difference = energy - 2.0 * gain * shared;
            against += weight * difference;
            unexplained += weight * (difference - EXPECTED_NOISE_SHARE * noise).max(0.0);
            curvatures.add(weight, pixel.curvature);
            gradients.add(weight, pixel.gradient);
        }
        let share = |against: f32| (against + PRIOR_VOTES) / (votes + PRIOR_VOTES);
        let isotropy =
            curvatures.rank_within(CURVATURE_RANK).min(gradients.rank_within(GRADIENT_RANK));
        Self { residual: share(against), votes, unexplained: share(unexplained), isotropy }
    }

    /// The evidence that they show the same thing, when they were compared as they are.
    pub fn evidence(self) -> f32 {
        evidence(self.residual, self.votes)
    }

    /// The evidence, when one was moved and scaled to fit the other. Any straight edge or stripes
    /// can be made to fit any others, so they prove nothing however many votes they have.
    pub fn evidence_after_fitting(self, most_votes: f32) -> f32 {
        let of = |votes: f32| evidence(self.unexplained, votes.min(most_votes));
        of(self.isotropy * self.votes).max(of(self.votes).min(ONE_WAY_EVIDENCE))
    }
}

/// 1 is just enough.
fn evidence(residual: f32, votes: f32) -> f32 {
    let closeness = -libm::logf(residual + LEAST_RESIDUAL);
    (closeness * libm::powf(votes.min(MOST_VOTES), VOTE_EXPONENT) / FOUND_THRESHOLD).max(0.0)
}

/// The weighted sum of each vector's products with itself.
#[derive(Clone, Copy, Default)]
struct StructureTensor([[f32; 3]; 3]);

impl StructureTensor {
    fn add(&mut self, weight: f32, vector: [f32; 3]) {
        for (row, factor) in self.0.iter_mut().zip(vector) {
            row.iter_mut().zip(vector).for_each(|(sum, term)| *sum += weight * factor * term);
        }
    }

    /// The effective rank, or how many dimensions the vectors fill, as a share of the way through `range`.
    fn rank_within(&self, range: Range<f32>) -> f32 {
        let [a, b, c] = &self.0;
        let (trace, squares) = (a[0] + b[1] + c[2], dot(a, a) + dot(b, b) + dot(c, c));
        let dimensions = trace * trace / squares.max(f32::MIN_POSITIVE);
        ((dimensions - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
    }
}

fn dot(a: &[f32; 3], b: &[f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// How the grey level changes around one pixel.
struct Derivatives {
    /// The second differences. Even shading, which is everywhere, has none.
    curvature: [f32; 3],
    /// Across and down, by Scharr's weights, which favour no direction.
    gradient: [f32; 3],
}

/// The derivatives at each inner pixel.
fn derivatives(plane: &FloatPlane) -> Vec<Derivatives> {
    let mut derivatives = Vec::with_capacity(plane.values.len());
    for y in 2..plane.height {
        let [above, row, below] = [y - 2, y - 1, y].map(|y| plane.row(y).array_windows::<3>());
        derivatives.extend(above.zip(row).zip(below).map(|((above, row), below)| {
            let (falling, rising) = (below[2] - above[0], above[2] - below[0]);
            Derivatives {
                curvature: [
                    row[0] + row[2] - 2.0 * row[1],
                    above[1] + below[1] - 2.0 * row[1],
                    (above[0] + below[2] - above[2] - below[0]) / 2.0,
                ],
                gradient: [
                    3.0 * (falling + rising) + 10.0 * (row[2] - row[0]),
                    3.0 * (falling - rising) + 10.0 * (below[1] - above[1]),
                    0.0,
                ],
            }
        }));
    }
    derivatives
}
