//! The first page of a TIFF.
//!
//! This goes to the `tiff` crate directly. By way of `image`, scans with a palette, float greys
//! or JPEG compression are refused, and CMYK loses its profile.

mod rewrite;

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::Arc;

use tiff::decoder::{BufferLayoutPreference, Limits};
use tiff::tags::{ExtraSamples, SampleFormat, Tag, Type, ValueBuffer};
use tiff::{ColorType, TiffError};

use super::{Decoder, Fault, Header, allocate};
use crate::geometry::Size;
use crate::picture::orientation::Orientation;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::{Alpha, Model, Samples, map_in_place, narrow, narrow_u16};
use rewrite::rewrite;

const JPEG_COMPRESSION: u16 = 7;

/// A decoder for each page: at least one.
pub(super) fn pages(_: &[u8]) -> Result<Vec<Arc<dyn Decoder>>, Fault> {
    Ok(vec![Arc::new(Tiff)])
}

struct Tiff;

impl Decoder for Tiff {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let bytes = rewrite(bytes)?.bytes;
        let mut page = Page::open(&bytes)?;
        let (pixels, stored) = (page.size.pixels(), page.layout.complete_len as u64);
        let chunk = Size::from(page.decoder.chunk_dimensions());
        let chunk = Size::new(chunk.width, chunk.height.min(page.size.height));
        let is_jpeg = tag(&mut page.decoder, Tag::Compression) == Some(JPEG_COMPRESSION);
        let if_so = |condition, bytes: u64| if condition { bytes } else { 0 };
        let memory = [
            stored,
            if_so(matches!(bytes, Cow::Owned(_)), bytes.len() as u64),
            if_so(is_jpeg, bytes.len() as u64 + chunk.pixels().saturating_mul(4)),
            if_so(page.layout.planes > 1, stored),
            if_so(page.model == Model::Grey, pixels.saturating_mul(4)),
            if_so(page.orientation != Orientation::UPRIGHT, pixels.saturating_mul(3)),
        ];
        let memory = memory.into_iter().fold(0, u64::saturating_add);
        Ok(Header {
            coded_size: chunk,
            ..Header::new(page.orientation.turn_size(page.size), memory)
        })
    }

    fn decode(&self, bytes: &[u8], _: Reduction) -> Result<Raster, Fault> {
        let file = rewrite(bytes)?;
        let mut page = Page::open(&file.bytes)?;
        let mut bytes = page.read_bytes()?;
        let mut model = page.model;
        if file.has_palette {
            let palette = page.palette()?;
            map_in_place(&mut bytes, |[index]| palette[usize::from(index)]);
            model = Model::Rgb;
        } else if matches!(page.colour, ColorType::YCbCr(_)) {
            map_in_place(&mut bytes, ycbcr_to_rgb);
        } else if model == Model::Cmyk {
            for pixel in bytes.chunks_exact_mut(page.channels()) {
                let paper = if page.alpha == Some(Alpha::Premultiplied) { pixel[4] } else { 255 };
                pixel[..4].iter_mut().for_each(|ink| *ink = paper.saturating_sub(*ink));
            }
        }
        let mut icc = ValueBuffer::empty(Type::UNDEFINED);
        let entry = page.decoder.image_ifd().find_tag_buf(Tag::IccProfile, &mut icc);
        let icc = entry.ok().flatten().map(|_| icc.as_bytes());
        let samples = Samples { bytes, size: page.size, model, alpha: page.alpha };
        Ok(samples.into_raster(icc, page.orientation))
    }
}

type TiffDecoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

struct Page<'a> {
    decoder: TiffDecoder<'a>,
    size: Size,
    orientation: Orientation,
    colour: ColorType,
    model: Model,
    alpha: Option<Alpha>,
    layout: BufferLayoutPreference,
}

