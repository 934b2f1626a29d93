//! Each operation against a plain twin, on every instruction set.

use image::{Rgb, RgbImage};
use proptest::prelude::*;

use super::testing::{check, pictures};
use super::*;
use crate::geometry::Size;

/// The pixel nearest to a place that may lie outside the plane.
fn clamped(plane: &Plane, x: i32, y: i32) -> i32 {
    let Size { width, height } = plane.size();
    plane.row(y.clamp(0, height as i32 - 1) as u32)[x.clamp(0, width as i32 - 1) as usize].into()
}

fn floats(plane: &Plane) -> FloatPlane {
    let Size { width, height } = plane.size();
    let values = plane.bytes().iter().map(|&level| level.into()).collect();
    FloatPlane { width: width as usize, height: height as usize, values }
}

#[test]
fn grey_is_the_rounded_bt601_luma() {
    let primaries = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]];
    let picture = RgbImage::from_fn(4, 1, |x, _| Rgb(primaries[x as usize]));
    assert_eq!(grey(&picture).bytes(), [76, 150, 29, 255]);

    check(pictures(1), |picture| {
        let luma = |&Rgb(rgb): &Rgb<u8>| {
            let [r, g, b] = rgb.map(u32::from);
            ((19_595 * r + 38_470 * g + 7_471 * b + 32_768) >> 16) as u8
        };
        assert_eq!(grey(picture).bytes(), picture.pixels().map(luma).collect::<Vec<_>>());
    });
}

#[test]
fn colour_planes_are_those_of_each_pixel() {
    check(pictures(1), |picture| {
        let (luma, [blue, red]) = luma_and_chroma(picture);
        let (rgb, [_, redness, yellowness]) = (primaries(picture), opponents(picture));
        for (at, pixel) in picture.pixels().enumerate() {
            let level = |plane: &Plane| i32::from(plane.bytes()[at]);
            let ([r, g, b], y) = (pixel.0.map(i32::from), level(&luma));
            assert_eq!(rgb.each_ref().map(level), [r, g, b]);
            assert_eq!([level(&blue), level(&red)], [(b - y + 256) / 2, (r - y + 256) / 2]);
            assert_eq!(level(&redness), (r - g + 256) / 2);
            assert_eq!(level(&yellowness), (r + g - 2 * b + 513) / 4);
        }
    });
}

#[test]
fn a_border_repeats_the_outermost_pixels() {
    check(pictures(1), |picture| {
        let plane = grey(picture);
        let size = Size::new(picture.width() + 2, picture.height() + 2);
        let plain = Plane::from_fn(size, |x, y| clamped(&plane, x as i32 - 1, y as i32 - 1) as u8);
        assert_eq!(plane.bordered().bytes(), plain.bytes());
    });
}

#[test]
fn bytes_and_floats_are_halved_through_the_same_filter() {
    check(pictures(2), |picture| {
        let plane = grey(picture);
        let (bytes, exact) = (halve(&plane), pyramid(floats(&plane), 1).nth(1).unwrap());
        assert_eq!(bytes.size(), Size::new(picture.width() / 2, picture.height() / 2));
        let taps = || (-1..).zip([1, 3, 3, 1]);
        for (at, (&byte, &float)) in bytes.bytes().iter().zip(&exact.values).enumerate() {
            let (x, y) = (2 * (at % exact.width) as i32, 2 * (at / exact.width) as i32);
            let row = |y| taps().map(|(dx, tap)| tap * clamped(&plane, x + dx, y)).sum::<i32>();
            let sum: i32 = taps().map(|(dy, tap)| tap * row(y + dy)).sum();
            assert_eq!((i32::from(byte), float), ((sum + 32) / 64, sum as f32 / 64.0));
        }
    });
}

#[test]
fn a_pyramid_ends_at_the_first_level_that_is_small_enough() {
    let levels = pyramid(floats(&Plane::blank(Size::new(48, 33))), 8);
    let sizes: Vec<_> = levels.map(|level| (level.width, level.height)).collect();
    assert_eq!(sizes, [(48, 33), (24, 16), (12, 8)]);
}

#[test]
fn a_resized_ramp_is_the_same_ramp() {
    let ramp = Plane::from_fn(Size::new(120, 9), |x, _| 2 * x as u8);
    crate::simd::on_each_level(|| {
        let half = resize_plane(&ramp, Size::new(60, 4));
        assert!((3..57).all(|x| usize::from(half.row(2)[x]) == 4 * x + 1));
    });
}

#[test]
fn a_ramp_is_read_exactly_between_its_pixels() {
    let ramp = Blurred::new(&Plane::from_fn(Size::new(40, 40), |x, y| (x + 4 * y) as u8));
    // Seven samples, 2.5 pixels apart, around the middle.
    let axis = SampleAxis::centred(7, 16.0);
    let place = |sample: usize| 12.0 + 2.5 * sample as f32;
    ramp.visit(axis, axis, |x, y, found| {
        let expected = [place(x) + 4.0 * place(y), 2.5, 10.0];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
    });
    assert_eq!(ramp.sample(axis, axis).values.len(), 49);
}

proptest! {
    #[test]
    fn four_corners_give_any_window_of_a_reused_integral_image_though_sums_wrap(
        values in prop::collection::vec(any::<u8>(), 63),
        (x, y, width, height) in (0..5_usize, 0..4_usize, 1..6_usize, 1..5_usize),
    ) {
        let mut integral = Integral::default();
        for columns in [7, 9] {
            let rows = values.chunks(columns).map(|row| row.iter().copied());
            integral.fill(columns + 1, rows, 0, u8::wrapping_add);
        }
        let [a, b, c, d] = integral.windows(width, height).map(|corners| i32::from(corners[10 * y + x]));
        let window = values.chunks(9).skip(y).take(height).flat_map(|row| &row[x..][..width]);
        prop_assert_eq!((a - b - c + d) as u8, window.fold(0, |sum, value| value.wrapping_add(sum)));
    }
}
