//! A tile or a cloth, photographed with a phone, in a catalogue that shows another piece of it.

use std::sync::LazyLock;

use image::{Rgb, RgbImage};
use patchfind::geometry::Size;
use patchfind::imaging::resize;
use patchfind::index::Match;
use patchfind::method::Options;

use crate::alter::inked;
use crate::photos::Pose;
use crate::{Collection, Given, numbers};

const WEAVES: u64 = 8;
const INKS: [[u8; 3]; 5] =
    [[190, 190, 190], [215, 185, 140], [130, 170, 220], [140, 200, 150], [210, 130, 150]];
const ON_FLOOR: Pose = Pose { centre: [310.0, 250.0], degrees: 8.0, scale: 1.1, slant: 0.12 };

static CATALOGUE: LazyLock<Collection> = LazyLock::new(|| {
    let products = (0..WEAVES * INKS.len() as u64).map(|number| product(number, 0));
    Collection::of(products, &["similar", "keypoints"])
});

/// Noise whose grain has a width and a height of its own. No two pieces are alike in detail.
fn weave(number: u64, piece: u64, side: u32) -> RgbImage {
    let mut rng =
        fastrand::Rng::with_seed((100 * number + piece + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let (across, down) =
        [(3, 3), (3, 9), (9, 3), (6, 6), (4, 24), (24, 4), (11, 11), (6, 14), (2, 40)]
            [number as usize];
    let noise = RgbImage::from_fn(side / across, side / down, |_, _| Rgb([rng.u8(..); 3]));
    resize(&noise, Size::new(side, side))
}

fn product(number: u64, piece: u64) -> RgbImage {
    let ink = INKS[(number / WEAVES) as usize];
    inked(&weave(number % WEAVES, piece, 240), ink.map(|level| level / 3), ink)
}

fn on_floor(tile: &RgbImage) -> RgbImage {
    let mut floor =
        resize(&inked(&weave(WEAVES, 0, 640), [60, 40, 20], [150, 100, 60]), Size::new(640, 480));
    ON_FLOOR.lay(tile, &mut floor);
    floor
}

fn under_lamp(pixels: &RgbImage) -> RgbImage {
    let mut lit = pixels.clone();
    for (level, gain) in lit.iter_mut().zip([1.14, 0.98, 0.77].iter().cycle()) {
        *level = (f32::from(*level) * gain) as u8;
    }
    lit
}

/// The products for which a photo does not put the product first.
fn missed(method: &str, photograph: impl Fn(&RgbImage) -> RgbImage) -> Vec<u64> {
    let is_first = |&number: &u64| {
        let matches = CATALOGUE.like(method, photograph(&product(number, 1)));
        assert!(matches.iter().all(|it| it.found != Some(true)), "{matches:?}");
        numbers(&matches)[0] == number
    };
    (0..WEAVES * INKS.len() as u64).step_by(3).filter(|it| !is_first(it)).collect()
}

#[test]
fn a_product_comes_first_with_floor_around_it_and_at_a_slant() {
    assert_eq!(missed("similar", RgbImage::clone), [0; 0]);
    assert_eq!(missed("similar", on_floor), [0; 0]);
    assert_eq!(missed("", on_floor), [0; 0]);
}

#[test]
fn the_very_piece_on_a_floor_comes_first_but_is_no_copy() {
    let matches = CATALOGUE.like("similar", on_floor(&product(22, 0)));
    assert_eq!((numbers(&matches)[0], matches[0].score), (22, 0.9));
}

#[test]
fn a_lamp_is_seen_through_unless_it_makes_a_product_look_like_another() {
    // Under this lamp grey is the catalogue's beige, and blue is nearly its grey.
    let is_grey = |number: &u64| *number < WEAVES;
    for missed in [missed("similar", under_lamp), missed("similar", |it| under_lamp(&on_floor(it)))]
    {
        assert!(missed.iter().filter(|it| !is_grey(it)).count() <= 1, "{missed:?}");
    }
}

#[test]
fn a_photo_is_still_corrected_beside_other_examples_and_in_a_longer_list() {
    let photo = || under_lamp(&on_floor(&product(19, 1))).into();
    let ask = |examples: &[Given], top| -> Vec<Match> {
        CATALOGUE.ask("similar", examples, Options { top, ..Options::default() }).unwrap()
    };
    let with_negative = [Given::negative(product(32, 1)), photo()];
    assert_eq!(numbers(&ask(&with_negative, 1)), [19]);
    assert_eq!(ask(&with_negative, 3), ask(&with_negative, 1000)[..3]);
    let with_copy = numbers(&ask(&[photo(), product(20, 0).into()], 3));
    assert!(with_copy[0] == 20 && with_copy.contains(&19), "{with_copy:?}");
}
