//! A lower bound on relative L1 between blocks, at a byte a bin and with no division.
//!
//! A term |a − b| / (a + b) equals tanh(|ln a − ln b| / 2). That curve is concave, so it lies above
//! its chord up to some cap, and above the cap's value beyond. With logarithms held as bytes, the
//! bound on a term is a subtraction, an absolute value and a minimum. The bytes wrap round, which
//! can only make a difference look smaller, so the bound holds.

use fearless_simd::{dispatch, i8x32, prelude::*, u8x16, u8x32, u16x16, u32x8};

use crate::method::papers::histogram::{self, Chunk, FRACTION_BITS, LANES};

/// How many of the query's blocks are bounded at once, each in a 32-bit lane.
pub const GROUP: usize = 8;

/// How many groups have a row of steps to themselves. The rest take turns in one more, since a row
/// for each would grow with the square of the number of blocks.
const KEPT_GROUPS: usize = 16;

/// The bins of one block that share a lane.
const QUAD: usize = size_of::<u32>();

/// A logarithm byte counts 1½ × 2⁵ steps to the octave.
const STEP_BITS: u32 = 5;

/// Where the chord ends, in steps. Four capped differences add up within a byte.
const CAP: u8 = 63;

/// The chord's slope, rounded down: tanh(`CAP` × ln 2 / 96) / `CAP`.
const SLOPE: f32 = 0.006_760;

/// The steps by which two logarithms may differ more than they should: one for rounding down, and
/// the rest for the approximation in [`logarithms`].
const SLACK: f32 = 1.25;

/// The logarithms of one chunk.
type Logs = [u8; LANES];

/// Bounds between the blocks of one query and those of one picture after another.
pub struct Bounds {
    /// For each group of query blocks and each chunk: each quad of each block, side by side.
    query: Vec<[[u8; GROUP * QUAD]; LANES / QUAD]>,
    picture: Vec<Logs>,
    /// For each [`row`] and each block of the picture, its steps from each block of the group.
    steps: Vec<[u32; GROUP]>,
    /// How many blocks the picture has.
    blocks: usize,
    bins: usize,
}

impl Bounds {
    pub fn new(blocks: &[Chunk], bins: usize) -> Self {
        let chunks = histogram::chunks(bins);
        let groups = (blocks.len() / chunks).div_ceil(GROUP);
        let mut query = vec![[[0; GROUP * QUAD]; LANES / QUAD]; groups * chunks];
        for (position, chunk) in blocks.iter().enumerate() {
            let logs = dispatch!(crate::simd::level(), simd => logarithms(simd, chunk).to_array());
            let block = position / chunks;
            let quads = &mut query[block / GROUP * chunks + position % chunks];
            for (lanes, quad) in quads.iter_mut().zip(logs.as_chunks::<QUAD>().0) {
                lanes.as_chunks_mut().0[block % GROUP] = *quad;
            }
        }
        Self { query, picture: Vec::new(), steps: Vec::new(), blocks: 0, bins }
    }

    /// Moves on to another picture's blocks.
    #[inline(always)]
    pub fn aim_at<S: Simd>(&mut self, simd: S, blocks: &[Chunk]) {
        self.picture.resize(blocks.len(), Logs::default());
        for (logs, chunk) in self.picture.iter_mut().zip(blocks) {
            logarithms(simd, chunk).store_array(logs);
        }
        let chunks = histogram::chunks(self.bins);
        self.blocks = blocks.len() / chunks;
        let rows = (self.query.len() / chunks).min(KEPT_GROUPS + 1);
        self.steps.resize(rows * self.blocks, [0; GROUP]);
    }

