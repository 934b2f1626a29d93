//! What is measured of a picture: a grid of cells with sixteen channels each, and a grey thumbnail.

mod cells;
mod grid;
mod maps;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use image::RgbImage;

pub use self::cells::{CHANNELS, Channels, FeatureMaps, Layout, cell_colours};
pub use self::grid::{Extent, FEWEST_CELLS, Grid, Tiling};
use self::maps::COARSE_PIXELS;
pub use self::maps::{COLOUR_PIXELS, ColourMaps, FINE_PIXELS, THUMBNAIL_PIXELS, TextureMaps};
use crate::geometry::Size;
use crate::imaging::{Blurred, FloatPlane, SampleAxis, luma_and_chroma};

/// All that is stored of a picture, before it is quantised.
pub struct Features {
    pub grid: Grid,
    /// The coarse channels of every cell, and the fine ones.
    pub cells: [Vec<Channels>; 2],
    /// A square in the picture is this many times wider on the grid, and as many times less high.
    pub stretch: f32,
    pub thumbnail: FloatPlane,
}

impl Features {
    /// `original` is the picture's size before any rounding.
    pub fn new(picture: &RgbImage, original: Size, grid: Grid) -> Self {
        let extent = grid.extent();
        let (luma, chroma) = luma_and_chroma(picture);
        let fine = TextureMaps::new(&luma, extent.pixels(FINE_PIXELS));
        let coarse = TextureMaps::new(&fine.luma, extent.pixels(COARSE_PIXELS));
        let colour = ColourMaps::new(&chroma, extent.pixels(COLOUR_PIXELS));
        let maps = FeatureMaps { fine: &fine, coarse: &coarse, colour: &colour };

        let distortion =
            extent.across / extent.down * original.height as f32 / original.width as f32;
        let axis = |cells: usize| {
            SampleAxis::centred(cells * THUMBNAIL_PIXELS, (cells * THUMBNAIL_PIXELS) as f32)
        };
        Self {
            grid,
            cells: maps.channels(&Tiling::whole(grid)),
            stretch: distortion.sqrt(),
            thumbnail: Blurred::new(&coarse.luma).sample(axis(grid.columns), axis(grid.rows)),
        }
    }
}

/// The long side at which a picture of this shape has all the pixels that its cells use.
pub fn working_side(size: Size, most_cells: usize) -> u32 {
    Grid::covering(size, most_cells).extent().pixels(FINE_PIXELS).long_side()
}
