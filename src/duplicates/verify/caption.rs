//! The strip of a copy that a caption may explain.

use std::ops::Range;

use super::cell::Cell;
use super::grid::Cells;
use super::structure::{busier, differs};
use crate::duplicates::parameters::caption::*;
use crate::duplicates::quantile::quantile;
use crate::method::point::Point;

type Bands = [Range<f32>; 2];

/// Up to two parallel bands of the first picture. By default there is none.
#[derive(Clone, Default)]
pub struct Strip {
    /// The direction in which they run.
    along: Point,
    /// Their distances from the line that runs so through the origin.
    bands: Bands,
}

impl Strip {
    /// The strip that covers the most differences, if any covers enough for a caption. Text runs
    /// along the rows of either picture, and `rows` is the direction of the second's.
    pub fn find(cells: &Cells, rows: Point, is_paper: bool) -> Self {
        let mut best = (FEWEST_CELLS - 1, Self::default());
        let differing: Vec<_> = cells.inner().filter(|(_, cell)| differs(cell)).collect();
        let half = cells.layout.cell_size() / 2.0;
        for rows in [Point::new(1.0, 0.0), rows * (1.0 / rows.squared_length().sqrt())] {
            for (along, is_text) in [(rows, true), (Point::new(-rows.y, rows.x), false)] {
                let distances = cells.iter().map(|(place, _)| along.cross(place));
                let [first, last] = [0.0, 1.0].map(|rank| quantile(rank, distances.clone()));
                for (bands, is_usual) in shapes(first - half..last + half, half, is_text, is_paper)
                {
                    let strip = Self { along, bands };
                    let covered = differing.iter().filter(|it| strip.covers(it.0)).map(|it| it.1);
                    let count = covered.clone().count();
                    if count > best.0 && (is_usual || is_added(cells, covered)) {
                        best = (count, strip);
                    }
                }
            }
        }
        best.1
    }

    pub fn covers(&self, place: Point) -> bool {
        self.bands.iter().any(|band| band.contains(&self.along.cross(place)))
    }
}

/// Where a caption may be within a span, and whether that is so usual that it may hold anything.
/// On paper, ink that is not at the head or the foot is writing.
fn shapes(span: Range<f32>, step: f32, is_text: bool, is_paper: bool) -> Vec<(Bands, bool)> {
    let (Range { start, end }, none) = (span, || 0.0..0.0);
    let [edge, both, inner] =
        [AT_EDGE, AT_BOTH_EDGES, INSIDE].map(|it| it * (end - start) + 2.0 * step);
    let mut shapes = Vec::new();
    if is_text || !is_paper {
        shapes
            .extend([start..start + edge, end - edge..end].map(|band| ([band, none()], !is_paper)));
    }
    if is_text && !is_paper {
        let firsts = (0..).map(|at| start + at as f32 * step).take_while(|it| it + inner < end);
        shapes.extend(firsts.map(|first| ([first..first + inner, none()], false)));
        shapes.push(([start..start + both, end - both..end], true));
    }
    shapes
}

/// Whether these differences are a bar, or all on one side. Other writing is on both.
fn is_added<'a>(cells: &Cells, differing: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    let shift = |cell: &Cell| cell.means[0] - cell.means[1];
    let usual = quantile(0.5, cells.iter().map(|(_, cell)| shift(cell)));
    let contrast = quantile(0.5, differing.clone().map(|cell| (shift(cell) - usual).abs()));
    let share = differing.clone().map(busier).sum::<usize>() as f32 / differing.count() as f32;
    contrast >= BAR_CONTRAST || share.max(1.0 - share) >= ONE_SIDED
}
