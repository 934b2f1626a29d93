//! What `similar` scores as a copy.

use fastrand::Rng;
use image::imageops::overlay;
use image::{Rgb, RgbImage};
use patchfind::index::Match;
use patchfind::method::Options;

use crate::alter::{colourway, copied, grey, mounted};
use crate::{Collection, Given, PATCHWORKS, numbers, patchwork};

fn copies(matches: &[Match]) -> Vec<u64> {
    numbers(&matches[..matches.partition_point(|it| it.score > 0.9)])
}

/// Picture `3 × pattern + ink` is that pattern in that ink.
fn prints(patterns: u64) -> Collection {
    let print = |number| colourway(&patchwork(number / 3), number % 3);
    Collection::of((0..3 * patterns).map(print), &["similar"])
}

/// The back of a card: one printed form, on its own paper and with its own strokes of a pen.
fn card(seed: u64) -> RgbImage {
    let mut rng = Rng::with_seed(seed);
    let paper = [rng.u8(215..230), rng.u8(200..215), rng.u8(165..205)];
    let mut card = RgbImage::from_pixel(384, 256, Rgb(paper));
    let mut ink = |x, y, width, height| {
        overlay(&mut card, &RgbImage::from_pixel(width, height, Rgb([40, 50, 110])), x, y);
    };
    ink(300, 20, 56, 64);
    ink(110, 18, 140, 12);
    ink(190, 50, 3, 180);
    (0..3).for_each(|line| ink(215, 140 + 35 * line, 145, 2));
    for _ in 0..70 {
        ink(rng.i64(20..340), rng.i64(50..230), rng.u32(4..30), rng.u32(1..5));
    }
    card
}

#[test]
fn cards_of_one_printed_form_are_not_copies_of_each_other() {
    let cards = Collection::of((0..12).map(card).chain((0..12).map(patchwork)), &["similar"]);
    for seed in 0..12 {
        for query in [card(seed), copied(&card(seed), 80)] {
            assert_eq!(copies(&cards.like("similar", query)), [seed]);
        }
    }
}

#[test]
fn a_pattern_in_another_colour_is_no_copy_at_any_weight_of_texture() {
    for (patterns, texture) in [(1, 0.5), (6, 0.0), (6, 0.5), (6, 1.0)] {
        let (prints, options) = (prints(patterns), Options { texture, ..Options::default() });
        for ink in 0..3 {
            let query = copied(&colourway(&patchwork(0), ink), 80).into();
            let matches = prints.ask("similar", &[query], options).unwrap();
            assert_eq!(copies(&matches), [ink], "{patterns} patterns, at {texture}");
        }
    }
}

#[test]
fn a_negative_example_rules_out_its_copy_and_not_its_other_colours() {
    let examples = [patchwork(1).into(), Given::negative(colourway(&patchwork(0), 2))];
    let matches = prints(4).ask("similar", &examples, Options::default()).unwrap();
    assert_eq!(numbers(&matches[matches.partition_point(|it| it.score > 0.0)..]), [2]);
}

#[test]
fn grey_and_mounted_copies_are_copies_whichever_is_indexed() {
    let alterations = [grey, |pixels: &RgbImage| mounted(pixels, 250)];
    for alter in alterations {
        let indexed = |seed| if seed < 3 { alter(&patchwork(seed)) } else { patchwork(seed) };
        let mixed = Collection::of((0..30).map(indexed), &["similar"]);
        for seed in 0..3 {
            assert_eq!(copies(&PATCHWORKS.like("similar", alter(&patchwork(seed)))), [seed]);
            assert_eq!(copies(&mixed.like("similar", patchwork(seed))), [seed]);
        }
    }
}

#[test]
fn every_indexed_copy_scores_as_one() {
    let indexed = [60, 80, 100, 150].map(|percent| copied(&patchwork(0), percent));
    let collection =
        Collection::of(indexed.into_iter().chain((1..20).map(patchwork)), &["similar"]);
    let mut copies = copies(&collection.like("similar", patchwork(0)));
    copies.sort_unstable();
    assert_eq!(copies, [0, 1, 2, 3]);
}