impl<'a> Page<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        // The default would refuse a large scan that is stored as one strip.
        let mut limits = Limits::default();
        limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
        let mut decoder = TiffDecoder::new(Cursor::new(bytes))?.with_limits(limits);
        let colour = decoder.colortype()?;
        let (model, has_alpha) = match colour {
            ColorType::Gray(_) => (Model::Grey, false),
            ColorType::Multiband { num_samples: 2, .. } => (Model::Grey, true),
            ColorType::RGB(_) | ColorType::YCbCr(8) => (Model::Rgb, false),
            ColorType::RGBA(_) => (Model::Rgb, true),
            ColorType::CMYK(_) => (Model::Cmyk, false),
            ColorType::CMYKA(_) => (Model::Cmyk, true),
            _ => return Err(Fault::Unsupported(format!("{colour:?} colour"))),
        };
        let extra = tag(&mut decoder, Tag::ExtraSamples).and_then(ExtraSamples::from_u16);
        let is_premultiplied = extra == Some(ExtraSamples::AssociatedAlpha);
        let alpha = if is_premultiplied { Alpha::Premultiplied } else { Alpha::Straight };
        let orientation = tag(&mut decoder, Tag::Orientation).and_then(|v| v.try_into().ok());
        Ok(Self {
            size: decoder.dimensions()?.into(),
            orientation: orientation.map_or(Orientation::UPRIGHT, Orientation::from_tag),
            colour,
            model,
            alpha: has_alpha.then_some(alpha),
            layout: decoder.image_buffer_layout()?,
            decoder,
        })
    }

    fn channels(&self) -> usize {
        self.model.channels() + usize::from(self.alpha.is_some())
    }

    /// Interleaved samples, each scaled to a byte.
    fn read_bytes(&mut self) -> Result<Vec<u8>, Fault> {
        let mut bytes = allocate(self.layout.complete_len as u64)?;
        self.decoder.read_image_bytes(&mut bytes)?;
        let (bits, channels) = (self.colour.bit_depth(), self.channels());
        if self.layout.planes > 1 && bits >= 8 {
            bytes = interleave(&bytes, self.layout.len, usize::from(bits / 8), channels);
        }
        let (wide, alpha) = (&mut bytes, self.alpha.is_some());
        match (self.layout.sample_format, bits) {
            (SampleFormat::Uint, 1 | 2 | 4) if channels == 1 => return Ok(self.unpack(&bytes)),
            (SampleFormat::Uint, 8) => {}
            (SampleFormat::Uint, 16) => narrow_u16(wide, channels, alpha),
            (SampleFormat::Uint, 32) => {
                narrow(wide, channels, alpha, |v| u32::from_ne_bytes(v) as f32, as_used);
            }
            (SampleFormat::Int, 16) => {
                narrow(wide, channels, alpha, |v| i16::from_ne_bytes(v).into(), as_used);
            }
            (SampleFormat::Int, 32) => {
                narrow(wide, channels, alpha, |v| i32::from_ne_bytes(v) as f32, as_used);
            }
            (SampleFormat::IEEEFP, 32) => {
                narrow(wide, channels, alpha, f32::from_ne_bytes, as_used)
            }
            (SampleFormat::IEEEFP, 64) => {
                narrow(wide, channels, alpha, |v| f64::from_ne_bytes(v) as f32, as_used);
            }
            (format, _) => {
                return Err(Fault::Unsupported(format!("{bits}-bit {format:?} samples")));
            }
        }
        Ok(bytes)
    }

    /// Spreads out samples of less than a byte. Each row starts on a new byte.
    fn unpack(&self, packed: &[u8]) -> Vec<u8> {
        let (width, bits) = (self.size.width as usize, usize::from(self.colour.bit_depth()));
        let highest = u8::MAX >> (8 - bits);
        let mut bytes = Vec::with_capacity(width * self.size.height as usize);
        for row in packed.chunks_exact((width * bits).div_ceil(8)) {
            let sample = |bit: usize| (row[bit / 8] >> (8 - bits - bit % 8)) & highest;
            bytes.extend((0..width).map(|x| sample(x * bits) * (u8::MAX / highest)));
        }
        bytes
    }

    /// The colour of each index, once that is scaled to a byte.
    fn palette(&mut self) -> Result<[[u8; 3]; 256], Fault> {
        let map = self.decoder.get_tag_u16_vec(Tag::ColorMap)?;
        let bits = self.colour.bit_depth();
        if bits > 8 || self.alpha.is_some() {
            return Err(Fault::Unsupported("a palette with alpha or over 256 colours".into()));
        } else if map.len() != 3 << bits {
            return Err(Fault::Corrupt("its palette has the wrong length".into()));
        }
        let mut map = bytemuck::cast_slice(&map).to_vec();
        narrow_u16(&mut map, 1, false);
        Ok(std::array::from_fn(|byte| [0, 1, 2].map(|c| map[(c << bits) + (byte >> (8 - bits))])))
    }
}

fn tag(decoder: &mut TiffDecoder, tag: Tag) -> Option<u16> {
    decoder.find_tag_unsigned(tag).ok().flatten()
}

/// Floats and measurements have no fixed white, so they get the range that they use. Values a
/// little below 0 are not data but colours outside the gamut, and must not lift the blacks.
fn as_used(lowest: f32, highest: f32) -> (f32, f32) {
    let is_signed = lowest < -highest.abs() / 2.0;
    (if is_signed { lowest } else { 0.0 }, highest.max(1.0))
}

fn interleave(planes: &[u8], plane_bytes: usize, sample_bytes: usize, channels: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(plane_bytes * channels);
    for offset in (0..plane_bytes).step_by(sample_bytes) {
        for channel in 0..channels {
            bytes.extend_from_slice(&planes[channel * plane_bytes + offset..][..sample_bytes]);
        }
    }
    bytes
}

/// The conversion of JFIF, which is also TIFF's default.
fn ycbcr_to_rgb(pixel: [u8; 3]) -> [u8; 3] {
    let [y, cb, cr] = pixel.map(f32::from);
    let (cb, cr) = (cb - 128.0, cr - 128.0);
    [1.402 * cr, -0.344_136 * cb - 0.714_136 * cr, 1.772 * cb].map(|v| (y + v + 0.5) as u8)
}

impl From<TiffError> for Fault {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => error.into(),
            TiffError::UnsupportedError(feature) => Self::Unsupported(feature.to_string()),
            TiffError::FormatError(cause) => Self::Corrupt(cause.to_string()),
            _ => Self::Corrupt(error.to_string()),
        }
    }
}
