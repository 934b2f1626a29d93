//! A candidate picture, decoded for verification.

use super::correlate::SearchImage;
use crate::geometry::Area;
use crate::imaging::{FloatPlane, pyramid};
use crate::method::Malformed;
use crate::method::detail::codec::{PARTS, Stored};
use crate::method::detail::features::{CHANNELS, Grid, THUMBNAIL_PIXELS};

/// The picture in which the query is looked for.
pub struct Scene<'a> {
    pub grid: Grid,
    /// The coarse channels, unpacked.
    pub cells: &'a [[u16; CHANNELS]],
    /// The thumbnail, halved again and again.
    pub levels: Vec<SearchImage>,
    pub stretch: f32,
}

impl<'a> Scene<'a> {
    pub fn new(stored: &Stored, cells: &'a [[u16; CHANNELS]]) -> Result<Self, Malformed> {
        let levels =
            pyramid(stored.thumbnail()?, 2 * THUMBNAIL_PIXELS).map(SearchImage::new).collect();
        Ok(Self { grid: stored.grid(), cells, levels, stretch: stored.stretch })
    }

    pub fn thumbnail(&self) -> &FloatPlane {
        &self.levels[0].plane
    }

    /// The brightness, blue and red of an area.
    pub fn mean_colour(&self, area: Area) -> [f32; 3] {
        let (mut sums, mut total) = ([0.0; 3], f32::MIN_POSITIVE);
        for (cell, share) in self.cells.iter().zip(self.grid.shares_in(area)) {
            total += share;
            (0..3).for_each(|channel| sums[channel] += share * f32::from(cell[channel]));
        }
        sums.map(|sum| sum / total / PARTS)
    }
}
