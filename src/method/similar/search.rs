//! Scans signatures for those that score highest, and turns them into hits.

use fearless_simd::{Simd, dispatch};

use super::diffusion;
use super::parameters::diffusion::{CLOSE_MATCH, SHORTLIST};
use super::score::{self, BATCH, LOWEST, SAME_LAYOUT, Scorer};
use super::signature::{BYTES, Signature};
use crate::method::best::largest;
use crate::method::{Best, Hit, Malformed, Options, Records, Search};

/// A search under way. Its lists go by distance, which is the negative of the raw score.
pub struct SimilarSearch<'a> {
    scorer: Scorer<'a>,
    options: Options,
    /// Each with the place of its signature in `offered`.
    best: Best<u32>,
    offered: Vec<Signature>,
    /// The best copy of an example whose border is cut otherwise.
    best_alternative: Best<()>,
    /// Whether any picture [shares only its layout](score::shares_only_layout) with an example.
    layout_is_common: bool,
}

impl<'a> SimilarSearch<'a> {
    pub fn new(scorer: Scorer<'a>, options: &Options) -> Self {
        Self {
            scorer,
            options: *options,
            best: Best::new(if options.rerank { options.top.max(SHORTLIST) } else { options.top }),
            offered: Vec::new(),
            best_alternative: Best::new(1),
            layout_is_common: false,
        }
    }

    /// The signatures of the best pictures, and the highest raw score.
    pub fn shortlist(&self) -> (Vec<Signature>, f32) {
        let (mut ranking, mut signatures) = self.as_scored();
        self.settle_copies(&mut ranking);
        signatures.truncate(SHORTLIST);
        (signatures, ranking.first().map_or(LOWEST, |first| first.1))
    }

    /// The best pictures with their raw scores, and their signatures.
    fn as_scored(&self) -> (Vec<(u32, f32)>, Vec<Signature>) {
        (self.best.sorted())
            .map(|(picture, distance, &at)| ((picture, -distance), self.offered[at as usize]))
            .unzip()
    }

    fn settle_copies(&self, ranking: &mut Vec<(u32, f32)>) {
        // An alternative counts only where it finds the best copy of all. It never does for the
        // file of an indexed picture, which therefore ranks exactly as its record does.
        if let Some((picture, distance, ())) = self.best_alternative.sorted().next()
            && ranking.first().is_none_or(|first| -distance > first.1)
        {
            ranking.retain(|entry| entry.0 != picture);
            ranking.insert(0, (picture, -distance));
        }
        score::promote_doubtful_copies(ranking, self.layout_is_common);
    }

    #[inline(always)]
    fn offer<S: Simd>(&mut self, simd: S, picture: u32, record: &[u8; BYTES]) {
        let distance = -self.scorer.score(simd, record);
        self.layout_is_common |= score::shares_only_layout(-distance);
        if distance < self.best.cutoff() {
            self.best.offer(picture, distance, self.offered.len() as u32);
            self.offered.push(Signature(*record));
        }
        if let Some(raw) = self.scorer.alternative_score(simd, record) {
            self.best_alternative.offer(picture, -raw, ());
        }
    }

    /// Reorders the best pictures of other layouts. Scores stay with the places, so they still
    /// fall, and still say how good the matches are. A close best match stays too.
    fn rerank(&self, ranking: &mut [(u32, f32)], signatures: &[Signature]) {
        let listed = ranking.iter().take(SHORTLIST).take_while(|entry| entry.1 > LOWEST);
        let likeness = |raw: f32| if raw >= SAME_LAYOUT { 1.0 } else { raw };
        let matches: Vec<_> =
            listed.zip(signatures).map(|(it, signature)| (signature, likeness(it.1))).collect();
        let kept = ranking[..matches.len()].partition_point(|entry| entry.1 >= SAME_LAYOUT);
        let kept = kept.max(matches.first().is_some_and(|it| it.1 > CLOSE_MATCH).into());
        let relevance = diffusion::relevance(&matches, self.scorer.weights);
        let others = &mut ranking[kept..matches.len()];
        let order = largest(&relevance[kept..], others.len());
        let pictures: Vec<_> = order.into_iter().map(|place| others[place].0).collect();
        others.iter_mut().zip(pictures).for_each(|(entry, picture)| entry.0 = picture);
    }
}

