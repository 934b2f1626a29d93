//! The first pass: reads every picture's first record, and shortlists those worth a closer look.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use fearless_simd::{dispatch, prelude::*};

use super::cells::{Balance, CHANNELS};
use super::grid::Grid;
use super::look::{Scratch, Sums};
use super::record;
use super::score::{self, Finding};
use super::sought::{Likeness, Sought, View};
use crate::method::{Best, Malformed, Options, Records};
use crate::simd;

/// How many pictures have their look measured again by all channels, for each match that is wanted.
const LOOK_ALIKES_A_MATCH: usize = 6;
const LOOK_ALIKES: RangeInclusive<usize> = 120..=512;
/// How many are searched for each view of an example: one for each match that is wanted, and some
/// spare for chance resemblances, of which a larger collection has more.
const SPARE_SUSPECTS: RangeInclusive<usize> = 8..=44;
const PICTURES_A_SPARE_SUSPECT: usize = 128;
const MOST_SUSPECTS: usize = 512;

/// What the first pass saw of a picture.
pub struct Glance {
    pub record: Box<[u8]>,
    /// One for each example.
    pub findings: Vec<Finding>,
}

/// A shortlisted picture, and why.
pub struct Candidate {
    pub glance: Rc<Glance>,
    /// The examples, and the view of each, that it may contain.
    pub suspected: Vec<(usize, usize)>,
    /// The examples whose whole picture it may be.
    pub copied: Vec<usize>,
}

struct Lists {
    /// One list a view.
    suspects: Vec<Best<Rc<Glance>>>,
    /// Those that may be the very picture that the example comes from.
    copies: Best<Rc<Glance>>,
}

pub struct Sift {
    weights: [u16; CHANNELS],
    pub look_alikes: Best<Rc<Glance>>,
    /// How many of those are shortlisted.
    measured_again: usize,
    top: usize,
    /// How many pictures have been read.
    seen: usize,
    /// For each example.
    lists: Vec<Lists>,
}

impl Sift {
    pub fn new(examples: &[Sought], balance: Balance, top: usize) -> Self {
        let lists = |example: &Sought| {
            let each = suspects(top, usize::MAX);
            let suspects = example.views.iter().map(|_| Best::new(each)).collect();
            Lists { suspects, copies: Best::new(each) }
        };
        let measured_again =
            top.saturating_mul(LOOK_ALIKES_A_MATCH).clamp(*LOOK_ALIKES.start(), *LOOK_ALIKES.end());
        Self {
            measured_again,
            top,
            seen: 0,
            weights: balance.weights()[0],
            look_alikes: Best::new(top.max(measured_again)),
            lists: examples.iter().map(lists).collect(),
        }
    }

    pub fn scan(&mut self, examples: &[Sought], records: &Records) -> Result<(), Malformed> {
        dispatch!(simd::level(), simd => self.scan_with(simd, examples, records))
    }

