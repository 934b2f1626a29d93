//! Scores one picture against a query.
//!
//! A raw score is from 1 to 2 for a copy of an example, and just under 1 for another picture with
//! its layout. Otherwise it is a likeness, from -1 up.

use fearless_simd::{Simd, dispatch};

use super::copy::{CopyClass, CopyClassifier};
use super::hash::PerceptualHash;
use super::parameters::score::{FULL_EVIDENCE, LAYOUT_THRESHOLD, NEGATIVE_WEIGHT};
use super::signature::{BYTES, QueryVector, Signature, Weights, hash_of};
use crate::method::Hit;

/// The raw score of a copy of a negative example.
pub const LOWEST: f32 = -1.0;
/// Copies score above this, and no other picture does.
pub const COPY: f32 = 1.0;
/// The other pictures with an example's layout score from here up, and all the rest below.
pub const SAME_LAYOUT: f32 = floor(CopyClass::Different);
/// The raw scores of one class. They all fit above [`LAYOUT_THRESHOLD`], which no likeness passes.
const BAND: f32 = 1.0 / 256.0;
const _: () = assert!(SAME_LAYOUT > LAYOUT_THRESHOLD);

/// The most records that [`Scorer::prefilter`] takes at once.
pub const BATCH: usize = u64::BITS as usize;

/// What a search knows of one example.
#[derive(Clone)]
pub struct ExampleSignatures {
    /// Its signature in each orientation that may match.
    pub orientations: Vec<Signature>,
    /// The signatures that it would have, had its border been cut otherwise.
    pub alternatives: Vec<Signature>,
    pub negative: bool,
}

impl ExampleSignatures {
    /// An example with no border in doubt.
    pub fn plain(orientations: Vec<Signature>, negative: bool) -> Self {
        Self { orientations, alternatives: Vec::new(), negative }
    }

    /// Its highest cosine with any of these signatures.
    pub fn likeness(&self, signatures: &[Signature], weights: Weights) -> f32 {
        let mut highest = LOWEST;
        for query in self.orientations.iter().map(|it| QueryVector::new(it, weights)) {
            dispatch!(crate::simd::level(), simd => {
                for signature in signatures {
                    highest = highest.max(query.cosine(simd, &signature.0));
                }
            });
        }
        highest
    }
}

/// A query, ready to be compared with records.
pub struct Scorer<'a> {
    /// The orientations of all positive examples, in one list for the sake of the scan.
    positives: Vec<QueryVector>,
    orientations: usize,
    negatives: Vec<QueryVector>,
    alternatives: Vec<Signature>,
    pub weights: Weights,
    classifier: &'a CopyClassifier,
}

/// How a picture compares with the nearest of some query vectors.
struct Nearest {
    cosine: f32,
    /// Its raw score if it has the layout of one, and otherwise [`LOWEST`].
    by_layout: f32,
}

impl<'a> Scorer<'a> {
    /// At least one example is positive, and all have as many orientations.
    pub fn new(
        examples: &[ExampleSignatures],
        classifier: &'a CopyClassifier,
        weights: Weights,
    ) -> Self {
        let side = |negative| examples.iter().filter(move |example| example.negative == negative);
        let vectors = |negative| {
            let signatures = side(negative).flat_map(|example| &example.orientations);
            signatures.map(|signature| QueryVector::new(signature, weights)).collect()
        };
        Self {
            positives: vectors(false),
            orientations: examples[0].orientations.len(),
            negatives: vectors(true),
            alternatives: side(false).flat_map(|it| it.alternatives.clone()).collect(),
            classifier,
            weights,
        }
    }

    /// A bit for each record that could be a copy, or have a raw score of `cutoff` or more. This is
    /// all that most pictures cost.
    #[inline(always)]
    pub fn prefilter<S: Simd>(&self, simd: S, cutoff: f32, records: &[[u8; BYTES]]) -> u64 {
        let cosine = if cutoff > LOWEST { cutoff.min(LAYOUT_THRESHOLD) } else { f32::NEG_INFINITY };
        let mut passed = 0;
        for query in &self.positives {
            let (least, hash) = (query.least_sum(cosine), query.signature.hash());
            for (at, record) in records.iter().enumerate() {
                if query.sum(simd, record) >= least || hash.resembles(hash_of(record)) {
                    std::hint::cold_path();
                    passed |= 1 << at;
                }
            }
        }
        for hash in self.alternatives.iter().map(Signature::hash) {
            for (at, record) in records.iter().enumerate() {
                passed |= u64::from(hash.resembles(hash_of(record))) << at;
            }
        }
        passed
    }

