//! The usual JPEG: decoded at reduced size where that is enough, and forgiven small damage.

use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::segments;
use crate::geometry::Size;
use crate::picture::decoder::{Decoder, Fault, Header, allocate};
use crate::picture::model::Model;
use crate::picture::orientation::Orientation;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::Samples;

const START_OF_SCAN: [u8; 2] = [0xFF, 0xDA];
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
const COEFFICIENTS_A_BLOCK: usize = 64;
/// What a lenient decode leaves in the rows that it could not read.
const FILLER: u8 = 128;
/// A damaged picture is read unless more than one part in this many is lost.
const LOST_ONE_IN: usize = 4;

pub struct Jpeg;

impl Decoder for Jpeg {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let mut reader = Reader::new(bytes, Strictness::Lenient)?;
        let (stored, channels) = (reader.size, reader.model.channels() as u64);
        let size = reader.orientation.turn_size(stored);
        // Rows in flight: two bands of up to 32, of 16-bit samples, before and after upsampling.
        let mut memory = 256 * channels * u64::from(stored.width);
        if reader.decoder.buffers_all_coefficients() == Some(true) {
            let planes = reader.decoder.raw_output().layout().into_iter().flatten();
            memory += planes.map(|plane| 2 * plane.byte_size as u64).sum::<u64>();
        }
        let memory = Reduction::ALL.map(|reduction| {
            // A reduced decode holds 16-bit planes, and grey is held while it is spread to RGB.
            let planes = if reduction == Reduction::Full { 0 } else { 2 * channels };
            let pixel = if reader.model == Model::Rgb { 3 } else { 4 };
            memory + (planes + pixel) * reduction.of(stored).pixels()
        });
        Ok(Header { size, coded_size: stored, memory, decodes_reduced: true })
    }

    fn decode(&self, bytes: &[u8], reduction: Reduction) -> Result<Raster, Fault> {
        let strictly = |bytes: &[u8]| {
            let mut reader = Reader::new(bytes, Strictness::Strict)?;
            reader.samples(reduction).map(|samples| reader.raster(samples, reduction))
        };
        let fault = match strictly(bytes) {
            Err(fault @ (Fault::Truncated | Fault::Corrupt(_))) => fault,
            outcome => return outcome,
        };
        let mut reader = Reader::new(bytes, Strictness::Lenient)?;
        let scans = reader.scans(bytes)?;
        if markers(scans, END_OF_IMAGE).next().is_none() {
            if !has_every_scan(scans, reader.model) {
                return Err(Fault::Truncated);
            }
            return strictly(&[bytes, &END_OF_IMAGE].concat()).map_err(|_| Fault::Truncated);
        }
        let samples = reader.samples(reduction)?;
        let lost = samples.bytes.iter().rev().take_while(|&&sample| sample == FILLER).count();
        if lost > samples.bytes.len() / LOST_ONE_IN {
            return Err(fault);
        }
        Ok(reader.raster(samples, reduction))
    }
}

#[derive(PartialEq)]
enum Strictness {
    Strict,
    /// Makes do with whatever can be read, even of a file that is mostly missing.
    Lenient,
}

/// A decoder that has read the headers.
struct Reader<'a> {
    decoder: JpegDecoder<ZCursor<&'a [u8]>>,
    size: Size,
    model: Model,
    orientation: Orientation,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8], strictness: Strictness) -> Result<Self, Fault> {
        let options = DecoderOptions::default()
            .set_max_width(u16::MAX.into())
            .set_max_height(u16::MAX.into())
            .set_strict_mode(strictness == Strictness::Strict);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers()?;
        let info = decoder.info().expect("the headers are read");
        let unsupported = |feature: &str| Err(Fault::Unsupported(feature.into()));
        // The library's name for the bits in a sample.
        if info.pixel_density != 8 {
            return unsupported(&format!("{}-bit samples", info.pixel_density));
        } else if info.height == 0 {
            return unsupported("a height that is given after the pixels");
        } else if info.sof.is_lossless() {
            return unsupported("lossless coding");
        }
        let (model, space) = match info.components {
            1 => (Model::Grey, ColorSpace::Luma),
            3 => (Model::Rgb, ColorSpace::RGB),
            4 => (Model::Cmyk, ColorSpace::CMYK),
            count => return unsupported(&format!("{count} channels")),
        };
        decoder.set_options(options.jpeg_set_out_colorspace(space));
        let size = Size::new(info.width.into(), info.height.into());
        Ok(Self { decoder, size, model, orientation: segments::orientation(bytes) })
    }

    /// The file from its first scan on, which leaves out any thumbnail and the markers in that.
    fn scans(&mut self, bytes: &'a [u8]) -> Result<&'a [u8], Fault> {
        let headers_end = self.decoder.inner_reader().position().map_err(DecodeErrors::from)?;
        let headers = bytes.get(..headers_end as usize).ok_or(Fault::Truncated)?;
        Ok(&bytes[markers(headers, START_OF_SCAN).last().ok_or(Fault::Truncated)?..])
    }

    fn samples(&mut self, reduction: Reduction) -> Result<Samples, Fault> {
        let (size, model) = (reduction.of(self.size), self.model);
        let mut bytes = allocate(size.pixels() * model.channels() as u64)?;
        match reduction {
            Reduction::Full => self.decoder.decode_into(&mut bytes),
            Reduction::Half => self.decoder.decode_scaled_into(JpegScale::Half, &mut bytes),
            Reduction::Quarter => self.decoder.decode_scaled_into(JpegScale::Quarter, &mut bytes),
            Reduction::Eighth => self.decoder.decode_scaled_into(JpegScale::Eighth, &mut bytes),
        }?;
        Ok(Samples { bytes, size, model, alpha: None })
    }

    fn raster(&self, samples: Samples, reduction: Reduction) -> Raster {
        let icc = self.decoder.icc_profile();
        Raster { reduction, ..samples.into_raster(icc.as_deref(), self.orientation) }
    }
}

/// Where a marker occurs. Coded pixels never imitate one.
fn markers(bytes: &[u8], marker: [u8; 2]) -> impl Iterator<Item = usize> {
    bytes.array_windows().enumerate().filter(move |(_, pair)| **pair == marker).map(|(at, _)| at)
}

/// Whether some scan begins that gives each coefficient its last bit. The decoder takes a
/// progressive file that is cut short for one that was meant to be blurred.
fn has_every_scan(scans: &[u8], model: Model) -> bool {
    let finished_by = |at: usize| {
        let [_, _, _, _, channels, rest @ ..] = &scans[at..] else { return None };
        let channels = usize::from(*channels);
        let &[first, last, bits] = rest.get(2 * channels..)?.first_chunk()?;
        (bits & 0x0F == 0).then(|| channels * (first..=last).len())
    };
    let finished: usize = markers(scans, START_OF_SCAN).filter_map(finished_by).sum();
    finished >= COEFFICIENTS_A_BLOCK * model.channels()
}

impl From<DecodeErrors> for Fault {
    fn from(error: DecodeErrors) -> Self {
        match error {
            _ if error.is_recoverable_eof() => Self::Truncated,
            DecodeErrors::Unsupported(_) => Self::Unsupported("arithmetic coding".into()),
            _ => Self::Corrupt(error.to_string().trim().trim_matches('"').into()),
        }
    }
}