    #[inline(always)]
    fn scan_with<S: Simd>(
        &mut self,
        simd: S,
        examples: &[Sought],
        records: &Records,
    ) -> Result<(), Malformed> {
        let mut sums = [Sums::default()];
        let (mut findings, mut offers, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        for (picture, record) in records.iter() {
            self.seen += 1;
            let bank = record::read_first(record)?;
            sums[0].fill(simd, bank, &self.weights);
            // Among several examples, a poor likeness to one may be made up for by the others.
            let limit = if examples.len() == 1 { self.look_alikes.cutoff() } else { f32::INFINITY };
            findings.clear();
            for (number, (example, lists)) in examples.iter().zip(&self.lists).enumerate() {
                let mut pass = Pass {
                    grid: bank.grid,
                    sums: &sums,
                    limit,
                    nearest: example.unlike(),
                    hint: 0.0,
                };
                for (way, (view, list)) in example.views.iter().zip(&lists.suspects).enumerate() {
                    if let Some(cost) = pass.over(simd, view, list.cutoff(), &mut scratch) {
                        offers.push((number, Some(way), cost));
                    }
                }
                if let Some(distance) = example.source.distance(simd, bank.grid, &sums[0].cells) {
                    offers.push((number, None, distance));
                }
                findings.push((pass.nearest, pass.hint));
            }

            let distance =
                score::blend(examples, findings.iter().map(|(nearest, _)| nearest.distance));
            if offers.is_empty() && distance >= self.look_alikes.cutoff() {
                continue;
            }
            let finding = |&(nearest, hint): &(Likeness, f32)| Finding {
                distance: nearest.distance,
                area: nearest.area(bank.grid),
                evidence: 0.0,
                hint,
            };
            let findings = findings.iter().map(finding).collect();
            let glance = Rc::new(Glance { record: record.into(), findings });
            for (example, view, cost) in offers.drain(..) {
                let Lists { suspects, copies } = &mut self.lists[example];
                view.map_or(copies, |view| &mut suspects[view]).offer(
                    picture,
                    cost,
                    glance.clone(),
                );
            }
            self.look_alikes.offer(picture, distance, glance);
        }
        Ok(())
    }

    pub fn shortlist(&self) -> BTreeMap<u32, Candidate> {
        fn enter<'a>(
            all: &'a mut BTreeMap<u32, Candidate>,
            picture: u32,
            glance: &Rc<Glance>,
        ) -> &'a mut Candidate {
            all.entry(picture).or_insert_with(|| Candidate {
                glance: glance.clone(),
                suspected: Vec::new(),
                copied: Vec::new(),
            })
        }
        let mut all = BTreeMap::new();
        for (picture, _, glance) in self.look_alikes.sorted().take(self.measured_again) {
            enter(&mut all, picture, glance);
        }
        let each = suspects(self.top, self.seen);
        for (example, lists) in self.lists.iter().enumerate() {
            for (view, list) in lists.suspects.iter().enumerate() {
                for (picture, _, glance) in list.sorted().take(each) {
                    enter(&mut all, picture, glance).suspected.push((example, view));
                }
            }
            for (picture, _, glance) in lists.copies.sorted().take(each) {
                enter(&mut all, picture, glance).copied.push(example);
            }
        }
        all
    }
}

fn suspects(top: usize, pictures: usize) -> usize {
    let spare = pictures / PICTURES_A_SPARE_SUSPECT;
    let spare = spare.clamp(*SPARE_SUSPECTS.start(), *SPARE_SUSPECTS.end());
    top.max(Options::default().top).saturating_add(spare).min(MOST_SUSPECTS)
}

/// One example's pass over one picture.
struct Pass<'a, 'q> {
    grid: Grid,
    sums: &'a [Sums; 1],
    /// No window further than this can make the picture a look-alike.
    limit: f32,
    nearest: Likeness<'q>,
    /// The layout likeness of the most suspect window.
    hint: f32,
}

impl<'q> Pass<'_, 'q> {
    /// Notes the nearest window, and gives the least cost below `cutoff`.
    ///
    /// A window's cost is how far its look is, less how like its layout is. The layout is the dear
    /// part, so it is compared only where the look is near enough for a good one to matter.
    #[inline(always)]
    fn over<S: Simd>(
        &mut self,
        simd: S,
        view: &'q View,
        cutoff: f32,
        scratch: &mut Scratch,
    ) -> Option<f32> {
        let mut least = cutoff;
        for rung in &view.ladder.rungs {
            let reach = |least: f32| {
                let root = least + rung.pattern.promise;
                root * root.abs()
            };
            let limit = |pass: &Self, least: f32| {
                let alike = if pass.limit < pass.nearest.distance {
                    pass.limit
                } else {
                    pass.nearest.distance
                };
                if view.has_margin || alike < reach(least) { reach(least) } else { alike }
            };
            let picture = (self.grid, self.sums);
            rung.look.slide(
                simd,
                picture,
                scratch,
                limit(self, least),
                #[inline(always)]
                |corner, distance| {
                    if distance < self.nearest.distance && !view.has_margin {
                        self.nearest = Likeness { distance, rung, corner };
                    }
                    if distance < reach(least) {
                        let likeness =
                            rung.pattern.likeness(simd, self.grid, &self.sums[0].cells, corner);
                        let cost = distance.sqrt() - likeness;
                        if cost < least {
                            (least, self.hint) = (cost, likeness);
                        }
                    }
                    limit(self, least)
                },
            );
        }
        (least < cutoff).then_some(least)
    }
}
