use fearless_simd::{dispatch, prelude::*};
use proptest::prelude::*;

use super::*;
use crate::imaging::testing::check;
use crate::method::detail::testing::{features, photograph, records, stored};
use crate::simd;

/// The root mean square of what storing a thumbnail changes.
fn coding_error(grid: Grid, exact: &FloatPlane) -> f32 {
    let mut bytes = Vec::new();
    thumbnail::write(exact, &mut bytes);
    let read = thumbnail::read(grid, &bytes).unwrap();
    let squares = exact.values.iter().zip(&read.values).map(|(a, b)| (a - b) * (a - b));
    (squares.sum::<f32>() / exact.values.len() as f32).sqrt()
}

#[test]
fn cells_are_laid_out_as_documented() {
    let mut bytes = Vec::new();
    QuantisedCells::write(&[10.0, 12.0, 40.0, 20.0, 14.0].map(|value| [value; 8]), &mut bytes);
    let expected = [[10; 8].to_vec(), [32; 8].to_vec(), [0x10, 0x5f].repeat(8), [2, 0].repeat(8)];
    assert_eq!(bytes, expected.concat());
}

#[test]
fn cells_come_back_within_half_a_step_and_within_their_range() {
    let cells = prop::collection::vec(prop::array::uniform8(8.0..247.0_f32), 15);
    check(cells, |cells| {
        let (mut bytes, mut read) = (Vec::new(), Vec::new());
        QuantisedCells::write(cells, &mut bytes);
        let (stored, _) = QuantisedCells::read(Grid { columns: 5, rows: 3 }, &bytes).unwrap();
        let [low, high] = dispatch!(simd::level(), simd => {
            stored.unpack(simd, &mut read);
            let (low, high) = stored.range(simd);
            [low.to_array(), high.to_array()]
        });
        assert_eq!(read.len(), cells.len());
        for (cell, read) in cells.iter().zip(&read) {
            for (channel, &step) in bytes[8..16].iter().enumerate() {
                let error = (cell[channel] * PARTS - f32::from(read[channel])).abs();
                assert!(error <= f32::from(step) / 2.0 + 0.01);
                assert!((low[channel]..=high[channel]).contains(&read[channel]));
            }
        }
    });
}

#[test]
fn a_faint_thumbnail_keeps_as_much_of_its_pattern_as_a_bold_one() {
    let Features { grid, thumbnail: bold, .. } = features(&photograph(1));
    let values = bold.values.iter().map(|value| 100.0 + value / 8.0).collect();
    let faint = FloatPlane { values, ..bold };
    let [bold, faint] = [bold, faint].map(|plane| coding_error(grid, &plane));
    assert!(bold < 2.5 && 8.0 * faint < 1.2 * bold, "{bold} {faint}");
}

#[test]
fn the_grid_and_the_stretch_come_back() {
    let features = Features { stretch: 0.95, ..features(&photograph(1)) };
    let bytes = write(&features);
    assert_eq!(split(&bytes).map(<[u8]>::len), [402, 1182]);
    assert_eq!(stored(&bytes).grid(), features.grid);
    assert!((stored(&bytes).stretch - 0.95).abs() < 0.001);
}

#[test]
fn a_record_of_any_other_length_is_refused() {
    let bytes = records(&photograph(1));
    let is_read = |records| Stored::read(records).and_then(|stored| stored.thumbnail()).is_ok();
    let [coarse, fine] = split(&bytes);
    let [long_coarse, long_fine] = [coarse, fine].map(|record| [record, &[0]].concat());
    assert!(is_read([coarse, fine]));
    assert!(!is_read([&long_coarse, fine]) && !is_read([coarse, &long_fine]));
    assert!((0..coarse.len()).all(|length| !is_read([&coarse[..length], fine])));
    assert!((0..fine.len()).all(|length| !is_read([coarse, &fine[..length]])));
}

#[test]
fn a_grid_too_narrow_for_a_window_is_refused() {
    let record = |columns: u8, rows: u8| [&[columns, rows][..], &[0; 16 + 3 * 16]].concat();
    assert!(read_coarse(&record(4, 3)).is_ok());
    assert!(read_coarse(&record(6, 2)).is_err());
}
