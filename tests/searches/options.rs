//! What both searches offer: the weight of texture, turned copies, margins and several examples.

use image::imageops::{flip_horizontal, flip_vertical, rotate90, rotate270};
use patchfind::method::Options;

use crate::alter::{colourway, grey, mounted};
use crate::{BOTH, Collection, Given, PATCHWORKS, numbers, patchwork};

fn with_texture(texture: f32) -> Options {
    Options { texture, ..Options::default() }
}

#[test]
fn a_grey_copy_finds_its_colour_original_by_texture() {
    for method in BOTH {
        for seed in 0..6 {
            let copy = grey(&patchwork(seed)).into();
            let matches = PATCHWORKS.ask(method, &[copy], with_texture(1.0)).unwrap();
            assert_eq!(numbers(&matches)[0], seed, "{method}");
        }
    }
}

#[test]
fn colourways_rank_by_pattern_at_one_end_of_the_weight_and_by_ink_at_the_other() {
    let print = |pattern: u64, ink: u64| colourway(&patchwork(pattern), ink);
    let prints = Collection::of((0..12).map(|number| print(number / 3, number % 3)), &BOTH);
    for method in BOTH {
        let best = |query: Given, texture| {
            numbers(&prints.ask(method, &[query], with_texture(texture)).unwrap()[..3])
        };
        assert!(best(print(2, 1).into(), 1.0).iter().all(|number| number / 3 == 2), "{method}");
        assert!(best(print(9, 1).into(), 0.0).iter().all(|number| number % 3 == 1), "{method}");
    }
}

#[test]
fn mirrored_and_turned_copies_match_only_when_asked_for() {
    let original = patchwork(5);
    for turn in [flip_horizontal, flip_vertical, rotate90, rotate270] {
        for method in BOTH {
            let best = |turned| {
                let options = Options { turned, ..Options::default() };
                PATCHWORKS.ask(method, &[turn(&original).into()], options).unwrap().remove(0)
            };
            let (asked, unasked) = (best(true), best(false));
            assert_eq!(asked.path, "05", "{method}");
            assert!(asked.score > unasked.score && unasked.found != Some(true), "{method}");
        }
    }
}

#[test]
fn a_picture_on_a_white_margin_finds_its_edge_to_edge_copy() {
    for method in BOTH {
        for seed in 0..6 {
            let matches = PATCHWORKS.like(method, mounted(&patchwork(seed), 255));
            assert_eq!(numbers(&matches)[0], seed, "{method}");
        }
    }
}

#[test]
fn each_of_several_examples_finds_its_picture_and_a_negative_one_goes_last() {
    for method in BOTH {
        let examples = [patchwork(4).into(), patchwork(9).into(), Given::negative(patchwork(7))];
        let everything = Options { top: 30, ..Options::default() };
        let mut ranking = numbers(&PATCHWORKS.ask(method, &examples, everything).unwrap());
        ranking[..2].sort_unstable();
        assert_eq!([ranking[0], ranking[1], ranking[29]], [4, 9, 7], "{method}");
    }
}
