//! Chunks that are each a JPEG, perhaps with their tables kept once in the directory.

use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::{JpegDecoder, SampleRatios};

use super::damage::{corrupt, too_short, wrong_size};
use crate::geometry::Size;
use crate::picture::decode::tiff::directory::Directory;
use crate::picture::decode::tiff::layout::Layout;
use crate::picture::decode::tiff::tag::Tag;
use crate::picture::decode::tiff::ycbcr::YCbCr;
use crate::picture::decoder::{Fault, allocate};

const START_OF_IMAGE: &[u8] = &[0xFF, 0xD8];
const END_OF_IMAGE: &[u8] = &[0xFF, 0xD9];
const RGB: u32 = 2;
/// The tallest and widest that a minimum coded unit can be.
const UNIT: u32 = 32;

pub struct Jpeg<'a> {
    /// Without the markers around them.
    tables: &'a [u8],
    is_called_rgb: bool,
}

impl<'a> Jpeg<'a> {
    pub fn read(directory: &Directory<'a>) -> Result<Self, Fault> {
        let tables = directory.field(Tag::JpegTables)?.bytes;
        let tables = tables.strip_prefix(START_OF_IMAGE).unwrap_or_default();
        let end = tables.windows(2).rposition(|pair| pair == END_OF_IMAGE);
        Ok(Self {
            tables: &tables[..end.unwrap_or(tables.len())],
            is_called_rgb: directory.hint(Tag::PhotometricInterpretation) == Some(RGB),
        })
    }

    /// Gives the channels as they were coded: it is the directory that says what they mean.
    pub fn decompress(&self, data: &[u8], rows: &mut [u8], layout: &Layout) -> Result<(), Fault> {
        let data =
            data.strip_prefix(START_OF_IMAGE).ok_or_else(|| corrupt("a chunk is no JPEG"))?;
        let file = [START_OF_IMAGE, self.tables, data, END_OF_IMAGE].concat();
        let options = DecoderOptions::default()
            .set_max_width(u16::MAX.into())
            .set_max_height(u16::MAX.into())
            .set_strict_mode(false);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&file[..]), options);
        decoder.decode_headers().map_err(fault)?;
        let (info, space) = decoder.info().zip(decoder.input_colorspace()).ok_or_else(too_short)?;
        // Not before, or a header with two channels, grey and alpha, would be refused.
        decoder.set_options(options.jpeg_set_out_colorspace(space).set_strict_mode(true));

        let (samples, row_bytes) = (layout.chunk_samples(), layout.row_bytes() as usize);
        let (size, most) = (Size::new(info.width.into(), info.height.into()), padded(layout));
        let fits = (layout.chunk.width..=most.width).contains(&size.width)
            && ((rows.len() / row_bytes) as u32..=most.height).contains(&size.height);
        if !fits || usize::from(info.components) != samples {
            return Err(wrong_size());
        }
        let bytes = size.pixels() * samples as u64;
        if bytes == rows.len() as u64 {
            decoder.decode_into(rows).map_err(fault)?;
        } else {
            let mut whole = allocate(bytes)?;
            decoder.decode_into(&mut whole).map_err(fault)?;
            let lines = whole.chunks_exact(size.width as usize * samples);
            for (row, line) in rows.chunks_exact_mut(row_bytes).zip(lines) {
                row.copy_from_slice(&line[..row_bytes]);
            }
        }

        // Some writers wrap an ordinary JPEG and name the colours that it decodes to.
        let is_ordinary =
            data.get(4..8) == Some(b"JFIF") || info.sample_ratio != SampleRatios::None;
        if self.is_called_rgb && space == ColorSpace::YCbCr && is_ordinary {
            YCbCr::JFIF.to_rgb(rows, samples);
        }
        Ok(())
    }
}

/// A chunk's samples, their coefficients should it be progressive, and the rows in flight.
pub fn memory_needed(layout: &Layout) -> u64 {
    let size = padded(layout);
    let channel = size.pixels().saturating_mul(3).saturating_add(256 * u64::from(size.width));
    channel.saturating_mul(layout.chunk_samples() as u64)
}

/// The largest JPEG that is taken for a chunk. Some writers round theirs up to whole units.
fn padded(layout: &Layout) -> Size {
    let pad = |side: u32| side.checked_next_multiple_of(UNIT).unwrap_or(side);
    Size::new(pad(layout.chunk.width), pad(layout.chunk.height))
}

fn fault(error: DecodeErrors) -> Fault {
    match error {
        DecodeErrors::Unsupported(_) => Fault::Unsupported("arithmetic JPEG compression".into()),
        _ => corrupt(error.to_string().trim().trim_matches('"')),
    }
}
