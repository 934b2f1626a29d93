//! Compares every feature of a view with every feature of a picture.

use fearless_simd::dispatch;

use crate::method::keypoints::codec::Record;
use crate::method::keypoints::correspondence::Correspondence;
use crate::method::keypoints::parameters::alignment::{FURTHEST_PAIR, MOST_BITS};
use crate::method::keypoints::query::View;
use crate::simd;

/// How many of the picture's features one of the query's may be paired with.
const KEPT: usize = 3;

/// Each feature of the view with its nearest few, in the view's order. A pair weighs more the
/// nearer it is, and the more it stands out from the runners-up.
pub fn pair_features(view: &View, record: &Record) -> Vec<Correspondence> {
    let mut pairs = Vec::new();
    dispatch!(simd::level(), _ => {
        for ((feature, signature), &from) in view.signatures.iter().enumerate().zip(&view.keypoints) {
            let mut nearest = [(FURTHEST_PAIR, 0); KEPT + 1];
            for (number, &stored) in record.signatures.iter().enumerate() {
                // The plain distance is quicker, and rules out nearly all.
                if (signature.bits ^ stored).count_ones() <= MOST_BITS {
                    let mut entry = (signature.distance(stored), number);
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
