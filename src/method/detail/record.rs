//! What is stored for a picture.
//!
//! | Layer | Bytes |
//! | --- | --- |
//! | first | columns, rows, the coarse [`Bank`] |
//! | second | the cells' stretch, the fine [`Bank`], the [`thumbnail`] |

use image::RgbImage;

use super::bank::Bank;
use super::cells::{COARSE_PIXELS, COLOUR_PIXELS, FINE_PIXELS, Zoom};
use super::grid::{FEWEST, Grid, Tiling};
use super::planes::{Colour, Texture};
use super::thumbnail::{self, PER_CELL};
use crate::geometry::Size;
use crate::imaging::{Blurred, FloatPlane, SampleAxis, luma_and_chroma};
use crate::method::Malformed;

/// The stretch is stored as its difference from 1, in this many parts.
const STRETCH_PARTS: f32 = 512.0;

/// Both records of a picture, end to end. `original` is its size before any rounding.
pub fn write(picture: &RgbImage, original: Size, grid: Grid) -> Vec<u8> {
    let extent = grid.extent();
    let (luma, chroma) = luma_and_chroma(picture);
    let fine = Texture::new(&luma, extent.pixels(FINE_PIXELS));
    let coarse = Texture::new(&fine.luma, extent.pixels(COARSE_PIXELS));
    let colour = Colour::new(&chroma, extent.pixels(COLOUR_PIXELS));
    let zoom = Zoom { fine: &fine, coarse: &coarse, colour: &colour };
    let [coarse_cells, fine_cells] = zoom.channels(&Tiling::whole(grid));

    let mut bytes = vec![grid.columns as u8, grid.rows as u8];
    Bank::write(&coarse_cells, &mut bytes);
    let stretch =
        (extent.across / extent.down * original.height as f32 / original.width as f32).sqrt();
    bytes.extend((((stretch - 1.0) * STRETCH_PARTS).round() as i8).to_le_bytes());
    Bank::write(&fine_cells, &mut bytes);
    let comb = |cells: usize| SampleAxis::centred(cells * PER_CELL, (cells * PER_CELL) as f32);
    let shades = Blurred::new(&coarse.luma).sample(comb(grid.columns), comb(grid.rows));
    thumbnail::write(&shades, &mut bytes);
    bytes
}

/// Parts what [`write()`] wrote into its two records.
pub fn split(bytes: &[u8]) -> [&[u8]; 2] {
    let second = start_of_first(bytes).map_or(0, |(_, second)| second.len());
    bytes.split_at(bytes.len() - second).into()
}

#[inline]
pub fn read_first(bytes: &[u8]) -> Result<Bank<'_>, Malformed> {
    match start_of_first(bytes)? {
        (bank, []) => Ok(bank),
        _ => Err(Malformed),
    }
}

#[inline]
fn start_of_first(bytes: &[u8]) -> Result<(Bank<'_>, &[u8]), Malformed> {
    let (&sides, rest) = bytes.split_first_chunk().ok_or(Malformed)?;
    let [columns, rows] = sides.map(usize::from);
    if columns.min(rows) < FEWEST {
        return Err(Malformed);
    }
    Bank::read(Grid { columns, rows }, rest)
}

/// Both records of a picture.
pub struct Stored<'a> {
    /// The coarse channels and the fine ones.
    pub banks: [Bank<'a>; 2],
    /// A square in the picture is this many times wider on the grid, and as many times less high.
    pub stretch: f32,
    thumbnail: &'a [u8],
}

impl<'a> Stored<'a> {
    pub fn read([first, second]: [&'a [u8]; 2]) -> Result<Self, Malformed> {
        let coarse = read_first(first)?;
        let (&stretch, rest) = second.split_first().ok_or(Malformed)?;
        let (fine, thumbnail) = Bank::read(coarse.grid, rest)?;
        let stretch = 1.0 + f32::from(stretch.cast_signed()) / STRETCH_PARTS;
        Ok(Self { banks: [coarse, fine], stretch, thumbnail })
    }

    pub fn grid(&self) -> Grid {
        self.banks[0].grid
    }

    pub fn thumbnail(&self) -> Result<FloatPlane, Malformed> {
        thumbnail::read(self.grid(), self.thumbnail)
    }
}
