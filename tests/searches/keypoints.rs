//! Finding the very thing: by `keypoints`, and by the default search that it leads.

use std::sync::LazyLock;

use image::imageops::{blur, flip_horizontal, overlay, rotate90};
use image::{Rgb, RgbImage};
use patchfind::geometry::{Rect, Size};
use patchfind::imaging::{crop, resize};
use patchfind::index::{Filter, Match, Query, Subject};
use patchfind::method::Options;
use pollster::block_on;

use crate::alter::{colourway, copied, flat};
use crate::photos::{Pose, lamplit, poster};
use crate::{Collection, Given, numbers};

const METHODS: [&str; 3] = ["similar", "detail", "keypoints"];
const DEFAULT: &str = "";
const SIZE: (u32, u32) = (300, 400);
const ON_TABLE: Pose = Pose { centre: [330.0, 250.0], degrees: 35.0, scale: 0.9, slant: 0.15 };

static COVERS: LazyLock<Collection> =
    LazyLock::new(|| Collection::of((0..20).map(cover), &METHODS));

fn cover(seed: u64) -> RgbImage {
    poster(seed, SIZE.0, SIZE.1)
}

fn photograph(picture: &RgbImage) -> RgbImage {
    let mut scene = poster(99, 640, 480);
    ON_TABLE.lay(picture, &mut scene);
    copied(&lamplit(&scene, [350.0, 200.0]), 100)
}

fn finds(matches: &[Match]) -> Vec<u64> {
    let found = matches.partition_point(|it| it.found == Some(true));
    assert!(matches[found..].iter().all(|it| it.found == Some(false) && it.outline.is_none()));
    assert!(matches.is_sorted_by(|a, b| a.score >= b.score));
    let mut numbers = numbers(&matches[..found]);
    numbers.sort_unstable();
    numbers
}

fn ask(collection: &Collection, examples: &[Given]) -> Vec<Match> {
    collection.ask(DEFAULT, examples, Options::default()).unwrap()
}

#[test]
fn a_cover_on_a_table_is_found_at_a_slant_under_a_lamp_with_its_corners_in_both_pictures() {
    for method in [DEFAULT, "keypoints"] {
        let matches = COVERS.like(method, photograph(&cover(7)));
        assert_eq!(finds(&matches), [7]);
        let Match { rect, outline, in_query, .. } = matches[0];
        assert_eq!(rect, Some(Rect::whole(SIZE.into())));
        for (corner, in_query) in outline.unwrap().into_iter().zip(in_query.unwrap().outline) {
            let [x, y] = ON_TABLE.in_picture(in_query.map(|it| it as f32), SIZE);
            assert!((x - corner[0] as f32).hypot(y - corner[1] as f32) < 6.0, "{x} {y}");
        }
    }
}

#[test]
fn look_alikes_follow_in_the_order_of_their_own_method() {
    let photo = photograph(&cover(7));
    let mut alike = numbers(&COVERS.like("similar", photo.clone()));
    alike.retain(|&number| number != 7);
    assert_eq!(numbers(&COVERS.like(DEFAULT, photo))[1..], alike);
}

#[test]
fn two_paintings_on_a_wall_are_both_found_and_a_box_chooses_one() {
    let mut wall = flat(800, 500, 200);
    for (seed, x) in [(3, 200.0), (11, 600.0)] {
        Pose { centre: [x, 250.0], degrees: 2.0, scale: 0.8, slant: -0.1 }
            .lay(&cover(seed), &mut wall);
    }
    assert_eq!(finds(&COVERS.like(DEFAULT, wall.clone())), [3, 11]);
    for loose_or_tight in [Rect::new(400, 0, 400, 500), Rect::new(520, 150, 150, 200)] {
        assert_eq!(finds(&ask(&COVERS, &[Given::region(wall.clone(), loose_or_tight)])), [11]);
    }
}

