//! Whether two aligned grey pictures show the same thing.
//!
//! Each small neighbourhood has one vote, however bold it is. Otherwise a shared horizon or the
//! edge of a mount would outvote everything that differs on either side of it.

use std::ops::Range;

use crate::imaging::FloatPlane;

/// A neighbourhood has half a vote when its squared bends sum to this, plus this share of the
/// picture's mean, which is what coding the thumbnail adds.
const NOISE: f32 = 4.0;
const CODING_NOISE: f32 = 0.1;
/// Between true copies, a neighbourhood's squared differences come to about this share of that.
const EXCUSED: f32 = 0.1;
/// From the [`Moments::spread`] at which votes are worth nothing to that at which they count in
/// full. Slanted stripes spread their bends a little, and shading spreads any slopes a little.
const BEND_SPREAD: Range<f32> = 1.0..1.8;
const SLOPE_SPREAD: Range<f32> = 1.01..1.1;
/// The most that one picture's contrast is taken to be of the other's.
const LARGEST_GAIN: f32 = 3.0;
/// Votes against that every comparison starts with, so that two blanks do not agree.
const DOUBT: f32 = 0.1;
/// Coding and rescaling leave about this much misfit, so less of it proves no more.
const LEAST_MISFIT: f32 = 0.02;
/// More votes excuse no further misfit: two shots of one scene are not copies, however large.
const MOST_VOTES: f32 = 400.0;
/// Puts the evidence of 1 between the best chance matches and the true ones: at a misfit of 0.03
/// for 20 votes, and of 0.12 for 160.
const ENOUGH: f32 = 5.5;
/// Neighbouring votes depend on each other, so their number counts only to this power.
const INDEPENDENCE: f32 = 0.2;
/// The most evidence that a one-way pattern gives: enough to rank high, and too little to be found.
const SUGGESTIVE: f32 = 0.85;

/// How two pictures compare.
#[derive(Clone, Copy, Debug)]
pub struct Agreement {
    /// From 0 for the same pattern to about 1 for unrelated ones.
    pub misfit: f32,
    /// How many neighbourhoods had a pattern to vote with.
    pub votes: f32,
    /// The misfit that noise does not explain.
    unexplained: f32,
    /// From 0 if the pattern runs one way only, as a straight edge and stripes do, to 1.
    intricacy: f32,
}

impl Agreement {
    pub fn between(ours: &FloatPlane, theirs: &FloatPlane, either_sign: bool) -> Self {
        let (ours, theirs) = (shapes(ours), shapes(theirs));
        let product = |a: &Shape, b: &Shape| dot(&a.bend, &b.bend);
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
        let noise = NOISE + CODING_NOISE * total(1) / products.len().max(1) as f32;
        let (mut votes, mut against, mut unexplained) = (0.0, 0.0, 0.0);
        let [mut bends, mut slopes] = [Moments::default(); 2];
        for (shape, [ours, theirs, shared]) in ours.iter().zip(products) {
            let energy = gain * gain * ours + theirs;
            let weight = 1.0 / (energy + noise);
            votes += weight * energy;
            let difference = energy - 2.0 * gain * shared;
            against += weight * difference;
            unexplained += weight * (difference - EXCUSED * noise).max(0.0);
            bends.add(weight, shape.bend);
            slopes.add(weight, shape.slope);
        }
        let share = |against: f32| (against + DOUBT) / (votes + DOUBT);
        let intricacy = bends.spread(BEND_SPREAD).min(slopes.spread(SLOPE_SPREAD));
        Self { misfit: share(against), votes, unexplained: share(unexplained), intricacy }
    }

    /// The evidence that they show the same thing, when they were compared as they are.
    pub fn evidence(self) -> f32 {
        evidence(self.misfit, self.votes)
    }

    /// The evidence, when one was moved and scaled to fit the other. Any straight edge or stripes
    /// can be made to fit any others, so they prove nothing however many votes they have.
    pub fn evidence_after_fitting(self, most_votes: f32) -> f32 {
        let of = |votes: f32| evidence(self.unexplained, votes.min(most_votes));
        of(self.intricacy * self.votes).max(of(self.votes).min(SUGGESTIVE))
    }
}

/// 1 is just enough.
fn evidence(misfit: f32, votes: f32) -> f32 {
    let closeness = -libm::logf(misfit + LEAST_MISFIT);
    (closeness * libm::powf(votes.min(MOST_VOTES), INDEPENDENCE) / ENOUGH).max(0.0)
}

/// The weighted sum of each vector's products with itself.
#[derive(Clone, Copy, Default)]
struct Moments([[f32; 3]; 3]);

impl Moments {
    fn add(&mut self, weight: f32, vector: [f32; 3]) {
        for (row, factor) in self.0.iter_mut().zip(vector) {
            row.iter_mut().zip(vector).for_each(|(sum, term)| *sum += weight * factor * term);
        }
    }

    /// How many dimensions the vectors fill, as a share of the way through `range`.
    fn spread(&self, range: Range<f32>) -> f32 {
        let [a, b, c] = &self.0;
        let (trace, squares) = (a[0] + b[1] + c[2], dot(a, a) + dot(b, b) + dot(c, c));
        let dimensions = trace * trace / squares.max(f32::MIN_POSITIVE);
        ((dimensions - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
    }
}

fn dot(a: &[f32; 3], b: &[f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The grey levels around one pixel.
struct Shape {
    /// The second differences. Even shading, which is everywhere, has none.
    bend: [f32; 3],
    /// Across and down, by Scharr's weights, which favour no direction.
    slope: [f32; 3],
}

/// The shape at each inner pixel.
fn shapes(shades: &FloatPlane) -> Vec<Shape> {
    let mut shapes = Vec::with_capacity(shades.values.len());
    for y in 2..shades.height {
        let [above, row, below] = [y - 2, y - 1, y].map(|y| shades.row(y).array_windows::<3>());
        shapes.extend(above.zip(row).zip(below).map(|((above, row), below)| {
            let (falling, rising) = (below[2] - above[0], above[2] - below[0]);
            Shape {
                bend: [
                    row[0] + row[2] - 2.0 * row[1],
                    above[1] + below[1] - 2.0 * row[1],
                    (above[0] + below[2] - above[2] - below[0]) / 2.0,
                ],
                slope: [
                    3.0 * (falling + rising) + 10.0 * (row[2] - row[0]),
                    3.0 * (falling - rising) + 10.0 * (below[1] - above[1]),
                    0.0,
                ],
            }
        }));
    }
    shapes
}
