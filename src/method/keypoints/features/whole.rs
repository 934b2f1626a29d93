//! All of a picture as one feature, for a picture that has no blobs.

use fearless_simd::dispatch;

use super::patch::{Patch, SIDE};
use super::{Feature, descriptor};
use crate::geometry::Size;
use crate::imaging::{FloatPlane, Plane, resize_plane};
use crate::method::keypoints::keypoint::Keypoint;
use crate::method::point::Point;
use crate::simd;

/// A feature for each quarter turn, in the middle of a picture whose bottom right is `corner`.
pub fn of_whole(grey: &Plane, corner: Point) -> [Feature; 4] {
    let side = SIDE + 1;
    let small = resize_plane(grey, Size::new(side as u32, side as u32));
    let values = small.bytes().iter().map(|&level| level.into()).collect();
    let level = FloatPlane { width: side, height: side, values };
    [0.0, 0.25, 0.5, 0.75].map(|angle| {
        let (centre, step) = ([SIDE as f32 / 2.0; 2], Point::towards(angle));
        let descriptor = dispatch!(simd::level(), simd => {
            descriptor::describe(simd, &Patch::new(simd, &level, centre, [step.x.round(), step.y.round()]))
        });
        let scale = -libm::log2f(side as f32);
        Feature { keypoint: Keypoint { place: corner * 0.5, scale, angle }, descriptor }
    })
}