#[test]
fn a_turned_crop_is_outlined_where_it_was_cut() {
    let part = Rect::new(90, 140, 160, 200);
    let matches = COVERS.like(DEFAULT, copied(&rotate90(&crop(&cover(4), part)), 150));
    assert_eq!(finds(&matches), [4]);
    assert!(matches[0].rect.unwrap().iou(part) > 0.95);
    let [x, y] = matches[0].outline.unwrap()[0];
    assert!(x.abs_diff(part.x) + y.abs_diff(part.bottom()) < 5);
}

#[test]
fn a_mirrored_photograph_is_found_only_with_turned() {
    let mirrored = [flip_horizontal(&photograph(&cover(2))).into()];
    assert_eq!(finds(&ask(&COVERS, &mirrored)), [0; 0]);
    let matches = COVERS.ask(DEFAULT, &mirrored, Options { turned: true, ..Options::default() });
    assert_eq!(finds(matches.as_ref().unwrap()), [2]);
    let [x, y] = matches.unwrap()[0].in_query.unwrap().outline[1];
    let [x, y] = ON_TABLE.in_picture([640.0 - x as f32, y as f32], SIZE);
    assert!((x - 300.0).hypot(y) < 6.0, "{x} {y}");
}

#[test]
fn each_of_several_examples_is_found_and_a_negative_one_is_not() {
    let both = || [1, 5].map(|seed| Given::from(photograph(&cover(seed))));
    let matches = ask(&COVERS, &both());
    assert_eq!(finds(&matches), [1, 5]);
    assert!(
        matches[..2].iter().all(|it| it.in_query.unwrap().example == usize::from(it.path == "05"))
    );
    let [first, second] = both();
    assert_eq!(finds(&ask(&COVERS, &[first, second, Given::negative(cover(5))])), [1]);
}

#[test]
fn an_indexed_picture_finds_itself_unless_a_filter_keeps_it_out() {
    let mut query = Query::like(Subject::Path("13"));
    assert_eq!(finds(&block_on(COVERS.0.search(&query)).unwrap().matches), [13]);
    query.filter = Filter { words: Some("0".into()), ..Filter::default() };
    let matches = block_on(COVERS.0.search(&query)).unwrap().matches;
    assert_eq!((finds(&matches).len(), matches.len()), (0, 10));
}

#[test]
fn a_stranger_and_a_blank_a_blurred_or_a_tiny_query_get_look_alikes_and_no_claim() {
    let (blurred, tiny) = (blur(&cover(50), 12.0), resize(&cover(3), Size::new(3, 4)));
    for query in [photograph(&cover(50)), flat(300, 200, 255), blurred, tiny, flat(1, 1, 0)] {
        let matches = COVERS.like(DEFAULT, query);
        assert_eq!((finds(&matches).len(), matches.len()), (0, 20));
    }
}

#[test]
fn collections_of_one_or_two_work_even_if_a_picture_has_no_keypoints() {
    for pictures in [vec![cover(0)], vec![cover(0), cover(1)], vec![cover(0), flat(90, 90, 9)]] {
        let collection = Collection::of(pictures, &METHODS);
        assert_eq!(finds(&collection.like(DEFAULT, photograph(&cover(0)))), [0]);
        assert_eq!(finds(&collection.like(DEFAULT, photograph(&cover(9)))), [0; 0]);
    }
    let blank = Collection::of([flat(90, 90, 9)], &METHODS);
    assert_eq!(blank.like(DEFAULT, cover(0)).len(), 1);
}

#[test]
fn a_frame_that_all_pictures_share_makes_no_find() {
    for border in [30, 50, 70] {
        let framed = |seed| {
            let mut frame = cover(77);
            let inside = poster(seed, SIZE.0 - 2 * border, SIZE.1 - 2 * border);
            overlay(&mut frame, &inside, border.into(), border.into());
            frame
        };
        let collection = Collection::of((0..6).map(framed), &METHODS);
        assert_eq!(finds(&collection.like(DEFAULT, photograph(&framed(2)))), [2]);
        assert_eq!(finds(&collection.like(DEFAULT, copied(&framed(9), 90))), [0; 0]);
    }
}

