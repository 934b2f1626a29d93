//! One example of a query, in every form that a picture may show it.

use fearless_simd::prelude::*;

use image::RgbImage;

use super::Detail;
use super::cells::Balance;
use super::grid::Grid;
use super::ladder::{Ladder, Rung};
use super::look::{Scratch, Sums};
use super::source::Source;
use crate::geometry::{Area, Rect};
use crate::method::example::{check_region, orientations};
use crate::method::{Example, Malformed, MethodError, Options, Subject, mount};

/// The fewest pixels along each side of a region.
const SMALLEST_SIDE: u32 = 8;

/// A margin is cut off when what it surrounds is at most this share of the picture.
const LARGEST_CONTENT: f64 = 0.9;

/// One form of an example.
pub struct View {
    pub ladder: Ladder,
    /// Whether it still has a margin that another view lacks. It may be part of a picture as it
    /// is, but its look would match any other picture's margin.
    pub has_margin: bool,
}

/// An example, ready to be compared.
pub struct Sought {
    /// The example without and with its margin, each turned and mirrored if the query asks.
    pub views: Vec<View>,
    pub source: Source,
    pub negative: bool,
}

/// The window of a picture that looks most like an example.
#[derive(Clone, Copy)]
pub struct Likeness<'a> {
    pub distance: f32,
    pub rung: &'a Rung,
    pub corner: (usize, usize),
}

impl Sought {
    pub fn new(example: &Example, detail: Detail, options: &Options) -> Result<Self, MethodError> {
        let Subject::Pixels(picture) = example.subject else {
            return Err(Malformed.into());
        };
        let (size, side) = (picture.size(), detail.working_side(picture.size()));
        let region = example.region.unwrap_or(Rect::whole(size));
        check_region(region, size, SMALLEST_SIDE)?;
        let whole = picture.scaled(side)?;
        let cut = |part: Rect| picture.cut(part, detail.working_side(part.size()));
        let (cells, balance) = (detail.cells as usize, Balance::new(options.texture));
        let mut views = Vec::new();
        let mut add = |pixels: &RgbImage, has_margin: bool| {
            for pixels in orientations(pixels, options.turned) {
                views.push(View { ladder: Ladder::new(&pixels, cells, balance), has_margin });
            }
        };
        if example.region.is_some() {
            add(&cut(region)?, false);
        } else {
            let content =
                mount::content(&whole).share_of(whole.dimensions().into()).in_pixels(size);
            let has_margin = content.iou(region) <= LARGEST_CONTENT;
            if has_margin {
                add(&cut(content)?, false);
            }
            add(&whole, has_margin);
        }
        let source = Source::new(whole, size, region.share_of(size), cells);
        Ok(Self { views, source, negative: example.negative })
    }

    /// Stands for a picture in which no window is near enough to matter.
    pub fn unlike(&self) -> Likeness<'_> {
        let rung = self.views[0].ladder.rungs.last().expect("a ladder has rungs");
        Likeness { distance: f32::INFINITY, rung, corner: (0, 0) }
    }

    /// The nearest window by all channels: of each size, the nearest by look, with its variety.
    #[inline(always)]
    pub fn likeness<S: Simd>(
        &self,
        simd: S,
        picture: (Grid, &[Sums; 2]),
        scratch: &mut Scratch,
    ) -> Likeness<'_> {
        let mut best = self.unlike();
        for view in self.views.iter().filter(|view| !view.has_margin) {
            for rung in &view.ladder.rungs {
                let (mut least, mut nearest) = (best.distance, None);
                rung.look.slide(simd, picture, scratch, least, |corner, distance| {
                    if distance < least {
                        (least, nearest) = (distance, Some(corner));
                    }
                    least
                });
                let Some(corner) = nearest else { continue };
                let distance = least + rung.variety.distance(simd, picture, corner);
                if distance < best.distance {
                    best = Likeness { distance, rung, corner };
                }
            }
        }
        best
    }
}

impl Likeness<'_> {
    /// The query's own shape around the window's centre, moved inside the picture.
    pub fn area(&self, grid: Grid) -> Area {
        let (window, extent) = (self.rung.look.window, self.rung.extent);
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
