//! Block division (Takala, Eq. 3): each block of the query finds its nearest block in the picture,
//! and those distances add up.
//!
//! Done plainly, that is a division for every bin of every pair of blocks. A cheap lower bound
//! rules out most pictures and then most pairs, so the result is the same and few are divided.

mod bound;

use fearless_simd::{Level, dispatch, prelude::*};
use image::RgbImage;

use self::bound::{Bounds, GROUP};
use super::histogram::{self, Bins, Chunk};
use super::{Matcher, Measure, Scheme, Tiling};
use crate::descriptor::Descriptor;
use crate::geometry::{Area, Size};
use crate::method::Malformed;

/// The parameters of `blocks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocks {
    /// What each block's histogram counts.
    pub descriptor: Descriptor,
    /// Where the blocks lie.
    pub tiling: Tiling,
}

impl Blocks {
    /// The paper's best setting.
    pub const DEFAULT: Self =
        Self { descriptor: Descriptor::LBP, tiling: Tiling { size: 96, overlap: 48 } };

    /// The size of a square picture's record.
    pub(crate) fn record_bytes(&self, side: u32) -> u64 {
        let across = u64::from(side.saturating_sub(self.tiling.size) / self.tiling.stride() + 1);
        across * across * (histogram::chunks(self.descriptor.bins()) * size_of::<Chunk>()) as u64
    }
}

impl Scheme for Blocks {
    type Matcher = Division;

    fn record(&self, pixels: &RgbImage) -> Vec<u8> {
        let blocks = self.tiling.centred(Size::from(pixels.dimensions()));
        let mut record = Vec::new();
        for counts in self.descriptor.count(pixels, &blocks).chunks(self.descriptor.bins()) {
            let codes = super::codes_counted(self.descriptor, counts) as f32;
            let shares = counts.iter().map(|&count| histogram::share(count as f32 / codes));
            histogram::append(&mut record, shares);
        }
        record
    }

    fn match_record(&self, record: &[u8], _area: Option<Area>) -> Result<Division, Malformed> {
        let bins = self.descriptor.bins();
        let blocks = histogram::parse(record, histogram::chunks(bins))?;
        Ok(Division {
            query: histogram::expand(blocks),
            bounds: Bounds::new(blocks, bins),
            fewest: Vec::new(),
            bins,
            level: crate::simd::level(),
        })
    }
}

pub struct Division {
    /// The query's blocks, end to end.
    query: Vec<Bins>,
    bounds: Bounds,
    /// For each block of the query, its fewest steps from a block of the current picture.
    fewest: Vec<u32>,
    bins: usize,
    level: Level,
}

impl Matcher for Division {
    fn measure(&mut self, record: &[u8], cutoff: f32) -> Result<Option<Measure>, Malformed> {
        let chunks = histogram::chunks(self.bins);
        let stored = histogram::parse(record, chunks)?;
        let terms = (self.query.len() / chunks * self.bins) as f32;
        let sum = dispatch!(self.level, simd => self.sum_of_nearest(simd, stored, cutoff * terms));
        Ok(sum.map(|sum| Measure { distance: sum / terms, area: None }))
    }
}

impl Division {
    /// Eq. 3, or `None` as soon as it is sure to exceed `cutoff`.
    #[inline(always)]
    fn sum_of_nearest<S: Simd>(&mut self, simd: S, stored: &[Chunk], cutoff: f32) -> Option<f32> {
        let chunks = histogram::chunks(self.bins);
        let blocks = self.query.len() / chunks;
        self.bounds.aim_at(simd, stored);

        self.fewest.clear();
        let mut outstanding = 0.0_f64;
        for first in (0..blocks).step_by(GROUP) {
            for &steps in &self.bounds.compute(simd, first)[..GROUP.min(blocks - first)] {
                outstanding += f64::from(self.bounds.bound(steps));
                self.fewest.push(steps);
            }
            if outstanding as f32 > cutoff {
                return None;
            }
        }

        // Trade each bound for the true distance, while the picture stays in reach.
        let mut sum = 0.0;
        for (block, query) in self.query.chunks_exact(chunks).enumerate() {
            self.bounds.recall(simd, block);
            let fewest = self.fewest[block];
            // The pair of least bound is often the nearest, and then rules out most others.
            let likeliest = self.bounds.steps(block).position(|steps| steps == fewest)?;
            let mut nearest = histogram::distance(simd, query, &stored[likeliest * chunks..]);
            let most = self.bounds.most_steps(nearest);
            for (other, steps) in self.bounds.steps(block).enumerate() {
                if steps <= most && other != likeliest {
                    let distance = histogram::distance(simd, query, &stored[other * chunks..]);
                    nearest = if distance < nearest { distance } else { nearest };
                }
            }
            sum += f64::from(nearest);
            outstanding -= f64::from(self.bounds.bound(fewest));
            if (sum + outstanding) as f32 > cutoff {
                return None;
            }
        }
        Some(sum as f32)
    }
}