    /// Bounds the group of query blocks that starts at `first`, and returns each one's fewest steps.
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, first: usize) -> [u32; GROUP] {
        let chunks = histogram::chunks(self.bins);
        let group = &self.query[first / GROUP * chunks..][..chunks];
        let mut least = u32x8::splat(simd, u32::MAX);
        let steps = &mut self.steps[row(first) * self.blocks..];
        for (block, steps) in self.picture.chunks_exact(chunks).zip(steps) {
            let mut total = u16x16::splat(simd, 0);
            for (logs, quads) in block.iter().zip(group) {
                let mut sum = u8x32::splat(simd, 0);
                for (quad, lanes) in logs.as_chunks().0.iter().zip(quads) {
                    let ours = u8x32::load_array_ref(simd, lanes);
                    let theirs: u8x32<S> = u32x8::splat(simd, u32::from_ne_bytes(*quad)).bitcast();
                    let difference: i8x32<S> = (ours - theirs).bitcast();
                    sum += difference.abs().bitcast::<u8x32<S>>().min(CAP);
                }
                total += sum.pairwise_widening_add();
            }
            let total = total.pairwise_widening_add();
            total.store_array(steps);
            least = least.min(total);
        }
        least.to_array()
    }

    /// Makes a block's [`steps`](Self::steps) ready, when the blocks are gone through again in order.
    #[inline(always)]
    pub fn recall<S: Simd>(&mut self, simd: S, block: usize) {
        if block.is_multiple_of(GROUP) && row(block) == KEPT_GROUPS {
            self.compute(simd, block);
        }
    }

    /// The steps from a recalled block to each block of the picture.
    #[inline(always)]
    pub fn steps(&self, block: usize) -> impl Iterator<Item = u32> {
        let group = &self.steps[row(block) * self.blocks..][..self.blocks];
        group.iter().map(move |steps| steps[block % GROUP])
    }

    /// No pair of more steps than this is as near as `distance`.
    #[inline(always)]
    pub fn most_steps(&self, distance: f32) -> u32 {
        (distance / SLOPE + SLACK * self.bins as f32) as u32 + 1
    }

    /// The least distance of a pair of so many steps.
    #[inline(always)]
    pub fn bound(&self, steps: u32) -> f32 {
        let bound = (steps as i32 as f32 - SLACK * self.bins as f32) * SLOPE;
        if bound > 0.0 { bound } else { 0.0 }
    }
}

/// The row of steps that holds a block of the query.
#[inline(always)]
fn row(block: usize) -> usize {
    (block / GROUP).min(KEPT_GROUPS)
}

/// The binary logarithms of 16 shares, in steps, modulo 256.
///
/// A float's bits already are its logarithm, but for the fraction f standing in for log₂(1 + f).
/// Adding f × (1 − f) × (102/256 − f/8) makes up the difference.
#[inline(always)]
fn logarithms<S: Simd>(simd: S, chunk: &Chunk) -> u8x16<S> {
    let shares = histogram::load(simd, chunk);
    let fraction = (shares >> (FRACTION_BITS - 8)) & 0xFF;
    let parabola = fraction * (u16x16::splat(simd, 0x100) - fraction);
    let height = u16x16::splat(simd, 102) - (fraction >> 3);
    let correction = ((parabola >> 6) * height) >> (18 - FRACTION_BITS);
    let octaves = shares + correction;
    let (low, high) = ((octaves + (octaves >> 1)) >> (FRACTION_BITS - STEP_BITS)).split();
    low.narrow(high)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::descriptor::Descriptor;

    const STEPS_AN_OCTAVE: f64 = 1.5 * (1 << STEP_BITS) as f64;

    #[test]
    fn logarithms_err_by_less_than_the_slack() {
        crate::simd::on_each_level(|| {
            let mut record = Vec::new();
            histogram::append(&mut record, 0..=u16::MAX);
            let shares = record.as_chunks().0;
            let mut errors = Vec::new();
            for (chunk, values) in shares.iter().zip(histogram::expand(shares)) {
                let logs =
                    dispatch!(crate::simd::level(), simd => logarithms(simd, chunk).to_array());
                errors.extend(logs.iter().zip(values).map(|(&log, value)| {
                    let steps = f64::from(value / histogram::EMPTY).log2() * STEPS_AN_OCTAVE;
                    (f64::from(log) - steps + 128.0).rem_euclid(256.0)
                }));
            }
            errors.sort_by(f64::total_cmp);
            let spread = errors[errors.len() - 1] - errors[0];
            assert!(spread < f64::from(SLACK), "{spread}");
        });
    }

    #[test]
    fn the_chord_lies_under_the_curve() {
        let at_cap = (f64::from(CAP) * std::f64::consts::LN_2 / STEPS_AN_OCTAVE / 2.0).tanh();
        assert!(f64::from(SLOPE) * f64::from(CAP) < at_cap);
    }

    #[test]
    fn no_descriptor_overflows_the_totals() {
        for descriptor in Descriptor::all() {
            let most = histogram::chunks(descriptor.bins()) * LANES / 2 * usize::from(CAP);
            assert!(most <= usize::from(u16::MAX), "{descriptor}");
        }
    }
}
