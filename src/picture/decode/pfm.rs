//! The portable float map, which is the one kind of PNM that the `image` crate does not read.

use std::str::{self, FromStr};

use crate::geometry::Size;
use crate::picture::decoder::{Decoder, Fault, Header, allocate};
use crate::picture::model::Model;
use crate::picture::orientation::Orientation;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::{Samples, narrow};

/// Rows are stored from the bottom up.
const UPSIDE_DOWN: Orientation = Orientation { flip_y: true, ..Orientation::UPRIGHT };

pub struct Pfm;

impl Decoder for Pfm {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let FloatMap { size, model, .. } = FloatMap::parse(bytes)?;
        Ok(Header::new(size, size.pixels().saturating_mul(4 * model.channels() as u64 + 3)))
    }

    fn decode(&self, bytes: &[u8], _: Reduction) -> Result<Raster, Fault> {
        let FloatMap { size, model, read, samples } = FloatMap::parse(bytes)?;
        let length = 4 * size.pixels() * model.channels() as u64;
        if (samples.len() as u64) < length {
            return Err(Fault::Truncated);
        }
        let mut bytes = allocate(length)?;
        bytes.copy_from_slice(&samples[..length as usize]);
        narrow(&mut bytes, model.channels(), false, read, |_, highest| (0.0, highest.max(1.0)));
        Ok(Samples { bytes, size, model, alpha: None }.into_raster(None, UPSIDE_DOWN))
    }
}

struct FloatMap<'a> {
    size: Size,
    model: Model,
    read: fn([u8; 4]) -> f32,
    samples: &'a [u8],
}

impl<'a> FloatMap<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, Fault> {
        let model = if bytes.starts_with(b"PF") { Model::Rgb } else { Model::Grey };
        let rest = &mut &bytes[2..];
        let size = Size::new(number(rest)?, number(rest)?);
        // The scale tells the byte order by its sign.
        let read = if number::<f32>(rest)? < 0.0 { f32::from_le_bytes } else { f32::from_be_bytes };
        Ok(Self { size, model, read, samples: rest })
    }
}

/// Takes a number, and the one byte of white space that ends it.
fn number<T: FromStr>(rest: &mut &[u8]) -> Result<T, Fault> {
    let text = rest.trim_ascii_start();
    let end = text.iter().position(u8::is_ascii_whitespace).ok_or(Fault::Truncated)?;
    *rest = &text[end + 1..];
    let number = str::from_utf8(&text[..end]).ok().and_then(|word| word.parse().ok());
    number.ok_or(Fault::Corrupt("a number in its header cannot be read".into()))
}
