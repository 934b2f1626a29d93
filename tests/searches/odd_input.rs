//! Collections and queries with next to nothing in them.

use image::RgbImage;
use patchfind::geometry::Rect;
use patchfind::index::{
    Description, Encoder, Index, MANIFEST, Match, Memory, Recipe, Sink, Writer,
};
use patchfind::method::{Options, Spec};
use patchfind::picture::Picture;
use proptest::prelude::*;

use crate::alter::{flat, grey};
use crate::{BOTH, Collection, Given, PATCHWORKS, drawing, numbers, patchwork};

/// A NaN fails both comparisons.
fn is_ranked(matches: &[Match]) -> bool {
    matches.iter().all(|found| (0.0..=1.0).contains(&found.score))
        && matches.is_sorted_by(|a, b| a.score >= b.score)
}

#[test]
fn small_grey_and_mixed_collections_rank_each_picture_first_for_itself() {
    let sizes = [(40, 30), (900, 700), (64, 500), (700, 48), (200, 200)];
    let collections: [Vec<RgbImage>; _] = [
        vec![patchwork(0)],
        (0..2).map(patchwork).collect(),
        (0..20).map(|seed| grey(&patchwork(seed))).collect(),
        (0..).zip(sizes).map(|(seed, (x, y))| drawing::patchwork(seed, x, y)).collect(),
    ];
    for pictures in collections {
        let collection = Collection::of(pictures.clone(), &BOTH);
        for (number, picture) in (0..).zip(&pictures) {
            for method in BOTH {
                let matches = collection.like(method, picture.clone());
                assert!(is_ranked(&matches) && matches.len() == pictures.len(), "{matches:?}");
                assert_eq!(numbers(&matches)[0], number, "{method}");
            }
        }
    }
}

#[test]
fn every_method_fitted_to_an_empty_sample_still_ranks_each_picture_first_for_itself() {
    let recipe = Recipe::new(&Spec::defaults(), Recipe::DEFAULT_SIZE, 32).unwrap();
    let (encoder, files) = (Encoder::fit(&recipe, 0, []), Memory::default());
    let mut writer = Writer::new(&encoder, &files).unwrap();
    for seed in 0..4 {
        let extract = recipe.extract(&Picture::from_pixels(patchwork(seed))).unwrap();
        let encoded = encoder.encode(seed.to_string(), Description::default(), extract, &files);
        writer.push(encoded.unwrap(), &files).unwrap();
    }
    files.put(MANIFEST, writer.finish(None, &files).unwrap().file()).unwrap();
    let collection = Collection(pollster::block_on(Index::open(files)).unwrap());
    for method in Spec::defaults() {
        for seed in 0..4 {
            let matches = collection.like(&method.to_string(), patchwork(seed));
            assert!(is_ranked(&matches) && numbers(&matches)[0] == seed, "{method}: {matches:?}");
        }
    }
}

#[test]
fn identical_pictures_tie_in_path_order() {
    for picture in [patchwork(0), flat(90, 60, 128), flat(1, 1, 0)] {
        let collection = Collection::of(vec![picture.clone(); 20], &BOTH);
        for method in BOTH {
            let matches = collection.like(method, picture.clone());
            assert!(is_ranked(&matches), "{matches:?}");
            assert_eq!(numbers(&matches), Vec::from_iter(0..20), "{method}");
        }
    }
}

#[test]
fn a_flat_or_tiny_query_is_a_confident_match_for_nothing() {
    for query in [flat(200, 150, 0), flat(200, 150, 255), flat(1, 1, 90), flat(3000, 1, 90)] {
        for (method, confident) in [("similar", 0.9), ("detail", 0.5)] {
            let matches = PATCHWORKS.like(method, query.clone());
            assert!(is_ranked(&matches) && matches[0].score < confident, "{matches:?}");
        }
    }
}

#[test]
fn a_region_too_small_is_refused_with_the_smallest_that_works() {
    for (method, side) in [("similar", 16), ("detail", 8)] {
        let search = |width| {
            let region = Given::region(patchwork(0), Rect::new(50, 50, width, side));
            PATCHWORKS.ask(method, &[region], Options::default())
        };
        let refusal = search(side - 1).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("the smallest is {side}×{side}")), "{refusal}");
        assert!(is_ranked(&search(side).unwrap()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn pictures_of_any_shape_are_ranked_under_any_options(
        sides in prop::array::uniform6(prop_oneof![1..12_u32, 12..500_u32]),
        texture in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0_f32],
        turned: bool,
    ) {
        let [a, b, query] = [0, 2, 4].map(|at| drawing::patchwork(at as u64, sides[at], sides[at + 1]));
        let methods = ["similar", "detail", "detail,cells=400"];
        let (collection, query) = (Collection::of([a, b], &methods), [query.into()]);
        for method in methods {
            let matches = collection.ask(method, &query, Options { texture, turned, ..Options::default() })?;
            prop_assert!(is_ranked(&matches) && matches.len() == 2, "{matches:?}");
        }
    }
}