    /// The raw score of the picture with this record.
    #[inline(always)]
    pub fn score<S: Simd>(&self, simd: S, record: &[u8; BYTES]) -> f32 {
        let wanted = self.nearest(simd, &self.positives, record);
        let unwanted = self.nearest(simd, &self.negatives, record);
        if wanted.by_layout >= unwanted.by_layout.max(SAME_LAYOUT) {
            return wanted.by_layout;
        }
        if unwanted.by_layout > floor(CopyClass::Possible) {
            return LOWEST;
        }
        let examples = self.positives.chunks(self.orientations);
        let (mut sum, count) = (0.0, examples.len() as f32);
        for orientations in examples {
            sum += self.nearest(simd, orientations, record).cosine;
        }
        // Halfway between being like every example and being like any.
        let likeness = (sum / count + wanted.cosine) / 2.0;
        let excess = (unwanted.cosine - wanted.cosine).max(0.0);
        (likeness - NEGATIVE_WEIGHT * unwanted.cosine.max(0.0) - excess)
            .clamp(LOWEST, LAYOUT_THRESHOLD)
    }

    /// The picture's raw score, if it has the layout of an example whose border is cut otherwise.
    #[inline(always)]
    pub fn alternative_score<S: Simd>(&self, simd: S, record: &[u8; BYTES]) -> Option<f32> {
        let mut best = LOWEST;
        for alternative in &self.alternatives {
            let resembles = alternative.hash().resembles(hash_of(record));
            if resembles && self.score(simd, record) > LOWEST {
                let cosine = self.nearest(simd, &self.positives, record).cosine;
                best = best.max(self.by_layout(cosine, alternative, record));
            }
        }
        (best > LOWEST).then_some(best)
    }

    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, queries: &[QueryVector], record: &[u8; BYTES]) -> Nearest {
        let mut nearest = Nearest { cosine: LOWEST, by_layout: LOWEST };
        for query in queries {
            let cosine = query.cosine(simd, record).min(1.0);
            let by_layout = self.by_layout(cosine, &query.signature, record);
            nearest.cosine = nearest.cosine.max(cosine);
            nearest.by_layout = nearest.by_layout.max(by_layout);
        }
        nearest
    }

    /// The picture's raw score if it has the layout of `example`, and otherwise [`LOWEST`].
    #[inline(never)]
    fn by_layout(&self, cosine: f32, example: &Signature, record: &[u8; BYTES]) -> f32 {
        let hash = example.hash();
        let exact = 1.0 + self.hash_bonus(hash, hash);
        let closeness = (cosine + self.hash_bonus(hash, hash_of(record)) - LAYOUT_THRESHOLD)
            / (exact - LAYOUT_THRESHOLD);
        if closeness <= 0.0 {
            return LOWEST;
        }
        match self.classifier.classify(example, &Signature(*record)) {
            CopyClass::Sure => COPY + closeness,
            lesser => floor(lesser) + BAND * closeness,
        }
    }

    #[inline(always)]
    fn hash_bonus(&self, a: PerceptualHash, b: PerceptualHash) -> f32 {
        self.weights.hash * a.evidence(b) as f32 / a.evidence(a).max(FULL_EVIDENCE) as f32
    }
}

/// The raw score above which pictures of this class lie.
const fn floor(class: CopyClass) -> f32 {
    COPY - BAND * (CopyClass::Sure as u8 - class as u8) as f32
}

/// Whether a picture with this raw score has an example's layout, and is plainly another picture.
pub fn shares_only_layout(raw: f32) -> bool {
    (SAME_LAYOUT..=floor(CopyClass::Recoloured)).contains(&raw)
}

/// Raises the doubtful copies that the rest of the collection gives no reason to doubt.
///
/// A poor copy differs as much as another card of the same form. The best match has the benefit of
/// that doubt. So have the likely ones behind it, unless other pictures share the layout too.
pub fn promote_doubtful_copies(ranking: &mut [(u32, f32)], layout_is_common: bool) {
    let (mut least, mut ceiling) = (CopyClass::Possible, f32::MAX);
    for (_, raw) in ranking {
        if *raw > floor(least) && *raw <= COPY {
            let closeness = (*raw - floor(CopyClass::Possible)) / (2.0 * BAND);
            *raw = (COPY + closeness).min(ceiling);
        }
        least = if layout_is_common { CopyClass::Sure } else { CopyClass::Likely };
        ceiling = *raw;
    }
}

