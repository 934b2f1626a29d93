//! PNG, WebP, GIF, BMP and PNM, which the `image` crate reads as they are. An animation gives its
//! first frame.

use std::error::Error;
use std::io::{self, Cursor};

use image::{ColorType, ImageDecoder, ImageError, codecs};

use crate::geometry::Size;
use crate::picture::decoder::{Decoder, Fault, Header, allocate};
use crate::picture::model::Model;
use crate::picture::orientation::Orientation;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::{Alpha, Samples, narrow_u16};

/// The most that metadata, which may be compressed, is allowed to grow to.
const METADATA_BYTES: u64 = 64 << 20;

type Opened<'a> = Result<Box<dyn ImageDecoder + 'a>, Fault>;

/// Each codec is named here, since `image`'s own choice by format would link them all.
pub struct Plain {
    open: fn(&[u8]) -> Opened,
    /// What the codec holds beside its output, at worst.
    scratch_bytes_a_pixel: u64,
    /// Whether alpha that is zero throughout was merely left unset, as browsers take it to be.
    alpha_may_be_unset: bool,
}

#[cfg(feature = "web-formats")]
pub const PNG: Plain = Plain {
    open: |bytes| {
        let limits = allowing(METADATA_BYTES);
        Ok(Box::new(codecs::png::PngDecoder::with_limits(Cursor::new(bytes), limits)?))
    },
    scratch_bytes_a_pixel: 0,
    alpha_may_be_unset: false,
};

#[cfg(feature = "web-formats")]
pub const WEBP: Plain = Plain {
    open: |bytes| {
        // The lossy codec would make up what is missing. A last byte of padding may be left out.
        let &[_, _, _, _, a, b, c, d, ref content @ ..] = bytes else {
            return Err(Fault::Truncated);
        };
        if u64::from(u32::from_le_bytes([a, b, c, d])) > content.len() as u64 + 1 {
            return Err(Fault::Truncated);
        }
        Ok(Box::new(codecs::webp::WebPDecoder::new(Cursor::new(bytes))?))
    },
    scratch_bytes_a_pixel: 8,
    alpha_may_be_unset: false,
};

#[cfg(feature = "rare-formats")]
pub const GIF: Plain = Plain {
    open: |bytes| Ok(Box::new(codecs::gif::GifDecoder::new(Cursor::new(bytes))?)),
    scratch_bytes_a_pixel: 5,
    alpha_may_be_unset: false,
};

#[cfg(feature = "rare-formats")]
pub const BMP: Plain = Plain {
    open: |bytes| Ok(Box::new(codecs::bmp::BmpDecoder::new(Cursor::new(bytes))?)),
    scratch_bytes_a_pixel: 0,
    alpha_may_be_unset: true,
};

#[cfg(feature = "rare-formats")]
pub const PNM: Plain = Plain {
    open: |bytes| {
        let decoder = codecs::pnm::PnmDecoder::new(bytes)?;
        let colour = decoder.color_type();
        // The codec would read each half of such a sample as a sample.
        if decoder.header().maximal_sample() > 255
            && colour.bytes_per_pixel() == colour.channel_count()
        {
            return Err(Fault::Unsupported("samples of over 8 bits without a TUPLTYPE".into()));
        }
        Ok(Box::new(decoder))
    },
    scratch_bytes_a_pixel: 0,
    alpha_may_be_unset: false,
};

impl Decoder for Plain {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let mut decoder = (self.open)(bytes)?;
        let orientation = orientation(&mut *decoder);
        let size = orientation.turn_size(decoder.dimensions().into());
        let colour = decoder.color_type();
        let grey_to_rgb = if colour.has_color() { 0 } else { 3 };
        let turning = if orientation == Orientation::UPRIGHT { 0 } else { 3 };
        let copies = grey_to_rgb + turning + self.scratch_bytes_a_pixel;
        let a_pixel = u64::from(colour.bytes_per_pixel()) + copies;
        Ok(Header::new(size, size.pixels().saturating_mul(a_pixel)))
    }

    fn decode(&self, bytes: &[u8], _: Reduction) -> Result<Raster, Fault> {
        let mut decoder = (self.open)(bytes)?;
        let (size, colour) = (Size::from(decoder.dimensions()), decoder.color_type());
        let orientation = orientation(&mut *decoder);
        let icc = decoder.icc_profile().unwrap_or_default();
        // A GIF's frame may claim to be far larger than the picture in its header.
        decoder
            .set_limits(allowing(METADATA_BYTES + self.scratch_bytes_a_pixel * size.pixels()))?;
        let mut bytes = allocate(decoder.total_bytes())?;
        decoder.read_image_boxed(&mut bytes)?;
        if colour.bytes_per_pixel() > colour.channel_count() {
            narrow_u16(&mut bytes, colour.channel_count().into(), colour.has_alpha());
        }
        if self.alpha_may_be_unset && colour == ColorType::Rgba8 {
            let pixels = bytes.as_chunks_mut::<4>().0;
            if pixels.iter().all(|pixel| pixel[3] == 0) {
                pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            }
        }
        let model = if colour.has_color() { Model::Rgb } else { Model::Grey };
        let alpha = colour.has_alpha().then_some(Alpha::Straight);
        Ok(Samples { bytes, size, model, alpha }.into_raster(icc.as_deref(), orientation))
    }
}

fn orientation(decoder: &mut dyn ImageDecoder) -> Orientation {
    Orientation::from_exif(&decoder.exif_metadata().ok().flatten().unwrap_or_default())
}

fn allowing(bytes: u64) -> image::Limits {
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(bytes);
    limits
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Corrupt(error.to_string()),
        }
    }
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            ImageError::Unsupported(error) => Self::Unsupported(error.to_string()),
            ImageError::Limits(_) => Self::Corrupt("a part of it is implausibly large".into()),
            // The outer message would only name the format again.
            _ => match error.source().unwrap_or(&error).to_string() {
                cause if cause.eq_ignore_ascii_case("unexpected end of file") => Self::Truncated,
                cause if cause.starts_with("Not enough data") => Self::Truncated,
                cause => Self::Corrupt(cause),
            },
        }
    }
}
