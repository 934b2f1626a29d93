//! A search: the first pass over every picture, then a close look at those it shortlists.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use fearless_simd::dispatch;

use super::cells::Balance;
use super::heat;
use super::locate::Scene;
use super::look::{Scratch, Sums};
use super::record::Stored;
use super::score::{self, Finding};
use super::sift::{Candidate, Sift};
use super::sought::{Sought, View};
use crate::method::{Best, HeatMap, Hit, Malformed, Need, Options, Records, Search};
use crate::simd;

/// The places of the method's tables.
const COARSE: usize = 0;
const FINE: usize = 1;

pub struct DetailSearch {
    examples: Vec<Sought>,
    balance: Balance,
    top: usize,
    sift: Sift,
    /// Drawn up when it is first needed.
    shortlist: OnceCell<BTreeMap<u32, Candidate>>,
    /// The shortlisted pictures whose second records have been read.
    examined: BTreeMap<u32, Hit>,
}

impl DetailSearch {
    pub fn new(examples: Vec<Sought>, options: &Options) -> Self {
        let balance = Balance::new(options.texture);
        let sift = Sift::new(&examples, balance, options.top);
        let (shortlist, examined) = (OnceCell::new(), BTreeMap::new());
        Self { examples, balance, top: options.top, sift, shortlist, examined }
    }

    fn shortlist(&self) -> &BTreeMap<u32, Candidate> {
        self.shortlist.get_or_init(|| self.sift.shortlist())
    }

    /// What a picture has of each example. It is searched only for these views and sources.
    fn examine(
        &self,
        stored: &Stored,
        suspected: &[(usize, usize)],
        copied: &[usize],
        (sums, scratch): &mut ([Sums; 2], Scratch),
    ) -> Result<Vec<Finding>, Malformed> {
        let (grid, weights) = (stored.grid(), self.balance.weights());
        let mut findings = Vec::with_capacity(self.examples.len());
        dispatch!(simd::level(), simd => {
            for bank in 0..2 {
                sums[bank].fill(simd, stored.banks[bank], &weights[bank]);
            }
            for example in &self.examples {
                let nearest = example.likeness(simd, (grid, sums), scratch);
                findings.push(Finding { distance: nearest.distance, area: nearest.area(grid), evidence: 0.0, hint: 0.0 });
            }
        });
        if suspected.is_empty() && copied.is_empty() {
            return Ok(findings);
        }

        let scene = Scene::new(stored, &sums[0].cells)?;
        for &(example, view) in suspected {
            let View { ladder, has_margin } = &self.examples[example].views[view];
            findings[example].note(scene.locate(ladder, self.balance), *has_margin);
        }
        for &example in copied {
            findings[example].note(self.examples[example].source.locate(&scene), true);
        }
        Ok(findings)
    }
}

impl Search for DetailSearch {
    fn need(&mut self, round: usize) -> Option<Need> {
        match round {
            0 => Some(Need::All(COARSE)),
            1 => Some(Need::Records(FINE, self.shortlist().keys().copied().collect())),
            _ => None,
        }
    }

    fn scan(&mut self, table: usize, records: &Records) -> Result<(), Malformed> {
        if table == COARSE {
            self.shortlist.take();
            return self.sift.scan(&self.examples, records);
        }
        let mut room = Default::default();
        for (picture, second) in records.iter() {
            if let Some(Candidate { glance, suspected, copied }) = self.shortlist().get(&picture) {
                let stored = Stored::read([&glance.record, second])?;
                let findings = self.examine(&stored, suspected, copied, &mut room)?;
                self.examined.insert(picture, score::hit(picture, &self.examples, &findings));
            }
        }
        Ok(())
    }

    fn hits(&self) -> Vec<Hit> {
        let mut best = Best::new(self.top);
        let mut lowest = 0.5_f32;
        for (&picture, candidate) in self.shortlist() {
            let hit = self.examined.get(&picture).copied().unwrap_or_else(|| Hit {
                found: None,
                ..score::hit(picture, &self.examples, &candidate.glance.findings)
            });
            lowest = lowest.min(hit.score);
            best.offer(picture, -hit.score, hit);
        }
        // The rest were measured by fewer channels, so they follow in an order of their own.
        for (picture, distance, glance) in self.sift.look_alikes.sorted() {
            if !self.shortlist().contains_key(&picture) {
                let score = lowest * score::likeness(distance).min(1.0 - f32::EPSILON);
                let hit = Hit { score, ..score::hit(picture, &self.examples, &glance.findings) };
                best.offer(picture, -score, hit);
            }
        }
        best.sorted().map(|(_, _, &hit)| hit).collect()
    }

    fn heat_map(&self, records: &[&[u8]]) -> Result<Option<HeatMap>, Malformed> {
        let stored = Stored::read(records.try_into().map_err(|_| Malformed)?)?;
        let views = |(number, example): (usize, &Sought)| {
            (0..example.views.len()).map(move |view| (number, view))
        };
        let suspected: Vec<_> = self.examples.iter().enumerate().flat_map(views).collect();
        let copied: Vec<_> = (0..self.examples.len()).collect();
        let mut room = Default::default();
        let findings = self.examine(&stored, &suspected, &copied, &mut room)?;
        Ok(Some(heat::map(&self.examples, &findings, stored.grid(), &room.0)))
    }
}
