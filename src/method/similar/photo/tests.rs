use image::Rgb;
use proptest::prelude::*;

use super::quadrilateral::Quadrilateral;
use super::*;
use crate::geometry::Size;
use crate::imaging::testing::{check, clouds, pictures};
use crate::method::point::Point;
use crate::method::similar::parameters::swatch::{FOCAL_LENGTH, LEAST_SEPARATION};

const SIZE: Size = Size { width: 384, height: 288 };

/// Where a place on the floor is in a photo that looks down at it at 55°.
fn seen([x, y]: [f32; 2]) -> Point {
    let (sine, cosine) = 35_f32.to_radians().sin_cos();
    Point::new(x, y * cosine) * (FOCAL_LENGTH / (1.0 - y * sine)) + Point::corner_of(SIZE) * 0.5
}

/// A tile of 0.6 by 0.3 on that floor.
fn tile() -> Quadrilateral {
    Quadrilateral([[-0.3, -0.15], [0.3, -0.15], [0.3, 0.15], [-0.3, 0.15]].map(seen))
}

fn on_floor(inside: &RgbImage, floor: &RgbImage) -> RgbImage {
    let mask = Quadrilateral(tile().0.map(|it| it * SIZE.width as f32)).mask(SIZE);
    RgbImage::from_fn(SIZE.width, SIZE.height, |x, y| {
        if mask[(y * SIZE.width + x) as usize] { inside[(x, y)] } else { floor[(x, y)] }
    })
}

#[test]
fn a_tile_is_outlined_whether_its_colour_or_only_its_roughness_differs_from_the_floor() {
    let floor = clouds(1, SIZE.width, SIZE.height);
    let (mut reddish, mut rough) = (floor.clone(), floor.clone());
    reddish.pixels_mut().for_each(|pixel| pixel[0] = pixel[0].saturating_add(50));
    for (x, y, pixel) in rough.enumerate_pixels_mut() {
        pixel.0 = pixel.0.map(|it| it.saturating_add_signed([-20, 20][(x + y) as usize % 2]));
    }
    for inside in [reddish, rough] {
        let swatch = Swatch::find(&on_floor(&inside, &floor)).unwrap();
        assert!(swatch.separation > 0.9, "{}", swatch.separation);
        for (found, corner) in swatch.outline.0.into_iter().zip(tile().0) {
            assert!((found - corner).squared_length() < 0.02 * 0.02, "{found:?} {corner:?}");
        }
    }
}

#[test]
fn a_cloth_that_fills_the_photo_has_no_clear_swatch() {
    for seed in 0..4 {
        let cloth = crate::imaging::resize(&clouds(seed, 1536, 1152), SIZE);
        assert!(Swatch::find(&cloth).is_none_or(|it| it.separation < LEAST_SEPARATION));
    }
}

#[test]
fn rectifying_gives_back_a_tile_s_proportions_and_the_places_on_it() {
    let (mut photo, spot) = (RgbImage::new(SIZE.width, SIZE.height), seen([0.15, -0.075]) * 384.0);
    photo[(spot.x as u32, spot.y as u32)] = Rgb([255; 3]);
    let flat = tile().rectify(&photo);
    let (width, height) = (flat.width() as f32, flat.height() as f32);
    assert!((width / height - 2.0).abs() < 0.03, "{width}×{height}");
    let (x, y, _) = flat.enumerate_pixels().max_by_key(|(.., pixel)| pixel[0]).unwrap();
    assert!((x as f32 / width - 0.75).abs() + (y as f32 / height - 0.25).abs() < 0.04, "{x} {y}");
}

#[test]
fn whatever_is_outlined_in_any_picture_can_be_rectified_and_white_stays_white() {
    check(pictures(60).boxed(), |pixels| {
        if let Some(Swatch { outline, separation }) = Swatch::find(pixels) {
            assert!((-1.0..=1.0).contains(&separation));
            let white = RgbImage::from_pixel(pixels.width(), pixels.height(), Rgb([255; 3]));
            assert!(outline.rectify(&white).iter().all(|&level| level == 255));
        }
    });
}

#[test]
fn a_cloth_is_even_and_one_with_a_sky_above_it_is_not() {
    let mut cloth = crate::imaging::resize(&clouds(1, 1536, 1024), Size::new(192, 128));
    assert!(is_even(&cloth));
    cloth.pixels_mut().take(192 * 40).for_each(|pixel| *pixel = Rgb([150, 190, 250]));
    assert!(!is_even(&cloth));
}

#[test]
fn daylight_undoes_a_lamp() {
    let grey = Rgb(lamps::GAINS.map(|gain| (150.0 * gain).round() as u8));
    let corrected = lamp::by_daylight(&RgbImage::from_pixel(1, 1, grey), 1.0);
    assert!(corrected.iter().all(|level| level.abs_diff(150) <= 1), "{corrected:?}");
}
