//! Scans signatures for those that score highest, and turns them into hits.

use fearless_simd::{Simd, dispatch};

use super::copy::CopyClassifier;
use super::diffusion;
use super::parameters::diffusion::SHORTLIST;
use super::score::{self, BATCH, ExampleSignatures, LOWEST, SAME_LAYOUT, Scorer};
use super::signature::{BYTES, Signature, Weights};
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
    pub fn new(
        examples: &[ExampleSignatures],
        classifier: &'a CopyClassifier,
        options: &Options,
    ) -> Self {
        Self {
            scorer: Scorer::new(examples, classifier, options.texture),
            options: *options,
            best: Best::new(if options.rerank { options.top.max(SHORTLIST) } else { options.top }),
            offered: Vec::new(),
            best_alternative: Best::new(1),
            layout_is_common: false,
        }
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
    /// fall, and still say how good the matches are.
    fn rerank(&self, ranking: &mut [(u32, f32)], signatures: &[&Signature]) {
        let listed = ranking.iter().take(SHORTLIST).take_while(|entry| entry.1 > LOWEST);
        let likeness = |raw: f32| if raw >= SAME_LAYOUT { 1.0 } else { raw };
        let matches: Vec<_> =
            listed.zip(signatures).map(|(it, &signature)| (signature, likeness(it.1))).collect();
        let kept = ranking[..matches.len()].partition_point(|entry| entry.1 >= SAME_LAYOUT);
        let relevance = diffusion::relevance(&matches, Weights::new(self.options.texture));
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
        let (mut ranking, signatures): (Vec<_>, Vec<_>) = (self.best.sorted())
            .map(|(picture, distance, &at)| ((picture, -distance), &self.offered[at as usize]))
            .unzip();
        if self.options.rerank {
            self.rerank(&mut ranking, &signatures);
        }
        // An alternative counts only where it finds the best copy of all. It never does for the
        // file of an indexed picture, which therefore ranks exactly as its record does.
        if let Some((picture, distance, ())) = self.best_alternative.sorted().next()
            && ranking.first().is_none_or(|first| -distance > first.1)
        {
            ranking.retain(|entry| entry.0 != picture);
            ranking.insert(0, (picture, -distance));
        }
        score::promote_doubtful_copies(&mut ranking, self.layout_is_common);
        let hit =
            |(picture, raw)| Hit { picture, score: score::reported(raw), area: None, found: None };
        ranking.into_iter().take(self.options.top).map(hit).collect()
    }
}
