use fearless_simd::dispatch;
use image::RgbImage;
use image::imageops::{invert, overlay};

use super::align::Pose;
use super::compare::Comparison;
use super::correlate::SearchImage;
use super::*;
use crate::geometry::{Rect, Size};
use crate::imaging::{FloatPlane, crop, resize};
use crate::method::Options;
use crate::method::detail::query::{GREY_PARTS, Template};
use crate::method::detail::score::Detection;
use crate::method::detail::testing::{PART, cropped_query, features, overlap, photograph};
use crate::method::detail::testing::{query, records, stored};
use crate::simd::{self, on_each_level};

fn thumbnail(seed: u64) -> FloatPlane {
    features(&photograph(seed)).thumbnail
}

fn in_scene(pixels: &RgbImage, test: impl Fn(&Scene) -> Option<Detection>) -> Option<Detection> {
    let bytes = records(pixels);
    let (stored, mut cells) = (stored(&bytes), Vec::new());
    dispatch!(simd::level(), simd => stored.cells[0].unpack(simd, &mut cells));
    test(&Scene::new(&stored, &cells).unwrap()).filter(|found| found.evidence >= 1.0)
}

/// The corner at which a template's normalised correlation is highest, place by place.
fn plain_peak(plane: &FloatPlane, template: &Template, either_sign: bool) -> (usize, usize) {
    let Template { width, height, .. } = *template;
    let taps: &[i16] = bytemuck::cast_slice(&template.taps);
    let fit = |&(left, top): &(usize, usize)| {
        let at = |x: usize, y: usize| f64::from(plane.row(top + y)[left + x] * GREY_PARTS).round();
        let (mut sum, mut energy) = (0.0, 0.0);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            sum += f64::from(taps[y * width.next_multiple_of(2) + x]) * at(x, y);
            if x > 0 && y > 0 {
                let (falling, rising) = (at(x - 1, y - 1) - at(x, y), at(x, y - 1) - at(x - 1, y));
                energy += falling * falling + rising * rising + f64::from(GREY_PARTS);
            }
        }
        (if either_sign { sum.abs() } else { sum }) / energy.sqrt()
    };
    let corners =
        (0..=plane.height - height).flat_map(|y| (0..=plane.width - width).map(move |x| (x, y)));
    corners.max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap()
}

#[test]
fn the_peak_is_where_a_plain_correlation_is_highest() {
    let (example, plane) = (cropped_query(1), thumbnail(2));
    let values = plane.values.iter().map(|value| 255.0 - value).collect();
    let [negative, positive] = [FloatPlane { values, ..plane }, plane].map(SearchImage::new);
    for template in &example.variants[0].templates {
        for (image, either_sign) in
            [(&positive, false), (&positive, true), (&negative, false), (&negative, true)]
        {
            let (x, y) = plain_peak(&image.plane, template, either_sign);
            let centre = [(x, template.width), (y, template.height)]
                .map(|(corner, side)| corner as f32 + side as f32 / 2.0)
                .map(|centre| centre * (1 << template.depth) as f32);
            on_each_level(|| assert_eq!(image.peak(template, either_sign).unwrap().centre, centre));
        }
    }
}

#[test]
fn alignment_recovers_a_pose_to_a_fraction_of_a_pixel_and_gives_up_on_another_picture() {
    let example = cropped_query(1);
    let size = [PART.width, PART.height].map(|side| side as f32 / 8.0);
    let centre = [PART.x as f32 / 8.0 + size[0] / 2.0, PART.y as f32 / 8.0 + size[1] / 2.0];
    let start = Pose { centre: [centre[0] + 0.5, centre[1] - 0.4], size: size.map(|it| it * 1.05) };
    let (source, other) = (thumbnail(1), thumbnail(2));
    on_each_level(|| {
        let pose = start.aligned(&example.variants[0].pyramid, &source, 0).unwrap();
        for axis in 0..2 {
            assert!((pose.centre[axis] - centre[axis]).abs() < 0.1, "{pose:?}");
            assert!((pose.size[axis] / size[axis] - 1.0).abs() < 0.01, "{pose:?}");
        }
        assert!(start.aligned(&example.variants[0].pyramid, &other, 0).is_none());
    });
}

#[test]
fn a_comparison_forgives_exposure_and_a_negative_only_when_asked() {
    let ours = thumbnail(1);
    let regraded = |gain: f32| FloatPlane {
        values: ours.values.iter().map(|it| 99.0 + gain * it).collect(),
        ..ours
    };
    let residual = |theirs, either_sign| Comparison::between(&ours, &theirs, either_sign).residual;
    assert!(residual(regraded(0.6), false) < 0.01);
    assert!(residual(regraded(-0.6), true) < 0.01);
    assert!(residual(regraded(-0.6), false) > 1.9);
    assert!((0.8..1.2).contains(&residual(thumbnail(2), false)));
}

#[test]
fn blanks_prove_nothing_and_stripes_prove_nothing_once_fitted() {
    let with_itself = |level: fn(usize) -> f32| {
        let values = (0..900).map(|at| level(at % 30)).collect();
        let plane = FloatPlane { width: 30, height: 30, values };
        Comparison::between(&plane, &plane, false)
    };
    assert_eq!(with_itself(|_| 80.0).evidence(), 0.0);
    let stripes = with_itself(|x| 128.0 + 60.0 * (x as f32).sin());
    assert!(stripes.evidence() > 1.0 && stripes.evidence_after_fitting(f32::MAX) < 1.0);
}

#[test]
fn a_query_of_few_real_pixels_gives_less_evidence() {
    let same = Comparison::between(&thumbnail(1), &thumbnail(1), false);
    assert!(same.evidence_after_fitting(400.0) > 2.0 && same.evidence_after_fitting(4.0) < 1.0);
}

#[test]
fn a_rescaled_crop_is_located_in_its_source_alone() {
    let pixels = resize(&crop(&photograph(1), PART), Size::new(225, 177));
    let example = query(pixels, None, Options::default());
    let locate = |scene: &Scene| locate::locate(scene, &example.variants[0], Balance::new(0.5));
    assert!(overlap(in_scene(&photograph(1), locate).unwrap().area) > 0.95);
    assert!((2..8).all(|seed| in_scene(&photograph(seed), locate).is_none()));
}

#[test]
fn a_negative_is_located_only_when_colour_plays_no_part() {
    let mut negative = photograph(1);
    invert(&mut negative);
    let is_found = |texture| {
        let options = Options { texture, ..Options::default() };
        let variants = query(photograph(1), Some(PART), options).variants;
        in_scene(&negative, |it| locate::locate(it, &variants[0], Balance::new(texture))).is_some()
    };
    assert!(is_found(1.0) && !is_found(0.5));
}

#[test]
fn a_copy_is_recognised_unless_it_differs_in_the_very_part_asked_for() {
    let (changed, kept) = (Rect::new(40, 40, 32, 32), Rect::new(300, 200, 9, 9));
    let mut edited = photograph(1);
    overlay(&mut edited, &crop(&photograph(2), changed), 40, 40);
    let area = |region| {
        let whole = query(photograph(1), Some(region), Options::default()).whole;
        let found = in_scene(&edited, |scene| copy::recognise(scene, &whole));
        found.map(|found| found.area.in_pixels(edited.dimensions().into()))
    };
    assert_eq!([area(kept), area(changed)], [Some(kept), None]);
}
