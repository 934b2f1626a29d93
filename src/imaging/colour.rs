//! From interleaved red, green and blue to planes.

use fearless_simd::{dispatch, prelude::*, u8x16};
use image::RgbImage;

use super::{LANES, Pixels, Plane, Wide};
use crate::simd;

/// BT.601 weights of red, green and blue, in 65,536ths, as Pillow has them.
const LUMA: [u16; 3] = [19_595, 38_470, 7_471];

/// The picture's luma.
pub fn grey(picture: &RgbImage) -> Plane {
    let [plane] = dispatch!(simd::level(), simd => {
        map_rgb(simd, picture, #[inline(always)] |rgb| [luma(rgb)])
    });
    plane
}

/// Luma, and half of how much more blue and red there is than that, around 128.
pub fn luma_and_chroma(picture: &RgbImage) -> (Plane, [Plane; 2]) {
    let [grey, blue, red] = dispatch!(simd::level(), simd => {
        map_rgb(simd, picture, #[inline(always)] |rgb| {
            let grey = luma(rgb);
            [grey, half_excess(rgb[2], grey), half_excess(rgb[0], grey)]
        })
    });
    (grey, [blue, red])
}

/// Luma; red against green; and yellow against blue. The last two lie around 128.
pub fn opponents(picture: &RgbImage) -> [Plane; 3] {
    dispatch!(simd::level(), simd => map_rgb(simd, picture, #[inline(always)] |rgb| {
        let (red, green, blue) = (Wide::new(rgb[0]), Wide::new(rgb[1]), Wide::new(rgb[2]));
        let (redness, yellowness) = (red - green + 256, red + green - blue * 2 + 513);
        [luma(rgb), (redness >> 1).clamped(), (yellowness >> 2).clamped()]
    }))
}

/// Red, green and blue.
pub fn primaries(picture: &RgbImage) -> [Plane; 3] {
    dispatch!(simd::level(), simd => map_rgb(simd, picture, #[inline(always)] |rgb| rgb))
}

/// The weighted sum, rounded. Taking each weight's two bytes apart keeps it within 16 bits.
#[inline(always)]
fn luma<S: Simd>(rgb: [Pixels<S>; 3]) -> Pixels<S> {
    let simd = rgb[0].simd;
    let (mut high, mut low) = (Wide::splat(simd, 128), Wide::splat(simd, 0));
    for (&channel, weight) in rgb.iter().zip(&LUMA) {
        high = high + Wide::new(channel) * (weight >> 8) as i16;
        low = low + Wide::new(channel) * (weight & 0xff) as i16;
    }
    (high + (low >> 8)).high_bytes()
}

#[inline(always)]
fn half_excess<S: Simd>(channel: Pixels<S>, grey: Pixels<S>) -> Pixels<S> {
    ((Wide::new(channel) - Wide::new(grey) + 256) >> 1).clamped()
}

/// Runs a kernel over the red, green and blue of a picture, as [`zip`](super::zip) does.
#[inline(always)]
pub fn map_rgb<S: Simd, const M: usize>(
    simd: S,
    picture: &RgbImage,
    kernel: impl Fn([Pixels<S>; 3]) -> [Pixels<S>; M],
) -> [Plane; M] {
    let mut planes = [picture.dimensions().into(); M].map(Plane::blank);
    let (chunks, rest) = picture.as_raw()[..3 * planes[0].bytes().len()].as_chunks();
    let mut last = [0; 3 * LANES];
    last[..rest.len()].copy_from_slice(rest);
    for at in 0..=chunks.len() {
        let results = kernel(deinterleave(simd, chunks.get(at).unwrap_or(&last)));
        for (plane, vector) in planes.iter_mut().zip(&results) {
            vector.store_array(&mut plane.vectors_mut(at * LANES, 1)[0]);
        }
    }
    planes
}

/// A riffle of 96 bytes moves byte `i` to `2i mod 95`, so five move `3p + c` to `32c + p`.
#[inline(always)]
fn deinterleave<S: Simd>(simd: S, bytes: &[u8; 3 * LANES]) -> [Pixels<S>; 3] {
    let mut deck = [u8x16::splat(simd, 0); 6];
    for (vector, chunk) in deck.iter_mut().zip(bytes.as_chunks().0) {
        *vector = u8x16::load_array_ref(simd, chunk);
    }
    for _ in 0..5 {
        let [a, b, c, d, e, f] = deck;
        let (first, second, third) = (a.interleave(d), b.interleave(e), c.interleave(f));
        deck = [first.0, first.1, second.0, second.1, third.0, third.1];
    }
    [deck[0].combine(deck[1]), deck[2].combine(deck[3]), deck[4].combine(deck[5])]
}
