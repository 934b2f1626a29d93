//! What the tests of pixel code share: pictures, and a way to try each instruction set on them.

use fastrand::Rng;
use image::{Rgb, RgbImage};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};

use super::resize;
use crate::geometry::Size;
use crate::simd;

/// Runs a check on seeded values, once for each instruction set.
pub fn check<T: std::fmt::Debug>(values: impl Strategy<Value = T>, check: impl Fn(&T)) {
    let config = Config { cases: 32, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(config.rng_algorithm);
    let outcome = TestRunner::new_with_rng(config, rng).run(&values, |value| {
        simd::on_each_level(|| check(&value));
        Ok(())
    });
    outcome.unwrap();
}

/// Pictures of any size from `smallest` square up. Many keep to a few nearby levels, or to the
/// ends of the range, to bring out ties and overflow.
pub fn pictures(smallest: u32) -> impl Strategy<Value = RgbImage> {
    let masks = prop::sample::select(vec![0xff, 0x0f, 0x03]);
    (smallest..smallest + 70, smallest..smallest + 9, masks, 0..3).prop_flat_map(
        |(width, height, mask, ends)| {
            prop::collection::vec(any::<[u8; 4]>(), (width * height) as usize).prop_map(
                move |all| {
                    let pixel = |[r, g, b, coin]: [u8; 4]| {
                        let bright = ends == 1 || (ends == 2 && coin < 128);
                        [r, g, b].map(|level| if bright { !(level & mask) } else { level & mask })
                    };
                    RgbImage::from_raw(width, height, all.into_iter().flat_map(pixel).collect())
                        .unwrap()
                },
            )
        },
    )
}

/// The generator's streams from neighbouring seeds are correlated, so the seed is hashed first.
pub fn seeded(seed: u64) -> Rng {
    Rng::with_seed(xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()))
}

/// Coloured blotches of every size from a few pixels up, as in a photograph. No part repeats.
pub fn clouds(seed: u64, width: u32, height: u32) -> RgbImage {
    let mut rng = seeded(seed);
    let layers = [64, 32, 16, 8, 4].map(|blotch| {
        let noise = RgbImage::from_fn(width.div_ceil(blotch), height.div_ceil(blotch), |_, _| {
            let grey = rng.u8(..200);
            Rgb([(); 3].map(|()| grey + rng.u8(..56)))
        });
        resize(&noise, Size::new(width, height))
    });
    RgbImage::from_fn(width, height, |x, y| {
        let sum =
            |channel| layers.iter().map(|layer| i32::from(layer[(x, y)][channel])).sum::<i32>();
        Rgb([0, 1, 2].map(|channel| (sum(channel) / 3 - 85).clamp(0, 255) as u8))
    })
}
