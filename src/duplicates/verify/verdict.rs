//! Weighs what two registered pictures have in common against what they do not.

use super::caption::Strip;
use super::cell::Cell;
use super::grid::Cells;
use super::pair::{Pair, Planes};
use super::structure::{agrees, differs, has_detail, is_paper};
use crate::duplicates::colour::{self, Colour, ToneCurves};
use crate::duplicates::parameters::overlap::{AMPLE_OF_LARGER, AMPLE_OF_SMALLER};
use crate::duplicates::parameters::verdict::*;
use crate::duplicates::quantile::quantile;
use crate::method::point::Point;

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
    fn of<'a>(cells: impl Iterator<Item = (Point, &'a Cell)> + Clone) -> Self {
        let count = |test: fn(&Cell) -> bool| cells.clone().filter(|(_, cell)| test(cell)).count();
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

/// What speaks for two pictures that do not plainly differ.
struct Evidence {
    /// Of each grid, outside any caption. A picture's detail is clearest of its noise on one or another.
    tallies: Vec<Tally>,
    colours: [Vec<Colour>; 2],
    is_paper: bool,
    /// Whether they overlap amply and need no caption. If not, they may as well be two playing
    /// cards, or two collages.
    is_plain_copy: bool,
}

impl Evidence {
    /// Whether enough detail agrees that the tone may differ.
    fn is_proof(&self) -> bool {
        let may_be_lit_unevenly = self.is_plain_copy && self.tallies.iter().any(Tally::is_dense);
        self.agrees_in(PROOF) && (may_be_lit_unevenly || self.shading() <= WIDEST_SHADING)
    }

    /// With less detail, a copy can only show that nothing at all has changed.
    fn shows_no_change(&self) -> bool {
        let [first, second] = &self.colours;
        let changes = first.iter().zip(second).map(|(a, &b)| a.distance(b));
        let is_telling = match self.is_paper {
            true => self.shading() <= WIDEST_SHADING_OF_PAPER,
            false => first.iter().any(|it| it.distance(first[0]) >= LEAST_RANGE),
        };
        (is_telling || self.agrees_in(SIGN)) && quantile(UNCHANGED_RANK, changes) <= UNCHANGED
    }

    fn agrees_in(&self, cells: usize) -> bool {
        self.tallies.iter().any(|tally| tally.agrees_in(cells))
    }

    fn shading(&self) -> f32 {
        let [first, second] = &self.colours;
        straying(first, second).max(straying(second, first))
    }
}

/// `grids` run from coarse to fine. `None` if there is nothing to compare.
pub fn judge(pair: &Pair, grids: &[Cells], planes: &[Planes; 2]) -> Option<Verdict> {
    let (finest, [smaller, larger]) = (grids.last()?, pair.shares());
    let (is_paper, is_large) = (is_paper(finest), larger >= AMPLE_OF_LARGER);
    // A small part cannot spare any of itself for a caption.
    let caption = if is_large {
        Strip::find(finest, pair.second_rows()?, is_paper)
    } else {
        Strip::default()
    };
    let is_clear = |&(place, _): &(Point, &Cell)| !caption.covers(place);
    let marks = Tally::of(finest.inner().filter(is_clear));
    if marks.differs_beyond(if is_paper { ON_PAPER } else { CONFLICTING }) {
        return Some(Verdict::Different);
    }

    let alike = finest.inner().filter(is_clear).filter(|(_, cell)| !differs(cell));
    let places: Vec<_> = alike.map(|(place, _)| place).collect();
    if places.is_empty() {
        return None;
    }
    let colours = pair.colours(planes, &places, finest.layout.cell_size())?;
    if !colour::agree([&colours[0], &colours[1]]) {
        return Some(Verdict::Different);
    }

    let needs_caption = Tally::of(finest.inner()).differs_beyond(ELSEWHERE);
    let evidence = Evidence {
        tallies: grids.iter().map(|cells| Tally::of(cells.iter().filter(is_clear))).collect(),
        colours,
        is_paper,
        is_plain_copy: is_large && smaller >= AMPLE_OF_SMALLER && !needs_caption,
    };
    let is_same =
        !marks.differs_beyond(ELSEWHERE) && (evidence.is_proof() || evidence.shows_no_change());
    Some(if is_same { Verdict::Same } else { Verdict::Unproven })
}

/// How far one picture's levels are from any tone curve of the other's.
fn straying(from: &[Colour], to: &[Colour]) -> f32 {
    let fitted = ToneCurves::of(from).fit(to.iter().map(|it| it.luma));
    let misses = fitted.iter().zip(to).map(|(fitted, it)| (fitted - it.luma).abs());
    quantile(SHADING_RANK, misses)
}
