use std::sync::LazyLock;

use image::imageops::overlay;

use super::*;
use crate::imaging::resize;
use crate::imaging::testing::clouds;
use crate::method::detail::testing::{PART, SIZE, cropped_query, photograph, query};
use crate::method::detail::testing::{records, stored};
use crate::simd::on_each_level;

const SOURCE: u32 = 140;

/// The coarse records of more pictures than are shortlisted.
static COARSE: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let picture =
        |seed| if seed == u64::from(SOURCE) { photograph(seed) } else { clouds(seed, 96, 64) };
    (0..160).map(|seed| codec::split(&records(&picture(seed)))[0].to_vec()).collect()
});

fn shortlist(examples: &[QueryImage], top: usize) -> Shortlist {
    scanned(Shortlist::new(examples, Balance::new(0.5), top), examples)
}

fn scanned(mut shortlist: Shortlist, examples: &[QueryImage]) -> Shortlist {
    for (first, bytes) in (0..).zip(&*COARSE) {
        let ends = &[bytes.len() as u32];
        shortlist.scan(examples, &Records { first, bytes, ends, admitted: None }).unwrap();
    }
    shortlist
}

#[test]
fn a_crops_source_is_the_likeliest_to_contain_it_on_every_instruction_set() {
    let (examples, mut rankings) = ([cropped_query(SOURCE.into())], Vec::new());
    on_each_level(|| {
        let likeliest = &shortlist(&examples, 20).likeliest[0][0];
        rankings.push(Vec::from_iter(likeliest.sorted().map(|(picture, cost, _)| (picture, cost))));
    });
    assert_eq!(rankings[0][0].0, SOURCE);
    assert!(rankings.iter().all(|ranking| *ranking == rankings[0]));
}

#[test]
fn few_candidates_are_verified_and_only_the_source_as_a_copy() {
    let examples = [query(photograph(SOURCE.into()), Some(PART), Options::default())];
    let candidates = shortlist(&examples, 20).candidates(&examples);
    let under = |hypothesis| -> Vec<_> {
        let chosen = candidates.iter().filter(|(_, it)| it.hypotheses.contains(&hypothesis));
        chosen.map(|(&picture, _)| picture).collect()
    };
    assert!((120..=120 + 28).contains(&candidates.len()));
    assert_eq!(under(Hypothesis::Contains { example: 0, variant: 0 }).len(), 28);
    assert_eq!(under(Hypothesis::Copies { example: 0 }), [SOURCE]);
}

#[test]
fn pruning_leaves_the_nearest_pictures_as_a_full_scan_finds_them() {
    // The first picture's layout is unbeatable, so only the mean keeps a window in the running.
    let examples = [query(clouds(0, 96, 64), None, Options::default())];
    let nearest = |kept| -> Vec<_> {
        let mut shortlist = Shortlist::new(&examples, Balance::new(0.5), 1);
        (shortlist.nearest, shortlist.likeliest[0][0]) = (Best::new(kept), Best::new(1));
        let all = scanned(shortlist, &examples).nearest;
        all.sorted().take(10).map(|(picture, distance, _)| (picture, distance)).collect()
    };
    assert_eq!(nearest(10), nearest(1000));
}

#[test]
fn the_shortlist_grows_with_the_matches_wanted_and_the_collection_up_to_a_bound() {
    assert_eq!([1, 50, usize::MAX].map(reranked), [120, 300, 512]);
    let cases = [(1, 10), (50, 10), (50, 2560), (50, 1 << 20), (usize::MAX, 10)];
    assert_eq!(cases.map(|(top, pictures)| verified(top, pictures)), [28, 58, 70, 94, 512]);
}

#[test]
fn all_sixteen_channels_find_the_area_of_the_same_material() {
    // A finer grain than the photograph's, in the same colours.
    let material = |seed| resize(&clouds(seed, 3 * PART.width, 3 * PART.height), PART.size());
    let (example, mut patched) = (query(material(8), None, Options::default()), photograph(1));
    overlay(&mut patched, &material(9), PART.x.into(), PART.y.into());
    let weights = Balance::new(0.5).weights();
    let [with, without] = [patched, photograph(1)].map(|pixels| {
        let bytes = records(&pixels);
        let (stored, mut integrals) = (stored(&bytes), <[CellIntegral; 2]>::default());
        let window = dispatch!(simd::level(), simd => {
            (0..2).for_each(|set| integrals[set].fill(simd, stored.cells[set], &weights[set]));
            nearest_window(simd, &example, (stored.grid(), &integrals), &mut Vec::new())
        });
        window.unverified(stored.grid(), 0.0)
    });
    let area = with.area.in_pixels(SIZE);
    assert!(4 * area.intersection(PART).unwrap().size().pixels() > 3 * area.size().pixels());
    assert!(with.distance < without.distance / 2.0);
}
