//! The kernels that no descriptor's plain twin checks.

use fearless_simd::{dispatch, prelude::*};
use proptest::prelude::*;

use super::window::ninth;
use super::*;
use crate::descriptor::catalogue::plain::{bin, code};
use crate::geometry::Size;
use crate::imaging::testing::{check, pictures};
use crate::imaging::{LANES, Plane, Wide, grey};
use crate::simd;

#[test]
fn each_uniform_code_has_its_own_bin_and_the_rest_share_the_last() {
    let is_uniform = |code: &u8| {
        (0..8).filter(|bit| (code >> bit ^ code >> ((bit + 1) % 8)) & 1 == 1).count() <= 2
    };
    let (uniform, others): (Vec<u8>, Vec<u8>) = (0..=255).partition(is_uniform);
    let on_best_level: Vec<_> = uniform.iter().copied().map(bin).collect();
    simd::on_each_level(|| {
        let mut bins: Vec<_> = uniform.iter().copied().map(bin).collect();
        assert_eq!(bins, on_best_level);
        bins.sort_unstable();
        assert_eq!(bins, (0..58).collect::<Vec<_>>());
        assert!(others.iter().all(|&code| bin(code) == 58));
    });
}

#[test]
fn every_sum_of_nine_pixels_gets_its_rounded_mean() {
    simd::on_each_level(|| {
        for sum in 0..=9 * 255 {
            let mean = dispatch!(simd::level(), simd => ninth(Wide::splat(simd, sum)).clamped().to_array());
            assert_eq!(mean, [((sum + 4) / 9) as u8; LANES]);
        }
    });
}

#[test]
fn a_threshold_holds_right_up_to_white() {
    check((pictures(3), prop_oneof![0..8u8, any::<u8>()]), |(picture, threshold)| {
        let grey = grey(picture);
        let at = |x: i32, y: i32| i32::from(grey.row(y as u32)[x as usize]);
        let expected =
            Plane::from_fn(Size::new(picture.width() - 2, picture.height() - 2), |x, y| {
                let (x, y) = (x as i32 + 1, y as i32 + 1);
                code(|dx, dy| at(x + dx, y + dy) >= at(x, y) + i32::from(*threshold))
            });
        assert_eq!(lbp_codes(&grey, *threshold).bytes(), expected.bytes());
    });
}

#[test]
fn a_plane_with_no_whole_window_has_no_codes() {
    for size in [Size::new(1, 1), Size::new(2, 40), Size::new(40, 2)] {
        assert!(lbp_codes(&Plane::blank(size), 0).bytes().is_empty());
    }
}
