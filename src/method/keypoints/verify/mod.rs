//! Is this view in this picture, or the picture in the view?
//!
//! [`matching`] pairs their features, and an [`alignment`] is the [`homography`] that most pairs
//! fit. That gives their [`overlap`]. Counting inliers is not enough, since a logo or a frame gives
//! as many as a whole cover does, so their [`coverage`] and the [`appearance`] of the [`cells`]
//! between them must agree too.

pub mod alignment;
mod appearance;
mod cells;
mod coverage;
pub mod homography;
mod matching;
mod overlap;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use self::alignment::Alignment;
use self::appearance::Appearance;
use self::cells::Cells;
use self::coverage::Coverage;
use self::overlap::Overlap;
use super::codec::Record;
use super::keypoint::Bounds;
use super::parameters::verdict::*;
use super::query::View;
use crate::geometry::Area;
use crate::method::point::Point;
use crate::method::{Hit, Outline};

/// How a picture matches a view, if it does at all. What is found scores above a half. A hit has an
/// area if more than chance speaks for it.
pub fn verify(view: &View, picture: u32, record: &Record, texture: f32) -> Option<Hit> {
    let alignment = Alignment::of(&matching::pair_features(view, record))?;
    let weight = alignment.weight();
    if weight < LEAST_WEIGHT || weight < LEAST_DISTINCTNESS * alignment.inliers.len() as f32 {
        return Some(Hit {
            found: Some(false),
            ..Hit::new(picture, score(false, CHANCE_DISCOUNT * weight))
        });
    }
    let overlap = Overlap::new(&alignment, view.frame, record.corner)?;
    let coverage = Coverage::new(&alignment, &overlap, view, record);
    let mut looks = Appearance::new(&Cells::new(&alignment, view, record));
    if texture >= COLOUR_BLIND {
        (looks.hue, looks.cast) = (None, None);
    }
    let is_found = is_covered(&coverage, &overlap, &looks) && looks_the_same(&looks);

    let agreement = |measure: Option<f32>| measure.map_or(UNKNOWN_AGREEMENT, |it| it.max(0.1));
    let likeness =
        agreement(looks.shape) * agreement(looks.hue) / (1.0 + looks.cast.unwrap_or(0.0));
    let evidence = weight * coverage.spread * likeness;
    let in_shares = |it: Point| Point::new(it.x / record.corner.x, it.y / record.corner.y);
    let corners = overlap.outline.map(in_shares);
    let Bounds { first, last } = Bounds::around(corners);
    let [left, top, right, bottom] = [first.x, first.y, last.x, last.y].map(f64::from);
    let in_query = view.in_example(overlap.outline.map(|it| alignment.backward.apply(it)));
    Some(Hit {
        picture,
        score: score(is_found, evidence),
        area: Some(Area { left, top, right, bottom }),
        found: Some(is_found),
        outline: is_found.then_some(Outline { corners: corners.map(|it| [it.x, it.y]), in_query }),
    })
}

fn is_covered(coverage: &Coverage, overlap: &Overlap, looks: &Appearance) -> bool {
    let (recall, spread) = match looks.shape {
        _ if overlap.of_picture <= LARGEST_MARK => LEAST_FOR_MARK,
        Some(_) => LEAST_WITH_SHAPE,
        None => LEAST_WITHOUT_SHAPE,
    };
    overlap.of_view.max(overlap.of_picture) >= LEAST_SHARE
        && coverage.recall >= recall
        && coverage.spread >= spread
        && coverage.weakest >= LEAST_IN_WEAKEST
}

fn looks_the_same(&Appearance { shape, shape_inside, hue, cast }: &Appearance) -> bool {
    let least = [(shape, LEAST_SHAPE), (shape_inside, LEAST_SHAPE_INSIDE), (hue, LEAST_HUE)];
    least.iter().all(|&(measure, least)| measure.is_none_or(|it| it >= least))
        && cast.is_none_or(|it| it <= WIDEST_CAST)
}

fn score(is_found: bool, evidence: f32) -> f32 {
    (f32::from(is_found) + evidence / (evidence + HALF_EVIDENCE)) / 2.0
}
