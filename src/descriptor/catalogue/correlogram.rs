//! The colour autocorrelogram (Huang and others 1997), with the parameters of Takala, Ahonen and
//! Pietikäinen: how likely is a pixel at each distance to have the same colour?

use fearless_simd::{dispatch, prelude::*};
use image::RgbImage;

use super::{Definition, Recipe};
use crate::imaging::{Plane, map_rgb, zip};
use crate::simd;

pub const DEFINITION: Definition = Definition {
    name: "correlogram",
    parts: DISTANCES.len(),
    part_bins: COLOURS,
    recipe: Recipe::Whole(describe),
};

/// Four levels of each of red, green and blue.
const COLOURS: usize = 64;
const DISTANCES: [i32; 4] = [1, 3, 5, 7];
const REACH: u32 = 7;

fn describe(picture: &RgbImage) -> Vec<f32> {
    let [colours] = dispatch!(simd::level(), simd => {
        map_rgb(simd, picture, #[inline(always)] |[r, g, b]| [(r >> 6) << 4 | (g >> 6) << 2 | b >> 6])
    });
    // What lies outside the picture has no pixel's colour.
    let framed = colours.framed(REACH, COLOURS as u8);
    let [a, b, c, d] = DISTANCES.map(|distance| alike_on_ring(&framed, distance));

    let (mut pixels, mut alike) = ([0u64; COLOURS], [[0u64; DISTANCES.len()]; COLOURS]);
    for (at, &colour) in colours.bytes().iter().enumerate() {
        let colour = usize::from(colour) % COLOURS;
        pixels[colour] += 1;
        for (sum, plane) in alike[colour].iter_mut().zip([&a, &b, &c, &d]) {
            *sum += u64::from(plane.bytes()[at]);
        }
    }
    let chance = |bin: usize| {
        let (part, colour) = (bin / COLOURS, bin % COLOURS);
        alike[colour][part] as f32 / (pixels[colour].max(1) * 8 * DISTANCES[part] as u64) as f32
    };
    (0..DISTANCES.len() * COLOURS).map(chance).collect()
}

/// For each pixel, how many of the 8 × `distance` on the square around it share its colour.
fn alike_on_ring(framed: &Plane, distance: i32) -> Plane {
    let at = |x, y| framed.shifted(REACH, (x, y));
    let (centre, d) = (at(0, 0), distance);
    // Each pass takes one pixel from each half of each side.
    (0..d).fold(Plane::blank(centre.size()), |so_far, i| {
        let (e, f, g, h) = (at(d, i), at(-i, d), at(-d, -i), at(i, -d));
        let (j, k, l, m) = (at(d, i - d), at(d - i, d), at(-d, d - i), at(i - d, -d));
        let views = [so_far.whole(), centre, e, f, g, h, j, k, l, m];
        let [counts] = dispatch!(simd::level(), simd => {
            zip(simd, views, #[inline(always)] |[mut count, centre, others @ ..]| {
                for other in &others {
                    count -= other.simd_eq(centre).to_vector().cast_unsigned();
                }
                [count]
            })
        });
        counts
    })
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use image::{Rgb, RgbImage};

    use crate::imaging::testing::{check, pictures};
    use super::describe;

    #[test]
    fn two_black_pixels_beside_two_white_each_have_one_neighbour_alike() {
        let picture = RgbImage::from_fn(4, 1, |x, _| Rgb([if x < 2 { 0 } else { 255 }; 3]));
        let mut expected = [0.0; 256];
        (expected[0], expected[63]) = (1.0 / 8.0, 1.0 / 8.0);
        assert_eq!(describe(&picture), expected);
    }

    #[test]
    fn equals_its_plain_twin() {
        check(pictures(1), |picture| {
            let colour = |x: i32, y: i32| {
                let Rgb([r, g, b]) = picture.get_pixel_checked(x as u32, y as u32)?;
                Some(usize::from(r / 64 * 16 + g / 64 * 4 + b / 64))
            };
            let (mut alike, mut pairs) = ([0; 256], [0; 256]);
            for (x, y, _) in picture.enumerate_pixels() {
                let (x, y) = (x as i32, y as i32);
                for (dx, dy) in (-7..=7).flat_map(|dx: i32| (-7..=7).map(move |dy: i32| (dx, dy))) {
                    let distance = dx.abs().max(dy.abs()) as usize;
                    if distance % 2 == 1 {
                        let bin = distance / 2 * 64 + colour(x, y).unwrap();
                        pairs[bin] += 1;
                        alike[bin] += u32::from(colour(x + dx, y + dy) == colour(x, y));
                    }
                }
            }
            let expected = (0..256).map(|bin| alike[bin] as f32 / pairs[bin].max(1) as f32);
            assert_eq!(describe(picture), expected.collect::<Vec<_>>());
        });
    }
}
