//! Why a file gives no pixels.

use super::format::Format;
use super::pointer::Pointer;
use crate::geometry::Size;

/// Why a file gives no pixels. Each message reads well after the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The content is in none of the [formats](Format).
    #[error("not a JPEG, PNG, WebP, GIF, BMP, TIFF, HEIC, AVIF, JPEG 2000, JPEG XL or PNM picture")]
    NotAPicture,
    /// The file only stands for a picture.
    #[error(transparent)]
    Pointer(Pointer),
    /// The file was opened once, and is now gone or different.
    #[error("the file changed while it was in use")]
    Changed,
    /// The format is known, but this build leaves its decoder out.
    #[error("this build has no {0} decoder")]
    NoDecoder(Format),
    /// The picture is past the [`Limits`](super::Limits).
    #[error(transparent)]
    TooLarge(#[from] Excess),
    /// The picture is within the limits, but the machine cannot hold it.
    #[error("there is not enough memory to decode the picture")]
    OutOfMemory,
    /// The file ends before the picture does.
    #[error("the {0} file is truncated")]
    Truncated(Format),
    /// The file breaks the rules of its format, in the way given.
    #[error("the {0} file is corrupt: {1}")]
    Corrupt(Format, String),
    /// The file may be sound, but uses the given feature, which the decoder lacks.
    #[error("this kind of {0} is not supported: {1}")]
    Unsupported(Format, String),
}

/// Which of the [`Limits`](super::Limits) a picture is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Excess {
    /// The header claims too many pixels.
    #[error("the picture is {size}, which is over the limit of {limit} pixels")]
    Pixels {
        /// The size that the header claims.
        size: Size,
        /// The most pixels that are accepted.
        limit: u64,
    },
    /// The file is too long.
    #[error("the file has {bytes} bytes, which is over the limit of {limit} bytes")]
    Bytes {
        /// The length of the file.
        bytes: u64,
        /// The most bytes that are accepted.
        limit: u64,
    },
}
