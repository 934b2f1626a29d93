//! Grows the pose of one pair into a homography: locally optimised RANSAC (Chum and others, 2003).

use super::homography::Homography;
use crate::method::best::largest;
use crate::method::keypoints::correspondence::{Consensus, Correspondence};
use crate::method::keypoints::keypoint::angle_between;
use crate::method::keypoints::parameters::alignment::*;
use crate::method::point::Point;

/// A map from a view to a picture, and the pairs that it explains.
pub struct Alignment {
    pub forward: Homography,
    pub backward: Homography,
    /// No two are at one spot, on either side.
    pub inliers: Vec<Correspondence>,
}

impl Alignment {
    /// The best alignment of pairs that are in order of feature.
    pub fn of(pairs: &[Correspondence]) -> Option<Self> {
        let (consensus, mut best) = (Consensus::new(pairs), None::<Self>);
        for (seed, _) in consensus.best_poses(SEEDS, SEEDS_GROWN) {
            if best.as_ref().is_some_and(|best| fits(&best.forward, &seed, 1.0)) {
                continue;
            }
            let mut supporters = Vec::new();
            consensus.supporters(seed, &mut |pair| supporters.push(*pair));
            let grown = Self::grow(supporters, pairs);
            if grown.as_ref().map(Self::weight) > best.as_ref().map(Self::weight) {
                best = grown;
            }
        }
        best.filter(|best| best.inliers.len() >= FEWEST_INLIERS)
    }

    pub fn weight(&self) -> f32 {
        self.inliers.iter().map(|pair| pair.weight).sum()
    }

    /// Fits some pairs, and then whatever fits that, ever more strictly.
    fn grow(mut inliers: Vec<Correspondence>, pairs: &[Correspondence]) -> Option<Self> {
        let mut forward = None;
        for leniency in LENIENCIES {
            if inliers.len() < 3 {
                return None;
            }
            let map = forward.insert(Homography::fit(&inliers)?);
            inliers = pairs.iter().filter(|pair| fits(map, pair, leniency)).copied().collect();
        }
        let forward = forward?;
        Some(Self { forward, backward: forward.inverse()?, inliers: distinct(&inliers) })
    }
}

/// Whether a map takes one keypoint to the other's place, size and direction.
fn fits(map: &Homography, pair: &Correspondence, leniency: f32) -> bool {
    let Some(image) = map.apply(pair.from.place) else { return false };
    let miss = (image - pair.to.place).squared_length();
    // Most pairs miss by far more than any reach, and this spares them the rest.
    if miss > 0.01 {
        return false;
    }
    let [right, down] = map.axes_at(pair.from.place, image);
    let growth = right.cross(down).sqrt();
    let reach = TOLERANCE * growth.min(1.0) + SIGMA_TOLERANCE * libm::exp2f(pair.to.scale);
    if !(miss <= leniency * leniency * reach * reach && growth > 0.0) {
        return false;
    }
    // A gradient stays at right angles to its edge, so it is the edge that is mapped.
    let gradient = Point::towards(pair.from.angle);
    let edge = down * gradient.x - right * gradient.y;
    (libm::log2f(growth) - pair.growth()).abs() <= GROWTH_TOLERANCE
        && angle_between(edge.angle() - 0.25, pair.to.angle) <= TURN_TOLERANCE
}

/// Keeps the weightiest pair of each spot: a blob may have two directions, and twins in size.
fn distinct(pairs: &[Correspondence]) -> Vec<Correspondence> {
    let weights: Vec<_> = pairs.iter().map(|pair| pair.weight).collect();
    let mut kept = Vec::<Correspondence>::new();
    for pair in largest(&weights, weights.len()).into_iter().map(|at| pairs[at]) {
        let [from, to] = [pair.from, pair.to].map(|it| libm::exp2f(2.0 * it.scale));
        let is_taken = |other: &Correspondence| {
            (other.from.place - pair.from.place).squared_length() < from
                || (other.to.place - pair.to.place).squared_length() < to
        };
        if !kept.iter().any(is_taken) {
            kept.push(pair);
        }
    }
    kept
}
