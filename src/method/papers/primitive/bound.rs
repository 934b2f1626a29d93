//! A lower bound on the relative L1 of a picture's windows, in 16 bits and with no division.
//!
//! For a wanted count q, a term |c − q| / (c + q) lies above the chord from c = q to c = q + cap,
//! and above the chord's end beyond that, on either side. So a bin's bound is a capped difference
//! times a slope. Sums wrap round, which can only make a difference look smaller.

use std::collections::BTreeMap;

use fearless_simd::{i32x16, prelude::*, u8x64, u16x32};

use super::stored::Stored;
use crate::geometry::Rect;
use crate::method::papers::histogram::{Bins, Chunk, LANES};

/// Where a chord ends, as a share of the wanted count.
const REACH: f32 = 0.55;
/// Bounds are in this many parts of a term. All the bins of any descriptor still fit in 31 bits.
const PARTS: f32 = (1 << 18) as f32;
/// The bytes of plans at which all are forgotten. A collection may have a size for every picture.
const KEPT_BYTES: usize = 4 << 20;

/// The bins that are worked on together, enough to fill the registers. Bins that are left over
/// after the last whole band add nothing to a bound.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Band([[u16; 2 * LANES]; 2]);
const BAND_CHUNKS: usize = size_of::<Band>() / size_of::<Chunk>();

impl Band {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, half: usize) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0[half])
    }
}

/// Bounds between one query and the windows of one picture after another.
#[derive(Default)]
pub struct Bounds {
    /// For each size of picture that has been met.
    plans: BTreeMap<(u32, u32), Plan>,
    /// About how much memory they take.
    plan_bytes: usize,
    /// For each corner of the grid, the sum of one band of the blocks above it and to its left.
    table: Vec<Band>,
}

/// The windows of one size of picture.
struct Plan {
    /// By their last row of blocks.
    windows: Vec<Vec<Window>>,
    /// The query, scaled to each number of codes that a window holds.
    queries: Vec<Scaled>,
}

#[derive(Clone)]
struct Window {
    blocks: Rect,
    corners: [usize; 4],
    query: usize,
    /// For the current picture, in [`PARTS`].
    bound: i32,
}

struct Scaled {
    codes: u32,
    bands: Vec<Chords>,
}

#[derive(Default)]
struct Chords {
    wanted: Band,
    caps: Band,
    slopes: Band,
    /// What rounding the wanted counts may have added to a bound.
    slack: i32,
}

impl Bounds {
    /// Prepares for pictures of this one's size, given its windows and the codes in each.
    pub fn learn(
        &mut self,
        stored: &Stored,
        query: &[Bins],
        windows: impl Iterator<Item = (Rect, u32)>,
    ) {
        if self.plan_bytes > KEPT_BYTES {
            (self.plans, self.plan_bytes) = Default::default();
        }
        let mut plan =
            Plan { windows: vec![Vec::new(); stored.blocks.height as usize], queries: Vec::new() };
        for (blocks, codes) in windows {
            let corners = stored.corners_of(blocks);
            let known = plan.queries.iter().position(|scaled| scaled.codes == codes);
            let query = known.unwrap_or_else(|| {
                let bands =
                    query.as_chunks::<BAND_CHUNKS>().0.iter().map(|band| Chords::new(band, codes));
                plan.queries.push(Scaled { codes, bands: bands.collect() });
                self.plan_bytes += query.len() / BAND_CHUNKS * size_of::<Chords>();
                plan.queries.len() - 1
            });
            let window = Window { blocks, corners, query, bound: 0 };
            plan.windows[blocks.bottom() as usize - 1].push(window);
            self.plan_bytes += size_of::<Window>();
        }
        self.plans.insert((stored.size.width, stored.size.height), plan);
    }

    /// The windows whose sums of terms may be within `reach`; `None` for a size not yet learnt.
    #[inline(always)]
    pub fn within<S: Simd>(&mut self, simd: S, stored: &Stored, reach: f32) -> Option<Vec<Rect>> {
        let plan = self.plans.get_mut(&(stored.size.width, stored.size.height))?;
        let row = stored.blocks.width as usize + 1;
        self.table.resize(row * (stored.blocks.height as usize + 1), Band::default());
        self.table[..row].fill(Band::default());

        let (bands, most) = (stored.chunks / BAND_CHUNKS, (reach * PARTS) as i32);
        let mut near = Vec::new();
        for band in 0..bands {
            // Taking turns between rows and windows gives memory the time to fetch the next row.
            for (y, (blocks, windows)) in stored.rows().zip(&mut plan.windows).enumerate() {
                let (above, below) = self.table[y * row..][..2 * row].split_at_mut(row);
                add_row(simd, blocks[band * BAND_CHUNKS..].chunks(stored.chunks), above, below);
                for window in windows {
                    let [a, b, c, d] = window.corners;
                    let corners = [&self.table[a], &self.table[b], &self.table[c], &self.table[d]];
                    let so_far = if band == 0 { 0 } else { window.bound };
                    window.bound =
                        so_far + plan.queries[window.query].bands[band].bound(simd, corners);
                    if band == bands - 1 && window.bound <= most {
                        near.push(window.blocks);
                    }
                }
            }
        }
        Some(near)
    }
}

/// Makes a row of the table from the row above and the band that each block starts with.
#[inline(always)]
fn add_row<'a, S: Simd>(
    simd: S,
    blocks: impl Iterator<Item = &'a [Chunk]>,
    above: &[Band],
    below: &mut [Band],
) {
    below[0] = Band::default();
    let mut sums = [u16x32::splat(simd, 0); 2];
    for ((corner, above), block) in below[1..].iter_mut().zip(&above[1..]).zip(blocks) {
        let halves = block[..BAND_CHUNKS].as_flattened().as_chunks().0;
        for (half, sum) in sums.iter_mut().enumerate() {
            *sum += u8x64::load_array_ref(simd, &halves[half]).bitcast::<u16x32<S>>();
            (*sum + above.load(simd, half)).store_array(&mut corner.0[half]);
        }
    }
}

impl Chords {
    fn new(shares: &[Bins], codes: u32) -> Self {
        let mut chords = Self::default();
        for (bin, share) in shares.as_flattened().iter().enumerate() {
            let wanted = share * codes as f32;
            let cap = ((wanted * REACH) as u16).min(i16::MAX as u16);
            if cap > 0 {
                let slope = (PARTS / (2.0 * wanted + f32::from(cap))) as i16;
                chords.wanted.0.as_flattened_mut()[bin] = (wanted + 0.5) as u32 as u16;
                chords.caps.0.as_flattened_mut()[bin] = cap;
                chords.slopes.0.as_flattened_mut()[bin] = slope as u16;
                chords.slack += (i32::from(slope) + 1) / 2;
            }
        }
        chords
    }

    #[inline(always)]
    fn bound<S: Simd>(&self, simd: S, corners: [&Band; 4]) -> i32 {
        (self.terms(simd, corners, 0) + self.terms(simd, corners, 1)).reduce_sum() - self.slack
    }

    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, [a, b, c, d]: [&Band; 4], half: usize) -> i32x16<S> {
        let gaps = self.wanted.load(simd, half) - a.load(simd, half)
            + b.load(simd, half)
            + c.load(simd, half)
            - d.load(simd, half);
        let caps = self.caps.load(simd, half);
        let capped = gaps.cast_signed().abs().cast_unsigned().min(caps).cast_signed();
        capped.pairwise_dot_product(self.slopes.load(simd, half).cast_signed())
    }
}
