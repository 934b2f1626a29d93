//! Which decoder reads a file, and what its header promises.

#[cfg(feature = "rare-formats")]
mod heif;
#[cfg(any(feature = "jpeg", feature = "rare-formats"))]
mod jpeg;
#[cfg(feature = "jpeg-2000")]
mod jpeg2000;
#[cfg(feature = "jpeg-xl")]
mod jpeg_xl;
#[cfg(feature = "rare-formats")]
mod pfm;
#[cfg(any(feature = "web-formats", feature = "rare-formats"))]
mod plain;
#[cfg(feature = "rare-formats")]
mod tiff;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::decoder::{Decoder, Fault, Header};
use super::error::PictureError;
use super::format::Format;
use super::limits::Limits;
use super::pointer::Pointer;
use super::raster::{Raster, Reduction};
use crate::geometry::Size;

/// Rows and resizing weights take memory by the length of a side, however thin the picture.
const LONGEST_SIDE: u32 = 1_000_000;
/// Room for a decoder's tables, its rows and a colour profile.
const SMALL_BUFFERS: u64 = 8 << 20;

/// A file in a known format, with a decoder for each of its pages.
pub struct File {
    bytes: Arc<Vec<u8>>,
    format: Format,
    limits: Limits,
    decoders: Vec<Arc<dyn Decoder>>,
}

/// One picture of a file, whose header is sound and within the limits.
pub struct Page {
    bytes: Arc<Vec<u8>>,
    format: Format,
    decoder: Arc<dyn Decoder>,
    header: Header,
}

impl File {
    pub fn open(bytes: Vec<u8>, limits: Limits) -> Result<Self, PictureError> {
        limits.check_bytes(bytes.len() as u64)?;
        if bytes.is_empty() {
            return Err(PictureError::Empty);
        }
        let format = Format::of(&bytes).ok_or_else(|| {
            Pointer::of(&bytes).map_or(PictureError::NotAPicture, PictureError::Pointer)
        })?;
        let decoders = guarded(format, || decoders_for(format, &bytes))?;
        Ok(Self { bytes: Arc::new(bytes), format, limits, decoders })
    }

    /// At least one.
    pub fn page_count(&self) -> usize {
        self.decoders.len()
    }

    /// Reads the header of the page at `index`, which counts from 0.
    pub fn page(&self, index: usize) -> Result<Page, PictureError> {
        let Self { format, limits, .. } = *self;
        let (bytes, decoder) = (Arc::clone(&self.bytes), Arc::clone(&self.decoders[index]));
        let header = guarded(format, || decoder.header(&bytes))?;
        limits.check_size(header.size)?;
        limits.check_size(header.coded_size)?;
        if header.size.pixels() == 0 {
            return Err(PictureError::Corrupt(format, "it has no pixels".into()));
        }
        if header.size.long_side() > LONGEST_SIDE {
            let feature = format!("a side of more than {LONGEST_SIDE} pixels");
            return Err(PictureError::Unsupported(format, feature));
        }
        Ok(Page { bytes, format, decoder, header })
    }
}

impl Page {
    /// The size of the upright picture.
    pub fn size(&self) -> Size {
        self.header.size
    }

    /// Whether [`decode`](Self::decode) takes reductions other than `Full`.
    pub fn decodes_reduced(&self) -> bool {
        self.header.decodes_reduced
    }

    /// The most bytes held on the way to a raster at `reduction`, the file included.
    pub fn memory_needed(&self, reduction: Reduction) -> u64 {
        let decoding = self.header.memory[reduction as usize];
        decoding.saturating_add(self.bytes.len() as u64 + SMALL_BUFFERS)
    }

    pub fn decode(&self, reduction: Reduction) -> Result<Raster, PictureError> {
        guarded(self.format, || {
            let raster = self.decoder.decode(&self.bytes, reduction)?;
            let size = raster.orientation.turn_size(raster.pixels.dimensions().into());
            if size != reduction.of(self.size()) {
                return Err(Fault::Corrupt("its size is not the one in its header".into()));
            }
            // The page has all but the usual JPEG decoded apart, and handed over as upright sRGB.
            // Finishing them here too gives the same pixels both ways.
            if self.format == Format::Jpeg && self.decodes_reduced() {
                return Ok(raster);
            }
            Ok(Raster { reduction, ..Raster::new(raster.into_upright_srgb()) })
        })
    }
}

/// A decoder for each page. Only TIFF has more than one.
#[cfg_attr(not(feature = "rare-formats"), allow(unused_variables, reason = "few formats look"))]
fn decoders_for(format: Format, bytes: &[u8]) -> Result<Vec<Arc<dyn Decoder>>, Fault> {
    let decoder: Arc<dyn Decoder> = match format {
        #[cfg(any(feature = "jpeg", feature = "rare-formats"))]
        Format::Jpeg => jpeg::decoder_for(bytes)?,
        #[cfg(feature = "web-formats")]
        Format::Png => Arc::new(plain::PNG),
        #[cfg(feature = "web-formats")]
        Format::WebP => Arc::new(plain::WEBP),
        #[cfg(feature = "rare-formats")]
        Format::Gif => Arc::new(plain::GIF),
        #[cfg(feature = "rare-formats")]
        Format::Bmp => Arc::new(plain::BMP),
        #[cfg(feature = "rare-formats")]
        Format::Tiff => return tiff::pages(bytes),
        #[cfg(feature = "rare-formats")]
        Format::Heic => Arc::new(heif::HEIC),
        #[cfg(all(feature = "avif", not(target_arch = "wasm32")))]
        Format::Avif => Arc::new(heif::AVIF),
        #[cfg(feature = "jpeg-2000")]
        Format::Jpeg2000 => Arc::new(jpeg2000::Jpeg2000),
        #[cfg(feature = "jpeg-xl")]
        Format::JpegXl => Arc::new(jpeg_xl::JpegXl),
        #[cfg(feature = "rare-formats")]
        Format::Pnm if matches!(bytes, [_, b'F' | b'f', ..]) => Arc::new(pfm::Pfm),
        #[cfg(feature = "rare-formats")]
        Format::Pnm => Arc::new(plain::PNM),
        #[allow(unreachable_patterns, reason = "only with every feature")]
        _ => return Err(Fault::NoDecoder),
    };
    Ok(vec![decoder])
}

/// Runs a decoder, and turns its faults and its panics into errors that name the format.
fn guarded<T>(format: Format, run: impl FnOnce() -> Result<T, Fault>) -> Result<T, PictureError> {
    let crashed = |_| Err(Fault::Corrupt("the decoder crashed on it".into()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(crashed);
    outcome.map_err(|fault| fault.in_format(format))
}

#[cfg(all(test, panic = "unwind"))]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_decoder_becomes_an_error() {
        let error = guarded::<()>(Format::Png, || panic!("index out of bounds")).unwrap_err();
        assert_eq!(error.to_string(), "the PNG file is corrupt: the decoder crashed on it");
    }
}
