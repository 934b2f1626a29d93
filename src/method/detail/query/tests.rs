use fearless_simd::dispatch;
use image::imageops::overlay;
use image::{Rgb, RgbImage};

use super::*;
use crate::method::Options;
use crate::method::detail::parameters::query::SMALLEST_LEVEL;
use crate::method::detail::testing::{PART, cropped_query, photograph, query, records, stored};
use crate::method::detail::window::{Balance, LARGEST_WINDOW};
use crate::simd::{self, on_each_level};

#[test]
fn a_pyramid_runs_from_a_whole_picture_to_the_smallest_detail_in_quarter_octaves() {
    let pyramid = Pyramid::new(&photograph(1), 96, Balance::new(0.5));
    let widths: Vec<_> = pyramid.levels.iter().map(|level| level.extent.across).collect();
    assert_eq!([widths[0], widths[4], widths[8]], [12.0, 6.0, 3.0]);
    assert!((1.0..1.19).contains(&(widths.last().unwrap() / SMALLEST_LEVEL)));

    let nearest = |pixels: f32| pyramid.nearest(pixels).extent.across;
    assert_eq!([500.0, 25.0, 23.0, 1.0].map(nearest), [12.0, 6.0, 6.0, *widths.last().unwrap()]);
}

#[test]
fn no_window_of_a_fine_grid_outgrows_the_integral_image() {
    let levels = Pyramid::new(&photograph(1), 384, Balance::new(0.5)).levels;
    assert_eq!(levels[0].extent.across, 24.0);
    assert!(levels.iter().all(|level| level.mean.window.cells() <= LARGEST_WINDOW));
}

#[test]
fn a_template_ignores_brightness_and_a_plain_query_has_none() {
    let templates = &cropped_query(1).variants[0].templates;
    assert!(templates.len() > 4);
    for template in templates {
        let taps: &[i16] = bytemuck::cast_slice(&template.taps);
        assert_eq!(taps.iter().map(|&tap| i32::from(tap)).sum::<i32>(), 0);
    }
    let plain = query(RgbImage::from_pixel(90, 60, Rgb([99; 3])), None, Options::default());
    assert!(plain.variants[0].templates.is_empty());
}

#[test]
fn a_margin_doubles_the_variants_and_turning_makes_eight_of_each() {
    let mut sheet = RgbImage::from_pixel(600, 500, Rgb([255; 3]));
    overlay(&mut sheet, &photograph(1), 100, 120);
    let margins = |pixels, turned| -> Vec<_> {
        let variants = query(pixels, None, Options { turned, ..Options::default() }).variants;
        variants.iter().map(|variant| variant.has_margin).collect()
    };
    assert_eq!(margins(photograph(1), false), [false]);
    assert_eq!(margins(sheet.clone(), false), [false, true]);
    assert_eq!(margins(sheet, true), [[false; 8], [true; 8]].concat());
}

#[test]
fn each_examples_copy_is_the_last_of_its_hypotheses() {
    let of =
        |example| [Hypothesis::Contains { example, variant: 0 }, Hypothesis::Copies { example }];
    assert_eq!(Hypothesis::all(&[cropped_query(1), cropped_query(2)]), [of(0), of(1)].concat());
}

#[test]
fn only_a_copy_has_cells_near_those_of_a_regions_whole_picture() {
    let whole = query(photograph(1), Some(PART), Options::default()).whole;
    let [copy, other] = [1, 2].map(|seed| records(&photograph(seed)));
    on_each_level(|| {
        let distance = |records| {
            let (stored, mut cells) = (stored(records), Vec::new());
            dispatch!(simd::level(), simd => {
                stored.cells[0].unpack(simd, &mut cells);
                whole.distance(simd, stored.grid(), &cells)
            })
        };
        assert!(distance(&copy).is_some() && distance(&other).is_none());
    });
    assert_eq!(whole.thumbnail().values, stored(&copy).thumbnail().unwrap().values);
}
