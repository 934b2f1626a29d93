//! Each kernel against a plain twin, on every instruction set.

use fearless_simd::dispatch;
use proptest::prelude::*;

use super::mean::small_window_penalty;
use super::weights::FULL_WEIGHT;
use super::*;
use crate::geometry::{Rect, Size};
use crate::imaging::testing::check;
use crate::imaging::{crop, luma_and_chroma};
use crate::method::detail::codec::{PARTS, QuantisedCells};
use crate::method::detail::features::{
    CHANNELS, Channels, ColourMaps, FeatureMaps, Grid, TextureMaps, Tiling,
};
use crate::method::detail::parameters::window::*;
use crate::method::detail::testing::{features, photograph};
use crate::simd::{self, on_each_level};

const GRID: Grid = Grid { columns: 12, rows: 8 };
type Sets = [Vec<Channels>; 2];
type Corner = (usize, usize);

/// A picture's cells, and a query.
#[derive(Debug)]
struct Case {
    picture: Sets,
    window: Grid,
    query: Sets,
    texture: f32,
}

fn cases() -> impl Strategy<Value = Case> {
    let sets = |grid: Grid| {
        let cell = prop::array::uniform8(8.0..247.0_f32);
        prop::array::uniform2(prop::collection::vec(cell, grid.cells()))
    };
    (1..=GRID.columns, 1..=GRID.rows).prop_flat_map(move |(columns, rows)| {
        let window = Grid { columns, rows };
        (sets(GRID), sets(window), 0.0..=1.0_f32).prop_map(move |(picture, query, texture)| Case {
            picture,
            window,
            query,
            texture,
        })
    })
}

fn integrals(picture: &Sets, balance: Balance) -> [CellIntegral; 2] {
    [0, 1].map(|set| {
        let (mut bytes, mut integral) = (Vec::new(), CellIntegral::default());
        QuantisedCells::write(&picture[set], &mut bytes);
        let (stored, _) = QuantisedCells::read(GRID, &bytes).unwrap();
        dispatch!(simd::level(), simd => integral.fill(simd, stored, &balance.weights()[set]));
        integral
    })
}

fn corners(window: Grid) -> impl Iterator<Item = Corner> {
    (0..=GRID.rows - window.rows)
        .flat_map(move |y| (0..=GRID.columns - window.columns).map(move |x| (x, y)))
}

