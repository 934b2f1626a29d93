//! The sixteen channels that describe a cell: eight coarse ones and eight fine ones.
//!
//! A channel runs from 0 to 255. After its weight, four units are about the difference between two
//! samples of one material, so that plain squared distance compares cells fairly.

use std::f32::consts::LN_2;

use libm::{asinhf, logf};

use super::grid::Tiling;
use super::planes::{Colour, MEASURES, Texture};
use crate::imaging::Plane;

/// How many channels are stored and compared together.
pub const CHANNELS: usize = 8;
/// A cell's coarse channels, or its fine ones.
pub type Channels = [f32; CHANNELS];
/// The first coarse channels: brightness, blue, red and contrast. Their pattern is the layout.
pub type Layout = [f32; 4];

/// Pixels along a cell's side for the fine texture, the coarse texture and the colour.
pub const FINE_PIXELS: f32 = 32.0;
pub const COARSE_PIXELS: f32 = 16.0;
pub const COLOUR_PIXELS: f32 = 8.0;

/// The weight of a channel that counts in full.
pub const FULL_WEIGHT: f32 = 16.0;

/// Exposure changes brightness, so it counts for less than the other channels of colour.
const BRIGHTNESS_WEIGHT: f32 = 0.35;
/// Recolouring changes contrast, so it has this weight as texture and as much again as colour.
const CONTRAST_WEIGHT: f32 = 0.375;

/// A picture at one scale.
#[derive(Clone, Copy)]
pub struct Zoom<'a> {
    pub fine: &'a Texture,
    pub coarse: &'a Texture,
    pub colour: &'a Colour,
}

impl Zoom<'_> {
    pub fn layout(self, tiling: &Tiling) -> Vec<Layout> {
        let [east, north_east, north, north_west, ..] = &self.coarse.measures;
        let steps = [east, north_east, north, north_west].map(|plane| tiling.means(plane));
        let mut cells = colours(&self.coarse.luma, &self.colour.chroma, tiling);
        for (at, [.., contrast]) in cells.iter_mut().enumerate() {
            *contrast = 48.0 * log_contrast(steps.each_ref().map(|means| means[at]));
        }
        cells
    }

    /// The coarse channels of every cell, and the fine ones.
    pub fn channels(self, tiling: &Tiling) -> [Vec<Channels>; 2] {
        let layout = self.layout(tiling);
        let (coarse, fine) = (traits(self.coarse, tiling), traits(self.fine, tiling));
        let colour_change = tiling.means(&self.colour.change);
        let cell = |at: usize| {
            let ([brightness, blue, red, contrast], coarse, fine) =
                (layout[at], &coarse[at], &fine[at]);
            let first = [
                brightness,
                blue,
                red,
                contrast,
                32.0 * logf(1.0 + colour_change[at]),
                40.0 * coarse.flips,
                128.0 + 40.0 * coarse.upright,
                64.0 + 200.0 * coarse.sparseness,
            ];
            // What a fine trait shares with another is taken out, so that nothing counts twice.
            let second = [
                160.0 + 70.0 * (fine.contrast - coarse.contrast),
                224.0 + 140.0 * fine.grain,
                224.0 + 140.0 * coarse.grain,
                64.0 + 175.0 * fine.sparseness - 90.0 * coarse.sparseness,
                192.0 + 140.0 * (fine.edge + 0.5 * fine.grain + 0.5),
                128.0 + 400.0 * fine.relief,
                128.0 + 48.0 * fine.slant,
                40.0 * fine.flips,
            ];
            [first, second].map(|channels| channels.map(|value| value.clamp(0.0, 255.0)))
        };
        let (first, second) = (0..tiling.grid.cells()).map(|at| cell(at).into()).unzip();
        [first, second]
    }
}

/// The layout of every cell, with its contrast left at zero.
pub fn colours(luma: &Plane, [blue, red]: &[Plane; 2], tiling: &Tiling) -> Vec<Layout> {
    let [luma, blue, red] = [luma, blue, red].map(|plane| tiling.means(plane));
    // A bank spans 239 at most, and one picture may hold both black and white.
    let cell = |at: usize| [luma[at] * (239.0 / 255.0), tint(blue[at]), tint(red[at]), 0.0];
    (0..tiling.grid.cells()).map(cell).collect()
}

/// How much colour and texture count, from the query's one control. The greater is 1.
#[derive(Clone, Copy)]
pub struct Balance {
    pub colour: f32,
    pub texture: f32,
}

impl Balance {
    pub fn new(texture: f32) -> Self {
        let share = |part: f32| (2.0 * part).clamp(0.0, 1.0);
        Self { colour: share(1.0 - texture), texture: share(texture) }
    }

    /// Whether colour plays no part, so that light and dark may have changed places too.
    pub fn ignores_colour(self) -> bool {
        self.colour == 0.0
    }

    /// The weights of the coarse and the fine channels, up to [`FULL_WEIGHT`].
    pub fn weights(self) -> [[u16; CHANNELS]; 2] {
        let Self { colour, texture } = self;
        let (brightness, contrast) =
            (BRIGHTNESS_WEIGHT * colour, CONTRAST_WEIGHT * texture * (1.0 + colour));
        let coarse = [brightness, colour, colour, contrast, colour, texture, texture, texture];
        let fine = [texture; CHANNELS];
        [coarse, fine].map(|bank| bank.map(|weight| (weight * FULL_WEIGHT).round() as u16))
    }
}

/// A cell's texture at one resolution. All but `contrast` hardly change with the lighting.
struct Traits {
    contrast: f32,
    /// Whether lines run up and down rather than across.
    upright: f32,
    /// Which diagonal they prefer.
    slant: f32,
    /// Whether the contrast lies in a few places rather than everywhere.
    sparseness: f32,
    grain: f32,
    edge: f32,
    flips: f32,
    /// Whether pits outnumber peaks.
    relief: f32,
}

fn traits(texture: &Texture, tiling: &Tiling) -> Vec<Traits> {
    let means = texture.measures.each_ref().map(|plane| tiling.means(plane));
    let cell = |at: usize| {
        let cell: [f32; MEASURES] = means.each_ref().map(|means| means[at]);
        let [east, north_east, north, north_west, root, grain, edge, flips, relief] = cell;
        let contrast = log_contrast([east, north_east, north, north_west]);
        Traits {
            contrast,
            upright: logf((east + 1.0) / (north + 1.0)),
            slant: logf((north_east + 1.0) / (north_west + 1.0)),
            // The mean of roots falls short of the root of the mean as values spread.
            sparseness: contrast - 2.0 * logf(root / 32.0),
            grain: logf(1.0 + grain / 2.0) - contrast - LN_2,
            edge: logf(1.0 + edge / 2.0) - contrast - LN_2,
            flips,
            relief: relief - 1.0,
        }
    };
    (0..tiling.grid.cells()).map(cell).collect()
}

fn log_contrast(steps: [f32; 4]) -> f32 {
    logf(1.0 + steps.iter().sum::<f32>() / 4.0)
}

/// Spreads out the near-greys: exposure changes chroma by a share of itself.
fn tint(chroma: f32) -> f32 {
    128.0 + 40.0 * asinhf((chroma - 128.0) / 10.0)
}
