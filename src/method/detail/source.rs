//! Recognises the picture that an example was taken from.
//!
//! A box drawn on an indexed picture comes with all of that picture. Finding the whole is far
//! surer than finding the part, which may be tiny, plain, or one repeat of a pattern.

use std::cell::OnceCell;
use std::sync::Arc;

use fearless_simd::{dispatch, f32x4, prelude::*, u16x8};
use image::RgbImage;

use super::agreement::Agreement;
use super::bank::PARTS;
use super::cells::{self, CHANNELS, Layout};
use super::grid::{Grid, Tiling};
use super::locate::{Scene, Sighting};
use super::record::{self, Stored};
use crate::geometry::{Area, Size};
use crate::imaging::{FloatPlane, luma_and_chroma};
use crate::simd;

/// How far a copy's cells may stray in brightness and colour, as a root mean square.
const LARGEST_GAP: f32 = 10.0;
/// The most misfit between two copies of one picture, and between the same small part of each.
const WHOLE_MISFIT: f32 = 0.1;
const PART_MISFIT: f32 = 0.3;
/// Thumbnail pixels around the part that are compared with it.
const SURROUND: usize = 2;

/// A part differs only if at least this many votes say so; fewer may be noise.
const FEWEST_AGAINST: f32 = 2.0;
/// The picture that a part was cut from comes before others that merely contain it.
const PRECEDENCE: f32 = 2.4;

/// The whole picture of an example.
pub struct Source {
    pixels: Arc<RgbImage>,
    original: Size,
    part: Area,
    grid: Grid,
    /// The colours of its cells, in [`PARTS`].
    cells: Vec<Layout>,
    /// Made as an index would, once some picture's cells are near enough.
    thumbnail: OnceCell<FloatPlane>,
}

impl Source {
    pub fn new(pixels: Arc<RgbImage>, original: Size, part: Area, most_cells: usize) -> Self {
        let grid = Grid::covering(original, most_cells);
        let (luma, chroma) = luma_and_chroma(&pixels);
        let mut cells = cells::colours(&luma, &chroma, &Tiling::whole(grid));
        cells.as_flattened_mut().iter_mut().for_each(|value| *value *= PARTS);
        Self { pixels, original, part, grid, cells, thumbnail: OnceCell::new() }
    }

    /// How far a picture's cells are from these, if they are near enough for a copy.
    #[inline(always)]
    pub fn distance<S: Simd>(&self, simd: S, grid: Grid, cells: &[[u16; CHANNELS]]) -> Option<f32> {
        if grid != self.grid {
            return None;
        }
        let limit = (LARGEST_GAP * PARTS) * (LARGEST_GAP * PARTS) * cells.len() as f32;
        let counted = f32x4::simd_from(simd, [1.0, 0.5, 0.5, 0.0]);
        let mut distance = 0.0;
        for (ours, theirs) in self.cells.iter().zip(cells) {
            let theirs: f32x4<S> =
                u16x8::load_array_ref(simd, theirs).widen().0.cast_signed().to_float();
            let gap = f32x4::load_array_ref(simd, ours) - theirs;
            distance += (gap * gap * counted).reduce_sum();
            if distance > limit {
                return None;
            }
        }
        Some(distance)
    }

    /// The example's part, if the scene is a copy of the whole.
    pub fn locate(&self, scene: &Scene) -> Option<Sighting> {
        dispatch!(simd::level(), simd => self.distance(simd, scene.grid, scene.cells))?;
        let (ours, theirs) = (self.thumbnail(), &scene.fields[0].shades);
        let whole = Agreement::between(ours, theirs, false);
        // A catalogue's pictures may be the same but for the very part in question.
        let part = self.part.in_pixels(Size::new(ours.width as u32, ours.height as u32));
        let around = |from: u32, to: u32, side: usize| {
            (from as usize).saturating_sub(SURROUND)..(to as usize + SURROUND).min(side)
        };
        let (columns, rows) =
            (around(part.x, part.right(), ours.width), around(part.y, part.bottom(), ours.height));
        let [ours, theirs] =
            [ours, theirs].map(|shades| shades.part(columns.clone(), rows.clone()));
        let part = Agreement::between(&ours, &theirs, false);
        let differs = part.misfit > PART_MISFIT && part.votes * part.misfit > FEWEST_AGAINST;
        (whole.misfit < WHOLE_MISFIT && !differs)
            .then(|| Sighting { area: self.part, evidence: PRECEDENCE * whole.evidence() })
    }

    fn thumbnail(&self) -> &FloatPlane {
        self.thumbnail.get_or_init(|| {
            let bytes = record::write(&self.pixels, self.original, self.grid);
            Stored::read(record::split(&bytes))
                .and_then(|stored| stored.thumbnail())
                .expect("it was just written")
        })
    }
}
