//! Luma and chroma: their conversion to RGB, and chroma that several pixels share.

use super::directory::{Directory, invalid};
use super::tag::Tag;
use crate::geometry::Size;
use crate::picture::decoder::Fault;

pub struct YCbCr {
    /// The code for zero in each channel, and the worth of one step from it.
    ranges: [(f32, f32); 3],
    /// What Cb and Cr add to each of red, green and blue.
    weights: [[f32; 2]; 3],
}

impl YCbCr {
    /// JPEG's, which is also TIFF's default.
    pub const JFIF: Self = Self {
        ranges: [(0.0, 1.0), (128.0, 1.0), (128.0, 1.0)],
        weights: [[0.0, 1.402], [-0.344_136, -0.714_136], [1.772, 0.0]],
    };

    pub fn read(directory: &Directory) -> Self {
        let mut ycbcr = Self::JFIF;
        let luma = directory.fractions(Tag::YCbCrCoefficients);
        if let Some([red, green, blue]) = luma.filter(|[_, green, _]| *green > 0.0) {
            let (cb, cr) = (2.0 - 2.0 * blue, 2.0 - 2.0 * red);
            let weights = [[0.0, cr], [-cb * blue / green, -cr * red / green], [cb, 0.0]];
            ycbcr.weights = weights.map(|row| row.map(|weight| weight as f32));
        }
        if let Some(codes) = directory.fractions::<6>(Tag::ReferenceBlackWhite) {
            let channels = codes.as_chunks().0.iter().zip([255.0, 127.0, 127.0]);
            for (range, (&[black, white], full)) in ycbcr.ranges.iter_mut().zip(channels) {
                // Some writers give the chroma RGB's black of 0, which would tint everything.
                if white > black && (black > 0.0 || range.0 == 0.0) {
                    *range = (black as f32, (full / (white - black)) as f32);
                }
            }
        }
        ycbcr
    }

    /// Converts the first three bytes of each pixel.
    pub fn to_rgb(&self, bytes: &mut [u8], channels: usize) {
        for pixel in bytes.chunks_exact_mut(channels).filter_map(<[u8]>::first_chunk_mut::<3>) {
            let [y, cb, cr] =
                [0, 1, 2].map(|c| (f32::from(pixel[c]) - self.ranges[c].0) * self.ranges[c].1);
            *pixel = self.weights.map(|[of_cb, of_cr]| (y + (of_cb * cb + of_cr * cr) + 0.5) as u8);
        }
    }
}

/// The pixels in a data unit, which holds the luma of each and then one Cb and one Cr.
#[derive(Clone, Copy)]
pub struct Subsampling(Size);

impl Subsampling {
    /// `None` if each pixel has its own chroma.
    pub fn read(directory: &Directory) -> Result<Option<Self>, Fault> {
        let field = directory.field(Tag::YCbCrSubSampling)?;
        match [0, 1].map(|axis| field.get(axis).unwrap_or(2)) {
            [1, 1] => Ok(None),
            [x @ (1 | 2 | 4), y @ (1 | 2 | 4)] => Ok(Some(Self(Size::new(x as u32, y as u32)))),
            _ => Err(invalid(Tag::YCbCrSubSampling)),
        }
    }

    /// The bytes in the units that cover `size`.
    pub fn bytes(self, size: Size) -> u64 {
        let Self(unit) = self;
        let units = Size::new(size.width.div_ceil(unit.width), size.height.div_ceil(unit.height));
        units.pixels().saturating_mul(unit.pixels() + 2)
    }

    /// Fills rows of `width` pixels, giving each its unit's chroma.
    pub fn expand(self, units: &[u8], rows: &mut [u8], width: usize) {
        let (across, down) = (self.0.width as usize, self.0.height as usize);
        let lumas = across * down;
        for (y, row) in rows.as_chunks_mut().0.chunks_exact_mut(width).enumerate() {
            let units = units.chunks_exact(lumas + 2).skip(y / down * width.div_ceil(across));
            for (pixels, unit) in row.chunks_mut(across).zip(units) {
                for (pixel, &luma) in pixels.iter_mut().zip(&unit[y % down * across..]) {
                    *pixel = [luma, unit[lumas], unit[lumas + 1]];
                }
            }
        }
    }
}
