//! Scans signatures for those that stand highest, and turns them into hits.

use fearless_simd::{Simd, dispatch};

use super::diffusion::{self, SHORTLIST};
use super::signature::{BYTES, Signature, Weights};
use super::standing::{self, BATCH, COPY, Judge, LOWEST, SAME_LAYOUT, Signed};
use super::verdict::CopyTest;
use crate::method::best::largest;
use crate::method::{Best, Hit, Malformed, Options, Records, Search};

/// Copies score above this, and all other pictures below.
const COPY_SCORE: f32 = 0.9;

/// A search under way. Its lists go by distance, which is the negative of standing.
pub struct Scan<'a> {
    judge: Judge<'a>,
    options: Options,
    /// Each with the place of its signature in `offered`.
    best: Best<u32>,
    offered: Vec<Signature>,
    /// The best copy by another reading of an example's mount.
    best_otherwise: Best<()>,
    /// Whether any picture has been [a relative](standing::is_relative).
    has_relatives: bool,
}

impl<'a> Scan<'a> {
    pub fn new(examples: &[Signed], copy_test: &'a CopyTest, options: &Options) -> Self {
        Self {
            judge: Judge::new(examples, copy_test, options.texture),
            options: *options,
            best: Best::new(if options.rerank { options.top.max(SHORTLIST) } else { options.top }),
            offered: Vec::new(),
            best_otherwise: Best::new(1),
            has_relatives: false,
        }
    }

    #[inline(always)]
    fn offer<S: Simd>(&mut self, simd: S, picture: u32, record: &[u8; BYTES]) {
        let distance = -self.judge.standing(simd, record);
        self.has_relatives |= standing::is_relative(-distance);
        if distance < self.best.cutoff() {
            self.best.offer(picture, distance, self.offered.len() as u32);
            self.offered.push(Signature(*record));
        }
        if let Some(standing) = self.judge.standing_otherwise(simd, record) {
            self.best_otherwise.offer(picture, -standing, ());
        }
    }

    /// Reorders the best pictures of other layouts. Standings stay with the places, so scores
    /// still fall, and still say how good the matches are.
    fn rerank(&self, ranking: &mut [(u32, f32)], signatures: &[&Signature]) {
        let listed = ranking.iter().take(SHORTLIST).take_while(|entry| entry.1 > LOWEST);
        let likeness = |standing: f32| if standing >= SAME_LAYOUT { 1.0 } else { standing };
        let matches: Vec<_> =
            listed.zip(signatures).map(|(it, &sign)| (sign, likeness(it.1))).collect();
        let kept = ranking[..matches.len()].partition_point(|entry| entry.1 >= SAME_LAYOUT);
        let relevance = diffusion::relevance(&matches, Weights::new(self.options.texture));
        let others = &mut ranking[kept..matches.len()];
        let order = largest(&relevance[kept..], others.len());
        let pictures: Vec<_> = order.into_iter().map(|place| others[place].0).collect();
        others.iter_mut().zip(pictures).for_each(|(entry, picture)| entry.0 = picture);
    }
}

impl Search for Scan<'_> {
    fn scan(&mut self, _table: usize, records: &Records) -> Result<(), Malformed> {
        let (signatures, rest) = records.bytes.as_chunks();
        if signatures.len() != records.ends.len() || !rest.is_empty() {
            return Err(Malformed);
        }
        let firsts = (records.first..).step_by(BATCH);
        dispatch!(crate::simd::level(), simd => {
            for (batch, first) in signatures.chunks(BATCH).zip(firsts) {
                let mut passed = self.judge.sift(simd, -self.best.cutoff(), batch);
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
        // Another reading counts only where it finds the best copy of all. It never does for the
        // file of an indexed picture, which therefore ranks exactly as its record does.
        if let Some((picture, distance, ())) = self.best_otherwise.sorted().next()
            && ranking.first().is_none_or(|first| -distance > first.1)
        {
            ranking.retain(|entry| entry.0 != picture);
            ranking.insert(0, (picture, -distance));
        }
        standing::settle(&mut ranking, self.has_relatives);
        let hit =
            |(picture, standing)| Hit { picture, score: score(standing), area: None, found: None };
        ranking.into_iter().take(self.options.top).map(hit).collect()
    }
}

/// From 0 to 1. Unrelated pictures, whose cosine is 0, get under a quarter.
fn score(standing: f32) -> f32 {
    if standing > COPY {
        COPY_SCORE + (1.0 - COPY_SCORE) * (standing - COPY)
    } else {
        let share = (standing - LOWEST) / (COPY - LOWEST);
        COPY_SCORE * share * share
    }
}
