//! Weighs what two registered pictures have in common against what they do not.

use super::caption::Strip;
use super::cell::Cell;
use super::grid::Cells;
use super::pair::{Pair, Planes};
use super::structure::{agrees, differs, has_detail, is_paper};
use crate::duplicates::colour::{self, Colour, ToneCurves};
use crate::duplicates::parameters::overlap::AMPLE;
use crate::duplicates::parameters::verdict::*;
use crate::duplicates::quantile::quantile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    /// Too little is seen to tell, or too much is hidden.
    Unproven,
    Different,
}

/// The cells of one grid, by what they show.
struct Tally {
    all: usize,
    detailed: usize,
    agreeing: usize,
    differing: usize,
}

impl Tally {
    fn of<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> Self {
        let count = |test: fn(&Cell) -> bool| cells.clone().filter(|cell| test(cell)).count();
        Self {
            all: count(|_| true),
            detailed: count(has_detail),
            agreeing: count(agrees),
            differing: count(differs),
        }
    }

    /// Whether at least so many agree, and they are nearly all that have detail.
    fn agrees_in(&self, cells: usize) -> bool {
        self.agreeing >= cells && self.agreeing as f32 >= LEAST_AGREEING * self.detailed as f32
    }

    fn is_dense(&self) -> bool {
        self.agreeing as f32 >= DENSE * self.all as f32
    }

    /// Whether more differ than specks, and this share of those that agree.
    fn differs_beyond(&self, share: f32) -> bool {
        self.differing as f32 > SPECKS + share * self.agreeing as f32
    }
}

/// `grids` run from coarse to fine. `None` if there is nothing to compare.
pub fn judge(pair: &Pair, grids: &[Cells], planes: &[Planes; 2]) -> Option<Verdict> {
    let (finest, [smaller, larger]) = (grids.last()?, pair.shares());
    let is_paper = is_paper(finest);
    // A small part cannot spare any of itself for a caption.
    let caption = if larger >= AMPLE[1] {
        Strip::find(finest, pair.second_rows()?, is_paper)
    } else {
        Strip::default()
    };
    let clear: Vec<_> = finest.inner().filter(|&(place, _)| !caption.covers(place)).collect();
    let marks = Tally::of(clear.iter().map(|it| it.1));
    if marks.differs_beyond(if is_paper { ON_PAPER } else { CONFLICTING }) {
        return Some(Verdict::Different);
    }

    let places: Vec<_> = clear.iter().filter(|it| !differs(it.1)).map(|it| it.0).collect();
    if places.is_empty() {
        return None;
    }
    let [first, second] = pair.colours(planes, &places, finest.layout.cell_size())?;
    if !colour::agree([&first, &second]) {
        return Some(Verdict::Different);
    }

    // Each picture's detail is clearest of its noise on one grid or another.
    let tally =
        |cells: &Cells| Tally::of(cells.iter().filter(|it| !caption.covers(it.0)).map(|it| it.1));
    let tallies: Vec<_> = grids.iter().map(tally).collect();
    let agrees_in = |cells| tallies.iter().any(|tally| tally.agrees_in(cells));
    // One that needs a caption may as well be another playing card, or another collage.
    let is_ample = smaller >= AMPLE[0]
        && larger >= AMPLE[1]
        && tallies.iter().any(Tally::is_dense)
        && !Tally::of(finest.inner().map(|it| it.1)).differs_beyond(ELSEWHERE);
    let shading = straying(&first, &second).max(straying(&second, &first));
    let is_proven = agrees_in(PROOF) && (is_ample || shading <= WIDEST_SHADING);
    // A picture with less detail can only show that nothing at all has changed.
    let is_telling = agrees_in(SIGN)
        || if is_paper { shading <= WIDEST_SHADING_OF_PAPER } else { !is_flat(&first) };
    let is_same = is_proven || (is_telling && is_unchanged(&first, &second));
    Some(if is_same && !marks.differs_beyond(ELSEWHERE) {
        Verdict::Same
    } else {
        Verdict::Unproven
    })
}

/// How far one picture's levels are from any tone curve of the other's.
fn straying(from: &[Colour], to: &[Colour]) -> f32 {
    let fitted = ToneCurves::of(from).fit(to.iter().map(|it| it.luma));
    let misses = fitted.iter().zip(to).map(|(fitted, it)| (fitted - it.luma).abs());
    quantile(SHADING_RANK, misses)
}

fn is_unchanged(first: &[Colour], second: &[Colour]) -> bool {
    quantile(UNCHANGED_RANK, first.iter().zip(second).map(|(a, &b)| a.distance(b))) <= UNCHANGED
}

fn is_flat(colours: &[Colour]) -> bool {
    colours.iter().all(|it| it.distance(colours[0]) < LEAST_RANGE)
}
