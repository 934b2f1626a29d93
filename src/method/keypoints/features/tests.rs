use std::f32::consts::TAU;

use fearless_simd::dispatch;
use image::imageops::rotate90;
use image::{Rgb, RgbImage};

use super::*;
use crate::geometry::Size;
use crate::imaging::testing::clouds;
use crate::imaging::{FloatPlane, Plane, resize};
use crate::method::keypoints::keypoint::angle_between;
use crate::method::keypoints::parameters::collection::USUAL;

const EVERYWHERE: Bounds = Bounds { first: Point::new(0.0, 0.0), last: Point::new(1.0, 1.0) };

fn features(pixels: &RgbImage) -> Vec<Feature> {
    extract(pixels, USUAL, EVERYWHERE)
}

/// The share of the first features whose nearest descriptor among the second is where `map` says.
fn repeated(first: &[Feature], second: &[Feature], map: impl Fn(Keypoint) -> Keypoint) -> f32 {
    let is_repeated = |feature: &&Feature| {
        let distance = |other: &&Feature| -> u32 {
            let pairs = feature.descriptor.iter().zip(other.descriptor);
            pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let (found, due) =
            (second.iter().min_by_key(distance).unwrap().keypoint, map(feature.keypoint));
        (found.place - due.place).squared_length() < 0.01 * 0.01
            && (found.scale - due.scale).abs() < 0.3
            && angle_between(found.angle, due.angle) < 0.03
    };
    first.iter().filter(is_repeated).count() as f32 / first.len() as f32
}

#[test]
fn each_level_spreads_a_dot_as_far_as_its_sigma_says() {
    let dot = Plane::from_fn(Size::new(61, 45), |x, y| if (x, y) == (30, 22) { 200 } else { 0 });
    for (number, level) in scale_space::octaves(&dot, 0.0)[0].levels.iter().enumerate() {
        let moment =
            |(at, value): (usize, &f32)| value * ((at % level.width) as f32 - 30.0).powi(2);
        let variance = level.values.iter().enumerate().map(moment).sum::<f32>() / 200.0;
        assert!((level.values.iter().sum::<f32>() - 200.0).abs() < 0.01);
        assert!((variance.sqrt() / scale_space::sigma(number as f32) - 1.0).abs() < 0.02);
    }
}

#[test]
fn a_blob_is_found_at_its_place_and_its_size() {
    for sigma in [2.0_f32, 3.3, 7.0, 12.0] {
        let level = |x: u32, y: u32| {
            let away = (x as f32 - 70.3).powi(2) + (y as f32 - 58.6).powi(2);
            (40.0 + 180.0 * (-away / (2.0 * sigma * sigma)).exp()) as u8
        };
        let octaves = scale_space::octaves(&Plane::from_fn(Size::new(150, 130), level), 0.0);
        let blobs = detector::detect(&octaves, LEAST_STRENGTH);
        let blob = blobs.iter().max_by(|a, b| a.strength.total_cmp(&b.strength)).unwrap();
        let unit = (1 << blob.octave) as f32;
        assert!((blob.x * unit - 70.3).hypot(blob.y * unit - 58.6) < 0.1 * sigma, "{blob:?}");
        assert!((scale_space::sigma(blob.level) * unit / sigma - 1.0).abs() < 0.15, "{blob:?}");
    }
}

#[test]
fn a_slope_has_one_direction_and_a_patch_turned_that_way_rises_along_its_rows() {
    for angle in (0..24).map(|step| step as f32 / 24.0) {
        let (sine, cosine) = (angle * TAU).sin_cos();
        let values = (0..48 * 48).map(|at| (at % 48) as f32 * cosine + (at / 48) as f32 * sine);
        let slope = FloatPlane { width: 48, height: 48, values: values.collect() };
        simd::on_each_level(|| {
            dispatch!(simd::level(), simd => {
                let upright = Patch::new(simd, &slope, [23.4, 24.2], [1.0, 0.0]);
                let [Some(found), None] = orientation::orientations(simd, &upright, 0.5) else { panic!() };
                assert!(angle_between(found, angle) < 0.02);

                let turned = Patch::new(simd, &slope, [23.4, 24.2], [cosine, sine]);
                for (across, down) in turned.across.iter().zip(&turned.down) {
                    assert!((0..patch::SIDE).all(|at| (across[at] - 2.0).abs() + down[at].abs() < 1e-3));
                }
            })
        });
    }
}

#[test]
fn features_survive_a_turn_a_resize_and_dimmer_light() {
    let picture = clouds(1, 300, 200);
    let original = features(&picture);
    assert_eq!(original.len(), USUAL.count);
    let turn = |Keypoint { place, scale, angle }| Keypoint {
        place: Point::new(2.0 / 3.0 - place.y, place.x),
        scale,
        angle: angle + 0.25,
    };
    assert!(repeated(&original, &features(&rotate90(&picture)), turn) > 0.75);

    let mut altered = resize(&picture, Size::new(210, 140));
    altered.iter_mut().for_each(|level| *level = *level / 2 + 20);
    assert!(repeated(&original, &features(&altered), |same| same) > 0.5);
    assert!(repeated(&original, &features(&clouds(2, 300, 200)), |same| same) < 0.01);
}

#[test]
#[cfg(feature = "cli")]
fn a_mirrored_descriptor_is_that_of_the_mirrored_picture() {
    let grey = crate::imaging::grey;
    let picture = clouds(1, 64, 48);
    let [plain, in_mirror] = [grey(&picture), grey(&image::imageops::flip_horizontal(&picture))]
        .map(|plane| of_whole(&plane, Point::new(1.0, 0.75)));
    // Right and left change places, and down and up stay.
    for (feature, quarter) in plain.iter().zip([2, 1, 0, 3]) {
        let pairs = mirrored(&feature.descriptor).into_iter().zip(in_mirror[quarter].descriptor);
        assert!(pairs.map(|(a, b)| a.abs_diff(b)).all(|apart| apart <= 1));
        assert_ne!(feature.descriptor, in_mirror[quarter].descriptor);
    }
}

#[test]
fn features_are_the_same_on_every_instruction_set() {
    let picture = clouds(3, 131, 77);
    let best = features(&picture);
    assert!(best.len() > 100);
    simd::on_each_level(|| assert_eq!(features(&picture), best));
}

#[test]
fn a_plain_or_a_tiny_picture_has_none_and_bounds_keep_out_the_rest() {
    for (width, height) in [(1, 1), (900, 2), (5, 5), (200, 100)] {
        assert_eq!(features(&RgbImage::from_pixel(width, height, Rgb([90; 3]))), []);
    }
    let within = Bounds { first: Point::new(0.2, 0.1), last: Point::new(0.5, 0.4) };
    let some = extract(&clouds(1, 300, 200), USUAL, within);
    assert!(some.len() > 30 && some.iter().all(|it| within.contains(it.keypoint.place)));
}
