//! Turns a descriptor into a visual word and two signatures.
//!
//! A descriptor is projected on 64 principal axes. The leading ones are dealt into two halves, and
//! the nearest centroid of each [`codebook`] makes its word (Babenko and Lempitsky, 2012). After a
//! random rotation, the signs of all 64 are its signature. Those of 32, measured from its word's
//! centre, are its residual, which tells it from others of that word (Jégou and others, 2008).

mod codebook;
mod fit;
mod matrix;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use self::codebook::{Codebook, Half, WIDTH};
use self::matrix::Matrix;
use super::features::{DIMENSIONS, Descriptor};
use super::parameters::vocabulary::{LIKELY_CENTROIDS, STOP_FREQUENCY, SURE_SHARE, TEMPERATURE};
use crate::method::Malformed;
use crate::method::best::largest;
use crate::method::linear::arbitrary_axes;

const AXES: usize = u64::BITS as usize;
const RESIDUAL_AXES: usize = u32::BITS as usize;

/// The most centroids in a codebook.
pub const MOST_CENTROIDS: usize = 1024;
/// Weights are stored in 256ths.
const WEIGHT_BITS: u32 = 8;
/// The most that a number of a projected descriptor can be.
const LIMIT: i16 = 2047;

/// A centroid that is e to this power less likely than the nearest is passed over.
const NEGLIGIBLE: f32 = 3.0;

/// A centroid of each codebook.
pub type Word = [u16; 2];

/// What a site stores.
#[derive(Serialize, Deserialize)]
pub struct StoredVocabulary {
    /// The axes, end to end.
    weights: Vec<i16>,
    offsets: Vec<i16>,
    centroids: [Vec<Half>; 2],
    /// The words that are several times as frequent as the mean, in order, and how many times.
    common: Vec<(Word, u8)>,
}

pub struct Vocabulary {
    projection: Matrix,
    offsets: Vec<i16>,
    rotation: Matrix,
    codebooks: [Codebook; 2],
    /// Each centroid, rotated. A word's centre is the sum of its two.
    centres: [Vec<[i32; RESIDUAL_AXES]>; 2],
    common: Vec<(Word, u8)>,
}

/// A descriptor in the vocabulary's terms.
pub struct Embedding {
    halves: [Half; 2],
    rotated: [i32; AXES],
}

/// A signature or a residual of the query's, which knows the bits that noise is unlikely to flip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signs {
    pub bits: u64,
    sure: u64,
}

impl Signs {
    fn of(numbers: &[i32]) -> Self {
        let total: i64 = numbers.iter().map(|&x| i64::from(x.abs())).sum();
        let bar = (SURE_SHARE * total as f32 / numbers.len() as f32) as i32;
        numbers.iter().fold(Self { bits: 0, sure: 0 }, |Self { bits, sure }, &x| Self {
            bits: bits << 1 | u64::from(x > 0),
            sure: sure << 1 | u64::from(x.abs() > bar),
        })
    }

    /// Hamming's distance, with a sure bit counted thrice.
    #[inline(always)]
    pub fn distance(self, stored: u64) -> u32 {
        let unlike = self.bits ^ stored;
        unlike.count_ones() + 2 * (unlike & self.sure).count_ones()
    }
}

impl Embedding {
    pub fn signature(&self) -> Signs {
        Signs::of(&self.rotated)
    }
}

