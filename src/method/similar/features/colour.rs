//! Histograms of hue, saturation and value.
//!
//! Each pixel is shared among its eight nearest bins, so that a slight change of light moves the
//! histogram slightly.

use fearless_simd::{dispatch, f32x4, prelude::*};
use image::RgbImage;

use crate::imaging::{Plane, halve, primaries};
use crate::method::similar::parameters::features::{
    HIGHEST_SATURATION, ROUGHNESS_THRESHOLD, SATURATION_DAMPING,
};

const HUES: usize = 12;
/// The least saturation is grey, whose hues are later joined.
const SATURATIONS: usize = 4;
/// One vector holds the values of a hue and a saturation.
pub const VALUES: usize = 4;
/// The bins of one histogram. The first [`VALUES`] are the greys.
pub const COLOURS: usize = (1 + HUES * (SATURATIONS - 1)) * VALUES;

/// By saturation, hue and value.
type Bins = [[[f32; VALUES]; HUES]; SATURATIONS];

/// The colours of a picture, as square roots of shares.
pub struct ColourHistograms {
    /// Those of smooth areas, and then those of textured ones.
    pub by_roughness: Vec<f32>,
    /// Those of the middle quarter.
    pub centre: Vec<f32>,
}

impl ColourHistograms {
    /// `roughness` has half the width and height of the picture.
    pub fn new(picture: &RgbImage, roughness: &Plane) -> Self {
        let [red, green, blue] = primaries(picture).map(|plane| halve(&plane));
        let size = roughness.size();
        let is_central = |at: u32, side: u32| (side..3 * side).contains(&(4 * at));
        let mut bins = [[Bins::default(); 2]; 2];
        dispatch!(crate::simd::level(), simd => {
            for y in 0..size.height {
                let rows = (red.row(y).iter().zip(green.row(y))).zip(blue.row(y).iter().zip(roughness.row(y)));
                for (x, ((&red, &green), (&blue, &roughness))) in (0..).zip(rows) {
                    let central = is_central(x, size.width) && is_central(y, size.height);
                    let bins = &mut bins[usize::from(roughness >= ROUGHNESS_THRESHOLD)][usize::from(central)];
                    count(simd, bins, [red, green, blue]);
                }
            }
        });
        let [[smooth, smooth_centre], [rough, rough_centre]] = &bins;
        Self {
            by_roughness: roots(
                [joined(smooth, smooth_centre), joined(rough, rough_centre)].concat(),
            ),
            centre: roots(joined(smooth_centre, rough_centre)),
        }
    }
}

#[inline(always)]
fn count<S: Simd>(simd: S, bins: &mut Bins, rgb: [u8; 3]) {
    let [red, green, blue] = rgb.map(i32::from);
    let value = red.max(green).max(blue);
    let chroma = value - red.min(green).min(blue);
    // The way round the hexagon of hues, in units of the chroma, from a turn before red.
    let sixths = if value == red {
        6 * chroma + green - blue
    } else if value == green {
        2 * chroma + blue - red
    } else {
        4 * chroma + red - green
    };
    let hue = sixths as f32 * (HUES as f32 / 6.0) / chroma.max(1) as f32;
    let last = (SATURATIONS - 1) as f32;
    let saturation = (chroma as f32 * (last / HIGHEST_SATURATION)
        / (value as f32 + SATURATION_DAMPING))
        .min(last);

    let off = f32x4::from_slice(simd, &[0.0, 1.0, 2.0, 3.0]) - value as f32 * (3.0 / 255.0);
    let values = (f32x4::splat(simd, 1.0) - off.abs()).max(0.0);
    for (saturation, share) in between(saturation) {
        for (hue, hue_share) in between(hue) {
            let bin = &mut bins[saturation % SATURATIONS][hue % HUES];
            (f32x4::load_array_ref(simd, bin) + values * (share * hue_share)).store_array(bin);
        }
    }
}

/// The bins on either side of a place, each with its share.
#[inline(always)]
fn between(place: f32) -> [(usize, f32); 2] {
    let below = place as u8;
    let past = place - f32::from(below);
    [(below.into(), 1.0 - past), (usize::from(below) + 1, past)]
}

/// The sum of two histograms, with one bin for each value of grey.
fn joined(a: &Bins, b: &Bins) -> Vec<f32> {
    let [a, b] = [a, b].map(|bins| bins.as_flattened().as_flattened());
    let sums: Vec<_> = a.iter().zip(b).map(|(a, b)| a + b).collect();
    let (greys, colours) = sums.split_at(HUES * VALUES);
    let grey = |value| greys.iter().skip(value).step_by(VALUES).sum();
    (0..VALUES).map(grey).chain(colours.iter().copied()).collect()
}

fn roots(amounts: Vec<f32>) -> Vec<f32> {
    let total: f32 = amounts.iter().sum();
    amounts.into_iter().map(|amount| (amount / total).sqrt()).collect()
}
