//! The sixteen channels that describe a cell: eight coarse ones and eight fine ones.

use std::f32::consts::LN_2;

use libm::{asinhf, logf};

use super::grid::Tiling;
use super::maps::{ColourMaps, MEASURES, TextureMaps};
use crate::imaging::Plane;
use crate::method::detail::parameters::features::{
    ANISOTROPY, CHROMA, CHROMA_KNEE, COARSE_SPARSENESS, COLOUR_CHANGE, CONCAVITY, CONTRAST,
    CONTRAST_RATIO, DIAGONALITY, FINE_SPARSENESS, LAPLACIAN, SHARED_LAPLACIAN, SHARED_SPARSENESS,
    Scaling, TRANSITIONS, VERTICALITY,
};

/// How many channels are stored and compared together.
pub const CHANNELS: usize = 8;
/// A cell's coarse channels, or its fine ones.
pub type Channels = [f32; CHANNELS];
/// The first coarse channels: brightness, blue, red and contrast. Their pattern is the layout.
pub type Layout = [f32; 4];

/// The maps that cells average, of a picture at one scale.
#[derive(Clone, Copy)]
pub struct FeatureMaps<'a> {
    pub fine: &'a TextureMaps,
    pub coarse: &'a TextureMaps,
    pub colour: &'a ColourMaps,
}

impl FeatureMaps<'_> {
    /// The first four coarse channels of every cell.
    pub fn layout(self, tiling: &Tiling) -> Vec<Layout> {
        let [east, north_east, north, north_west, ..] = &self.coarse.measures;
        let steps = [east, north_east, north, north_west].map(|plane| tiling.means(plane));
        let mut cells = cell_colours(&self.coarse.luma, &self.colour.chroma, tiling);
        for (at, [.., contrast]) in cells.iter_mut().enumerate() {
            *contrast = scaled(CONTRAST, log_contrast(steps.each_ref().map(|means| means[at])));
        }
        cells
    }

    /// The coarse channels of every cell, and the fine ones.
    pub fn channels(self, tiling: &Tiling) -> [Vec<Channels>; 2] {
        let layout = self.layout(tiling);
        let (coarse, fine) = (statistics(self.coarse, tiling), statistics(self.fine, tiling));
        let colour_change = tiling.means(&self.colour.change);
        let cell = |at: usize| {
            let ([brightness, blue, red, contrast], coarse, fine) =
                (layout[at], &coarse[at], &fine[at]);
            let first = [
                brightness,
                blue,
                red,
                contrast,
                scaled(COLOUR_CHANGE, logf(1.0 + colour_change[at])),
                scaled(TRANSITIONS, coarse.transitions),
                scaled(VERTICALITY, coarse.verticality),
                scaled(COARSE_SPARSENESS, coarse.sparseness),
            ];
            let second = [
                scaled(CONTRAST_RATIO, fine.contrast - coarse.contrast),
                scaled(LAPLACIAN, fine.laplacian),
                scaled(LAPLACIAN, coarse.laplacian),
                scaled(FINE_SPARSENESS, fine.sparseness) - SHARED_SPARSENESS * coarse.sparseness,
                scaled(ANISOTROPY, fine.anisotropy + SHARED_LAPLACIAN * fine.laplacian + 0.5),
                scaled(CONCAVITY, fine.concavity),
                scaled(DIAGONALITY, fine.diagonality),
                scaled(TRANSITIONS, fine.transitions),
            ];
            [first, second].map(|channels| channels.map(|value| value.clamp(0.0, 255.0)))
        };
        let (first, second) = (0..tiling.grid.cells()).map(|at| cell(at).into()).unzip();
        [first, second]
    }
}

/// The layout of every cell, with its contrast left at zero.
pub fn cell_colours(luma: &Plane, [blue, red]: &[Plane; 2], tiling: &Tiling) -> Vec<Layout> {
    let [luma, blue, red] = [luma, blue, red].map(|plane| tiling.means(plane));
    // A stored channel spans 239 at most, and one picture may hold both black and white.
    let cell = |at: usize| {
        [luma[at] * (239.0 / 255.0), chroma_channel(blue[at]), chroma_channel(red[at]), 0.0]
    };
    (0..tiling.grid.cells()).map(cell).collect()
}

/// A cell's texture at one resolution. All but `contrast` hardly change with the lighting.
struct TextureStatistics {
    contrast: f32,
    /// Whether lines run up and down rather than across.
    verticality: f32,
    /// Which diagonal they prefer.
    diagonality: f32,
    /// Whether the contrast lies in a few places rather than everywhere.
    sparseness: f32,
    /// Whether the detail is as fine as the pixels.
    laplacian: f32,
    /// Whether the slope depends on the direction, as it does on an edge.
    anisotropy: f32,
    /// How often the local binary pattern changes around its ring.
    transitions: f32,
    /// Whether pits outnumber peaks.
    concavity: f32,
}

fn statistics(texture: &TextureMaps, tiling: &Tiling) -> Vec<TextureStatistics> {
    let means = texture.measures.each_ref().map(|plane| tiling.means(plane));
    let cell = |at: usize| {
        let cell: [f32; MEASURES] = means.each_ref().map(|means| means[at]);
        let [
            east,
            north_east,
            north,
            north_west,
            root,
            laplacian,
            anisotropy,
            transitions,
            concavity,
        ] = cell;
        let contrast = log_contrast([east, north_east, north, north_west]);
        TextureStatistics {
            contrast,
            verticality: logf((east + 1.0) / (north + 1.0)),
            diagonality: logf((north_east + 1.0) / (north_west + 1.0)),
            // The mean of roots falls short of the root of the mean as values spread.
            sparseness: contrast - 2.0 * logf(root / 32.0),
            laplacian: logf(1.0 + laplacian / 2.0) - contrast - LN_2,
            anisotropy: logf(1.0 + anisotropy / 2.0) - contrast - LN_2,
            transitions,
            concavity: concavity - 1.0,
        }
    };
    (0..tiling.grid.cells()).map(cell).collect()
}

fn log_contrast(steps: [f32; 4]) -> f32 {
    logf(1.0 + steps.iter().sum::<f32>() / 4.0)
}

fn chroma_channel(chroma: f32) -> f32 {
    scaled(CHROMA, asinhf((chroma - 128.0) / CHROMA_KNEE))
}

#[inline(always)]
fn scaled(Scaling { offset, gain }: Scaling, measurement: f32) -> f32 {
    offset + gain * measurement
}