impl Vocabulary {
    pub fn new(
        StoredVocabulary { weights, offsets, centroids, common }: &StoredVocabulary,
    ) -> Result<Self, Malformed> {
        let is_sound = |book: &Vec<Half>| {
            (1..=MOST_CENTROIDS).contains(&book.len())
                && book.as_flattened().iter().all(|x| (-LIMIT..=LIMIT).contains(x))
        };
        if (weights.len(), offsets.len()) != (AXES * DIMENSIONS, AXES)
            || !centroids.iter().all(is_sound)
        {
            return Err(Malformed);
        }
        let in_integers = |axis: &Vec<f32>| from_fn(|at| (axis[at] * 1024.0) as i16);
        let axes: Vec<[i16; AXES]> = arbitrary_axes(AXES, AXES).iter().map(in_integers).collect();
        let (rotation, mut rotated) = (Matrix::new(&axes), Vec::new());
        let centres = [0, 1].map(|side| {
            let centre = |centroid: &Half| {
                let mut projected = [0; AXES];
                (0..WIDTH).for_each(|at| projected[2 * at + side] = centroid[at]);
                rotation.times(&projected, &mut rotated);
                from_fn(|axis| rotated[axis])
            };
            centroids[side].iter().map(centre).collect()
        });
        Ok(Self {
            projection: Matrix::new::<DIMENSIONS>(weights.as_chunks().0),
            offsets: offsets.clone(),
            rotation,
            codebooks: centroids.each_ref().map(|centroids| Codebook::new(centroids)),
            centres,
            common: common.clone(),
        })
    }

    /// `buffer` is scratch space, here and below.
    pub fn embed(&self, descriptor: &Descriptor, buffer: &mut Vec<i32>) -> Embedding {
        let projected = self.project(descriptor, buffer);
        self.rotation.times(&projected, buffer);
        Embedding { halves: halves(&projected), rotated: from_fn(|axis| buffer[axis]) }
    }

    pub fn word(&self, embedding: &Embedding, buffer: &mut Vec<i32>) -> Word {
        [0, 1].map(|side| self.codebooks[side].nearest(&embedding.halves[side], buffer) as u16)
    }

    /// The words that another photograph of a feature may have, each with the chance of that.
    pub fn likely_words(&self, embedding: &Embedding, buffer: &mut Vec<i32>) -> Vec<(Word, f32)> {
        let [firsts, seconds] = [0, 1].map(|side| {
            let nearest = self.codebooks[side].nearest(&embedding.halves[side], buffer);
            let (least, mut numbers, mut odds) = (buffer[nearest], Vec::new(), Vec::new());
            let limit = least.saturating_add((NEGLIGIBLE * TEMPERATURE) as i32);
            for (at, &cost) in (0_u16..).zip(buffer.iter()) {
                if cost < limit {
                    numbers.push(at);
                    odds.push(libm::expf(-((cost - least) as f32 / TEMPERATURE)));
                }
            }
            let total: f32 = odds.iter().sum();
            largest(&odds, LIKELY_CENTROIDS)
                .into_iter()
                .map(|at| (numbers[at], odds[at] / total))
                .collect::<Vec<_>>()
        });
        let pairs = firsts.iter().flat_map(|a| seconds.iter().map(|b| ([a.0, b.0], a.1 * b.1)));
        pairs.collect()
    }

    /// About how many times as long as the mean a word's list is; at least 1.
    pub fn frequency(&self, word: Word) -> f32 {
        let place = self.common.binary_search_by_key(&word, |&(word, _)| word);
        place.map_or(1, |at| self.common[at].1.max(1)).into()
    }

    pub fn is_listed(&self, word: Word) -> bool {
        self.frequency(word) <= STOP_FREQUENCY
    }

    /// The word is one of this vocabulary's.
    pub fn residual(&self, embedding: &Embedding, word: Word) -> Signs {
        let [first, second] = [0, 1].map(|side| &self.centres[side][usize::from(word[side])]);
        Signs::of(&from_fn::<_, RESIDUAL_AXES, _>(|at| {
            embedding.rotated[at] - first[at] - second[at]
        }))
    }

    fn project(&self, descriptor: &Descriptor, buffer: &mut Vec<i32>) -> [i16; AXES] {
        self.projection.times(&descriptor.map(i16::from), buffer);
        from_fn(|axis| {
            let centred = (buffer[axis] >> WEIGHT_BITS) - i32::from(self.offsets[axis]);
            centred.clamp((-LIMIT).into(), LIMIT.into()) as i16
        })
    }
}

/// Dealt in turn, so that both halves get a like share of the variance.
fn halves(projected: &[i16; AXES]) -> [Half; 2] {
    [0, 1].map(|side| from_fn(|at| projected[2 * at + side]))
}
