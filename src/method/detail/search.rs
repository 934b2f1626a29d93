//! A search in two rounds: every coarse record, and then the fine ones of the shortlist.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use fearless_simd::dispatch;

use super::codec::Stored;
use super::heat_map;
use super::query::{Hypothesis, QueryImage};
use super::score::{self, ExampleMatch};
use super::shortlist::{Candidate, Shortlist, nearest_window};
use super::verify::{Scene, verify};
use super::window::{Balance, CellIntegral, Scratch};
use crate::method::{Best, HeatMap, Hit, Malformed, Need, Options, Records, Search};
use crate::simd;

/// The places of the method's tables.
const COARSE: usize = 0;
const FINE: usize = 1;

pub struct DetailSearch {
    examples: Vec<QueryImage>,
    balance: Balance,
    top: usize,
    shortlist: Shortlist,
    /// Drawn from the shortlist when they are first needed.
    candidates: OnceCell<BTreeMap<u32, Candidate>>,
    /// The candidates whose fine records have been read.
    examined: BTreeMap<u32, Hit>,
}

/// Memory that one candidate after another reuses.
#[derive(Default)]
struct Buffers {
    integrals: [CellIntegral; 2],
    scratch: Scratch,
}

impl DetailSearch {
    pub fn new(examples: Vec<QueryImage>, options: &Options) -> Self {
        let balance = Balance::new(options.texture);
        let shortlist = Shortlist::new(&examples, balance, options.top);
        let (candidates, examined) = (OnceCell::new(), BTreeMap::new());
        Self { examples, balance, top: options.top, shortlist, candidates, examined }
    }

    fn candidates(&self) -> &BTreeMap<u32, Candidate> {
        self.candidates.get_or_init(|| self.shortlist.candidates(&self.examples))
    }

    /// Measures a picture against each example by all channels, and verifies these hypotheses.
    fn examine(
        &self,
        stored: &Stored,
        hypotheses: &[Hypothesis],
        Buffers { integrals, scratch }: &mut Buffers,
    ) -> Result<Vec<ExampleMatch>, Malformed> {
        let (grid, weights) = (stored.grid(), self.balance.weights());
        let mut matches = Vec::with_capacity(self.examples.len());
        dispatch!(simd::level(), simd => {
            for set in 0..2 {
                integrals[set].fill(simd, stored.cells[set], &weights[set]);
            }
            for example in &self.examples {
                let window = nearest_window(simd, example, (grid, integrals), scratch);
                matches.push(window.unverified(grid, 0.0));
            }
        });
        if !hypotheses.is_empty() {
            let scene = Scene::new(stored, &integrals[0].cells)?;
            for &hypothesis in hypotheses {
                verify(&scene, hypothesis, &self.examples, self.balance, &mut matches);
            }
        }
        Ok(matches)
    }
}

impl Search for DetailSearch {
    fn need(&mut self, round: usize) -> Option<Need> {
        match round {
            0 => Some(Need::All(COARSE)),
            1 => Some(Need::Records(FINE, self.candidates().keys().copied().collect())),
            _ => None,
        }
    }

    fn scan(&mut self, table: usize, records: &Records) -> Result<(), Malformed> {
        if table == COARSE {
            self.candidates.take();
            return self.shortlist.scan(&self.examples, records);
        }
        let mut buffers = Buffers::default();
        for (picture, fine) in records.iter() {
            if let Some(Candidate { coarse, hypotheses }) = self.candidates().get(&picture) {
                let stored = Stored::read([&coarse.record, fine])?;
                let matches = self.examine(&stored, hypotheses, &mut buffers)?;
                self.examined.insert(picture, score::hit(picture, &self.examples, &matches));
            }
        }
        Ok(())
    }

    fn hits(&self) -> Vec<Hit> {
        let mut best = Best::new(self.top);
        let mut lowest = 0.5_f32;
        for (&picture, candidate) in self.candidates() {
            let hit = self.examined.get(&picture).copied().unwrap_or_else(|| Hit {
                found: None,
                ..score::hit(picture, &self.examples, &candidate.coarse.matches)
            });
            lowest = lowest.min(hit.score);
            best.offer(picture, -hit.score, hit);
        }
        // The rest were measured by fewer channels, so they follow in an order of their own.
        for (picture, distance, coarse) in self.shortlist.nearest.sorted() {
            if !self.candidates().contains_key(&picture) {
                let score = lowest * score::likeness(distance).min(1.0 - f32::EPSILON);
                let hit = Hit { score, ..score::hit(picture, &self.examples, &coarse.matches) };
                best.offer(picture, -score, hit);
            }
        }
        best.sorted().map(|(_, _, &hit)| hit).collect()
    }

    fn heat_map(&self, records: &[&[u8]]) -> Result<Option<HeatMap>, Malformed> {
        let stored = Stored::read(records.try_into().map_err(|_| Malformed)?)?;
        let mut buffers = Buffers::default();
        let matches = self.examine(&stored, &Hypothesis::all(&self.examples), &mut buffers)?;
        Ok(Some(heat_map::draw(&self.examples, &matches, stored.grid(), &buffers.integrals)))
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::method::detail::codec;
    use crate::method::detail::testing::{cropped_query, overlap, photograph, records};

    fn search() -> DetailSearch {
        DetailSearch::new(vec![cropped_query(2)], &Options::default())
    }

    #[test]
    fn the_first_round_ranks_and_the_second_says_what_is_found() {
        let (pictures, mut search) = ([0, 1, 2, 3].map(|it| records(&photograph(it))), search());
        let feed = |search: &mut DetailSearch, table: usize| {
            for (first, bytes) in (0..).zip(&pictures) {
                let bytes = codec::split(bytes)[table];
                let (ends, admitted) =
                    (&[bytes.len() as u32], Some(&[true, false, true, true][..]));
                search.scan(table, &Records { first, bytes, ends, admitted }).unwrap();
            }
            search.hits()
        };
        assert_eq!(search.need(0), Some(Need::All(COARSE)));
        let early = feed(&mut search, COARSE);
        assert_eq!((early.len(), early[0].picture, early[0].found), (3, 2, None));

        assert_eq!(search.need(1), Some(Need::Records(FINE, vec![0, 2, 3])));
        let hits = feed(&mut search, FINE);
        assert!(hits.iter().all(|hit| hit.found == Some(hit.picture == 2)));
        assert!(overlap(hits[0].area.unwrap()) > 0.95);
        assert_eq!(search.need(2), None);
    }

    #[test]
    fn a_heat_map_is_hottest_where_the_query_is_found() {
        let bytes = records(&photograph(2));
        let map = search().heat_map(&codec::split(&bytes)).unwrap().unwrap();
        assert_eq!((map.columns, map.rows), (12, 8));
        for (at, &value) in map.values.iter().enumerate() {
            let within = |columns: [usize; 2], rows: [usize; 2]| {
                (columns[0]..columns[1]).contains(&(at % 12))
                    && (rows[0]..rows[1]).contains(&(at / 12))
            };
            assert!((0.0..=1.0).contains(&value));
            assert!(!within([5, 9], [3, 6]) || value > 0.9);
            assert!(within([4, 10], [2, 7]) || value < 0.5);
        }
    }
}