impl Search for SimilarSearch<'_> {
    fn scan(&mut self, _table: usize, records: &Records) -> Result<(), Malformed> {
        let (signatures, rest) = records.bytes.as_chunks();
        if signatures.len() != records.ends.len() || !rest.is_empty() {
            return Err(Malformed);
        }
        let firsts = (records.first..).step_by(BATCH);
        dispatch!(crate::simd::level(), simd => {
            for (batch, first) in signatures.chunks(BATCH).zip(firsts) {
                let mut passed = self.scorer.prefilter(simd, -self.best.cutoff(), batch);
                while passed != 0 {
                    let at = passed.trailing_zeros();
                    passed &= passed - 1;
                    if records.admitted.is_none_or(|admitted| admitted[(first + at) as usize]) {
                        self.offer(simd, first + at, &batch[at as usize]);
                    }
                }
            }
        });
        Ok(())
    }

    fn hits(&self) -> Vec<Hit> {
        let (mut ranking, signatures) = self.as_scored();
        if self.options.rerank {
            self.rerank(&mut ranking, &signatures);
        }
        self.settle_copies(&mut ranking);
        let hit = |(picture, raw)| Hit::new(picture, score::reported(raw));
        ranking.into_iter().take(self.options.top).map(hit).collect()
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::method::similar::score::ExampleSignatures;
    use crate::method::similar::signature::Weights;
    use crate::method::similar::testing::{MODEL, look_alike, signature};

    /// Several batches of pictures, ever less like `signature(1)`, in no order.
    fn collection() -> Vec<Signature> {
        (0..300).map(|at| look_alike(1, 10 + at, 0.5 + (at * 7 % 300) as f32 / 100.0)).collect()
    }

    fn example() -> [ExampleSignatures; 1] {
        let (orientations, alternatives) = (vec![signature(1)], vec![signature(2)]);
        [ExampleSignatures { orientations, alternatives, negative: false }]
    }

    fn hits(collection: &[Signature], admitted: Option<&[bool]>, options: Options) -> Vec<Hit> {
        let mut search = MODEL.scan_for(&example(), Weights::new(0.5), &options);
        let bytes: Vec<_> = collection.iter().flat_map(|signature| signature.0).collect();
        let ends: Vec<_> = (1..=collection.len()).map(|at| (at * BYTES) as u32).collect();
        search.scan(0, &Records { first: 0, bytes: &bytes, ends: &ends, admitted }).unwrap();
        search.hits()
    }

    #[test]
    fn the_scan_finds_what_scoring_every_admitted_picture_does() {
        let (collection, scorer) =
            (collection(), Scorer::new(&example(), &MODEL.classifier, Weights::new(0.5)));
        let admitted: Vec<_> = (0..300).map(|at| at % 3 > 0).collect();
        crate::simd::on_each_level(|| {
            let score = |at: usize| dispatch!(crate::simd::level(), s => scorer.score(s, &collection[at].0));
            let scores: Vec<_> =
                (0..300).map(|at| if admitted[at] { score(at) } else { LOWEST }).collect();
            let hits =
                hits(&collection, Some(&admitted), Options { rerank: false, ..Options::default() });
            assert!(hits.iter().map(|hit| hit.picture as usize).eq(largest(&scores, 20)));
        });
    }

    #[test]
    fn reranking_moves_pictures_but_neither_a_copy_nor_the_scores() {
        let collection = [collection(), vec![signature(1)]].concat();
        let [plain, reranked] = [false, true].map(|rerank| {
            let hits = hits(&collection, None, Options { rerank, ..Options::default() });
            hits.iter().map(|hit| (hit.picture, hit.score)).unzip::<_, _, Vec<_>, Vec<_>>()
        });
        assert_ne!(plain.0, reranked.0);
        assert_eq!((reranked.0[0], reranked.1), (300, plain.1));
    }

    #[test]
    fn a_copy_with_its_border_cut_otherwise_comes_first_unless_there_is_a_better() {
        let first = |copies: &[Signature]| {
            hits(&[&collection(), copies].concat(), None, Options::default())[0].picture
        };
        assert_eq!(first(&[signature(2)]), 300);
        assert_eq!(first(&[signature(2), signature(1)]), 301);
    }

    #[test]
    fn a_record_of_another_length_is_refused() {
        let mut search = MODEL.scan_for(&example(), Weights::new(0.5), &Options::default());
        for ends in [&[63][..], &[65], &[32, 64]] {
            let bytes = &vec![0; ends[ends.len() - 1] as usize];
            assert_eq!(
                search.scan(0, &Records { first: 0, bytes, ends, admitted: None }),
                Err(Malformed)
            );
        }
    }
}
