//! The eight ways in which a file may store a picture.

use image::RgbImage;

use crate::geometry::{Rect, Size};

/// What makes stored pixels upright: first the transposition, then the flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub transpose: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Orientation {
    pub const UPRIGHT: Self = Self { transpose: false, flip_x: false, flip_y: false };

    /// From the value of the TIFF and EXIF tag. One outside 1 to 8 means upright.
    pub fn from_tag(value: u8) -> Self {
        Self {
            transpose: matches!(value, 5..=8),
            flip_x: matches!(value, 2 | 3 | 6 | 7),
            flip_y: matches!(value, 3 | 4 | 7 | 8),
        }
    }

    /// From a block of EXIF data. A broken one means upright.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "JPEG XL has no use for it"))]
    pub fn from_exif(exif: &[u8]) -> Self {
        // JPEG's prefix belongs in no other format, but many writers copy it along.
        let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
        image::metadata::Orientation::from_exif_chunk(exif)
            .map_or(Self::UPRIGHT, |orientation| Self::from_tag(orientation.to_exif()))
    }

    /// The upright size of a stored one, or the reverse.
    pub fn turn_size(self, size: Size) -> Size {
        if self.transpose { Size::new(size.height, size.width) } else { size }
    }

    /// Where `part` of an upright picture of the given size is stored.
    pub fn stored_part(self, part: Rect, upright: Size) -> Rect {
        let x = if self.flip_x { upright.width - part.right() } else { part.x };
        let y = if self.flip_y { upright.height - part.bottom() } else { part.y };
        let (x, y) = if self.transpose { (y, x) } else { (x, y) };
        let size = self.turn_size(part.size());
        Rect::new(x, y, size.width, size.height)
    }

    /// An upright copy of stored pixels.
    pub fn turn(self, stored: &RgbImage) -> RgbImage {
        let size = self.turn_size(stored.dimensions().into());
        RgbImage::from_fn(size.width, size.height, |x, y| {
            let from = self.stored_part(Rect::new(x, y, 1, 1), size);
            stored[(from.x, from.y)]
        })
    }
}
