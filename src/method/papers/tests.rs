//! The kernels against the papers' equations, written out plainly.

use image::{Rgb, RgbImage};
use proptest::prelude::*;

use super::*;
use crate::imaging;
use crate::simd::on_each_level;

/// Stored shares are within 1 part in 4,000, and so is each term of a distance.
const TOLERANCE: f32 = 3e-4;

fn canberra(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).filter(|&(a, b)| a + b > 0.0).map(|(a, b)| (a - b).abs() / (a + b)).sum()
}

fn describe(descriptor: Descriptor, pixels: &RgbImage, block: Rect) -> Vec<f32> {
    descriptor.describe(&imaging::crop(pixels, block))
}

fn size_of(pixels: &RgbImage) -> Size {
    pixels.dimensions().into()
}

/// Ramps under noise that varies in strength from band to band, down to none.
fn pictures() -> impl Strategy<Value = RgbImage> {
    (1..90_u32, 1..90_u32, any::<u64>()).prop_map(|(width, height, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (across, down) = (rng.u32(0..3), rng.u32(0..3));
        RgbImage::from_fn(width, height, |x, y| {
            let noise = rng.u32(0..=(x / 20 + y / 30) % 3 * 4);
            Rgb([(x * across + y * down + noise) as u8; 3])
        })
    })
}

fn descriptors() -> impl Strategy<Value = Descriptor> {
    prop::sample::select(vec!["lbp", "lbp-256", "ltp"]).prop_map(|name| name.parse().unwrap())
}

fn tilings() -> impl Strategy<Value = Tiling> {
    let sparse = (14..50_u32, 0..8_u32).prop_map(|(size, overlap)| Tiling { size, overlap });
    // Hundreds of blocks, which is more than `blocks` keeps bounds for.
    prop_oneof![2 => sparse, 1 => Just(Tiling { size: 10, overlap: 6 })]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn relative_l1_is_the_canberra_distance(
        pairs in prop::collection::vec([0..4_u8, 0..200].prop_map(|[a, b]| (a, b / 3)), 1..300),
    ) {
        let (a, b): (Vec<_>, Vec<_>) =
            pairs.iter().map(|&(a, b)| (f32::from(a) / 999.0, f32::from(b) / 777.0)).unzip();
        let first = relative_l1(&a, &b);
        prop_assert!((first - canberra(&a, &b)).abs() <= TOLERANCE * a.len() as f32);
        on_each_level(|| assert_eq!(relative_l1(&a, &b), first));
        prop_assert_eq!(relative_l1(&a, &a), 0.0);
    }

    #[test]
    fn block_division_sums_each_blocks_nearest_and_gives_up_only_past_the_cutoff(
        descriptor in descriptors(), tiling in tilings(), query in pictures(), other in pictures(),
    ) {
        let histograms = |pixels| -> Vec<_> {
            let blocks = tiling.centred(size_of(pixels));
            blocks.into_iter().map(|block| describe(descriptor, pixels, block)).collect()
        };
        let (ours, theirs) = (histograms(&query), histograms(&other));
        let nearest = |block: &Vec<f32>| {
            theirs.iter().map(|other| canberra(block, other)).fold(f32::MAX, f32::min)
        };
        let plain = ours.iter().map(nearest).sum::<f32>() / (ours.len() * descriptor.bins()) as f32;

        let blocks = Blocks { descriptor, tiling };
        let record = blocks.record(&other);
        let measure = |cutoff| blocks.match_pixels(&query).unwrap().measure(&record, cutoff).unwrap();
        let exhaustive = measure(f32::INFINITY).unwrap();
        prop_assert!((exhaustive.distance - plain).abs() <= TOLERANCE);
        on_each_level(|| {
            assert_eq!(measure(exhaustive.distance + 1e-6), Some(exhaustive));
            assert_eq!(measure(exhaustive.distance - 1e-3), None);
        });
    }

    #[test]
    fn primitive_blocks_find_the_nearest_window(
        descriptor in descriptors(), size in 8..30_u32, query in pictures(), other in pictures(),
    ) {
        // Blocks that overlap by 2 tile without gaps, so a window's sum is its own histogram.
        let tiling = Tiling { size, overlap: 2 };
        let runs = |query_side, side| {
            let blocks = tiling.blocks_to_cover(side, 1);
            let length = tiling.blocks_to_cover(query_side, 1).min(blocks);
            (0..=blocks - length).map(move |start| tiling.span(start..start + length, side))
        };
        let wanted = descriptor.describe(&query);
        let distance = |window| {
            canberra(&wanted, &describe(descriptor, &other, window)) / descriptor.bins() as f32
        };
        let windows = runs(query.height(), other.height()).flat_map(|rows| {
            runs(query.width(), other.width()).map(move |columns| tiling::rect(&columns, &rows))
        });
        let plain = windows.map(distance).fold(f32::MAX, f32::min);

        let primitive = Primitive { descriptor, tiling, step: Step::Blocks(1) };
        let record = primitive.record(&other);
        let measure = || primitive.match_pixels(&query).unwrap().measure(&record, 1.0).unwrap();
        let best = measure().unwrap();
        prop_assert!((best.distance - plain).abs() <= TOLERANCE);
        let boxed = distance(best.area.unwrap().in_pixels(size_of(&other)));
        prop_assert!((boxed - plain).abs() <= TOLERANCE);
        on_each_level(|| assert_eq!(measure(), Some(best)));
    }

    #[test]
    fn covering_blocks_count_every_code_once(size in 3..40_u32, pixels in pictures()) {
        let whole = Rect::whole(size_of(&pixels));
        let blocks = Tiling { size, overlap: 2 }.covering(whole.size(), 1);
        let codes = |blocks: &[Rect]| Descriptor::LBP.count(&pixels, blocks).iter().sum::<u32>();
        prop_assert_eq!(codes(&blocks), codes(&[whole]));
    }
}

#[test]
fn the_papers_pictures_divide_into_seven_by_four_centred_blocks() {
    let blocks = Blocks::DEFAULT.tiling.centred(Size::new(384, 256));
    assert_eq!(blocks.len(), 28);
    assert_eq!([blocks[0], blocks[27]], [Rect::new(0, 8, 96, 96), Rect::new(288, 152, 96, 96)]);
    assert_eq!(Blocks::DEFAULT.tiling.centred(Size::new(100, 5)), [Rect::new(2, 0, 96, 5)]);
}

#[test]
fn a_longer_step_skips_windows_but_never_the_last() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pixels = RgbImage::from_fn(272, 32, |_, _| Rgb([rng.u8(..); 3]));
    let found_at = |step, x| {
        let primitive = Primitive { step, ..Primitive::DEFAULT };
        let query = imaging::crop(&pixels, Rect::new(x, 0, 122, 32));
        let measure =
            primitive.match_pixels(&query).unwrap().measure(&primitive.record(&pixels), 1.0);
        measure.unwrap().unwrap().area.unwrap().in_pixels(size_of(&pixels)).x
    };
    assert_eq!(found_at(Step::Blocks(1), 30), 30);
    assert_eq!([60, 120, 150].map(|x| found_at(Step::Half, x)), [60, 120, 150]);
    assert!([0, 60].contains(&found_at(Step::Half, 30)));
    assert_eq!(found_at(Step::Blocks(100), 150), 150);
}