/// A raw score as it is reported, from 0 to 1. Unrelated pictures, whose cosine is 0, get under a
/// quarter.
pub fn reported(raw: f32) -> f32 {
    if raw > COPY {
        Hit::COPY + (1.0 - Hit::COPY) * (raw - COPY)
    } else {
        let share = (raw - LOWEST) / (COPY - LOWEST);
        Hit::COPY * share * share
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::method::similar::testing::{MODEL, cues, hash, look_alike, signature};
    use crate::simd::{self, on_each_level};

    fn scorer(wanted: &[usize], unwanted: &[usize]) -> Scorer<'static> {
        let example = |seed: &usize| ExampleSignatures {
            orientations: vec![signature(*seed)],
            alternatives: vec![signature(seed + 500)],
            negative: unwanted.contains(seed),
        };
        let examples: Vec<_> = wanted.iter().chain(unwanted).map(example).collect();
        Scorer::new(&examples, &MODEL.classifier, Weights::new(0.5))
    }

    fn score(scorer: &Scorer, signature: Signature) -> f32 {
        dispatch!(simd::level(), simd => scorer.score(simd, &signature.0))
    }

    #[test]
    fn copies_come_before_look_alikes_and_those_before_the_rest() {
        let scorer = scorer(&[1], &[]);
        let falling = [signature(1), look_alike(1, 2, 0.3), look_alike(1, 2, 1.0), signature(2)];
        let scores = falling.map(|signature| reported(score(&scorer, signature)));
        assert!(scores.is_sorted_by(|a, b| a > b));
        assert!(scores[0] == 1.0 && scores[1] < 0.885 && scores[3] < 0.35);
    }

    #[test]
    fn a_picture_near_every_example_beats_one_as_near_to_a_single_one() {
        let scorer = scorer(&[1, 2], &[]);
        assert!(
            score(&scorer, look_alike(1, 2, 0.7)) > score(&scorer, look_alike(1, 3, 0.7)) + 0.05
        );
    }

    #[test]
    fn a_negative_example_lowers_its_look_alikes_and_sinks_its_copies() {
        let (without, with) = (scorer(&[1], &[]), scorer(&[1], &[2]));
        let between =
            Signature::new(hash(9), [0, 1, 2].map(|cue| look_alike(1, 2, 0.8).direction(cue)));
        assert!(score(&with, between) < score(&without, between) - 0.1);
        assert_eq!(reported(score(&with, signature(2))), 0.0);
        assert_eq!(reported(score(&with, signature(1))), 1.0);
    }

    #[test]
    fn the_prefilter_passes_what_could_enter_or_be_a_copy_and_nothing_far_below() {
        let scorer = scorer(&[1], &[]);
        let mut records: Vec<_> =
            (2..64).map(|seed| look_alike(1, seed, seed as f32 / 20.0).0).collect();
        records.extend([1, 501].map(|seed| Signature::new(hash(seed), cues(99)).0));
        on_each_level(|| {
            let passed = dispatch!(simd::level(), simd => scorer.prefilter(simd, 0.6, &records));
            for (at, &record) in records[..62].iter().enumerate() {
                assert_eq!(passed >> at & 1 == 1, score(&scorer, Signature(record)) >= 0.6);
            }
            assert_eq!(passed >> 62, 0b11);
        });
    }

    #[test]
    fn a_doubtful_copy_is_promoted_if_it_is_first_or_likely_and_its_layout_is_rare() {
        use CopyClass::*;
        let copies = |classes: [CopyClass; 3], layout_is_common| {
            let mut ranking = classes.map(|class| (0, floor(class) + BAND / 2.0));
            promote_doubtful_copies(&mut ranking, layout_is_common);
            assert!(ranking.is_sorted_by(|a, b| a.1 >= b.1));
            ranking.iter().filter(|entry| entry.1 > COPY).count()
        };
        assert_eq!(copies([Possible, Possible, Recoloured], false), 1);
        assert_eq!(copies([Sure, Likely, Possible], false), 2);
        assert_eq!(copies([Sure, Likely, Different], true), 1);
        assert_eq!(copies([Recoloured, Different, Different], true), 0);
        let classes = [Different, Recoloured, Possible];
        assert_eq!(
            classes.map(|it| shares_only_layout(floor(it) + BAND / 2.0)),
            [true, false, false]
        );
    }
}
