use image::{Rgb, RgbImage};
use proptest::prelude::*;

use super::*;
use crate::descriptor::kernel::RING;
use crate::geometry::Area;
use crate::imaging::testing::{check, pictures};
use crate::imaging::{Plane, grey};
use crate::method::detail::testing::{SIZE, features, photograph};

fn level(plane: &Plane, x: u32, y: u32) -> i32 {
    plane.row(y)[x as usize].into()
}

#[test]
fn a_grid_has_its_pictures_shape() {
    let grid = |width, height, most| Grid::covering(Size::new(width, height), most);
    assert_eq!(grid(3000, 2000, 96), Grid { columns: 12, rows: 8 });
    assert_eq!(grid(200, 300, 384), Grid { columns: 16, rows: 24 });
    assert_eq!(grid(500, 500, 96), Grid { columns: 9, rows: 9 });
}

#[test]
fn a_grid_of_any_shape_keeps_to_its_budget_and_to_a_byte_a_side() {
    for (long, most) in [(1, 96), (7, 97), (40, 96), (90, 1536), (60_000, 1536)] {
        let grid = Grid::covering(Size::new(long, 1), most);
        assert!(grid.cells() <= most && grid.rows >= FEWEST_CELLS && grid.columns < 256);
    }
}

#[test]
fn an_area_covers_its_share_of_each_cell() {
    let area = Area { left: 0.125, top: 0.0, right: 0.5, bottom: 0.75 };
    let shares: Vec<_> = Grid { columns: 4, rows: 2 }.shares_in(area).collect();
    assert_eq!(shares, [0.5, 1.0, 0.0, 0.0, 0.25, 0.5, 0.0, 0.0]);
}

#[test]
fn a_cell_is_the_mean_of_its_pixels_wherever_the_grid_lies() {
    let ramp = Plane::from_fn(Size::new(12, 8), |x, y| (x + 20 * y) as u8);
    let whole = Tiling::whole(Grid { columns: 3, rows: 2 });
    assert_eq!(whole.means(&ramp), [31.5, 35.5, 39.5, 111.5, 115.5, 119.5]);
    let shifted = Tiling { grid: Grid { columns: 1, rows: 1 }, shift: [0.25, -0.25], ..whole };
    assert_eq!(shifted.means(&ramp), [6.5 + 20.0 * 2.5]);
}

#[test]
fn texture_maps_are_those_of_each_neighbourhood() {
    check(pictures(3), |picture| {
        let size = Size::from(picture.dimensions());
        let TextureMaps { luma, measures } = TextureMaps::new(&grey(picture), size);
        for (x, y) in (1..size.height - 1).flat_map(|y| (1..size.width - 1).map(move |x| (x, y))) {
            let centre = level(&luma, x, y);
            let ring =
                RING.map(|(dx, dy)| level(&luma, x.strict_add_signed(dx), y.strict_add_signed(dy)));
            let [a, b, c, d] = [0, 1, 2, 3].map(|way| (ring[way] - centre).abs());
            let slope = |way: usize| (ring[way] - ring[way + 4]).abs();
            let brighter = ring.map(|neighbour| neighbour > centre + 2);
            let darker = ring.map(|neighbour| neighbour < centre - 2);
            let most = |bits: [bool; 8]| i32::from(bits.iter().filter(|&&bit| bit).count() > 4);
            let plain = [
                (4 * centre - ring.iter().step_by(2).sum::<i32>()).abs(),
                (slope(0) - slope(2)).abs() + (slope(1) - slope(3)).abs(),
                (0..8).filter(|&at| brighter[at] != brighter[(at + 1) % 8]).count() as i32,
                1 + most(brighter) - most(darker),
            ];

            let found = measures.each_ref().map(|plane| level(plane, x - 1, y - 1));
            assert_eq!(found[..4], [a, b, c, d]);
            assert_eq!(found[5..], plain.map(|measure| measure.min(255)));
            let root = 16.0 * ((a + b + c + d).min(255) as f32 + 4.0).sqrt();
            assert!((0.99..1.07).contains(&(found[4] as f32 / root)));
        }
    });
}

#[test]
fn colour_change_is_the_diagonal_step_of_both_chromas() {
    check(pictures(3).prop_map(|picture| luma_and_chroma(&picture).1), |chroma| {
        let ColourMaps { chroma, change } = ColourMaps::new(chroma, chroma[0].size());
        let plain = Plane::from_fn(change.size(), |x, y| {
            let step = |plane| (level(plane, x + 1, y + 1) - level(plane, x + 2, y + 2)).abs();
            (step(&chroma[0]) + step(&chroma[1])).min(255) as u8
        });
        assert_eq!(change.bytes(), plain.bytes());
    });
}

#[test]
fn cells_tell_the_colour_and_the_direction_of_their_own_part() {
    let pixels = RgbImage::from_fn(SIZE.width, SIZE.height, |x, y| {
        let stripe = |at: u32| (at / 4 % 2 * 60) as u8;
        let [left, right] = [[150, 40, 40], [40, 40, 150]];
        Rgb(if x < 192 { left.map(|it| it + stripe(x)) } else { right.map(|it| it + stripe(y)) })
    });
    let [coarse, _] = features(&pixels).cells;
    let (upright_red, level_blue) = (coarse[4 * 12 + 2], coarse[4 * 12 + 9]);
    let [blue, red, verticality] = [1, 2, 6];
    assert!(upright_red[red] > 170.0 && upright_red[blue] < 128.0);
    assert!(level_blue[blue] > 170.0 && level_blue[red] < 128.0);
    assert!(upright_red[verticality] > 200.0 && level_blue[verticality] < 56.0);
}

#[test]
fn added_light_changes_only_the_brightness_channel() {
    let mut pixels = photograph(1);
    pixels.iter_mut().for_each(|level| *level = *level / 2 + 20);
    let before = features(&pixels).cells.concat();
    pixels.iter_mut().for_each(|level| *level += 64);
    for (at, (before, after)) in before.iter().zip(features(&pixels).cells.concat()).enumerate() {
        for channel in 0..CHANNELS {
            let expected = if at < 96 && channel == 0 { 60.0 } else { 0.0 };
            assert!((after[channel] - before[channel] - expected).abs() < 1.0);
        }
    }
}

#[test]
fn the_stretch_says_how_far_cells_are_from_square() {
    assert_eq!(features(&photograph(1)).stretch, 1.0);
    let Features { grid, stretch, thumbnail, .. } = features(&RgbImage::new(312, 200));
    assert_eq!((grid.columns, grid.rows, thumbnail.width, thumbnail.height), (12, 8, 48, 32));
    assert!((stretch * stretch - 25.0 / 26.0).abs() < 1e-6);
}
