//! Turns what was found of each example into one score.
//!
//! A picture that contains an example scores above a half, by the evidence. The others score below
//! it, by how they look.

use super::parameters::score::{CHANCE_EVIDENCE, HALF_ALIKE, NEGATIVE_MARGIN};
use super::query::QueryImage;
use crate::geometry::Area;
use crate::method::Hit;

/// A place where a picture may contain the query.
#[derive(Clone, Copy, Debug)]
pub struct Detection {
    pub area: Area,
    /// 1 is just enough to say that it does.
    pub evidence: f32,
}

impl Detection {
    /// The one with more evidence.
    pub fn stronger(self, other: Self) -> Self {
        if other.evidence > self.evidence { other } else { self }
    }
}

/// What a picture has of one example.
#[derive(Clone, Copy, Debug)]
pub struct ExampleMatch {
    /// How unlike the example its nearest window looks.
    pub distance: f32,
    pub area: Area,
    /// That it contains the example; 1 is just enough.
    pub evidence: f32,
    /// How like the layout is, which stands in for the evidence until that is known.
    pub layout_score: f32,
}

impl ExampleMatch {
    /// Takes a detection into account. If one of the `whole` example is enough, its area is the
    /// answer even when the example without its margin gave more evidence.
    pub fn update(&mut self, detection: Option<Detection>, whole: bool) {
        let Some(Detection { area, evidence }) = detection else { return };
        if evidence > self.evidence.max(CHANCE_EVIDENCE) || (whole && evidence >= 1.0) {
            self.area = area;
        }
        self.evidence = self.evidence.max(evidence);
    }

    pub fn is_found(&self) -> bool {
        self.evidence >= 1.0
    }

    /// How far the evidence has come from what chance gives to being enough, from 0 to 1.
    fn confidence(&self) -> f32 {
        ((self.evidence - CHANCE_EVIDENCE) / (1.0 - CHANCE_EVIDENCE)).clamp(0.0, 1.0)
    }

    /// The distance, which shrinks as the picture comes close to containing the example.
    fn discounted_distance(&self) -> f32 {
        let doubt = 1.0 - self.confidence();
        self.distance.min(f32::MAX) * doubt * doubt / (1.0 + self.layout_score)
    }
}

/// From 0 for nothing alike to 1 for the same look.
pub fn likeness(distance: f32) -> f32 {
    HALF_ALIKE / (HALF_ALIKE + distance)
}

/// The mean distance to the wanted examples, which grows as an unwanted one comes nearer than that.
#[inline]
pub fn combined_distance(examples: &[QueryImage], distances: impl Iterator<Item = f32>) -> f32 {
    let (mut sum, mut count, mut unwanted) = (0.0, 0.0, None);
    for (example, distance) in examples.iter().zip(distances) {
        if example.negative {
            unwanted = Some(distance.min(unwanted.unwrap_or(f32::MAX)));
        } else {
            (sum, count) = (sum + distance, count + 1.0);
        }
    }
    let wanted = sum / count;
    unwanted.map_or(wanted, |unwanted| {
        let padded = wanted + NEGATIVE_MARGIN;
        wanted + padded * padded / (unwanted + 1.0)
    })
}

/// A picture's score and area, from its match with each example.
pub fn hit(picture: u32, examples: &[QueryImage], matches: &[ExampleMatch]) -> Hit {
    let of_kind = |negative: bool| {
        examples
            .iter()
            .zip(matches)
            .filter(move |(example, _)| example.negative == negative)
            .map(|(_, matched)| matched)
    };
    let found =
        of_kind(false).any(ExampleMatch::is_found) && !of_kind(true).any(ExampleMatch::is_found);
    let quality = |matched: &ExampleMatch| {
        if matched.is_found() {
            1.0 - 0.25 / matched.evidence
        } else {
            likeness(matched.discounted_distance()) / 2.0
        }
    };
    let score = if found {
        0.5 + of_kind(false).map(quality).sum::<f32>() / of_kind(false).count() as f32 / 2.0
    } else {
        likeness(combined_distance(examples, matches.iter().map(ExampleMatch::discounted_distance)))
            / 2.0
    };
    let best = of_kind(false)
        .reduce(|best, other| if quality(other) > quality(best) { other } else { best });
    Hit { picture, score, area: best.map(|matched| matched.area), found: Some(found) }
}
