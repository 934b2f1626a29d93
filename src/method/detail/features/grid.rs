//! Cuts a picture into cells, and averages a plane over each of them.

use std::ops::Range;

use crate::geometry::{Area, Size};
use crate::imaging::Plane;

/// The fewest cells along a side of an indexed picture, so that the smallest window always fits.
pub const FEWEST_CELLS: usize = 3;

/// Cells across and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    /// The finest grid of nearly square cells, `most` at most, that covers a picture.
    pub fn covering(size: Size, most: usize) -> Self {
        let aspect = size.long_side() as f32 / size.width.min(size.height).max(1) as f32;
        let along = |short: usize| ((short as f32 * aspect).round() as usize).min(u8::MAX.into());
        let fits = |&short: &usize| short * along(short) <= most && along(short) < u8::MAX.into();
        let short = (FEWEST_CELLS..=most.isqrt()).rfind(fits).unwrap_or(FEWEST_CELLS);
        let long = along(short).min(most / short);
        if size.width >= size.height {
            Self { columns: long, rows: short }
        } else {
            Self { columns: short, rows: long }
        }
    }

    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    /// Whether a window of `other`'s size fits inside.
    pub fn holds(self, other: Self) -> bool {
        other.columns <= self.columns && other.rows <= self.rows
    }

    /// How much of each cell lies in an area, row by row.
    pub fn shares_in(self, area: Area) -> impl Iterator<Item = f32> {
        let shares = |count: usize, from: f64, to: f64| {
            let (from, to) = (from as f32 * count as f32, to as f32 * count as f32);
            (0..count).map(move |cell| (to.min(cell as f32 + 1.0) - from.max(cell as f32)).max(0.0))
        };
        shares(self.rows, area.top, area.bottom).flat_map(move |down| {
            shares(self.columns, area.left, area.right).map(move |across| across * down)
        })
    }

    pub fn extent(self) -> Extent {
        Extent { across: self.columns as f32, down: self.rows as f32 }
    }
}

/// A width and a height in cells, which need not be whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub across: f32,
    pub down: f32,
}

impl Extent {
    pub fn times(self, factor: f32) -> Self {
        Self { across: self.across * factor, down: self.down * factor }
    }

    /// The size at so many pixels a cell, with room for one 3×3 neighbourhood at least.
    pub fn pixels(self, per_cell: f32) -> Size {
        let side = |cells: f32| ((cells * per_cell).round() as u32).max(3);
        Size::new(side(self.across), side(self.down))
    }
}

/// A grid laid over a picture, at any resolution.
#[derive(Clone, Copy)]
pub struct Tiling {
    pub grid: Grid,
    /// The whole picture, measured in the grid's cells.
    pub picture: Extent,
    /// How far the grid's centre lies right of and below the picture's, in cells.
    pub shift: [f32; 2],
}

impl Tiling {
    /// A grid that covers the picture exactly.
    pub fn whole(grid: Grid) -> Self {
        Self { grid, picture: grid.extent(), shift: [0.0; 2] }
    }

    /// The mean of each cell, row by row. A cell that overhangs counts what it covers.
    pub fn means(&self, plane: &Plane) -> Vec<f32> {
        let Size { width, height } = plane.size();
        let columns: Vec<_> =
            spans(self.grid.columns, self.picture.across, self.shift[0], width).collect();
        let mut means = Vec::with_capacity(self.grid.cells());
        // A cell is far fewer than 257 pixels high, so its columns' sums fit.
        let mut band = vec![0_u16; width as usize];
        for rows in spans(self.grid.rows, self.picture.down, self.shift[1], height) {
            band.fill(0);
            for y in rows.clone() {
                for (sum, &pixel) in band.iter_mut().zip(plane.row(y as u32)) {
                    *sum += u16::from(pixel);
                }
            }
            means.extend(columns.iter().map(|columns| {
                let sum: u32 = band[columns.clone()].iter().map(|&sum| u32::from(sum)).sum();
                sum as f32 / (columns.len() * rows.len()) as f32
            }));
        }
        means
    }
}

/// The pixels of each of `count` cells along a side of `extent` cells. None is empty.
fn spans(count: usize, extent: f32, shift: f32, pixels: u32) -> impl Iterator<Item = Range<usize>> {
    let first = (extent - count as f32) / 2.0 + shift;
    let edge = move |cell: usize| ((first + cell as f32) / extent * pixels as f32 + 0.5) as usize;
    (0..count).map(move |cell| {
        let start = edge(cell).min(pixels as usize - 1);
        start..edge(cell + 1).clamp(start + 1, pixels as usize)
    })
}
