//! `detail`.

use image::imageops::{overlay, rotate90};
use image::{Rgb, RgbImage};
use patchfind::geometry::{Rect, Size};
use patchfind::imaging::crop;
use patchfind::method::Options;

use crate::alter::copied;
use crate::{Collection, Given, PATCHWORKS, drawing, numbers, patchwork};

#[test]
fn a_crop_of_any_size_and_scale_is_found_with_its_box() {
    let places = [
        Rect::new(150, 90, 120, 100),
        Rect::new(0, 0, 150, 150),
        Rect::new(130, 140, 254, 116),
        Rect::new(20, 10, 345, 230),
        Rect::new(0, 0, 384, 256),
    ];
    for (seed, place) in (0..).zip(places) {
        for percent in [70, 100, 200] {
            let query = copied(&crop(&patchwork(seed), place), percent);
            let matches = PATCHWORKS.like("detail", query);
            assert_eq!((numbers(&matches)[0], matches[0].found), (seed, Some(true)), "{percent}%");
            assert!(matches[0].rect.unwrap().iou(place) > 0.8, "{:?}", matches[0]);
            assert!(matches[1..].iter().all(|it| it.found == Some(false) && it.rect.is_some()));
        }
    }
}

#[test]
fn nothing_is_said_to_contain_a_crop_of_another_picture() {
    for (texture, turned) in [(0.5, false), (1.0, false), (0.5, true), (1.0, true)] {
        let options = Options { texture, turned, ..Options::default() };
        for seed in 100..120 {
            for place in [Rect::new(90, 60, 170, 120), Rect::new(150, 90, 100, 80)] {
                let part = crop(&patchwork(seed), place).into();
                let matches = PATCHWORKS.ask("detail", &[part], options).unwrap();
                let found: Vec<_> = matches.iter().filter(|it| it.found != Some(false)).collect();
                assert!(found.is_empty(), "{seed} at {place:?} with {options:?}: {found:?}");
            }
        }
    }
}

#[test]
fn one_straight_edge_or_set_of_stripes_is_not_found_in_another() {
    // Rules of this pitch and slope, in two inks, on a strip of each picture.
    let ruled = |seed: u64, pitch: u32, slope: u32| {
        let ink = |x: u32, y: u32| Rgb([[60, 190][((y + slope * x) / pitch % 2) as usize]; 3]);
        let mut picture = patchwork(seed);
        overlay(&mut picture, &RgbImage::from_fn(240, 200, ink), 70, 30);
        picture
    };
    for (pitch, slope) in [(20, 0), (30, 1), (100, 0)] {
        let collection = Collection::of([ruled(0, pitch, slope), patchwork(1)], &["detail"]);
        let part = crop(&ruled(2, pitch * 5 / 4, slope), Rect::new(80, 50, 220, 170));
        for texture in [0.5, 1.0] {
            let options = Options { texture, ..Options::default() };
            let matches = collection.ask("detail", &[part.clone().into()], options).unwrap();
            assert_eq!(matches[0].found, Some(false), "{pitch} apart, at {texture}");
        }
    }
}

#[test]
fn a_picture_of_nothing_but_stripes_is_found_by_its_copy() {
    let stripes = RgbImage::from_fn(384, 256, |x, _| Rgb([[60, 190][x as usize / 24 % 2]; 3]));
    let matches =
        Collection::of([patchwork(0), stripes.clone()], &["detail"]).like("detail", stripes);
    assert_eq!((numbers(&matches)[0], matches[0].found), (1, Some(true)));
}

#[test]
fn every_picture_that_contains_a_detail_comes_first() {
    let motif = drawing::patchwork(99, 200, 160);
    let showing = |seed: u64| {
        let mut picture = patchwork(seed);
        if seed % 3 == 1 {
            overlay(&mut picture, &copied(&motif, 50 + 10 * seed as u32), 20 * seed as i64, 30);
        }
        picture
    };
    let matches = Collection::of((0..9).map(showing), &["detail"]).like("detail", motif);
    let found = matches.iter().take_while(|found| found.found == Some(true)).count();
    let mut containing = numbers(&matches[..found]);
    containing.sort_unstable();
    assert_eq!(containing, [1, 4, 7]);
}

#[test]
fn as_many_copies_are_found_as_matches_are_wanted() {
    let found = |copies: &Collection, example: Given, turned| {
        let options = Options { top: 50, turned, ..Options::default() };
        let matches = copies.ask("detail", &[example], options).unwrap();
        matches.iter().filter(|it| it.found == Some(true)).count()
    };
    let resized = Collection::of((80..130).map(|size| copied(&patchwork(1), size)), &["detail"]);
    let part = crop(&patchwork(1), Rect::new(60, 40, 220, 160));
    assert_eq!(found(&resized, part.clone().into(), false), 50);
    assert_eq!(found(&resized, part.clone().into(), true), 50);
    assert_eq!(found(&resized, rotate90(&part).into(), true), 50);

    // A region this small is found only by way of its whole picture.
    let identical = Collection::of(vec![patchwork(1); 50], &["detail"]);
    assert_eq!(
        found(&identical, Given::region(patchwork(1), Rect::new(60, 40, 12, 12)), false),
        50
    );
}

#[test]
fn a_region_of_a_large_picture_is_boxed_in_the_pixels_of_its_match() {
    let large = patchfind::imaging::resize(&patchwork(3), Size::new(3072, 2048));
    let region = Given::region(large, Rect::new(800, 400, 1200, 960));
    let matches = PATCHWORKS.ask("detail", &[region], Options::default()).unwrap();
    assert_eq!((numbers(&matches)[0], matches[0].rect), (3, Some(Rect::new(100, 50, 150, 120))));
}

#[test]
fn a_finer_grid_finds_a_detail_too_small_for_the_default() {
    let picture = |seed| {
        let mut picture = drawing::patchwork(seed, 1536, 1024);
        overlay(&mut picture, &drawing::patchwork(50 + seed, 140, 110), 700, 300);
        picture
    };
    let collection = Collection::of((0..3).map(picture), &["detail", "detail,cells=1536"]);
    let best = |method| collection.like(method, drawing::patchwork(51, 140, 110)).remove(0);
    assert_eq!(best("detail").found, Some(false));
    let fine = best("detail,cells=1536");
    assert_eq!((&*fine.path, fine.found), ("01", Some(true)));
    assert!(fine.rect.unwrap().iou(Rect::new(700, 300, 140, 110)) > 0.8);
}

#[test]
fn a_picture_of_any_shape_costs_at_most_1600_bytes() {
    // Each of the two tables has a file's header and a block's.
    const HEADERS: u64 = 2 * (8 + 3);
    for height in (1..=400).step_by(3) {
        let collection = Collection::of([drawing::patchwork(0, 400, height)], &["detail"]);
        let bytes = collection.0.manifest().methods()[0].bytes - HEADERS;
        assert!(bytes <= 1600, "{bytes} at 400×{height}");
    }
}
