//! The 64 bytes that stand for a picture, and the comparison of two of them.
//!
//! A signature is a perceptual hash and then 112 numbers of four bits, the low half of a byte first.
//! Four bits `n` stand for the odd level `2n − 15`. Each cue's levels have a fixed length, so a
//! cosine is one dot product.

use fearless_simd::{i16x32, i32x16, prelude::*, u8x64};

use super::hash::PerceptualHash;
use super::parameters::lamp;
use super::parameters::score::{CUE_WEIGHTS, HASH_WEIGHT, HASH_WEIGHT_FOR_COLOUR};
use crate::method::linear::normalise;

/// The bytes of a signature.
pub const BYTES: usize = 64;
/// How many numbers stand for pattern, shading and colour.
pub const WIDTHS: [usize; 3] = [40, 48, 24];

const HIGHEST: i32 = 15;
/// The mean square of a cue's levels. It suits a bell curve, and odd squares can sum to it.
const MEAN_SQUARE: i32 = 33;
/// The largest weight of a level in a [`QueryVector`], which keeps its factors within 16 bits.
const LARGEST_WEIGHT: f32 = 127.0;

/// What is stored for a picture. Any bytes are a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub [u8; BYTES]);

impl Signature {
    /// Keeps the direction of each cue, which has as many numbers as [`WIDTHS`] says.
    pub fn new(hash: PerceptualHash, cues: [Vec<f32>; 3]) -> Self {
        let levels = cues.map(|cue| quantise(&cue)).concat();
        let mut bytes = [0; BYTES];
        let (head, rest) = bytes.split_at_mut(PerceptualHash::BYTES);
        head.copy_from_slice(&hash.to_bytes());
        let bits = |level: i32| ((level + HIGHEST) / 2) as u8;
        for (byte, &[low, high]) in rest.iter_mut().zip(levels.as_chunks().0) {
            *byte = bits(low) | bits(high) << 4;
        }
        Self(bytes)
    }

    pub fn hash(&self) -> PerceptualHash {
        hash_of(&self.0)
    }

    /// The numbers of one cue, by its place in [`WIDTHS`], scaled to length 1.
    pub fn direction(&self, cue: usize) -> Vec<f32> {
        let mut numbers = vec![0.0; WIDTHS[cue]];
        let levels = self.levels().skip(WIDTHS[..cue].iter().sum());
        numbers.iter_mut().zip(levels).for_each(|(number, level)| *number = level as f32);
        normalise(&mut numbers);
        numbers
    }

    fn levels(&self) -> impl Iterator<Item = i32> {
        let halves =
            self.0[PerceptualHash::BYTES..].iter().flat_map(|byte| [byte & 0xf, byte >> 4]);
        halves.map(|bits| 2 * i32::from(bits) - HIGHEST)
    }
}

/// The hash within a signature.
#[inline(always)]
pub fn hash_of(record: &[u8; BYTES]) -> PerceptualHash {
    PerceptualHash::from_bytes(record.as_chunks().0[0])
}

/// Odd levels in the direction of `numbers`, whose mean square is [`MEAN_SQUARE`].
///
/// Rounding would miss that length by a little. Instead, as in the apportionment of seats, the
/// number with the best claim to its next level gets it, for as long as the length allows.
fn quantise(numbers: &[f32]) -> Vec<i32> {
    let mut sizes = vec![1; numbers.len()];
    let mut claims: Vec<_> = numbers.iter().map(|number| number.abs() / 2.0).collect();
    let mut spare = (MEAN_SQUARE - 1) * numbers.len() as i32;
    let cost = |size: i32| 4 * size + 4;
    while let Some(best) = (0..sizes.len())
        .filter(|&at| sizes[at] < HIGHEST && cost(sizes[at]) <= spare)
        .reduce(|best, at| if claims[at] > claims[best] { at } else { best })
    {
        spare -= cost(sizes[best]);
        sizes[best] += 2;
        claims[best] = numbers[best].abs() / (sizes[best] + 1) as f32;
    }
    sizes
        .iter()
        .zip(numbers)
        .map(|(size, &number)| if number < 0.0 { -size } else { *size })
        .collect()
}

/// How much each part of a signature counts.
#[derive(Clone, Copy)]
pub struct Weights {
    /// For one level of each cue.
    levels: [i32; 3],
    pub hash: f32,
}

impl Weights {
    /// From 0, colour alone, to 1, pattern alone. Shading has its say in between.
    pub fn new(texture: f32) -> Self {
        Self::balancing(CUE_WEIGHTS, texture)
    }

    /// The same for a photo whose light is only roughly known.
    pub fn under_lamp(texture: f32) -> Self {
        Self::balancing(lamp::CUE_WEIGHTS, texture)
    }

    fn balancing([a, b, c]: [f32; 3], texture: f32) -> Self {
        let colour = 1.0 - texture;
        let shares = [a * texture * texture, b * texture * colour, c * colour * colour];
        let each = [0, 1, 2].map(|cue| shares[cue] / WIDTHS[cue] as f32);
        let most = each.into_iter().fold(0.0, f32::max);
        Self {
            levels: each.map(|weight| (weight / most * LARGEST_WEIGHT).round() as i32),
            hash: HASH_WEIGHT_FOR_COLOUR
                + (HASH_WEIGHT - HASH_WEIGHT_FOR_COLOUR) * (2.0 * texture).min(1.0),
        }
    }
}

