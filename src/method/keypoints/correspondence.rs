//! Pairs of keypoints that may show the same spot, and the largest group that agrees on a pose.

use super::keypoint::{Keypoint, angle_between};
use super::parameters::consensus::*;
use crate::method::best::largest;
use crate::method::point::Point;

/// A feature of the query and one of a picture that look alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Correspondence {
    /// The number of the query's feature.
    pub feature: usize,
    pub from: Keypoint,
    pub to: Keypoint,
    /// How strongly their likeness speaks for the pair.
    pub weight: f32,
}

impl Correspondence {
    /// The logarithm to base 2 of how much larger the spot is in the picture.
    #[inline]
    pub fn growth(&self) -> f32 {
        self.to.scale - self.from.scale
    }

    #[inline]
    pub fn turn(&self) -> f32 {
        self.to.angle - self.from.angle
    }

    /// Those of `all` that fit the shift, turn and growth of this pair, which is one of them. The
    /// further they are from it the more they may stray, since its errors and any slant add up.
    pub fn supporters(self, all: &[Self]) -> impl Iterator<Item = &Self> {
        let growth = libm::exp2f(self.growth());
        let factor = Point::towards(self.turn()) * growth;
        let slack = SLACK * growth.min(1.0);
        all.iter().filter(move |other| {
            if angle_between(other.turn(), self.turn()) > WIDEST_TURN
                || (other.growth() - self.growth()).abs() > WIDEST_GROWTH
            {
                return false;
            }
            let way = (other.from.place - self.from.place).turned_by(factor);
            let miss = other.to.place - self.to.place - way;
            miss.squared_length() <= slack * slack + DRIFT * DRIFT * way.squared_length()
        })
    }

    /// The weight of the supporters. `all` is in order of feature, and each feature counts once.
    fn support(self, all: &[Self]) -> f32 {
        let (mut total, mut last) = (0.0, None);
        for other in self.supporters(all) {
            if last.replace(other.feature) != Some(other.feature) {
                total += other.weight;
            }
        }
        total
    }
}

/// Tries the weightiest `tried` pairs as the pose. Returns the best `kept`, with their support.
pub fn best_poses(all: &[Correspondence], tried: usize, kept: usize) -> Vec<(Correspondence, f32)> {
    let seeds = largest(&all.iter().map(|it| it.weight).collect::<Vec<_>>(), tried);
    let supports: Vec<_> = seeds.iter().map(|&seed| all[seed].support(all)).collect();
    largest(&supports, kept).into_iter().map(|at| (all[seeds[at]], supports[at])).collect()
}
