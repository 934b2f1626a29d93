//! Compares every feature of a view with every feature of a picture.

use fearless_simd::dispatch;

use crate::method::keypoints::codec::Record;
use crate::method::keypoints::correspondence::Correspondence;
use crate::method::keypoints::parameters::alignment::{FURTHEST_PAIR, MOST_BITS};
use crate::method::keypoints::query::View;
use crate::simd;

/// How many of the picture's features one of the query's may be paired with.
const KEPT: usize = 3;
/// Signatures that are sifted into one word of bits, and those in one step of that.
const WORD: usize = u64::BITS as usize;
const STEP: usize = 8;

/// Each feature of the view with its nearest few, in the view's order. A pair weighs more the
/// nearer it is, and the more it stands out from the runners-up.
pub fn pair_features(view: &View, record: &Record) -> Vec<Correspondence> {
    let mut pairs = Vec::new();
    dispatch!(simd::level(), _ => {
        for ((feature, signature), &from) in view.signatures.iter().enumerate().zip(&view.keypoints) {
            let mut nearest = [(FURTHEST_PAIR, 0); KEPT + 1];
            for (word, stored) in record.signatures.chunks(WORD).enumerate() {
                let mut near = near_signatures(signature.bits, stored);
                while near != 0 {
                    let at = near.trailing_zeros() as usize;
                    near &= near - 1;
                    let mut entry = (signature.distance(stored[at]), word * WORD + at);
                    for kept in &mut nearest {
                        if entry.0 < kept.0 {
                            std::mem::swap(kept, &mut entry);
                        }
                    }
                }
            }
            let crowd = nearest[KEPT].0;
            for &(distance, number) in nearest.iter().take_while(|it| it.0 < crowd) {
                let weight = (crowd - distance) as f32 / FURTHEST_PAIR as f32;
                pairs.push(Correspondence { feature, from, to: record.keypoints[number], weight });
            }
        }
    });
    pairs
}

/// A bit for each signature within the plain distance, which rules out nearly all. No branch here
/// depends on the data, as one that is seldom taken would be mispredicted each time.
#[inline(always)]
fn near_signatures(bits: u64, stored: &[u64]) -> u64 {
    /// With this added, a distance that is too large sets the top bit of its byte.
    const HEADROOM: u64 = u64::from_le_bytes([127 - MOST_BITS as u8; STEP]);
    const TOP_BITS: u64 = u64::from_le_bytes([128; STEP]);
    /// Multiplying by this gathers the top bits in the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let ((steps, rest), mut near) = (stored.as_chunks::<STEP>(), 0);
    for (first, step) in (0..).step_by(STEP).zip(steps) {
        let mut distances = HEADROOM;
        for (byte, stored) in step.iter().enumerate() {
            distances += u64::from((bits ^ stored).count_ones()) << (8 * byte);
        }
        near |= (!distances & TOP_BITS).wrapping_mul(GATHER) >> 56 << first;
    }
    for (at, stored) in (STEP * steps.len()..).zip(rest) {
        near |= u64::from((bits ^ stored).count_ones() <= MOST_BITS) << at;
    }
    near
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::imaging::testing::check;

    #[test]
    fn the_sieve_keeps_exactly_the_signatures_within_the_plain_distance() {
        check((any::<u64>(), vec(0..=64_u32, 0..=WORD)).boxed(), |(bits, distances)| {
            let flipped = |&count: &u32| bits ^ u64::MAX.unbounded_shr(64 - count);
            let near = near_signatures(*bits, &distances.iter().map(flipped).collect::<Vec<_>>());
            for at in 0..WORD {
                assert_eq!(
                    near >> at & 1 == 1,
                    distances.get(at).is_some_and(|&it| it <= MOST_BITS)
                );
            }
        });
    }
}
