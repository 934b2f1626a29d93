//! Where in a picture the query matches.

use fearless_simd::{dispatch, prelude::*};

use super::features::Grid;
use super::query::QueryImage;
use super::score::{self, ExampleMatch};
use super::shortlist::nearest_window;
use super::window::{CellIntegral, WindowMean};
use crate::method::HeatMap;
use crate::simd;

/// Each cell's likeness to the wanted example that it is most like. Where one is found, it is hottest.
pub fn draw(
    examples: &[QueryImage],
    matches: &[ExampleMatch],
    grid: Grid,
    integrals: &[CellIntegral; 2],
) -> HeatMap {
    let mut values = vec![0.0_f32; grid.cells()];
    for (example, matched) in examples.iter().zip(matches).filter(|(example, _)| !example.negative)
    {
        let likenesses = dispatch!(simd::level(), simd => {
            let best = nearest_window(simd, example, (grid, integrals), &mut Vec::new());
            cell_likenesses(simd, &best.level.mean, grid, integrals)
        });
        let found = if matched.is_found() { 1.0 } else { 0.0 };
        for ((value, likeness), inside) in
            values.iter_mut().zip(likenesses).zip(grid.shares_in(matched.area))
        {
            *value = value.max(likeness + found * inside);
        }
    }
    let (least, most) = values
        .iter()
        .fold((f32::MAX, 0.0_f32), |(least, most), &value| (least.min(value), most.max(value)));
    // An even picture is as warm all over as it is alike.
    if most - least > f32::EPSILON {
        values.iter_mut().for_each(|value| *value = (*value - least) / (most - least));
    } else {
        values.fill(most.min(1.0));
    }
    HeatMap { columns: grid.columns as u32, rows: grid.rows as u32, values }
}

/// For each cell, the likeness of the best window that covers it.
#[inline(always)]
fn cell_likenesses<S: Simd>(
    simd: S,
    mean: &WindowMean,
    grid: Grid,
    integrals: &[CellIntegral; 2],
) -> Vec<f32> {
    let mut likenesses = vec![0.0_f32; grid.cells()];
    mean.slide(simd, (grid, integrals), &mut Vec::new(), f32::INFINITY, |(x, y), distance| {
        for row in likenesses.chunks_exact_mut(grid.columns).skip(y).take(mean.window.rows) {
            for cell in &mut row[x..x + mean.window.columns] {
                *cell = cell.max(score::likeness(distance));
            }
        }
        f32::INFINITY
    });
    likenesses
}