/// One channel of the cells in a window, as they were stored.
fn under(picture: &CellIntegral, window: Grid, (x, y): Corner, channel: usize) -> Vec<f32> {
    let rows = picture.cells.chunks(GRID.columns).skip(y).take(window.rows);
    let cells = rows.flat_map(|row| &row[x..][..window.columns]);
    cells.map(|cell| f32::from(cell[channel]) / PARTS).collect()
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

fn centred(values: &[f32]) -> Vec<f32> {
    let mean = mean(values);
    values.iter().map(|value| value - mean).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Case {
    fn balance(&self) -> Balance {
        Balance::new(self.texture)
    }

    /// The weighted Euclidean distance between a statistic of the query and of a window.
    fn plain(&self, picture: &[CellIntegral; 2], corner: Corner, of: fn(&[f32]) -> f32) -> f32 {
        let gap = |at: usize| {
            let (set, channel) = (at / CHANNELS, at % CHANNELS);
            let ours: Vec<_> = self.query[set].iter().map(|cell| cell[channel]).collect();
            let weight = f32::from(self.balance().weights()[set][channel]) / FULL_WEIGHT;
            weight * (of(&ours) - of(&under(&picture[set], self.window, corner, channel)))
        };
        let gaps: Vec<_> = (0..2 * CHANNELS).map(gap).collect();
        dot(&gaps, &gaps).sqrt()
    }

    fn windows_within(&self, picture: &[CellIntegral; 2], limit: f32) -> Vec<(Corner, f32)> {
        let (mean, mut seen) = (WindowMean::new(self.window, &self.query, self.balance()), vec![]);
        dispatch!(simd::level(), simd => {
            mean.slide(simd, (GRID, picture), &mut Vec::new(), limit, |corner, distance| {
                seen.push((corner, distance));
                limit
            });
        });
        seen
    }
}

#[test]
fn every_window_is_as_far_as_its_mean_is() {
    check(cases(), |case| {
        let picture = integrals(&case.picture, case.balance());
        let seen = case.windows_within(&picture, f32::INFINITY);
        assert!(seen.iter().map(|window| window.0).eq(corners(case.window)));
        for (corner, distance) in seen {
            // Each of sixteen channels is rounded to a whole unit on both sides.
            let found = (distance / small_window_penalty(case.window)).sqrt();
            assert!((found - case.plain(&picture, corner, mean)).abs() < 4.0);
        }
    });
}

#[test]
fn a_limit_passes_over_the_further_windows_and_no_others() {
    check(cases(), |case| {
        let picture = integrals(&case.picture, case.balance());
        let mut all = case.windows_within(&picture, f32::INFINITY);
        let limit = all[all.len() / 2].1 * 1.000_001;
        all.retain(|window| window.1 <= limit);
        assert_eq!(case.windows_within(&picture, limit), all);
    });
}

#[test]
fn a_window_larger_than_the_picture_lies_nowhere() {
    let window = Grid { columns: 2, rows: GRID.rows + 1 };
    let flat = |grid: Grid| [(); 2].map(|()| vec![[9.0; CHANNELS]; grid.cells()]);
    let case = Case { picture: flat(GRID), window, query: flat(window), texture: 0.5 };
    assert_eq!(case.windows_within(&integrals(&case.picture, case.balance()), f32::INFINITY), []);
}

#[test]
fn a_window_is_as_far_as_its_standard_deviations_are() {
    let deviation = |values: &[f32]| {
        let centred = centred(values);
        (dot(&centred, &centred) / values.len() as f32).sqrt()
    };
    check(cases(), |case| {
        let picture = integrals(&case.picture, case.balance());
        let query = WindowDeviation::new(case.window, &case.query, case.balance());
        let corner = corners(case.window).last().unwrap();
        let found = dispatch!(simd::level(), s => query.distance(s, (GRID, &picture), corner));
        let found = (found / small_window_penalty(case.window)).sqrt() / DEVIATION_WEIGHT;
        assert!((found - case.plain(&picture, corner, deviation)).abs() < 0.2);
    });
}

#[test]
fn the_layout_score_is_a_weighted_correlation_and_peaks_where_the_query_was_cut() {
    let (pixels, window) = (photograph(1), Grid { columns: 5, rows: 4 });
    let (luma, chroma) = luma_and_chroma(&crop(&pixels, Rect::new(96, 64, 160, 128)));
    let coarse = &TextureMaps::new(&luma, Size::new(80, 64));
    let maps =
        FeatureMaps { fine: coarse, coarse, colour: &ColourMaps::new(&chroma, Size::new(40, 32)) };
    let layout = WindowLayout::new(maps, window, window.extent(), Balance::new(0.5));
    let [picture, _] = integrals(&features(&pixels).cells, Balance::new(0.5));

    let chroma = LAYOUT_CHROMA_WEIGHT;
    let weights = [LAYOUT_BRIGHTNESS_WEIGHT, chroma, chroma, LAYOUT_CONTRAST_WEIGHT];
    let plain = |corner, shift| {
        let cells = maps.layout(&Tiling { shift, ..Tiling::whole(window) });
        let term = |channel: usize| {
            let ours = centred(&cells.iter().map(|cell| cell[channel]).collect::<Vec<_>>());
            let theirs = centred(&under(&picture, window, corner, channel));
            let (shared, noise) = (dot(&ours, &theirs), 20.0 * LAYOUT_NOISE[channel].powi(2));
            weights[channel] * shared / (dot(&ours, &ours) + dot(&theirs, &theirs) + noise - shared)
        };
        (0..4).map(term).sum::<f32>() * 19.0_f32.sqrt()
    };
    on_each_level(|| {
        let score = |at| dispatch!(simd::level(), s => layout.score(s, GRID, &picture.cells, at));
        for corner in corners(window) {
            let shifts = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]];
            let best = shifts.map(|shift| plain(corner, shift)).into_iter().fold(0.0, f32::max);
            assert!((score(corner) - best).abs() < 0.1);
            assert!(score(corner) <= score((3, 2)));
        }
        assert!(score((3, 2)) > layout.expected_score);
    });
}

#[test]
fn each_end_of_the_balance_silences_the_other_kind_of_channel() {
    let heard = |texture| Balance::new(texture).weights().map(|set| set.map(|it| it.min(1)));
    assert_eq!(heard(0.0), [[1, 1, 1, 0, 1, 0, 0, 0], [0; 8]]);
    assert_eq!(heard(0.5), [[1; 8]; 2]);
    assert_eq!(heard(1.0), [[0, 0, 0, 1, 0, 1, 1, 1], [1; 8]]);
}
