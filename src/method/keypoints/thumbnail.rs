//! A picture in a few hundred cells of colour. It shows what lies between the keypoints.

use image::RgbImage;

use crate::geometry::Size;
use crate::imaging::resize;

/// Cells along each side, whatever the picture's shape.
pub const SIDE: usize = 24;
pub const BYTES: usize = 2 * SIDE * SIDE;

/// Red, green and blue of each cell, row by row. They are stored in 5, 6 and 5 bits.
pub struct Thumbnail(pub Vec<[u8; 3]>);

impl Thumbnail {
    pub fn new(pixels: &RgbImage) -> Self {
        Self(resize(pixels, Size::new(SIDE as u32, SIDE as u32)).as_chunks().0.to_vec())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let pack = |cell: &[u8; 3]| {
            let [red, green, blue] = cell.map(u16::from);
            (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_le_bytes()
        };
        self.0.iter().flat_map(pack).collect()
    }

    pub fn from_bytes(bytes: &[u8; BYTES]) -> Self {
        let unpack = |&bytes: &[u8; 2]| {
            let bits = u16::from_le_bytes(bytes);
            [bits >> 11 << 3 | 4, bits >> 5 << 2 | 2, bits << 3 | 4].map(|level| level as u8)
        };
        Self(bytes.as_chunks().0.iter().map(unpack).collect())
    }
}
