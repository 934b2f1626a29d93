//! From a file's colour space to sRGB.
//!
//! `moxcms` parses ICC profiles, but they are applied here: its transforms round differently on
//! each instruction set. Everything below is plain `f32` arithmetic in a fixed order.

#[cfg(feature = "rare-formats")]
mod cicp;
mod curve;
mod table;

use std::array;

use moxcms::{ColorProfile, DataColorSpace};

use super::model::Model;
use curve::{Curve, encode_srgb};
use table::Table;

type Matrix = [[f32; 3]; 3];

/// From the XYZ of ICC profiles, whose white is D50, to linear sRGB (Bradford adaptation).
const XYZ_TO_SRGB: Matrix =
    [[3.1341, -1.6174, -0.4906], [-0.9788, 1.9163, 0.0334], [0.0720, -0.2290, 1.4054]];
const IDENTITY: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// The many sRGB profiles in circulation differ from each other by less than this.
const SAME_PRIMARIES: f32 = 0.005;

/// A colour space other than sRGB.
pub struct Profile(Kind);

enum Kind {
    /// Each byte as linear light, then a matrix to linear sRGB.
    Shaper { light: Box<[[f32; 256]; 3]>, matrix: Matrix },
    /// `black` is the light of the darkest colour, which for ink is well above 0.
    Table { table: Box<Table>, black: f32 },
}

impl Profile {
    /// `None` for sRGB, and for a profile that is broken or made for another model: viewers show
    /// such a picture as if it had none.
    pub fn from_icc(icc: &[u8], model: Model) -> Option<Self> {
        let icc = ColorProfile::new_from_slice(icc).ok()?;
        match (icc.color_space, model) {
            (DataColorSpace::Cmyk, Model::Cmyk) => Self::table(&icc, &[u8::MAX; 4]),
            (DataColorSpace::Gray, Model::Grey | Model::Rgb) if icc.pcs == DataColorSpace::Xyz => {
                Self::shaper([&Curve::from_icc(icc.gray_trc.as_ref()?)?; 3], IDENTITY)
            }
            (DataColorSpace::Rgb, Model::Grey | Model::Rgb) => {
                let (Some(red), Some(green), Some(blue)) =
                    (&icc.red_trc, &icc.green_trc, &icc.blue_trc)
                else {
                    return Self::table(&icc, &[0; 3]);
                };
                let [red, green, blue] = [red, green, blue].map(Curve::from_icc);
                let columns = [icc.red_colorant, icc.green_colorant, icc.blue_colorant]
                    .map(|xyz| multiply(&XYZ_TO_SRGB, [xyz.x, xyz.y, xyz.z].map(|v| v as f32)));
                let matrix = array::from_fn(|row| columns.map(|column| column[row]));
                Self::shaper([&red?, &green?, &blue?], matrix)
            }
            _ => None,
        }
    }

    fn shaper(curves: [&Curve; 3], matrix: Matrix) -> Option<Self> {
        let light = Box::new(curves.map(Curve::at_each_byte));
        let mut entries = matrix.as_flattened().iter().zip(IDENTITY.as_flattened());
        let is_srgb = entries.all(|(a, b)| (a - b).abs() < SAME_PRIMARIES)
            && light.iter().all(|channel| {
                (0..=u8::MAX).zip(channel).all(|(byte, &v)| encode_srgb(v).abs_diff(byte) <= 1)
            });
        (!is_srgb).then_some(Self(Kind::Shaper { light, matrix }))
    }

    fn table(icc: &ColorProfile, darkest: &[u8]) -> Option<Self> {
        /// A "black" that is lighter than this is not one: the profile is for a negative, say.
        const LIGHTEST_BLACK: f32 = 0.18;
        let table = Box::new(Table::from_icc(icc, darkest.len())?);
        let [_, black, _] = table.to_xyz(darkest);
        Some(Self(Kind::Table { table, black: if black < LIGHTEST_BLACK { black } else { 0.0 } }))
    }

    /// Converts one pixel: three bytes of light, or four of ink.
    #[inline]
    pub fn to_srgb(&self, pixel: &[u8]) -> [u8; 3] {
        let linear = match &self.0 {
            Kind::Shaper { light, matrix } => {
                multiply(matrix, array::from_fn(|i| light[i][usize::from(pixel[i])]))
            }
            Kind::Table { table, black } => {
                multiply(&XYZ_TO_SRGB, table.to_xyz(pixel)).map(|v| (v - black) / (1.0 - black))
            }
        };
        linear.map(encode_srgb)
    }

    /// Converts RGB pixels in place.
    pub fn convert_rgb(&self, pixels: &mut [[u8; 3]]) {
        for pixel in pixels {
            *pixel = self.to_srgb(pixel);
        }
    }
}

/// The sRGB bytes of a CIE L\*a\*b\* colour whose white is D50.
#[cfg(feature = "rare-formats")]
pub fn lab_to_srgb(l: f32, a: f32, b: f32) -> [u8; 3] {
    multiply(&XYZ_TO_SRGB, table::lab_to_xyz(l, a, b)).map(encode_srgb)
}

#[inline]
fn multiply(matrix: &Matrix, [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}
