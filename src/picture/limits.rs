//! The largest picture that is accepted.

use super::error::Excess;
use crate::geometry::Size;

/// The largest picture that is accepted.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Width times height, as the header claims it.
    pub pixels: u64,
    /// The length of the file.
    pub bytes: u64,
}

impl Default for Limits {
    /// Room for a 200-megapixel photograph, even as an uncompressed 16-bit TIFF.
    fn default() -> Self {
        Self { pixels: 250_000_000, bytes: 2_000_000_000 }
    }
}

impl Limits {
    /// Checks the length of a file, which can be done before reading it.
    pub fn check_bytes(self, bytes: u64) -> Result<(), Excess> {
        let limit = self.bytes;
        if bytes > limit { Err(Excess::Bytes { bytes, limit }) } else { Ok(()) }
    }

    /// Checks the size of a picture.
    pub fn check_size(self, size: Size) -> Result<(), Excess> {
        let limit = self.pixels;
        if size.pixels() > limit { Err(Excess::Pixels { size, limit }) } else { Ok(()) }
    }
}
