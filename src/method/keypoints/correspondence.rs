//! Pairs of keypoints that may show the same spot, and the largest group that agrees on a pose.

use fearless_simd::{dispatch, f32x8, prelude::*};

use super::keypoint::Keypoint;
use super::parameters::consensus::*;
use crate::method::best::largest;
use crate::method::point::Point;
use crate::simd;

const LANES: usize = 8;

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
}

/// Pairs in order of feature, laid out so that a pose is tested against many at once.
pub struct Consensus<'a> {
    pairs: &'a [Correspondence],
    /// For each vector of pairs: the x and y of both places, the turns and the growths. Spare lanes
    /// are not numbers, and so agree with nothing.
    columns: Vec<[[f32; LANES]; 6]>,
}

impl<'a> Consensus<'a> {
    pub fn new(pairs: &'a [Correspondence]) -> Self {
        let mut columns = vec![[[f32::NAN; LANES]; 6]; pairs.len().div_ceil(LANES)];
        for (at, pair) in pairs.iter().enumerate() {
            let (from, to) = (pair.from.place, pair.to.place);
            let numbers = [from.x, from.y, to.x, to.y, pair.turn(), pair.growth()];
            for (column, number) in columns[at / LANES].iter_mut().zip(numbers) {
                column[at % LANES] = number;
            }
        }
        Self { pairs, columns }
    }

    /// Tries the weightiest `tried` pairs as the pose. Returns the best `kept`, with their support.
    pub fn best_poses(&self, tried: usize, kept: usize) -> Vec<(Correspondence, f32)> {
        let seeds = largest(&self.pairs.iter().map(|it| it.weight).collect::<Vec<_>>(), tried);
        let supports: Vec<_> = seeds.iter().map(|&seed| self.support(self.pairs[seed])).collect();
        largest(&supports, kept)
            .into_iter()
            .map(|at| (self.pairs[seeds[at]], supports[at]))
            .collect()
    }

    /// Visits the pairs that fit the shift, turn and growth of `seed`. The further they are from it
    /// the more they may stray, since its errors and any slant add up.
    pub fn supporters(&self, seed: Correspondence, visit: &mut dyn FnMut(&Correspondence)) {
        let growth = libm::exp2f(seed.growth());
        let factor = Point::towards(seed.turn()) * growth;
        let (slack, from, to) = (SLACK * growth.min(1.0), seed.from.place, seed.to.place);
        dispatch!(simd::level(), simd => {
            for (columns, pairs) in self.columns.iter().zip(self.pairs.chunks(LANES)) {
                let [from_x, from_y, to_x, to_y, turns, growths] = columns;
                let apart = less(simd, turns, seed.turn()).abs();
                let apart = apart - apart.floor();
                let mut agree = apart.simd_le(WIDEST_TURN) | (-apart + 1.0).simd_le(WIDEST_TURN);
                agree &= less(simd, growths, seed.growth()).abs().simd_le(WIDEST_GROWTH);

                let (x, y) = (less(simd, from_x, from.x), less(simd, from_y, from.y));
                let (x, y) = (x * factor.x - y * factor.y, x * factor.y + y * factor.x);
                let (miss_x, miss_y) = (less(simd, to_x, to.x) - x, less(simd, to_y, to.y) - y);
                let allowed = (x * x + y * y) * (DRIFT * DRIFT) + slack * slack;
                let mut lanes = (agree & (miss_x * miss_x + miss_y * miss_y).simd_le(allowed)).to_bitmask();
                while lanes != 0 {
                    visit(&pairs[lanes.trailing_zeros() as usize]);
                    lanes &= lanes - 1;
                }
            }
        });
    }

    /// The weight of the supporters, in which each feature counts once.
    fn support(&self, seed: Correspondence) -> f32 {
        let (mut total, mut last) = (0.0, None);
        self.supporters(seed, &mut |other| {
            if last.replace(other.feature) != Some(other.feature) {
                total += other.weight;
            }
        });
        total
    }
}

#[inline(always)]
fn less<S: Simd>(simd: S, numbers: &[f32; LANES], amount: f32) -> f32x8<S> {
    f32x8::load_array_ref(simd, numbers) - amount
}
