//! The two records that are stored for a picture.
//!
//! | Table | Bytes |
//! | --- | --- |
//! | coarse | columns, rows, the coarse [`cells`] |
//! | fine | the cells' stretch, the fine [`cells`], the [`thumbnail`] |

mod cells;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod thumbnail;

pub use self::cells::{PARTS, QuantisedCells};
use crate::imaging::FloatPlane;
use crate::method::Malformed;
use crate::method::detail::features::{FEWEST_CELLS, Features, Grid};

/// The stretch is stored as its difference from 1, in this many parts.
const STRETCH_PARTS: f32 = 512.0;

/// Both records of a picture, end to end.
pub fn write(features: &Features) -> Vec<u8> {
    let Features { grid, cells: [coarse, fine], stretch, .. } = features;
    let mut bytes = vec![grid.columns as u8, grid.rows as u8];
    QuantisedCells::write(coarse, &mut bytes);
    bytes.extend((((stretch - 1.0) * STRETCH_PARTS).round() as i8).to_le_bytes());
    QuantisedCells::write(fine, &mut bytes);
    thumbnail::write(&features.thumbnail, &mut bytes);
    bytes
}

/// Parts what [`write()`] wrote into its two records.
pub fn split(bytes: &[u8]) -> [&[u8]; 2] {
    let second = take_coarse(bytes).map_or(0, |(_, second)| second.len());
    bytes.split_at(bytes.len() - second).into()
}

/// The cells of a first record.
#[inline]
pub fn read_coarse(bytes: &[u8]) -> Result<QuantisedCells<'_>, Malformed> {
    match take_coarse(bytes)? {
        (cells, []) => Ok(cells),
        _ => Err(Malformed),
    }
}

/// The first record, and what follows it.
#[inline]
fn take_coarse(bytes: &[u8]) -> Result<(QuantisedCells<'_>, &[u8]), Malformed> {
    let (&sides, rest) = bytes.split_first_chunk().ok_or(Malformed)?;
    let [columns, rows] = sides.map(usize::from);
    if columns.min(rows) < FEWEST_CELLS {
        return Err(Malformed);
    }
    QuantisedCells::read(Grid { columns, rows }, rest)
}

/// Both records of a picture.
pub struct Stored<'a> {
    /// The coarse channels and the fine ones.
    pub cells: [QuantisedCells<'a>; 2],
    /// See [`Features::stretch`].
    pub stretch: f32,
    thumbnail: &'a [u8],
}

impl<'a> Stored<'a> {
    pub fn read([first, second]: [&'a [u8]; 2]) -> Result<Self, Malformed> {
        let coarse = read_coarse(first)?;
        let (&stretch, rest) = second.split_first().ok_or(Malformed)?;
        let (fine, thumbnail) = QuantisedCells::read(coarse.grid, rest)?;
        let stretch = 1.0 + f32::from(stretch.cast_signed()) / STRETCH_PARTS;
        Ok(Self { cells: [coarse, fine], stretch, thumbnail })
    }

    pub fn grid(&self) -> Grid {
        self.cells[0].grid
    }

    /// Decodes the thumbnail, which most pictures never need.
    pub fn thumbnail(&self) -> Result<FloatPlane, Malformed> {
        thumbnail::read(self.grid(), self.thumbnail)
    }
}
