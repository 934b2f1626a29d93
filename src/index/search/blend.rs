//! The order of the default search: what is found, what is nearly found, and then look-alikes.

use std::collections::{BTreeMap, BTreeSet};

use crate::method::Hit;

/// One ranking of the hits of a method that [finds](crate::method::About::finds) and of one that
/// ranks look-alikes. A picture takes its place in the first tier that has it.
pub fn blend(finds: &[Hit], look_alikes: &[Hit], top: usize) -> Vec<Hit> {
    let is_sure = |hit: &Hit| hit.is_found() || hit.score > Hit::COPY;
    // A picture may be the right one although too little of it is confirmed, as under glare.
    let is_likely = |hit: &Hit| hit.area.is_some();
    let found = finds.iter().filter(|hit| hit.is_found());
    let mut by_picture = BTreeMap::new();
    by_picture.extend(found.clone().map(|hit| (hit.picture, hit)));
    let confirmed = |hit: &Hit| by_picture.get(&hit.picture).copied();

    // Keypoints cannot tell the very file from a lossy copy of it, and its look can.
    let unconfirmed = look_alikes.iter().find(|hit| confirmed(hit).is_none());
    let unconfirmed = unconfirmed.map_or(0.0, |hit| hit.score);
    let copies: Vec<_> = (look_alikes.iter().filter(|hit| hit.score > Hit::COPY))
        .filter_map(|hit| Some(Hit { score: hit.score.max(unconfirmed), ..*confirmed(hit)? }))
        .collect();
    let last_copy = copies.last().map_or(1.0, |hit| hit.score);

    let ceiling = look_alikes.iter().rfind(|hit| is_sure(hit)).map_or(Hit::COPY, |hit| hit.score);
    let floor = look_alikes.iter().find(|hit| !is_sure(hit)).map_or(0.0, |hit| hit.score);
    let between =
        |low: f32, high: f32, hit: &Hit| Hit { score: low + (high - low) * hit.score, ..*hit };
    let tiers: [Vec<Hit>; 6] = [
        copies,
        found.map(|hit| between(unconfirmed, last_copy, hit)).collect(),
        look_alikes.iter().copied().filter(Hit::is_found).collect(),
        look_alikes.iter().copied().filter(is_sure).collect(),
        finds.iter().filter(|hit| is_likely(hit)).map(|hit| between(floor, ceiling, hit)).collect(),
        look_alikes.to_vec(),
    ];

    let mut seen = BTreeSet::new();
    let ranked = tiers.into_iter().flatten().filter(|hit| seen.insert(hit.picture));
    let mut above = 1.0_f32;
    let falling = |hit: Hit| {
        above = above.min(hit.score);
        Hit { score: above, ..hit }
    };
    ranked.take(top).map(falling).map(with_verdict).collect()
}

/// Every hit says whether it is found, and one that is has an outline.
fn with_verdict(hit: Hit) -> Hit {
    let found = hit.is_found();
    let outline = hit.outline.or(hit.area.filter(|_| found).map(Into::into));
    Hit { found: Some(found), outline, ..hit }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::geometry::Area;

    const AREA: Option<Area> = Some(Area { left: 0.0, top: 0.0, right: 0.5, bottom: 0.5 });

    fn located(picture: u32, score: f32) -> Hit {
        Hit { area: AREA, found: Some(score > 0.5), ..Hit::new(picture, score) }
    }

    #[test]
    fn found_copies_lead_and_then_come_finds_copies_likely_pictures_and_look_alikes() {
        let finds = [located(5, 0.8), located(1, 0.6), located(6, 0.3), Hit::new(7, 0.01)];
        let alike =
            [(1, 0.97), (2, 0.93), (3, 0.7), (6, 0.6), (4, 0.5)].map(|it| Hit::new(it.0, it.1));
        let hits = blend(&finds, &alike, 9);
        assert!(hits.iter().map(|hit| hit.picture).eq([1, 5, 2, 6, 3, 4]));
        assert!(hits.is_sorted_by(|a, b| a.score > b.score));
        assert_eq!([hits[0].score, hits[2].score, hits[4].score], [0.97, 0.93, 0.7]);
        for (at, hit) in hits.iter().enumerate() {
            assert_eq!((hit.found, hit.outline.is_some()), (Some(at < 2), at < 2));
        }
        assert_eq!(blend(&finds, &alike, 2), hits[..2]);
    }

    #[test]
    fn what_the_other_method_finds_stays_found() {
        let hits =
            blend(&[located(2, 0.4)], &[located(1, 0.6), located(2, 0.55), located(3, 0.4)], 9);
        assert!(hits.iter().map(|hit| (hit.picture, hit.outline.is_some())).eq([
            (1, true),
            (2, true),
            (3, false)
        ]));
    }
}
