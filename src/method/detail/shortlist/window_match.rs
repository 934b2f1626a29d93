//! The best window of a picture, and the area that it stands for.

use crate::geometry::Area;
use crate::method::detail::features::Grid;
use crate::method::detail::query::{Level, QueryImage};
use crate::method::detail::score::ExampleMatch;

/// The window of a picture that looks most like an example.
#[derive(Clone, Copy)]
pub struct WindowMatch<'a> {
    pub distance: f32,
    pub level: &'a Level,
    pub corner: (usize, usize),
}

impl<'a> WindowMatch<'a> {
    /// Stands for a picture in which no window is near enough to matter.
    pub fn none(example: &'a QueryImage) -> Self {
        let level = example.variants[0].pyramid.levels.last().expect("a pyramid has levels");
        Self { distance: f32::INFINITY, level, corner: (0, 0) }
    }

    /// What the window says of the picture, before any verification.
    pub fn unverified(&self, grid: Grid, layout_score: f32) -> ExampleMatch {
        ExampleMatch { distance: self.distance, area: self.area(grid), evidence: 0.0, layout_score }
    }

    /// The query's own shape around the window's centre, moved inside the picture.
    fn area(&self, grid: Grid) -> Area {
        let (window, extent) = (self.level.mean.window, self.level.extent);
        let edges = |corner: usize, window: usize, extent: f32, side: usize| {
            let size = (f64::from(extent) / side as f64).min(1.0);
            let centre = (corner as f64 + window as f64 / 2.0) / side as f64;
            let start = (centre - size / 2.0).clamp(0.0, 1.0 - size);
            (start, start + size)
        };
        let (left, right) = edges(self.corner.0, window.columns, extent.across, grid.columns);
        let (top, bottom) = edges(self.corner.1, window.rows, extent.down, grid.rows);
        Area { left, top, right, bottom }
    }
}
