//! What the decoder of each format provides, and how it fails.

use super::error::PictureError;
use super::format::Format;
use super::raster::{Raster, Reduction};
use crate::geometry::Size;

pub trait Decoder: Send + Sync {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault>;

    /// `reduction` is `Full` unless the header offered a reduced decode.
    fn decode(&self, bytes: &[u8], reduction: Reduction) -> Result<Raster, Fault>;
}

/// What is known before decoding.
pub struct Header {
    /// Of the upright picture.
    pub size: Size,
    /// The largest thing to be decoded, which may be more than is shown.
    pub coded_size: Size,
    /// The most bytes held on the way to a raster of each [`Reduction`].
    pub memory: [u64; Reduction::ALL.len()],
    pub decodes_reduced: bool,
}

#[cfg(any(feature = "web-formats", feature = "rare-formats", feature = "jpeg-xl"))]
impl Header {
    /// For a decoder that gives only the full size, and takes `memory` bytes to do so.
    pub fn new(size: Size, memory: u64) -> Self {
        let memory = Reduction::ALL.map(|by| memory.saturating_add(by.memory_needed(size)));
        Self { size, coded_size: size, memory, decodes_reduced: false }
    }
}

/// A [`PictureError`] that has yet to be told the format.
#[derive(Clone)]
pub enum Fault {
    NoDecoder,
    OutOfMemory,
    Truncated,
    Corrupt(String),
    Unsupported(String),
}

impl Fault {
    pub fn in_format(self, format: Format) -> PictureError {
        match self {
            Self::NoDecoder => PictureError::NoDecoder(format),
            Self::OutOfMemory => PictureError::OutOfMemory,
            Self::Truncated => PictureError::Truncated(format),
            Self::Corrupt(cause) => PictureError::Corrupt(format, cause),
            Self::Unsupported(feature) => PictureError::Unsupported(format, feature),
        }
    }
}

/// Zeroed room for a decoder to fill.
pub fn allocate(bytes: u64) -> Result<Vec<u8>, Fault> {
    let bytes = usize::try_from(bytes).map_err(|_| Fault::OutOfMemory)?;
    bytemuck::try_zeroed_vec(bytes).map_err(|()| Fault::OutOfMemory)
}
