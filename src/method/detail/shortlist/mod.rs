//! Reads every picture's coarse record, and chooses those whose fine one is worth reading.
//!
//! A picture is shortlisted for being among the nearest by its mean channels, to be re-ranked, or
//! for being among the likeliest under some hypothesis, to be verified.

mod coarse;
mod fine;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod window_match;

use std::collections::BTreeMap;
use std::rc::Rc;

use fearless_simd::{dispatch, prelude::*};

use self::coarse::CoarseScan;
pub use self::fine::nearest_window;
use crate::method::detail::codec;
use crate::method::detail::features::CHANNELS;
use crate::method::detail::parameters::shortlist::{
    MOST_CANDIDATES, PICTURES_PER_SPARE_CANDIDATE, RERANKED, RERANKED_PER_MATCH, SPARE_CANDIDATES,
};
use crate::method::detail::query::{Hypothesis, QueryImage};
use crate::method::detail::score::{self, ExampleMatch};
use crate::method::detail::window::{Balance, CellIntegral};
use crate::method::{Best, Malformed, Options, Records};
use crate::simd;

/// What a picture's coarse record showed.
pub struct CoarseMatch {
    pub record: Box<[u8]>,
    /// One for each example.
    pub matches: Vec<ExampleMatch>,
}

/// A shortlisted picture.
pub struct Candidate {
    pub coarse: Rc<CoarseMatch>,
    /// What is to be verified; nothing if it is only to be re-ranked.
    pub hypotheses: Vec<Hypothesis>,
}

type Ranking = Best<Rc<CoarseMatch>>;

/// The best pictures so far.
pub struct Shortlist {
    weights: [u16; CHANNELS],
    top: usize,
    /// How many pictures have been read.
    seen: usize,
    /// By their distance to the whole query.
    pub nearest: Ranking,
    /// For each example, under each of its hypotheses: the variants, and then the copy.
    likeliest: Vec<Vec<Ranking>>,
}

impl Shortlist {
    pub fn new(examples: &[QueryImage], balance: Balance, top: usize) -> Self {
        let rankings = |example: &QueryImage| {
            (0..example.variants.len() + 1).map(|_| Best::new(verified(top, usize::MAX))).collect()
        };
        Self {
            weights: balance.weights()[0],
            top,
            seen: 0,
            nearest: Best::new(top.max(reranked(top))),
            likeliest: examples.iter().map(rankings).collect(),
        }
    }

    pub fn scan(&mut self, examples: &[QueryImage], records: &Records) -> Result<(), Malformed> {
        dispatch!(simd::level(), simd => self.scan_with(simd, examples, records))
    }

    #[inline(always)]
    fn scan_with<S: Simd>(
        &mut self,
        simd: S,
        examples: &[QueryImage],
        records: &Records,
    ) -> Result<(), Malformed> {
        let mut integral = [CellIntegral::default()];
        let (mut windows, mut offers, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        for (picture, record) in records.iter() {
            self.seen += 1;
            let stored = codec::read_coarse(record)?;
            let grid = stored.grid;
            integral[0].fill(simd, stored, &self.weights);
            // Among several examples, a poor likeness to one may be made up for by the others.
            let limit = if examples.len() == 1 { self.nearest.cutoff() } else { f32::INFINITY };
            windows.clear();
            for (number, (example, rankings)) in examples.iter().zip(&self.likeliest).enumerate() {
                let mut scan = CoarseScan::new(example, grid, &integral, limit);
                for (at, (variant, ranking)) in example.variants.iter().zip(rankings).enumerate() {
                    if let Some(cost) = scan.slide(simd, variant, ranking.cutoff(), &mut scratch) {
                        offers.push((number, at, cost));
                    }
                }
                if let Some(cost) = example.whole.distance(simd, grid, &integral[0].cells) {
                    offers.push((number, example.variants.len(), cost));
                }
                windows.push((scan.nearest, scan.layout_score));
            }

            let distances = windows.iter().map(|(window, _)| window.distance);
            let distance = score::combined_distance(examples, distances);
            if offers.is_empty() && distance >= self.nearest.cutoff() {
                continue;
            }
            let matches = windows.iter().map(|(window, layout)| window.unverified(grid, *layout));
            let coarse = Rc::new(CoarseMatch { record: record.into(), matches: matches.collect() });
            for (example, at, cost) in offers.drain(..) {
                self.likeliest[example][at].offer(picture, cost, coarse.clone());
            }
            self.nearest.offer(picture, distance, coarse);
        }
        Ok(())
    }

    /// The shortlist as it stands, by picture.
    pub fn candidates(&self, examples: &[QueryImage]) -> BTreeMap<u32, Candidate> {
        let mut all = BTreeMap::new();
        let mut enter = |ranking: &Ranking, count: usize, hypothesis: Option<Hypothesis>| {
            for (picture, _, coarse) in ranking.sorted().take(count) {
                let new = || Candidate { coarse: coarse.clone(), hypotheses: Vec::new() };
                all.entry(picture).or_insert_with(new).hypotheses.extend(hypothesis);
            }
        };
        enter(&self.nearest, reranked(self.top), None);
        for (ranking, hypothesis) in self.likeliest.iter().flatten().zip(Hypothesis::all(examples))
        {
            enter(ranking, verified(self.top, self.seen), Some(hypothesis));
        }
        all
    }
}

/// How many pictures are re-ranked, when `top` matches are wanted.
fn reranked(top: usize) -> usize {
    top.saturating_mul(RERANKED_PER_MATCH).clamp(*RERANKED.start(), *RERANKED.end())
}

/// On how many of a collection's `pictures` each hypothesis is verified.
fn verified(top: usize, pictures: usize) -> usize {
    let spare = pictures / PICTURES_PER_SPARE_CANDIDATE;
    let spare = spare.clamp(*SPARE_CANDIDATES.start(), *SPARE_CANDIDATES.end());
    top.max(Options::default().top).saturating_add(spare).min(MOST_CANDIDATES)
}
