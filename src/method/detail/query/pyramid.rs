//! A scale pyramid: the query at every size that it might have within an indexed picture.

use image::RgbImage;

use crate::imaging::{Blurred, luma_and_chroma};
use crate::method::detail::features::{
    COLOUR_PIXELS, ColourMaps, Extent, FEWEST_CELLS, FINE_PIXELS, FeatureMaps, Grid,
    THUMBNAIL_PIXELS, TextureMaps, Tiling,
};
use crate::method::detail::parameters::query::{LEVELS_PER_OCTAVE, SMALLEST_LEVEL, WINDOW_SLACK};
use crate::method::detail::window::{
    Balance, LARGEST_WINDOW, WindowDeviation, WindowLayout, WindowMean,
};

/// One size of the query.
pub struct Level {
    pub extent: Extent,
    pub mean: WindowMean,
    pub deviation: WindowDeviation,
    pub layout: WindowLayout,
    /// What thumbnails are compared with.
    pub blurred: Blurred,
}

/// A query's sizes, from the largest down.
pub struct Pyramid {
    pub levels: Vec<Level>,
    /// How many pixels the query really has.
    pub pixels: f32,
}

impl Pyramid {
    pub fn new(query: &RgbImage, most_cells: usize, balance: Balance) -> Self {
        let (width, height) = (query.width() as f32, query.height() as f32);
        let (long, most) = (width.max(height), most_cells as f32);
        let filling = (most / (width * height)).sqrt().min(most / FEWEST_CELLS as f32 / long);
        let extent = |level: usize| {
            let shrink = libm::exp2f(-(level as f32) / LEVELS_PER_OCTAVE as f32);
            Extent { across: width, down: height }.times(filling * shrink)
        };
        let long_enough = |extent: &Extent| extent.across.max(extent.down) >= SMALLEST_LEVEL;
        let count = (0..).map(extent).take_while(long_enough).count();

        // A level's coarse texture is the fine texture of the level an octave below.
        let (luma, chroma) = luma_and_chroma(query);
        let mut textures: Vec<TextureMaps> = Vec::new();
        for level in 0..count + LEVELS_PER_OCTAVE {
            let source =
                level.checked_sub(LEVELS_PER_OCTAVE).map_or(&luma, |above| &textures[above].luma);
            textures.push(TextureMaps::new(source, extent(level).pixels(FINE_PIXELS)));
        }
        let mut colours: Vec<ColourMaps> = Vec::new();
        for level in 0..count {
            let source = colours.first().map_or(&chroma, |largest| &largest.chroma);
            colours.push(ColourMaps::new(source, extent(level).pixels(COLOUR_PIXELS)));
        }

        let level = |level: usize| {
            let (fine, coarse) = (&textures[level], &textures[level + LEVELS_PER_OCTAVE]);
            Level::new(
                FeatureMaps { fine, coarse, colour: &colours[level] },
                extent(level),
                balance,
            )
        };
        Self { levels: (0..count).map(level).collect(), pixels: width * height }
    }

    /// The level on which the query is nearest to `across` thumbnail pixels wide.
    pub fn nearest(&self, across: f32) -> &Level {
        let shrink = self.levels[0].extent.across * THUMBNAIL_PIXELS as f32 / across;
        let level = (libm::log2f(shrink) * LEVELS_PER_OCTAVE as f32).round() as usize;
        &self.levels[level.min(self.levels.len() - 1)]
    }
}

impl Level {
    fn new(maps: FeatureMaps, extent: Extent, balance: Balance) -> Self {
        let whole = |cells: f32| ((cells + WINDOW_SLACK) as usize).max(1);
        let all = Grid { columns: whole(extent.across), rows: whole(extent.down) };
        // Only on fine grids is that too many; the middle of the query then stands for it.
        let mut window = all;
        while window.cells() > LARGEST_WINDOW {
            let longer =
                if window.columns > window.rows { &mut window.columns } else { &mut window.rows };
            *longer -= 1;
        }
        let cells = maps.channels(&Tiling { grid: window, ..Tiling::whole(all) });
        Self {
            extent,
            mean: WindowMean::new(window, &cells, balance),
            deviation: WindowDeviation::new(window, &cells, balance),
            layout: WindowLayout::new(maps, window, extent, balance),
            blurred: Blurred::new(&maps.coarse.luma),
        }
    }
}
