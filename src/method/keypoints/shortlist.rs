//! Which lists to read, and which pictures their postings speak for.

use std::collections::BTreeMap;

use fearless_simd::dispatch;

use super::codec::{self, Payload};
use super::correspondence::{Consensus, Correspondence};
use super::parameters::shortlist::*;
use super::query::View;
use super::vocabulary::{Signs, Vocabulary, Word};
use crate::method::best::largest;
use crate::method::{Best, Malformed, Postings};
use crate::simd;

/// A feature of a view that may be in a word's list.
#[derive(Clone, Copy)]
struct Probe {
    view: usize,
    feature: usize,
}

/// A list that the query has features for.
#[derive(Default)]
struct Lookup {
    probes: Vec<Probe>,
    /// The sum of the cubes of its probes' chances of a match. Features that share a word are
    /// mostly repeats, as in a line of text, so the best counts for most.
    cubes: f32,
}

/// What speaks for one picture being in one view.
#[derive(Default)]
struct Votes {
    /// In order of feature.
    pairs: Vec<Correspondence>,
    /// The weight of those that agree on a pose; `None` if that is out of date.
    support: Option<f32>,
}

pub struct Shortlist<'a> {
    vocabulary: &'a Vocabulary,
    /// The lists that have yet to be asked for, the most promising first.
    waiting: std::vec::IntoIter<Word>,
    lookups: BTreeMap<Word, Lookup>,
    /// By picture and view.
    votes: BTreeMap<(u32, usize), Votes>,
}

impl<'a> Shortlist<'a> {
    pub fn new(vocabulary: &'a Vocabulary, views: &[View]) -> Self {
        let (mut lookups, mut buffer) = (BTreeMap::<Word, Lookup>::new(), Vec::new());
        for (view, it) in views.iter().enumerate().filter(|(_, it)| !it.negative) {
            for (feature, embedding) in it.embeddings.iter().enumerate() {
                for (word, chance) in vocabulary.likely_words(embedding, &mut buffer) {
                    if chance >= LEAST_CHANCE && vocabulary.is_listed(word) {
                        let lookup = lookups.entry(word).or_default();
                        let chance = chance * HALF_RANK / (HALF_RANK + feature as f32);
                        lookup.cubes += chance * chance * chance;
                        lookup.probes.push(Probe { view, feature });
                    }
                }
            }
        }
        let promise = |(&word, lookup): (&Word, &Lookup)| {
            (word, lookup.cubes / libm::powf(vocabulary.frequency(word), 3.0 * COST_POWER))
        };
        let (words, promises): (Vec<_>, Vec<_>) = lookups.iter().map(promise).unzip();
        let waiting: Vec<_> = largest(&promises, words.len()).iter().map(|&at| words[at]).collect();
        Self { vocabulary, waiting: waiting.into_iter(), lookups, votes: BTreeMap::new() }
    }

    /// The keys of the next `count` lists.
    pub fn next_keys(&mut self, count: usize) -> Vec<Vec<u8>> {
        self.waiting.by_ref().take(count).map(|word| codec::key(word).into()).collect()
    }

    pub fn scan(&mut self, views: &[View], list: &Postings) -> Result<(), Malformed> {
        let word = codec::word(list.key)?;
        let Some(lookup) = self.lookups.get(&word) else { return Ok(()) };
        let postings = list.iter::<Payload>().collect::<Result<Vec<_>, _>>()?;
        for &Probe { view, feature } in &lookup.probes {
            let residual = self.vocabulary.residual(&views[view].embeddings[feature], word);
            let near = neighbours(residual, &postings);
            // A feature that matches much says little (Jégou and others, 2009).
            let rarity = 1.0 / (1.0 + near.iter().map(|&(.., likeness)| likeness).sum::<f32>());
            for in_picture in near.chunk_by(|a, b| a.0 == b.0) {
                let Votes { pairs, support } =
                    self.votes.entry((in_picture[0].0, view)).or_default();
                let (from, share) =
                    (views[view].keypoints[feature], rarity / (in_picture.len() as f32).sqrt());
                let at = pairs.partition_point(|pair| pair.feature <= feature);
                for &(_, payload, likeness) in in_picture.iter().take(MOST_IN_PICTURE) {
                    let (to, weight) = (payload.keypoint(), share * likeness);
                    pairs.insert(at, Correspondence { feature, from, to, weight });
                }
                *support = None;
            }
        }
        Ok(())
    }

    /// Brings each picture's support up to date, once some lists have been scanned.
    pub fn tally(&mut self) {
        for Votes { pairs, support } in self.votes.values_mut() {
            support.get_or_insert_with(|| {
                let (seed, support) = match pairs[..] {
                    [alone] => (alone, alone.weight),
                    _ => Consensus::new(pairs).best_poses(POSES_TRIED, 1)[0],
                };
                support - OWN_DISCOUNT * seed.weight
            });
        }
    }

    /// The `count` best supported of the pictures that are `wanted`, each with its best view.
    pub fn leaders(&self, count: usize, wanted: &dyn Fn(u32) -> bool) -> BTreeMap<u32, usize> {
        let (mut best, mut votes) = (Best::new(count), self.votes.iter().peekable());
        while let Some((&(picture, mut view), &Votes { support: mut most, .. })) = votes.next() {
            while let Some((key, other)) = votes.next_if(|(key, _)| key.0 == picture) {
                if other.support > most {
                    (most, view) = (other.support, key.1);
                }
            }
            if let Some(support) = most.filter(|_| wanted(picture)) {
                best.offer(picture, -support, view);
            }
        }
        let mut leaders = BTreeMap::new();
        leaders.extend(best.sorted().map(|(picture, _, &view)| (picture, view)));
        leaders
    }
}

/// The postings that are nearest to a residual, in their order, each with its likeness.
fn neighbours(residual: Signs, postings: &[(u32, Payload)]) -> Vec<(u32, &Payload, f32)> {
    let (mut near, mut tally) = (Vec::new(), [0; FURTHEST + 1]);
    dispatch!(simd::level(), _ => for (picture, payload) in postings {
        let distance = residual.distance(payload.residual()) as usize;
        if let Some(count) = tally.get_mut(distance) {
            *count += 1;
            near.push((*picture, payload, distance));
        }
    });
    let (mut limit, mut within) = (0, tally[0]);
    while let Some(&more) = tally.get(limit + 1)
        && within + more <= if limit < VERY_NEAR { MOST_NEIGHBOURS } else { NEIGHBOURS }
    {
        (limit, within) = (limit + 1, within + more);
    }
    let likeness =
        |distance: usize| libm::expf(-((distance * distance) as f32) / (SPREAD * SPREAD));
    let kept = near.into_iter().filter(|&(.., distance)| distance <= limit).take(MOST_NEIGHBOURS);
    kept.map(|(picture, payload, distance)| (picture, payload, likeness(distance))).collect()
}
