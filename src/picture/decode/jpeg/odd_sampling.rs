//! The rare JPEG whose sampling factors `zune-jpeg` refuses.

use jpeg_decoder::{Error, PixelFormat};

use super::segments;
use crate::geometry::Size;
use crate::picture::decoder::{Decoder, Fault, Header};
use crate::picture::model::Model;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::Samples;

/// Coefficients, a copy of them on its way to a worker, the plane, and the interleaved result.
const BYTES_A_SAMPLE: u64 = 6;
/// Planes are whole numbers of coding units, whose sides are up to this long.
const LARGEST_UNIT: u32 = 32;

pub struct Jpeg;

impl Decoder for Jpeg {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let (_, size, model) = open(bytes)?;
        let padded = Size::new(size.width + LARGEST_UNIT, size.height + LARGEST_UNIT);
        let memory = padded.pixels() * (BYTES_A_SAMPLE * model.channels() as u64 + 3);
        Ok(Header::new(segments::orientation(bytes).turn_size(size), memory))
    }

    fn decode(&self, file: &[u8], _: Reduction) -> Result<Raster, Fault> {
        let (mut decoder, size, model) = open(file)?;
        let mut bytes = decoder.decode()?;
        if model == Model::Cmyk {
            // The library gives amounts of ink.
            bytes.iter_mut().for_each(|sample| *sample = !*sample);
        }
        let samples = Samples { bytes, size, model, alpha: None };
        Ok(samples.into_raster(decoder.icc_profile().as_deref(), segments::orientation(file)))
    }
}

fn open(bytes: &[u8]) -> Result<(jpeg_decoder::Decoder<&[u8]>, Size, Model), Fault> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info()?;
    let info = decoder.info().expect("the headers are read");
    let model = match info.pixel_format {
        PixelFormat::L8 => Model::Grey,
        PixelFormat::RGB24 => Model::Rgb,
        PixelFormat::CMYK32 => Model::Cmyk,
        PixelFormat::L16 => return Err(Fault::Unsupported("samples of over 8 bits".into())),
    };
    Ok((decoder, Size::new(info.width.into(), info.height.into()), model))
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            Error::Format(cause) => Self::Corrupt(cause),
            Error::Unsupported(feature) => Self::Unsupported(format!("{feature:?}")),
            Error::Internal(error) => Self::Corrupt(error.to_string()),
        }
    }
}
