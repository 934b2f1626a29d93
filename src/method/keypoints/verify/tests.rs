use super::cells::Colour;
use super::homography::Homography;
use super::*;
use crate::imaging::testing::{clouds, seeded};
use crate::method::keypoints::correspondence::Correspondence;
use crate::method::keypoints::keypoint::Keypoint;
use crate::method::keypoints::thumbnail::Thumbnail;

const SLANTED: Homography = Homography([[0.7, -0.2, 0.25], [0.15, 0.75, 0.05], [0.2, 0.1, 1.0]]);
const UNIT: Bounds = Bounds { first: Point::new(0.0, 0.0), last: Point::new(1.0, 1.0) };

/// Pairs that fit a map, and then as many as `wrong` that go anywhere.
fn pairs(map: Homography, right: usize, wrong: usize) -> Vec<Correspondence> {
    let mut rng = seeded(1);
    let mut anywhere =
        || Keypoint { place: Point::new(rng.f32(), rng.f32()), scale: -8.0, angle: rng.f32() };
    let pair = |feature| {
        let from = anywhere();
        let place = map.apply(from.place).unwrap();
        let [across, down] = map.axes_at(from.place, place);
        let angle = from.angle + across.angle();
        let image = Keypoint { place, scale: from.scale + across.cross(down).log2() / 2.0, angle };
        Correspondence {
            feature,
            from,
            to: if feature < right { image } else { anywhere() },
            weight: 0.5,
        }
    };
    let mut pairs: Vec<_> = (0..right + wrong).map(pair).collect();
    pairs.reverse();
    pairs
}

fn assert_near(one: Point, other: Point) {
    assert!((one - other).squared_length() < 0.005 * 0.005, "{one:?} is not {other:?}");
}

#[test]
fn a_slant_is_recovered_among_wrong_pairs_and_its_inverse_undoes_it() {
    let alignment = Alignment::of(&pairs(SLANTED, 100, 30)).unwrap();
    assert!(alignment.inliers.len() > 90 && alignment.inliers.iter().all(|it| it.feature < 100));
    for corner in UNIT.corners() {
        let image = alignment.forward.apply(corner).unwrap();
        assert_near(image, SLANTED.apply(corner).unwrap());
        assert_near(alignment.backward.apply(image).unwrap(), corner);
    }
}

#[test]
fn chance_pairs_and_pairs_at_one_spot_give_no_alignment() {
    assert!(Alignment::of(&[]).is_none());
    assert!(Alignment::of(&pairs(SLANTED, 0, 300)).is_none());
    assert!(Alignment::of(&[pairs(SLANTED, 1, 0)[0]; 30]).is_none());
}

#[test]
fn the_outline_is_the_view_in_the_picture_or_else_the_picture_in_the_view() {
    let overlap = |map| Overlap::new(&Alignment::of(&pairs(map, 50, 0)).unwrap(), UNIT, UNIT.last);
    let inside = overlap(SLANTED).unwrap();
    assert!(inside.of_view > 0.95 && inside.of_picture < 0.5);
    assert_near(inside.outline[2], SLANTED.apply(UNIT.last).unwrap());

    let around =
        overlap(Homography([[2.0, 0.0, -0.5], [0.0, 2.0, -0.5], [0.0, 0.0, 1.0]])).unwrap();
    assert!((around.of_view - 0.25).abs() < 0.01 && around.of_picture > 0.99);
    assert_eq!(around.outline, UNIT.corners());
    assert!(overlap(Homography([[1.0, 0.0, 2.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]])).is_none());
}

#[test]
fn a_lamp_changes_nothing_but_another_middle_or_other_colours_do() {
    let cells =
        |seed| Thumbnail::new(&clouds(seed, 200, 200)).0.into_iter().map(|it| it.map(f32::from));
    let looks = |alter: &dyn Fn(usize, Colour, Colour) -> Colour| {
        let both = cells(1)
            .zip(cells(2))
            .enumerate()
            .map(|(at, (own, other))| Some([alter(at, own, other), own]));
        looks_the_same(&Appearance::new(&Cells(both.collect())))
    };
    assert!(looks(&|_, [red, green, blue], _| [red * 0.9, green * 0.7, blue * 0.45]));
    assert!(looks(&|_, [_, green, _], _| [green; 3]));
    let is_middle = |at: usize| [at % 24, at / 24].iter().all(|it| (5..19).contains(it));
    assert!(!looks(&|at, own, other| if is_middle(at) { other } else { own }));
    assert!(!looks(&|_, [red, green, blue], _| [blue, red, green]));
}
