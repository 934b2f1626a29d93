//! From a file's colour space to sRGB.
//!
//! `moxcms` parses profiles, and supplies the primaries and the matrix algebra. Its transforms are
//! not used: they add 77 KB to the gzipped wasm, lack black point compensation, and fuse
//! multiplying with adding on some machines only, which changes a rare sample. Its curves, grids
//! and Lab fuse too, and so do its matrix products, except for the `const` ones.

#[cfg(feature = "rare-formats")]
mod cicp;
mod curve;
mod lab;
mod srgb;
mod table;

use std::array;

use moxcms::{ColorProfile, DataColorSpace, Matrix3d, Matrix3f, Vector3f};

use super::model::Model;
use curve::Curve;
use table::Table;

/// The many sRGB profiles in circulation differ from each other by less than this.
const SAME_PRIMARIES: f64 = 0.005;

/// A colour space other than sRGB.
pub struct Profile(Kind);

enum Kind {
    /// Each byte as linear light, then a matrix to linear sRGB.
    Shaper { light: Box<[[f32; 256]; 3]>, matrix: Matrix3f },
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
                Self::shaper([&Curve::from_icc(icc.gray_trc.as_ref()?)?; 3], Matrix3d::IDENTITY)
            }
            (DataColorSpace::Rgb, Model::Grey | Model::Rgb) => {
                let (Some(red), Some(green), Some(blue)) =
                    (&icc.red_trc, &icc.green_trc, &icc.blue_trc)
                else {
                    return Self::table(&icc, &[0; 3]);
                };
                let [red, green, blue] = [red, green, blue].map(Curve::from_icc);
                let matrix = srgb::matrix_from_xyz().mat_mul_const(icc.colorant_matrix());
                Self::shaper([&red?, &green?, &blue?], matrix)
            }
            _ => None,
        }
    }

    /// `None` for sRGB, and for the video spaces that viewers show as sRGB.
    #[cfg(feature = "rare-formats")]
    pub fn from_cicp(primaries: u16, transfer: u16) -> Option<Self> {
        Self::shaper([&cicp::curve(transfer); 3], cicp::matrix(primaries))
    }

    fn shaper(curves: [&Curve; 3], matrix: Matrix3d) -> Option<Self> {
        let light = Box::new(curves.map(Curve::at_each_byte));
        let mut entries = matrix.v.as_flattened().iter().zip(Matrix3d::IDENTITY.v.as_flattened());
        let is_srgb = entries.all(|(a, b)| (a - b).abs() < SAME_PRIMARIES)
            && light.iter().all(|channel| {
                (0..=u8::MAX).zip(channel).all(|(byte, &v)| srgb::encode(v).abs_diff(byte) <= 1)
            });
        (!is_srgb).then_some(Self(Kind::Shaper { light, matrix: matrix.to_f32() }))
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
                let v = array::from_fn(|i| light[i][usize::from(pixel[i])]);
                matrix.mul_vector(Vector3f { v }).v
            }
            Kind::Table { table, black } => {
                srgb::from_xyz(table.to_xyz(pixel)).map(|v| (v - black) / (1.0 - black))
            }
        };
        linear.map(srgb::encode)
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
    srgb::from_xyz(lab::to_xyz(l, a, b)).map(srgb::encode)
}
