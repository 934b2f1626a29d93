//! A query at every size that it might have within an indexed picture.

use image::RgbImage;

use super::cells::{Balance, COLOUR_PIXELS, FINE_PIXELS, Zoom};
use super::grid::{Extent, FEWEST, Grid, Tiling};
use super::layout::Pattern;
use super::look::{LARGEST_WINDOW, Look};
use super::peaks::Template;
use super::planes::{Colour, Texture};
use super::thumbnail::PER_CELL;
use super::variety::Variety;
use crate::imaging::{Blurred, luma_and_chroma};

/// Rungs from one size to half of it.
pub const OCTAVE: usize = 4;
/// The query's long side on the lowest rung, in cells: a fifth of the default grid's shortest.
const SHORTEST: f32 = 1.7;

/// One size of the query.
pub struct Rung {
    pub extent: Extent,
    pub look: Look,
    pub variety: Variety,
    pub pattern: Pattern,
    pub blurred: Blurred,
}

/// A query's sizes, from the largest down.
pub struct Ladder {
    pub rungs: Vec<Rung>,
    /// What thumbnails are searched for, for each rung that is large enough to have a pattern.
    pub templates: Vec<Template>,
    /// How many pixels the query really has.
    pub pixels: f32,
}

impl Ladder {
    pub fn new(query: &RgbImage, most_cells: usize, balance: Balance) -> Self {
        let (width, height) = (query.width() as f32, query.height() as f32);
        let (long, most) = (width.max(height), most_cells as f32);
        let filling = (most / (width * height)).sqrt().min(most / FEWEST as f32 / long);
        let extent = |rung: usize| {
            let shrink = libm::exp2f(-(rung as f32) / OCTAVE as f32);
            Extent { across: width, down: height }.times(filling * shrink)
        };
        let long_enough = |extent: &Extent| extent.across.max(extent.down) >= SHORTEST;
        let count = (0..).map(extent).take_while(long_enough).count();

        // A rung's coarse texture is the fine texture of the rung an octave below.
        let (luma, chroma) = luma_and_chroma(query);
        let mut textures: Vec<Texture> = Vec::new();
        for rung in 0..count + OCTAVE {
            let source = rung.checked_sub(OCTAVE).map_or(&luma, |above| &textures[above].luma);
            textures.push(Texture::new(source, extent(rung).pixels(FINE_PIXELS)));
        }
        let mut colours: Vec<Colour> = Vec::new();
        for rung in 0..count {
            let source = colours.first().map_or(&chroma, |largest| &largest.chroma);
            colours.push(Colour::new(source, extent(rung).pixels(COLOUR_PIXELS)));
        }

        let rung = |rung: usize| {
            let (fine, coarse) = (&textures[rung], &textures[rung + OCTAVE]);
            Rung::new(Zoom { fine, coarse, colour: &colours[rung] }, extent(rung), balance)
        };
        let rungs: Vec<_> = (0..count).map(rung).collect();
        let templates = (0..count).filter_map(|rung| Template::new(&rungs, rung)).collect();
        Self { rungs, templates, pixels: width * height }
    }

    /// The rung on which the query is nearest to `across` thumbnail pixels wide.
    pub fn nearest(&self, across: f32) -> &Rung {
        let shrink = self.rungs[0].extent.across * PER_CELL as f32 / across;
        let rung = (libm::log2f(shrink) * OCTAVE as f32).round() as usize;
        &self.rungs[rung.min(self.rungs.len() - 1)]
    }
}

impl Rung {
    fn new(zoom: Zoom, extent: Extent, balance: Balance) -> Self {
        // A window leaves out a cell that the query covers less than three quarters of.
        let whole = |cells: f32| ((cells + 0.25) as usize).max(1);
        let all = Grid { columns: whole(extent.across), rows: whole(extent.down) };
        // Only on fine grids is that too many; the middle of the query then stands for it.
        let mut window = all;
        while window.cells() > LARGEST_WINDOW {
            let longer =
                if window.columns > window.rows { &mut window.columns } else { &mut window.rows };
            *longer -= 1;
        }
        let cells = zoom.channels(&Tiling { grid: window, ..Tiling::whole(all) });
        Self {
            extent,
            look: Look::new(window, &cells, balance),
            variety: Variety::new(window, &cells, balance),
            pattern: Pattern::new(zoom, window, extent, balance),
            blurred: Blurred::new(&zoom.coarse.luma),
        }
    }
}
