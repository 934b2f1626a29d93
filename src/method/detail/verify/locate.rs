//! Finds the query in one picture, and weighs the evidence that it is really there.

use super::align::Pose;
use super::compare::Comparison;
use super::scene::Scene;
use crate::geometry::Area;
use crate::method::best::largest;
use crate::method::detail::features::THUMBNAIL_PIXELS;
use crate::method::detail::parameters::alignment::ALIGNED_PEAKS;
use crate::method::detail::parameters::evidence::{COLOUR_TOLERANCES, PIXELS_PER_VOTE};
use crate::method::detail::query::{Pyramid, Variant};
use crate::method::detail::score::Detection;
use crate::method::detail::window::Balance;

/// The place with the most evidence, among the few where the query correlates best.
pub fn locate(scene: &Scene, variant: &Variant, balance: Balance) -> Option<Detection> {
    let peaks: Vec<_> = (variant.templates.iter())
        .filter_map(|template| {
            let level = scene.levels.get(template.depth)?;
            Some((template, level.peak(template, balance.ignores_colour())?))
        })
        .collect();
    let heights: Vec<_> = peaks.iter().map(|(_, peak)| peak.height).collect();
    let detections = largest(&heights, ALIGNED_PEAKS).into_iter().filter_map(|at| {
        let (template, peak) = peaks[at];
        let pixels = template.extent.times(THUMBNAIL_PIXELS as f32);
        let size = [pixels.across * scene.stretch, pixels.down / scene.stretch];
        let mut pose = Pose { centre: peak.centre, size };
        for depth in (0..=template.depth).rev() {
            pose = pose.aligned(&variant.pyramid, &scene.levels[depth].plane, depth)?;
        }
        weigh(scene, &variant.pyramid, pose, balance)
    });
    detections.reduce(Detection::stronger)
}

/// The evidence that the query lies at this pose, which a difference in colour lessens.
fn weigh(scene: &Scene, query: &Pyramid, pose: Pose, balance: Balance) -> Option<Detection> {
    let thumbnail = scene.thumbnail();
    let [ours, theirs] = pose.overlap(query, thumbnail, 0)?.planes();
    let evidence = Comparison::between(&ours, &theirs, balance.ignores_colour())
        .evidence_after_fitting(query.pixels / PIXELS_PER_VOTE);
    let edges = |axis: usize, side: usize| {
        [-0.5, 0.5].map(|half| {
            f64::from((pose.centre[axis] + half * pose.size[axis]) / side as f32).clamp(0.0, 1.0)
        })
    };
    let ([left, right], [top, bottom]) = (edges(0, thumbnail.width), edges(1, thumbnail.height));
    let area = Area { left, top, right, bottom };

    let (wanted, seen) = (query.nearest(pose.size[0]).mean.coarse, scene.mean_colour(area));
    let colour_error: f32 =
        (0..3).map(|at| (wanted[at] - seen[at]) / COLOUR_TOLERANCES[at]).map(|gap| gap * gap).sum();
    Some(Detection { area, evidence: evidence / (1.0 + balance.colour * colour_error) })
}
