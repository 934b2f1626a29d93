//! The MPEG-7 edge histogram: in each cell of a 4×4 grid, the share of small blocks that show each
//! of five kinds of edge.

use fearless_simd::dispatch;
use image::RgbImage;

use super::{Definition, Recipe};
use crate::imaging::{Plane, grey};
use crate::geometry::{Rect, Size};
use crate::simd;

pub const DEFINITION: Definition = Definition {
    name: "edge-histogram",
    parts: (GRID * GRID) as usize,
    part_bins: KINDS,
    recipe: Recipe::Whole(describe),
};

const GRID: u32 = 4;
/// Vertical, horizontal, 45°, 135° and non-directional.
const KINDS: usize = 5;
/// About how many blocks a picture is cut into.
const BLOCKS: u64 = 1100;
/// The weakest response, in grey levels, that is an edge.
const THRESHOLD: i64 = 11;

fn describe(picture: &RgbImage) -> Vec<f32> {
    let mut grey = grey(picture);
    if picture.width().min(picture.height()) < 2 * GRID {
        grey = grey.cut_padded(Rect::whole(grey.size()), 2 * GRID);
    }
    let Size { width, height } = grey.size();
    let cell = Size::new(width / GRID, height / GRID);
    let side = (grey.size().pixels() / BLOCKS).isqrt() as u32;
    let quarter = side.clamp(2, cell.width.min(cell.height)) / 2;
    let (columns, rows) = (cell.width / (2 * quarter), cell.height / (2 * quarter));

    let mut counts = [[0; KINDS]; (GRID * GRID) as usize];
    for (cell_row, counts) in (0..).zip(counts.chunks_mut(GRID as usize)) {
        for row in 0..rows {
            let top = cell_row * cell.height + row * 2 * quarter;
            let halves = [top, top + quarter].map(|y| column_sums(&grey, y, quarter));
            for (cell_column, counts) in (0..).zip(&mut *counts) {
                for column in 0..columns {
                    let left = cell_column * cell.width + column * 2 * quarter;
                    let quarters = [(0, left), (0, left + quarter), (1, left), (1, left + quarter)];
                    let sums = quarters.map(|(half, x)| {
                        halves[half][x as usize..][..quarter as usize].iter().sum::<u32>().into()
                    });
                    if let Some(kind) = edge(sums, i64::from(quarter * quarter)) {
                        counts[kind] += 1;
                    }
                }
            }
        }
    }
    counts.as_flattened().iter().map(|&count| count as f32 / (columns * rows) as f32).collect()
}

/// The sum of each column over some rows. The compiler vectorises the loop.
fn column_sums(grey: &Plane, top: u32, rows: u32) -> Vec<u32> {
    let mut sums = vec![0; grey.size().width as usize];
    dispatch!(simd::level(), _ => for y in top..top + rows {
        for (sum, &pixel) in sums.iter_mut().zip(grey.row(y)) {
            *sum += u32::from(pixel);
        }
    });
    sums
}

/// The strongest kind of edge between four quarters of so many pixels, given their sums. The first
/// wins a tie. Responses are squared, to keep the diagonals' factor of √2 in integers.
fn edge([a, b, c, d]: [i64; 4], pixels: i64) -> Option<usize> {
    let squares = [
        (a - b + c - d).pow(2),
        (a + b - c - d).pow(2),
        2 * (a - d).pow(2),
        2 * (b - c).pow(2),
        4 * (a - b - c + d).pow(2),
    ];
    let (kind, &square) = squares.iter().enumerate().rev().max_by_key(|&(_, square)| square)?;
    (square >= (THRESHOLD * pixels).pow(2)).then_some(kind)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use std::f64::consts::SQRT_2;

    use image::{Rgb, RgbImage, imageops};
    use proptest::prelude::*;

    use crate::imaging::testing::{check, pictures};
    use super::{describe, grey};

    #[test]
    fn each_kind_of_edge_counts_in_its_own_cell_from_a_response_of_eleven() {
        // At 8×8, a cell is one block and a quarter is one pixel.
        let blocks = [
            [90, 0, 90, 0],
            [90, 90, 0, 0],
            [90, 45, 45, 0],
            [45, 90, 0, 45],
            [90, 0, 0, 90],
            [6, 0, 5, 0],
            [5, 0, 5, 0],
        ];
        let picture = RgbImage::from_fn(8, 8, |x, y| {
            let block = blocks.get((y / 2 * 4 + x / 2) as usize).unwrap_or(&[0; 4]);
            Rgb([block[(y % 2 * 2 + x % 2) as usize]; 3])
        });
        let mut expected = [0.0; 80];
        for (cell, kind) in [0, 1, 2, 3, 4, 0].into_iter().enumerate() {
            expected[5 * cell + kind] = 1.0;
        }
        assert_eq!(describe(&picture), expected);
    }

    #[test]
    fn equals_its_plain_twin() {
        // Enlarged, so that blocks come in several sizes.
        let enlarged = (pictures(8), 8..300u32, 64..300u32).prop_map(|(picture, width, height)| {
            imageops::resize(&picture, width, height, imageops::Nearest)
        });
        check(enlarged, |picture| assert_eq!(describe(picture), plain(picture)));
    }

    fn plain(picture: &RgbImage) -> Vec<f32> {
        let (grey, (width, height)) = (grey(picture), picture.dimensions());
        let side = (f64::from(width * height) / 1100.0).sqrt() as u32;
        let half = (side.min(width / 4).min(height / 4) / 2).max(1);
        let (columns, rows) = (width / 4 / (2 * half), height / 4 / (2 * half));
        let mut counts = [0; 80];
        for (cell, block) in (0..16).flat_map(|cell| (0..columns * rows).map(move |b| (cell, b))) {
            let left = cell % 4 * (width / 4) + block % columns * 2 * half;
            let top = cell / 4 * (height / 4) + block / columns * 2 * half;
            let [a, b, c, d] = [0, 1, 2, 3].map(|quarter| {
                let (x, y) = (left + quarter % 2 * half, top + quarter / 2 * half);
                let pixel = |at| f64::from(grey.row(y + at / half)[(x + at % half) as usize]);
                (0..half * half).map(pixel).sum::<f64>()
            });
            let (straight, slanted) = ([a - b + c - d, a + b - c - d], [a - d, b - c]);
            let responses = [&straight[..], &slanted.map(|r| SQRT_2 * r), &[2.0 * (a - b - c + d)]];
            let strengths: Vec<_> = responses.concat().into_iter().map(f64::abs).collect();
            let most = strengths.iter().copied().fold(0.0, f64::max);
            if most / f64::from(half * half) >= 11.0 {
                counts[5 * cell as usize + strengths.iter().position(|&s| s == most).unwrap()] += 1;
            }
        }
        counts.map(|count| count as f32 / (columns * rows) as f32).into()
    }
}
