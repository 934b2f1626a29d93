//! Where do two registered pictures show the same marks, and where other ones?
//!
//! Gradients across and down are compared apart. Two pages of one book agree from line to line, and
//! differ only along the lines.

use super::cell::{Cell, Series};
use super::grid::Cells;
use crate::duplicates::parameters::paper;
use crate::duplicates::parameters::structure::*;
use crate::duplicates::quantile::quantile;

/// Whether both pictures show the same detail here, both ways.
pub fn agrees(cell: &Cell) -> bool {
    has_detail(cell) && Series::GRADIENTS.iter().all(|&it| cell.correlation(it) >= AGREEING)
}

/// Whether both pictures show any, both ways.
pub fn has_detail(cell: &Cell) -> bool {
    Series::GRADIENTS.iter().flat_map(|&it| cell.deviations(it)).all(|it| it >= FAINTEST_DETAIL)
}

/// Whether either picture has a mark here that the other lacks.
pub fn differs(cell: &Cell) -> bool {
    let strengths = strengths(cell);
    // A strong edge rings, and so makes noise along itself.
    let noise = FAINTEST_MARK + RINGING * strongest(strengths);
    let is_unmatched =
        |(&series, strength)| strength > noise && cell.correlation(series) < DIFFERING;
    Series::GRADIENTS.iter().zip(strengths).any(is_unmatched) && !is_clipped(cell)
}

/// Whether another exposure may have turned the cell plain white or black.
fn is_clipped(cell: &Cell) -> bool {
    let [first, second] = cell.means;
    let is_extreme = |level: f32| level.min(255.0 - level) <= CLIPPED;
    (is_extreme(first) || is_extreme(second))
        && (first - second).abs() <= CLIPPED_FROM
        && strongest(cell.deviations(Series::Level)) <= CLIPPED_DEVIATION
}

/// The picture that has more detail in this cell.
pub fn busier(cell: &Cell) -> usize {
    let [across, down] = Series::GRADIENTS.map(|it| cell.deviations(it));
    usize::from(across[1] + down[1] > across[0] + down[0])
}

/// Whether either picture is ink on paper: nearly all cells show one light ground somewhere, even
/// those with marks.
pub fn is_paper(cells: &Cells) -> bool {
    let all: Vec<_> = cells.inner().map(|(_, cell)| cell).collect();
    let is_marked = |cell: &&Cell| agrees(cell) && strongest(strengths(cell)) > FAINTEST_MARK;
    let marked: Vec<_> = all.iter().copied().filter(is_marked).collect();
    let is_on_paper = |picture: usize| {
        let ground = quantile(0.5, all.iter().map(|cell| cell.lightest[picture]));
        let levels = ground * paper::EVENNESS..=ground / paper::EVENNESS;
        let share = |cells: &[&Cell]| {
            let showing = cells.iter().filter(|cell| levels.contains(&cell.lightest[picture]));
            showing.count() as f32 / cells.len() as f32
        };
        ground >= paper::DARKEST
            && share(&all) >= paper::LEAST_OF_ALL
            && share(&marked) >= paper::LEAST_OF_MARKED
    };
    marked.len() >= paper::FEWEST_MARKED && (is_on_paper(0) || is_on_paper(1))
}

/// Of the gradients across and down, in whichever picture they are stronger.
fn strengths(cell: &Cell) -> [f32; 2] {
    Series::GRADIENTS.map(|it| strongest(cell.deviations(it)))
}

fn strongest([first, second]: [f32; 2]) -> f32 {
    first.max(second)
}
