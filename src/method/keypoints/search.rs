//! A search in waves. Each reads more lists, and then the records of the pictures that lead.

use std::collections::{BTreeMap, BTreeSet};

use super::codec::Record;
use super::parameters::search::*;
use super::query::View;
use super::shortlist::Shortlist;
use super::verify::verify;
use super::vocabulary::Vocabulary;
use crate::method::{Best, Hit, Malformed, Need, Options, Postings, Records, Search};

/// The places of the method's tables.
const WORDS: usize = 0;
const FEATURES: usize = 1;

pub struct KeypointSearch<'a> {
    views: Vec<View>,
    options: Options,
    shortlist: Shortlist<'a>,
    /// Whether one find is no reason to stop.
    expects_several: bool,
    /// How many waves have begun, and how many finds there were before the last did.
    waves: usize,
    finds_before_wave: usize,
    /// The last batch of records: each picture, with the view that it is likeliest in. It is empty
    /// while lists are read.
    batch: BTreeMap<u32, usize>,
    /// Pictures that another method speaks for. They are verified last, and against every view.
    nominees: BTreeSet<u32>,
    verified: BTreeMap<u32, Option<Hit>>,
}

impl<'a> KeypointSearch<'a> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        views: Vec<View>,
        options: &Options,
        expects_several: bool,
    ) -> Self {
        Self {
            shortlist: Shortlist::new(vocabulary, &views),
            views,
            options: *options,
            expects_several,
            waves: 0,
            finds_before_wave: 0,
            batch: BTreeMap::new(),
            nominees: BTreeSet::new(),
            verified: BTreeMap::new(),
        }
    }

    fn is_found(&self, picture: &u32) -> bool {
        self.verified.get(picture).is_some_and(|hit| hit.as_ref().is_some_and(Hit::is_found))
    }

    fn found(&self) -> impl Iterator<Item = &Hit> {
        self.verified.values().flatten().filter(|hit| hit.is_found())
    }

    fn finds(&self) -> usize {
        self.found().count()
    }

    fn unconfirmed_nominees(&self) -> Vec<u32> {
        self.nominees.iter().copied().filter(|picture| !self.is_found(picture)).collect()
    }

    /// Goes on while nothing is found, or while a thing turns out to be in ever more pictures.
    fn next_wave(&mut self) -> Option<Need> {
        let finds = self.finds();
        let is_growing = finds > self.finds_before_wave.max(1);
        // One thing is photographed in the middle, and two paintings on either side of it.
        let is_beside = |hit: &Hit| self.views[0].is_beside_middle(hit);
        let expects_more = self.expects_several || self.found().all(is_beside);
        let goes_on = finds == 0 || is_growing || (expects_more && self.waves < WAVES_FOR_SEVERAL);
        let &(lists, _) = WAVES.get(self.waves).filter(|_| goes_on)?;
        (self.waves, self.finds_before_wave) = (self.waves + 1, finds);
        self.batch.clear();
        let keys = self.shortlist.next_keys(lists);
        // When the lists have run out, there are still pictures with votes to verify.
        if keys.is_empty() { self.first_batch() } else { Some(Need::Lists(WORDS, keys)) }
    }

    fn first_batch(&mut self) -> Option<Need> {
        self.shortlist.tally();
        self.next_batch(WAVES[self.waves - 1].1).or_else(|| self.next_wave())
    }

    fn next_batch(&mut self, count: usize) -> Option<Need> {
        let count = count.min(MOST_IN_VAIN.saturating_sub(self.verified.len() - self.finds()));
        self.batch = self.shortlist.leaders(count, &|it| !self.verified.contains_key(&it));
        let pictures: Vec<_> = self.batch.keys().copied().collect();
        (!pictures.is_empty()).then_some(Need::Records(FEATURES, pictures))
    }

    /// A picture that matches a negative example at least as well is no match.
    fn examine(&self, view: &View, picture: u32, record: &Record) -> Option<Hit> {
        let verify = |view| verify(view, picture, record, self.options.texture);
        let hit = verify(view)?;
        let mut negatives = self.views.iter().filter(|view| view.negative).filter_map(verify);
        (hit.area.is_none() || negatives.all(|unwanted| unwanted.score < hit.score)).then_some(hit)
    }
}

impl Search for KeypointSearch<'_> {
    fn need(&mut self, round: usize) -> Option<Need> {
        if !self.nominees.is_empty() {
            return (round == 0).then(|| Need::Records(FEATURES, self.unconfirmed_nominees()));
        }
        if round > 0 && self.batch.is_empty() {
            return self.first_batch();
        }
        let (size, new) =
            (self.batch.len(), self.batch.keys().filter(|it| self.is_found(it)).count());
        if new > 1 && RICH_BATCH * new >= size {
            let wanting = self.options.top.checked_sub(self.finds()).filter(|&it| it > 0)?;
            return self.next_batch(wanting.min(2 * size).max(size)).or_else(|| self.next_wave());
        }
        self.next_wave()
    }

    fn scan_list(&mut self, _table: usize, list: &Postings) -> Result<(), Malformed> {
        self.shortlist.scan(&self.views, list)
    }

    fn scan(&mut self, _table: usize, records: &Records) -> Result<(), Malformed> {
        for (picture, bytes) in records.iter() {
            if let Some(&view) = self.batch.get(&picture) {
                let hit = self.examine(&self.views[view], picture, &Record::read(bytes)?);
                self.verified.insert(picture, hit);
            } else if self.nominees.contains(&picture) && !self.is_found(&picture) {
                let (record, views) = (Record::read(bytes)?, self.views.iter());
                let mut hits = views
                    .filter(|view| !view.negative)
                    .filter_map(|view| self.examine(view, picture, &record));
                if let Some(hit) = hits.find(Hit::is_found) {
                    self.verified.insert(picture, Some(hit));
                }
            }
        }
        Ok(())
    }

    fn nominate(&mut self, pictures: &[u32]) -> bool {
        self.batch.clear();
        self.nominees.extend(pictures);
        self.views.iter().any(|view| !view.keypoints.is_empty())
            && !self.unconfirmed_nominees().is_empty()
    }

    fn hits(&self) -> Vec<Hit> {
        let mut best = Best::new(self.verified.len());
        self.verified.values().flatten().for_each(|&hit| best.offer(hit.picture, -hit.score, hit));
        let is_listed =
            |at: usize, hit: &Hit| at < self.options.top || self.nominees.contains(&hit.picture);
        let ranked = best.sorted().map(|(_, _, &hit)| hit).enumerate();
        ranked.filter(|(at, hit)| is_listed(*at, hit)).map(|(_, hit)| hit).collect()
    }
}