/// A signature, prepared for comparison with many others.
///
/// The records need no unpacking. Of a 16-bit word `w` with the four-bit digits `n₀…n₃`, each
/// digit is `nₖ = (w >> 4k) − 16 (w >> 4k + 4)`, so a weighted sum of the digits is also a weighted
/// sum of the four shifted words.
pub struct QueryVector {
    factors: [[i16; BYTES / 2]; 4],
    offset: i32,
    /// The dot product of the signature with itself.
    square: f32,
    pub signature: Signature,
}

impl QueryVector {
    pub fn new(signature: &Signature, weights: Weights) -> Self {
        let weights =
            weights.levels.into_iter().zip(WIDTHS).flat_map(|(it, n)| std::iter::repeat_n(it, n));
        let (mut factors, mut offset, mut square) = ([[0; BYTES / 2]; 4], 0, 0);
        let digits = 2 * PerceptualHash::BYTES..;
        for (digit, (level, weight)) in digits.zip(signature.levels().zip(weights)) {
            let (word, place, factor) = (digit / 4, digit % 4, level * weight);
            factors[place][word] += factor as i16;
            if place < 3 {
                factors[place + 1][word] -= 16 * factor as i16;
            }
            // With its sign bit flipped, a word's top digit reads 8 too low.
            offset += factor * if place == 3 { 16 - HIGHEST } else { -HIGHEST };
            square += level * factor;
        }
        Self { factors, offset, square: square as f32, signature: *signature }
    }

    /// The weighted mean of the cues' cosines.
    #[inline(always)]
    pub fn cosine<S: Simd>(&self, simd: S, record: &[u8; BYTES]) -> f32 {
        (2 * self.sum(simd, record) + self.offset) as f32 / self.square
    }

    /// A [`sum`](Self::sum) that every record with at least this cosine reaches.
    #[inline(always)]
    pub fn least_sum(&self, cosine: f32) -> i32 {
        (((cosine * self.square - self.offset as f32) / 2.0) as i32).saturating_sub(2)
    }

    /// The weighted sum of the record's digits, which rises with its cosine.
    #[inline(always)]
    pub fn sum<S: Simd>(&self, simd: S, record: &[u8; BYTES]) -> i32 {
        let words = u8x64::load_array_ref(simd, record).bitcast::<i16x32<S>>() ^ i16::MIN;
        let mut sums = i32x16::splat(simd, 0);
        for (place, factors) in (0..).zip(&self.factors) {
            sums +=
                (words >> (4 * place)).pairwise_dot_product(i16x32::load_array_ref(simd, factors));
        }
        // The partial sums may wrap, but the total is small.
        sums.reduce_sum()
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;

    use super::*;
    use crate::imaging::testing::check;
    use crate::method::linear::dot;
    use crate::method::similar::testing::{cues, hash, look_alike, signature};
    use crate::simd;

    fn cosine(query: &QueryVector, record: &[u8; BYTES]) -> f32 {
        dispatch!(simd::level(), simd => query.cosine(simd, record))
    }

    #[test]
    fn a_signature_keeps_the_hash_and_the_direction_of_each_cue() {
        for seed in 0..20 {
            assert_eq!(signature(seed).hash(), hash(seed));
            for (cue, mut numbers) in cues(seed).into_iter().enumerate() {
                normalise(&mut numbers);
                assert!(dot(&signature(seed).direction(cue), &numbers) > 0.99);
            }
        }
    }

    #[test]
    fn levels_are_odd_and_of_nearly_one_length_whatever_the_scale() {
        for (seed, scale) in [(1, 1e-6), (2, 1.0), (3, 1e6)] {
            let levels = quantise(&cues(seed)[0].iter().map(|it| it * scale).collect::<Vec<_>>());
            assert!(levels.iter().all(|level| level % 2 != 0 && level.abs() <= HIGHEST));
            let shortfall = MEAN_SQUARE * 40 - levels.iter().map(|it| it * it).sum::<i32>();
            assert!((0..=8).contains(&shortfall));
        }
    }

    #[test]
    fn the_packed_cosine_of_any_bytes_is_the_plain_weighted_dot_product() {
        check((0..99_usize, any::<[u8; BYTES]>(), 0.0..=1.0_f32), |&(seed, record, texture)| {
            let (ours, weights) = (signature(seed), Weights::new(texture));
            let product = |theirs: Signature| {
                let each = (0..3).flat_map(|cue| vec![weights.levels[cue]; WIDTHS[cue]]);
                ours.levels()
                    .zip(theirs.levels())
                    .zip(each)
                    .map(|((a, b), it)| a * b * it)
                    .sum::<i32>()
            };
            let query = QueryVector::new(&ours, weights);
            let found = cosine(&query, &record);
            assert_eq!(found, product(Signature(record)) as f32 / product(ours) as f32);

            let sum = dispatch!(simd::level(), simd => query.sum(simd, &record));
            assert!(query.least_sum(found) <= sum && sum < query.least_sum(found + 0.001));
        });
    }

    #[test]
    fn each_end_of_the_balance_compares_one_cue_alone() {
        let [pattern, _, colour] = cues(1);
        let [other_pattern, shading, other_colour] = cues(2);
        let recoloured = Signature::new(hash(1), [pattern, shading.clone(), other_colour]);
        let redrawn = Signature::new(hash(1), [other_pattern, shading, colour]);
        let is_same = |texture| {
            let query = QueryVector::new(&signature(1), Weights::new(texture));
            [recoloured, redrawn, look_alike(1, 2, 0.0)].map(|it| cosine(&query, &it.0) == 1.0)
        };
        assert_eq!(is_same(1.0), [true, false, true]);
        assert_eq!(is_same(0.0), [false, true, true]);
        assert_eq!(is_same(0.5), [false, false, true]);
    }
}
