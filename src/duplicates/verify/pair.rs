//! Two pictures and their pose, as registration refines it.

use super::grid::{Cells, Grid, Sampler, pixel_size};
use super::registration::{likeness, register};
use crate::duplicates::colour::Colour;
use crate::duplicates::parameters::Level;
use crate::duplicates::parameters::grid::FINEST_COLOUR_PITCH;
use crate::duplicates::parameters::overlap::*;
use crate::duplicates::pose::{Link, Pose};
use crate::duplicates::summary::Summary;
use crate::imaging::Plane;
use crate::method::point::Point;

/// A picture's luma and chroma.
pub type Planes = [Plane; 3];

/// The first is the one that lies more within the other.
pub struct Pair {
    pub pictures: [usize; 2],
    corners: [Point; 2],
    pub pose: Pose,
    /// Whether the pose is exact already. A plain gradient would drift from it, along the noise.
    pub is_pinned: bool,
}

/// Why two pictures could not be registered.
pub enum Failure {
    /// One is too small or too thin for a grid, or the pose has gone wild.
    NoGrid,
    Unlike,
}

impl Pair {
    pub fn new(summaries: &[Summary], Link { pictures: [a, b], pose }: Link) -> Option<Self> {
        let corners = |pictures: [usize; 2]| pictures.map(|it| summaries[it].corner);
        let [first, second] = pose.shares(corners([a, b]));
        let (pictures, pose) =
            if first >= second { ([a, b], pose) } else { ([b, a], pose.inverse()?) };
        Some(Self { pictures, corners: corners(pictures), pose, is_pinned: false })
    }

    /// The share of each picture that is in the other, the greater first.
    pub fn shares(&self) -> [f32; 2] {
        let [first, second] = self.pose.shares(self.corners);
        [first.max(second), first.min(second)]
    }

    /// Whether those reach this part of what duplicates need.
    pub fn overlaps(&self, part: f32) -> bool {
        let [smaller, larger] = self.shares();
        smaller >= part * LEAST_OF_SMALLER && larger >= part * LEAST_OF_LARGER
    }

    /// The direction of the second's rows, in the first.
    pub fn second_rows(&self) -> Option<Point> {
        let middle = self.pose.0.apply(self.corners[0] * 0.5)?;
        Some(self.pose.inverse()?.axes_at(middle)?[0])
    }

    /// Refines the pose on one grid, and gives its cells.
    pub fn register(&mut self, level: Level, lumas: [&Plane; 2]) -> Result<Cells, Failure> {
        let level = if self.is_pinned { Level { steps: 0, ..level } } else { level };
        let grid = self.growth().and_then(|growth| Grid::new(level, lumas, self.corners, growth));
        let cells;
        (self.pose, cells) = register(&grid.ok_or(Failure::NoGrid)?, level, self.pose);
        if likeness(&cells) >= level.least_likeness { Ok(cells) } else { Err(Failure::Unlike) }
    }

    /// Each picture's colours at these places of the first, which are `spacing` apart.
    pub fn colours(
        &self,
        planes: &[Planes; 2],
        places: &[Point],
        spacing: f32,
    ) -> Option<[Vec<Colour>; 2]> {
        let (growth, lumas) = (self.growth()?, [&planes[0][0], &planes[1][0]]);
        let pitch = (spacing / 2.0).max(FINEST_COLOUR_PITCH * pixel_size(lumas, growth));
        let seen = |picture: usize, pose: Pose, pitch: f32| -> Option<_> {
            let sampler = |plane| Sampler::new(plane, self.corners[picture], pitch);
            let samplers = planes[picture].each_ref().map(sampler);
            let colour = |place| Colour::new(samplers.each_ref().map(|it| it.at(place)));
            places.iter().map(|&place| pose.0.apply(place).map(colour)).collect()
        };
        Some([seen(0, Pose::SAME, pitch)?, seen(1, self.pose, pitch * growth)?])
    }

    /// The second's units for one of the first's, unless the pose distorts as no copying does.
    fn growth(&self) -> Option<f32> {
        let [right, down] = self.pose.axes_at(self.corners[0] * 0.5)?;
        let area = right.cross(down).abs();
        // This is r + 1/r for a stretch of r in any direction.
        let distortion = (right.squared_length() + down.squared_length()) / area;
        (distortion <= WIDEST_STRETCH + 1.0 / WIDEST_STRETCH).then(|| area.sqrt())
    }
}