/// A grid of motifs, each chosen from a few: a weave if there is one, and like print if there are more.
fn repeating(seed: u64, motifs: u64) -> RgbImage {
    let (mut page, mut rng) = (flat(400, 400, 240), fastrand::Rng::with_seed(seed << 32 | seed));
    let letters: Vec<_> =
        (0..motifs).map(|at| crop(&cover(at), Rect::new(99, 99, 18, 22))).collect();
    for place in 0..19 * 13 {
        overlay(
            &mut page,
            &letters[rng.usize(..letters.len())],
            10 + place % 19 * 20,
            8 + place / 19 * 30,
        );
    }
    page
}

#[test]
fn lines_of_the_same_letters_make_no_find() {
    let pages = Collection::of((0..8).map(|seed| repeating(seed, 9)), &METHODS);
    for seed in 20..24 {
        assert_eq!(finds(&pages.like(DEFAULT, repeating(seed, 9))), [0; 0]);
    }
    assert_eq!(numbers(&pages.like(DEFAULT, copied(&repeating(5, 9), 80)))[0], 5);
}

#[test]
fn another_colourway_comes_next_and_is_found_only_when_colour_does_not_count() {
    let prints = [(0, 1), (1, 0), (0, 2), (2, 1)].map(|(seed, inks)| colourway(&cover(seed), inks));
    let query = [copied(&rotate90(&prints[2]), 90).into()];
    let collection = Collection::of(prints, &METHODS);
    let matches = ask(&collection, &query);
    assert_eq!((finds(&matches), numbers(&matches)[1]), (vec![2], 0));
    let by_pattern =
        collection.ask(DEFAULT, &query, Options { texture: 1.0, ..Options::default() });
    assert_eq!(finds(&by_pattern.unwrap()), [0, 2]);
}

#[test]
fn a_small_mark_is_found_on_every_scan_that_bears_it() {
    let (mark, place) = (poster(60, 120, 110), |number: u64| 60 + 35 * number as i64);
    let scan = |number: u64| {
        let mut card = RgbImage::from_pixel(1200, 800, Rgb([235, 225 + number as u8, 205]));
        overlay(&mut card, &poster(number, 400, 300), 100, 400);
        if !number.is_multiple_of(3) {
            overlay(&mut card, &mark, place(number), 90);
        }
        card
    };
    let scans = Collection::of((0..24).map(scan), &METHODS);
    let boxed = [Given::region(scan(1), Rect::new(place(1) as u32 - 10, 80, 140, 130))];
    let matches = scans.ask("keypoints", &boxed, Options::default()).unwrap();
    assert_eq!(finds(&matches), Vec::from_iter((0..24).filter(|it| it % 3 > 0)));
}

#[test]
fn a_crop_with_too_few_keypoints_is_found_as_by_detail() {
    let smooth = |seed| blur(&poster(seed, 384, 256), 4.0);
    let collection = Collection::of((0..8).map(smooth), &METHODS);
    let mut rescued = [false; 2];
    for seed in 0..8 {
        // Every other one is as large as a screenshot.
        let percent = [100, 800][seed as usize % 2];
        let part = copied(&crop(&smooth(seed), Rect::new(150, 90, 90, 70)), percent);
        let [by_detail, by_keypoints, by_default] =
            ["detail", "keypoints", DEFAULT].map(|it| collection.like(it, part.clone()));
        let has_found =
            |matches: &[Match]| matches.first().is_some_and(|it| it.found == Some(true));
        if has_found(&by_detail) {
            assert_eq!(finds(&by_default), [seed]);
            rescued[seed as usize % 2] |= !has_found(&by_keypoints);
        }
    }
    assert_eq!(rescued, [true; 2]);
}

#[test]
fn among_many_copies_the_very_file_is_first_and_found() {
    let original = poster(1, 160, 120);
    let copies =
        (0..70).map(|at| if at == 66 { original.clone() } else { copied(&original, 100 + at) });
    let collection = Collection::of(copies, &["similar", "keypoints"]);
    let options = Options { top: 1, ..Options::default() };
    assert_eq!(finds(&collection.ask(DEFAULT, &[original.into()], options).unwrap()), [66]);
}
