//! Whether two aligned grey pictures show the same thing.
//!
//! Each small neighbourhood has one vote, however bold it is. Otherwise a shared horizon or the
//! edge of a mount would outvote everything that differs on either side of it.

use super::shades::Shades;
use crate::method::linear::add_scaled;

/// A neighbourhood has half a vote when its squared bends sum to this, plus this share of the
/// picture's mean, which is what coding the thumbnail adds.
const NOISE: f32 = 4.0;
const CODING_NOISE: f32 = 0.1;
/// Between true copies, a neighbourhood's squared differences come to about this share of that.
const EXCUSED: f32 = 0.1;
/// Votes count in full once the bends spread over this many of their three dimensions.
const AMPLE_SPREAD: f32 = 1.8;
/// The most that one picture's contrast is taken to be of the other's.
const LARGEST_GAIN: f32 = 3.0;
/// Votes against that every comparison starts with, so that two blanks do not agree.
const DOUBT: f32 = 0.1;
/// Coding and rescaling leave about this much misfit, so less of it proves no more.
const LEAST_MISFIT: f32 = 0.02;
/// More votes excuse no further misfit: two shots of one scene are not copies, however large.
const MOST_VOTES: f32 = 400.0;
/// Puts the evidence of 1 between the best chance matches and the true ones: at a misfit of 0.02
/// for 20 votes, and of 0.13 for 160.
const ENOUGH: f32 = 6.7;

/// How two pictures compare.
#[derive(Clone, Copy, Debug)]
pub struct Agreement {
    /// From 0 for the same pattern to about 1 for unrelated ones.
    pub misfit: f32,
    /// How many neighbourhoods had a pattern to vote with.
    pub votes: f32,
    /// The misfit that noise does not explain.
    unexplained: f32,
    /// Over how many dimensions the bends spread: 1 for a straight edge or stripes, and up to 3.
    spread: f32,
}

impl Agreement {
    pub fn between(ours: &Shades, theirs: &Shades, either_sign: bool) -> Self {
        let (ours, theirs) = (bends(ours), bends(theirs));
        let dot = |a: &[f32; 3], b: &[f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let products: Vec<[f32; 3]> =
            ours.iter().zip(&theirs).map(|(a, b)| [dot(a, a), dot(b, b), dot(a, b)]).collect();
        let total = |term: usize| products.iter().map(|product| product[term]).sum::<f32>();
        let mut gain =
            ((total(1) + 1.0) / (total(0) + 1.0)).sqrt().clamp(1.0 / LARGEST_GAIN, LARGEST_GAIN);
        if either_sign {
            gain = gain.copysign(total(2));
        }
        let noise = NOISE + CODING_NOISE * total(1) / products.len().max(1) as f32;
        let (mut votes, mut against, mut unexplained) = (0.0, 0.0, 0.0);
        let mut moments = [[0.0; 3]; 3];
        for (bend, [ours, theirs, shared]) in ours.iter().zip(products) {
            let energy = gain * gain * ours + theirs;
            let weight = 1.0 / (energy + noise);
            votes += weight * energy;
            let difference = energy - 2.0 * gain * shared;
            against += weight * difference;
            unexplained += weight * (difference - EXCUSED * noise).max(0.0);
            for (row, &factor) in moments.iter_mut().zip(bend) {
                add_scaled(row, weight * factor, bend);
            }
        }
        let share = |against: f32| (against + DOUBT) / (votes + DOUBT);
        let trace = moments[0][0] + moments[1][1] + moments[2][2];
        let squares: f32 = moments.iter().map(|row| dot(row, row)).sum();
        let spread = trace * trace / squares.max(f32::MIN_POSITIVE);
        Self { misfit: share(against), votes, unexplained: share(unexplained), spread }
    }

    /// The evidence that they show the same thing, when they were compared as they are.
    pub fn evidence(self) -> f32 {
        evidence(self.misfit, self.votes)
    }

    /// The evidence, when one was moved and scaled to fit the other. Any straight edge or stripes
    /// can be made to fit any others, so they prove nothing however many votes they have.
    pub fn evidence_after_fitting(self, most_votes: f32) -> f32 {
        let worth = ((self.spread - 1.0) / (AMPLE_SPREAD - 1.0)).clamp(0.0, 1.0);
        evidence(self.unexplained, (worth * self.votes).min(most_votes))
    }
}

/// 1 is just enough.
fn evidence(misfit: f32, votes: f32) -> f32 {
    let closeness = -libm::logf(misfit + LEAST_MISFIT);
    (closeness * votes.min(MOST_VOTES).sqrt().sqrt() / ENOUGH).max(0.0)
}

/// The second differences at each inner pixel. Even shading, which is everywhere, has none.
fn bends(shades: &Shades) -> Vec<[f32; 3]> {
    let mut bends = Vec::with_capacity(shades.values.len());
    for y in 2..shades.height {
        let [above, row, below] = [y - 2, y - 1, y].map(|y| shades.row(y).array_windows::<3>());
        bends.extend(above.zip(row).zip(below).map(|((above, row), below)| {
            [
                row[0] + row[2] - 2.0 * row[1],
                above[1] + below[1] - 2.0 * row[1],
                (above[0] + below[2] - above[2] - below[0]) / 2.0,
            ]
        }));
    }
    bends
}
