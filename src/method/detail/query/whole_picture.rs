//! The picture that an example was taken from.
//!
//! A box drawn on an indexed picture comes with all of that picture. Matching the whole is far
//! surer than finding the part, which may be tiny, plain, or one repeat of a pattern.

use std::cell::OnceCell;
use std::sync::Arc;

use fearless_simd::{f32x4, prelude::*, u16x8};
use image::RgbImage;

use crate::geometry::{Area, Size};
use crate::imaging::{FloatPlane, luma_and_chroma};
use crate::method::detail::codec::{self, PARTS, Stored};
use crate::method::detail::features::{CHANNELS, Features, Grid, Layout, Tiling, cell_colours};
use crate::method::detail::parameters::copy::{CELL_GAP_WEIGHTS, LARGEST_CELL_GAP};

/// The whole picture of an example.
pub struct WholePicture {
    pixels: Arc<RgbImage>,
    original: Size,
    /// Where the example lies in it.
    pub part: Area,
    grid: Grid,
    /// The colours of its cells, in [`PARTS`].
    cells: Vec<Layout>,
    /// Made once some picture's cells are near enough.
    thumbnail: OnceCell<FloatPlane>,
}

impl WholePicture {
    pub fn new(pixels: Arc<RgbImage>, original: Size, part: Area, most_cells: usize) -> Self {
        let grid = Grid::covering(original, most_cells);
        let (luma, chroma) = luma_and_chroma(&pixels);
        let mut cells = cell_colours(&luma, &chroma, &Tiling::whole(grid));
        cells.as_flattened_mut().iter_mut().for_each(|value| *value *= PARTS);
        Self { pixels, original, part, grid, cells, thumbnail: OnceCell::new() }
    }

    /// How far a picture's cells are from these, if they are near enough for a copy.
    #[inline(always)]
    pub fn distance<S: Simd>(&self, simd: S, grid: Grid, cells: &[[u16; CHANNELS]]) -> Option<f32> {
        if grid != self.grid {
            return None;
        }
        let limit = (LARGEST_CELL_GAP * PARTS) * (LARGEST_CELL_GAP * PARTS) * cells.len() as f32;
        let [brightness, blue, red] = CELL_GAP_WEIGHTS;
        let weights = f32x4::simd_from(simd, [brightness, blue, red, 0.0]);
        let mut distance = 0.0;
        for (ours, theirs) in self.cells.iter().zip(cells) {
            let theirs: f32x4<S> =
                u16x8::load_array_ref(simd, theirs).widen().0.cast_signed().to_float();
            let gap = f32x4::load_array_ref(simd, ours) - theirs;
            distance += (gap * gap * weights).reduce_sum();
            if distance > limit {
                return None;
            }
        }
        Some(distance)
    }

    /// The thumbnail that an index would hold for it.
    pub fn thumbnail(&self) -> &FloatPlane {
        self.thumbnail.get_or_init(|| {
            let bytes = codec::write(&Features::new(&self.pixels, self.original, self.grid));
            Stored::read(codec::split(&bytes))
                .and_then(|stored| stored.thumbnail())
                .expect("it was just written")
        })
    }
}
