//! Each kernel against a plain twin, and what each cue does and does not see.

use image::imageops::invert;
use image::{Rgb, RgbImage};

use super::*;
use crate::geometry::Size;
use crate::imaging::testing::{check, clouds, pictures};
use crate::imaging::{grey, resize};
use crate::method::linear::{dot, noise};
use crate::method::similar::parameters::features::{CHROMA_STEPS, LUMA_STEPS};
use crate::method::similar::testing::{photograph, tinted};
use crate::simd::on_each_level;

/// Each pixel's 3×3 window, row by row, with the edges repeated.
fn windows(plane: &Plane) -> impl Iterator<Item = [i32; 9]> {
    let (Size { width, height }, plane) = (plane.size(), plane.bordered());
    let corners = (0..height).flat_map(move |y| (0..width as usize).map(move |x| (x, y)));
    corners.map(move |(x, y)| {
        std::array::from_fn(|at| plane.row(y + at as u32 / 3)[x + at % 3].into())
    })
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

#[test]
fn a_response_is_half_the_weighted_sum_of_each_window() {
    check(pictures(1), |picture| {
        let plane = grey(picture);
        for mask in BANK.into_iter().chain([SPOT]) {
            let response = respond(&plane, mask);
            for (at, window) in windows(&plane).enumerate() {
                let terms = window.iter().zip(mask.as_flattened());
                let sum: i32 = terms.map(|(level, &weight)| level * i32::from(weight)).sum();
                let plain =
                    [sum.abs() / 2, sum.div_euclid(2) + 128].map(|it| it.clamp(0, 255) as u8);
                assert_eq!([response.strength.bytes()[at], response.signed.bytes()[at]], plain);
            }
        }
    });
}

#[test]
fn roughness_is_half_the_differences_from_the_neighbours() {
    check(pictures(1), |picture| {
        let plain = |window: [i32; 9]| {
            (window.iter().map(|level| (level - window[4]).abs()).sum::<i32>() / 2).min(255) as u8
        };
        let plane = grey(picture);
        assert_eq!(roughness(&plane).bytes(), windows(&plane).map(plain).collect::<Vec<_>>());
    });
}

#[test]
fn colour_edges_are_counted_as_pair_by_pair() {
    let level = Pyramid::new(&photograph(1)).middle;
    let (Size { width, height }, mut counts) = (level.grey.size(), [0; COLOUR_EDGE_BINS]);
    let steps = |change: i32, steps: [u8; 3]| {
        change.signum() * steps.iter().filter(|&&step| change.abs() >= step.into()).count() as i32
    };
    for (x, y) in (1..height - 1).flat_map(|y| (1..width as usize - 1).map(move |x| (x, y))) {
        for (dx, dy) in [(1, 0), (0, 1)] {
            let change = |it: &Plane| i32::from(it.row(y + dy)[x + dx]) - i32::from(it.row(y)[x]);
            let [luma, red, yellow] = level.opponents.each_ref().map(change);
            let chroma =
                |change: i32| 3 + steps(if luma < 0 { -change } else { change }, CHROMA_STEPS);
            counts[(49 * steps(luma.abs(), LUMA_STEPS) + 7 * chroma(red) + chroma(yellow))
                as usize] += 1;
        }
    }
    on_each_level(|| assert_eq!(colour_edges(&level), patterns::roots(&counts)));
}

#[test]
fn a_negative_has_the_same_ternary_patterns_with_the_opposite_polarity() {
    check(pictures(5), |picture| {
        let plane = grey(picture);
        let [ours, negative] = [plane.map(|it| !it), plane].map(|plane| Ternary::new(&plane, 3, 3));
        assert_eq!(ours.unsigned(), negative.unsigned());
        assert!(ours.polarity().iter().zip(negative.polarity()).all(|(&a, b)| a == -b));
    });
    let spot =
        Ternary::new(&Plane::from_fn(Size::new(3, 3), |x, y| 9 * u8::from((x, y) == (1, 1))), 3, 1);
    assert_eq!(spot.polarity().iter().filter(|&&it| it != 0.0).count(), 2);
}

#[test]
fn a_covariance_is_described_by_its_means_and_its_matrix_logarithm() {
    // Variances of 5 and a covariance of 4 have the eigenvalues 9 and 1.
    let (large, small) = (3.0 / 2.0_f32.sqrt(), 1.0 / 2.0_f32.sqrt());
    let channel = |mean: f32, small: f32| {
        vec![mean + large + small, mean + large - small, mean - large + small, mean - large - small]
    };
    let half = 9.0_f32.ln() / 2.0;
    let expected = [7.0, -2.0, half, half * 2.0_f32.sqrt(), half];
    let found = describe(vec![channel(7.0, small), channel(-2.0, -small)]);
    assert!(found.len() == length(2) && distance(&found, &expected) < 0.02);
    assert!(describe(vec![vec![1.0; 9], noise(1, 9)]).iter().all(|number| number.is_finite()));
}

#[test]
fn a_colour_is_shared_among_its_nearest_bins_and_grey_sets_only_its_own() {
    let histogram = |rgb, roughness| {
        let roughness = Plane::from_fn(Size::new(4, 4), |_, _| roughness);
        ColourHistograms::new(&RgbImage::from_pixel(8, 8, Rgb(rgb)), &roughness).by_roughness
    };
    on_each_level(|| {
        // A value of 102 lies a fifth of the way from the second bin to the third.
        let mut expected = vec![0.0; 2 * COLOURS];
        expected[1..3].copy_from_slice(&[0.8_f32.sqrt(), 0.2_f32.sqrt()]);
        assert!(distance(&histogram([102; 3], 0), &expected) < 1e-3);
        expected.rotate_right(COLOURS);
        assert!(distance(&histogram([102; 3], 99), &expected) < 1e-3);

        let red = histogram([200, 40, 42], 0);
        assert!(dot(&red, &histogram([204, 43, 40], 0)) > 0.9);
        assert_eq!(dot(&red, &histogram([40, 200, 40], 0)), 0.0);
    });
}

#[test]
fn the_pyramids_grey_is_the_same_at_any_exposure() {
    let mut dim = photograph(1);
    dim.iter_mut().for_each(|level| *level = *level / 2 + 9);
    let [ours, dim] = [photograph(1), dim].map(|pixels| Pyramid::new(&pixels).coarse.grey);
    assert_eq!(ours.size(), Size::new(48, 32));
    assert!(ours.bytes().iter().zip(dim.bytes()).all(|(a, &b)| a.abs_diff(b) <= 2));
}

#[test]
fn a_negative_keeps_the_pattern_and_changes_shading_and_colour() {
    let mut negative = tinted(1, [120, 0, 0]);
    let ours = extract(&negative);
    invert(&mut negative);
    let finer = resize(&clouds(1, 576, 384), Size::new(192, 128));
    let [[pattern, shading, colour], [other_pattern, ..]] = [negative, finer].map(|theirs| {
        let theirs = extract(&theirs);
        [0, 1, 2].map(|cue| distance(&Features(&ours).cue(cue), &Features(&theirs).cue(cue)))
    });
    let changes = [other_pattern, shading, colour];
    assert!(changes.iter().all(|&change| change > 3.0 * pattern), "{pattern} {changes:?}");
}

#[test]
fn features_have_their_stated_length_and_the_same_bytes_on_every_instruction_set() {
    let features = extract(&photograph(1));
    assert_eq!(features.len(), PerceptualHash::BYTES + 2 * LENGTHS.iter().sum::<usize>());
    on_each_level(|| assert_eq!(extract(&photograph(1)), features));
}
