//! From whatever samples a decoder gives to three bytes a pixel, inside the decoder's own buffer.

use std::array;
use std::sync::Arc;

use image::RgbImage;

use super::model::Model;
use super::orientation::Orientation;
use super::profile::Profile;
use super::raster::{Raster, Reduction};
use crate::geometry::Size;

/// What shows through a transparent picture, so that a cut-out matches its photograph on white.
const BACKGROUND: u8 = 255;
/// What shows instead through a picture that would vanish on white.
const BACKGROUND_FOR_WHITE_SHAPES: u8 = 48;
/// A pixel with no channel below this is hard to see on white.
const NEARLY_WHITE: u8 = 232;
/// A picture would vanish if less than one part in this many of it can be seen on white.
const VISIBLE_ONE_IN: u64 = 10;

/// Scanners and scientific cameras leave 8, 10 or 12 bits unscaled in a 16-bit file. A picture
/// that stays within such a range would be all but black, so that range is taken for the full one.
pub const UNSCALED_WHITES: [f32; 3] = [255.0, 1023.0, 4095.0];

/// How the channel after the colours is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    Straight,
    Premultiplied,
}

/// Interleaved samples of one byte each.
pub struct Samples {
    pub bytes: Vec<u8>,
    pub size: Size,
    pub model: Model,
    pub alpha: Option<Alpha>,
}

impl Samples {
    /// An opaque RGB raster at full size, given the file's ICC profile, if any, and orientation.
    pub fn into_raster(self, icc: Option<&[u8]>, orientation: Orientation) -> Raster {
        let Self { mut bytes, size, model, alpha } = self;
        match (model, alpha) {
            (_, None) => {}
            (Model::Grey, Some(alpha)) => flatten::<2, 1>(&mut bytes, alpha),
            (Model::Rgb, Some(alpha)) => flatten::<4, 3>(&mut bytes, alpha),
            (Model::Cmyk, Some(alpha)) => flatten::<5, 4>(&mut bytes, alpha),
        }
        let mut profile = icc.and_then(|icc| Profile::from_icc(icc, model));
        match model {
            Model::Grey => map_in_place(&mut bytes, |[grey]| [grey; 3]),
            Model::Rgb => {}
            Model::Cmyk => match profile.take() {
                Some(profile) => {
                    map_in_place(&mut bytes, |cmyk: [u8; 4]| profile.to_srgb(&cmyk.map(|v| !v)));
                }
                None => map_in_place(&mut bytes, |[c, m, y, k]| [c, m, y].map(|v| times(v, k))),
            },
        }
        bytes.shrink_to_fit();
        let pixels = RgbImage::from_raw(size.width, size.height, bytes);
        Raster {
            pixels: Arc::new(pixels.expect("the samples fit their size")),
            reduction: Reduction::Full,
            orientation,
            profile: profile.map(Arc::new),
        }
    }
}

/// Cuts 16-bit samples in native byte order down to bytes.
pub fn narrow_u16(bytes: &mut Vec<u8>, channels: usize, has_alpha: bool) {
    let range = |_, highest| (0.0, full_scale_of_u16(highest));
    narrow(bytes, channels, has_alpha, |sample| f32::from(u16::from_ne_bytes(sample)), range);
}

/// The value that stands for white, in 16-bit samples that go up to `highest`.
pub fn full_scale_of_u16(highest: f32) -> f32 {
    let full = UNSCALED_WHITES.into_iter().find(|&full| highest <= full);
    full.unwrap_or(f32::from(u16::MAX))
}

/// Cuts samples of `N` bytes down to one. `range` picks the values that become 0 and 255 from the
/// lowest and highest finite ones; it is asked about the colours and about alpha separately.
pub fn narrow<const N: usize>(
    bytes: &mut Vec<u8>,
    channels: usize,
    has_alpha: bool,
    read: impl Fn([u8; N]) -> f32,
    range: impl Fn(f32, f32) -> (f32, f32),
) {
    let colours = channels - usize::from(has_alpha);
    let mut extremes = [(f32::MAX, f32::MIN); 2];
    for pixel in bytes.as_chunks().0.chunks_exact(channels) {
        for (channel, &sample) in pixel.iter().enumerate() {
            let (lowest, highest) = &mut extremes[usize::from(channel == colours)];
            let value = read(sample);
            if (value < *lowest || value > *highest) && value.is_finite() {
                (*lowest, *highest) = (lowest.min(value), highest.max(value));
            }
        }
    }
    let scales = extremes.map(|(lowest, highest)| {
        let (black, white) = range(lowest, highest);
        (black, 255.0 / (white - black))
    });
    let mut channel = 0;
    map_in_place(bytes, |sample| {
        let (black, gain) = scales[usize::from(channel == colours)];
        channel = if channel + 1 == channels { 0 } else { channel + 1 };
        [((read(sample) - black) * gain + 0.5) as u8]
    });
}

/// Lays the pixels over a background, which depends only on what is visible of them.
fn flatten<const FROM: usize, const TO: usize>(bytes: &mut Vec<u8>, kind: Alpha) {
    let over = |background: u8, pixel: [u8; FROM]| -> [u8; TO] {
        let alpha = pixel[TO];
        let weight = if kind == Alpha::Straight { alpha } else { u8::MAX };
        array::from_fn(|i| times(pixel[i], weight).saturating_add(times(background, !alpha)))
    };
    let (mut drawn, mut visible_on_white) = (0_u64, 0_u64);
    for pixel in bytes.as_chunks::<FROM>().0 {
        let alpha = pixel[TO];
        let pale = if kind == Alpha::Straight { NEARLY_WHITE } else { times(NEARLY_WHITE, alpha) };
        let is_visible = pixel[..TO].iter().any(|&colour| colour < pale);
        drawn += u64::from(alpha);
        visible_on_white += u64::from(alpha) * u64::from(is_visible);
    }
    let would_vanish = visible_on_white * VISIBLE_ONE_IN < drawn;
    let background = if would_vanish { BACKGROUND_FOR_WHITE_SHAPES } else { BACKGROUND };
    map_in_place(bytes, |pixel| over(background, pixel));
}

/// The product of two fractions of 255, rounded.
fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// Replaces each group of `FROM` bytes by `TO` bytes: front to back, unless the groups grow.
pub fn map_in_place<const FROM: usize, const TO: usize>(
    bytes: &mut Vec<u8>,
    mut map: impl FnMut([u8; FROM]) -> [u8; TO],
) {
    let groups = bytes.len() / FROM;
    if TO > FROM {
        bytes.reserve_exact(groups * (TO - FROM));
        bytes.resize(groups * TO, 0);
    }
    let buffer = bytes.as_mut_slice();
    for step in 0..groups {
        let group = if TO > FROM { groups - 1 - step } else { step };
        buffer.as_chunks_mut().0[group] = map(buffer.as_chunks().0[group]);
    }
    bytes.truncate(groups * TO);
}
