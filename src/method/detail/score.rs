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
    Hit {
        picture,
        score,
        area: best.map(|matched| matched.area),
        found: Some(found),
        outline: None,
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::method::detail::testing::cropped_query;

    const NEAREST: Area = Area { left: 0.0, top: 0.0, right: 0.5, bottom: 0.5 };
    const DETECTED: Area = Area { left: 0.5, top: 0.5, right: 1.0, bottom: 1.0 };

    fn matched((distance, evidence): (f32, f32)) -> ExampleMatch {
        ExampleMatch { distance, area: NEAREST, evidence, layout_score: 0.0 }
    }

    fn examples<const N: usize>(negatives: [bool; N]) -> [QueryImage; N] {
        negatives.map(|negative| QueryImage { negative, ..cropped_query(1) })
    }

    #[test]
    fn pictures_that_contain_the_query_come_first_by_evidence_and_the_rest_by_likeness() {
        let examples = examples([false]);
        let falling = [(9e3, 3.0), (9e3, 1.0), (10.0, 0.0), (500.0, 0.9), (500.0, 0.6), (9e3, 0.0)];
        let hits = falling.map(|it| hit(0, &examples, &[matched(it)]));
        assert!(hits.is_sorted_by(|a, b| a.score > b.score));
        assert_eq!(hits.map(|hit| hit.found), [true, true, false, false, false, false].map(Some));
        assert!(hits[0].score <= 1.0 && hits[1].score > 0.5 && hits[2].score < 0.5);
    }

    #[test]
    fn containing_more_of_the_examples_scores_higher() {
        let examples = examples([false, false]);
        let score = |second| hit(0, &examples, &[(99.0, 1.2), second].map(matched)).score;
        assert!(score((99.0, 1.0)) > score((0.0, 0.0)) && score((9e3, 0.0)) > 0.5);
    }

    #[test]
    fn a_negative_example_lowers_a_picture_by_its_nearness_and_vetoes_a_find() {
        let examples = examples([false, true]);
        let hit = |wanted, unwanted| hit(0, &examples, &[wanted, unwanted].map(matched));
        assert!(hit((99.0, 0.0), (50.0, 0.0)).score < hit((99.0, 0.0), (900.0, 0.0)).score);
        assert_eq!(hit((0.0, 3.0), (99.0, 0.9)).found, Some(true));
        assert_eq!(hit((0.0, 3.0), (99.0, 1.0)).found, Some(false));
    }

    #[test]
    fn a_detection_moves_the_box_if_it_beats_chance_and_earlier_ones_or_is_of_the_whole() {
        let moves = |before, evidence, whole| {
            let mut matched = matched((99.0, before));
            matched.update(Some(Detection { area: DETECTED, evidence }), whole);
            assert_eq!(matched.evidence, evidence.max(before));
            matched.area == DETECTED
        };
        assert!(moves(0.0, 0.8, false) && !moves(0.0, 0.5, false));
        assert!(moves(2.0, 1.1, true) && !moves(2.0, 1.1, false) && !moves(2.0, 0.9, true));
    }
}
