use image::RgbImage;
use image::imageops::overlay;

use super::caption::Strip;
use super::grid::{Cells, Grid};
use super::registration::{likeness, register};
use super::structure::{agrees, differs};
use crate::duplicates::parameters::{ON_PREVIEWS, ON_THUMBNAILS};
use crate::duplicates::pose::Pose;
use crate::geometry::Rect;
use crate::imaging::testing::clouds;
use crate::imaging::{crop, grey};
use crate::method::keypoints::verify::homography::Homography;
use crate::method::point::Point;

/// The pose and the cells after every grid.
fn registered(pictures: [&RgbImage; 2], mut pose: Pose) -> (Pose, Cells) {
    let [first, second] = pictures.map(grey);
    let corners = [&first, &second].map(|plane| Point::corner_of(plane.size()));
    let growth = pictures[0].width() as f32 / pictures[1].width() as f32;
    let grids = ON_THUMBNAILS.into_iter().chain(ON_PREVIEWS).map(|level| {
        let cells;
        (pose, cells) =
            register(&Grid::new(level, [&first, &second], corners, growth).unwrap(), level, pose);
        (pose, cells)
    });
    grids.fold(None, |_, last| Some(last)).unwrap()
}

#[test]
fn a_rough_pose_becomes_exact_whatever_the_tone() {
    let whole = clouds(1, 400, 300);
    let mut part = crop(&whole, Rect::new(80, 40, 240, 180));
    part.iter_mut().for_each(|level| *level = *level / 2 + 60);
    let rough = Pose(Homography([[0.63, -0.03, 0.205], [0.03, 0.63, 0.075], [0.0, 0.0, 1.0]]));
    let (pose, cells) = registered([&part, &whole], rough);
    for (corner, image) in [([0.0, 0.0], [80.0, 40.0]), ([1.0, 0.75], [320.0, 220.0])] {
        let found = pose.0.apply(Point::new(corner[0], corner[1])).unwrap() * 400.0;
        assert!((found - Point::new(image[0], image[1])).squared_length() < 0.25, "{found:?}");
    }
    assert!(cells.iter().all(|(_, cell)| agrees(cell) && !differs(cell)));
}

#[test]
fn another_picture_cannot_be_bent_to_fit() {
    let (_, cells) = registered([&clouds(1, 300, 200), &clouds(2, 300, 200)], Pose::SAME);
    assert!(likeness(&cells) < ON_PREVIEWS[2].least_likeness);
}

#[test]
fn a_strip_explains_a_change_along_an_edge_but_not_one_in_the_middle() {
    let unexplained = |top| {
        let (original, mut copy) = (clouds(1, 300, 200), clouds(1, 300, 200));
        overlay(&mut copy, &clouds(2, 200, 36), 50, top);
        let (_, cells) = registered([&original, &copy], Pose::SAME);
        let strip = Strip::find(&cells, Point::new(1.0, 0.0), false);
        cells.inner().filter(|&(place, cell)| differs(cell) && !strip.covers(place)).count()
    };
    assert_eq!(unexplained(160), 0);
    assert!(unexplained(80) > 20);
}
