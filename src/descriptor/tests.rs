//! What holds for every descriptor.

use image::{Luma, Rgb};
use proptest::prelude::*;

use super::*;
use crate::imaging::crop;
use crate::imaging::testing::{check, pictures};

fn per_pixel() -> impl Iterator<Item = Descriptor> {
    Descriptor::all().filter(|descriptor| descriptor.is_per_pixel())
}

/// A picture, and areas of at least `side` pixels square that overlap anyhow.
fn pictures_with_areas(side: u32) -> impl Strategy<Value = (RgbImage, Vec<Rect>)> {
    let draws = prop::collection::vec(any::<[u16; 4]>(), 0..6);
    (pictures(side), draws).prop_map(move |(picture, draws)| {
        let span = |start: u16, length: u16, whole: u32| {
            let start = u32::from(start) % (whole - side + 1);
            (start, side + u32::from(length) % (whole - side - start + 1))
        };
        let area = |[x, y, width, height]: [u16; 4]| {
            let (across, down) =
                (span(x, width, picture.width()), span(y, height, picture.height()));
            Rect::new(across.0, down.0, across.1, down.1)
        };
        let areas = draws.into_iter().map(area).collect();
        (picture, areas)
    })
}

#[test]
fn names_parse_back_and_an_unknown_one_gets_the_list() {
    for descriptor in Descriptor::all() {
        assert_eq!(descriptor.to_string().parse(), Ok(descriptor));
    }
    let message = "sift".parse::<Descriptor>().unwrap_err().to_string();
    assert!(message.contains("`sift`") && message.contains("lbp, lbp-256, "), "{message}");
}

#[test]
fn overlapping_areas_hold_exactly_the_codes_inside_them() {
    check(pictures_with_areas(1), |(picture, areas)| {
        let plane = grey(picture);
        let mut expected = vec![0; 256 * areas.len()];
        for (area, histogram) in areas.iter().zip(expected.chunks_mut(256)) {
            grey(&crop(picture, *area))
                .bytes()
                .iter()
                .for_each(|&code| histogram[code as usize] += 1);
        }
        assert_eq!(count_areas(&[plane], 256, areas), expected);
    });
}

#[test]
fn an_area_counts_as_it_would_if_cut_out() {
    check(prop_oneof![pictures_with_areas(1), pictures_with_areas(13)], |(picture, areas)| {
        for descriptor in per_pixel() {
            let alone =
                |area: &Rect| descriptor.count(&crop(picture, *area), &[Rect::whole(area.size())]);
            let expected: Vec<_> = areas.iter().flat_map(alone).collect();
            assert_eq!(descriptor.count(picture, areas), expected, "{descriptor}");
        }
    });
}

#[test]
fn every_part_counts_each_pixel_inside_the_margin_once() {
    check(pictures(1), |picture| {
        for descriptor in per_pixel() {
            let inner = |side: u32| side.saturating_sub(2 * descriptor.margin()).max(1);
            let counts = descriptor.count(picture, &[Rect::whole(picture.dimensions().into())]);
            let sums: Vec<u32> =
                counts.chunks(descriptor.0.part_bins).map(|part| part.iter().sum()).collect();
            let pixels = inner(picture.width()) * inner(picture.height());
            assert_eq!(sums, vec![pixels; descriptor.parts()], "{descriptor}");
        }
    });
}

#[test]
fn tiny_thin_and_flat_pictures_are_described() {
    for (width, height) in [(1, 1), (1, 300), (300, 1), (2, 2), (9, 3000), (40, 40)] {
        let picture = RgbImage::from_pixel(width, height, Rgb([200, 30, 90]));
        for descriptor in Descriptor::all() {
            let values = descriptor.describe(&picture);
            assert_eq!(values.len(), descriptor.bins());
            assert!(values.iter().all(|value| (0.0..=1.0).contains(value)), "{descriptor}");
        }
    }
}

#[test]
fn a_picture_too_thin_for_a_window_repeats_its_edges() {
    let ramp = |height| GrayImage::from_fn(9, height, |x, _| Luma([x as u8 * 20]));
    let lbp = Descriptor::LBP;
    assert_eq!(lbp.describe_grey(&ramp(1)), lbp.describe_grey(&ramp(3)));
}

#[test]
fn a_grey_picture_is_described_as_its_colour_copy_is() {
    let picture = GrayImage::from_fn(45, 31, |x, y| Luma([(x * x * 7 + y * x * 13) as u8]));
    for descriptor in Descriptor::all() {
        assert_eq!(descriptor.describe_grey(&picture), descriptor.describe(&picture.convert()));
    }
}
