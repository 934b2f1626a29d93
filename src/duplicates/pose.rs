//! How one picture lies on another. The unit of length in each is its long side.

use crate::method::keypoints::correspondence::Correspondence;
use crate::method::keypoints::keypoint::Bounds;
use crate::method::keypoints::verify::homography::Homography;
use crate::method::point::Point;

const MIRROR: Homography = Homography([[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);

/// A map from the places of one picture to those of another. It may mirror.
#[derive(Clone, Copy, Debug)]
pub struct Pose(pub Homography);

/// Two pictures, and how the first lies on the second.
#[derive(Clone, Copy)]
pub struct Link {
    pub pictures: [usize; 2],
    pub pose: Pose,
}

/// A convex polygon, clockwise.
#[derive(Clone)]
pub struct Outline(Vec<Point>);

impl Pose {
    pub const SAME: Self = Self::shift(Point::new(0.0, 0.0));
    /// Changes the sign of x.
    pub const MIRROR: Self = Self(MIRROR);

    pub const fn shift(by: Point) -> Self {
        Self(Homography([[1.0, 0.0, by.x], [0.0, 1.0, by.y], [0.0, 0.0, 1.0]]))
    }

    /// The shift, turn and resize that take one keypoint to the other.
    pub fn of_pair(pair: &Correspondence) -> Self {
        let Point { x, y } = Point::towards(pair.turn()) * libm::exp2f(pair.growth());
        let turn = Self(Homography([[x, -y, 0.0], [y, x, 0.0], [0.0, 0.0, 1.0]]));
        Self::shift(pair.from.place * -1.0).then(turn).then(Self::shift(pair.to.place))
    }

    pub fn then(self, next: Self) -> Self {
        Self(next.0.after(self.0))
    }

    /// `None` if the map flattens.
    pub fn inverse(self) -> Option<Self> {
        let mirrored = || Some(MIRROR.after(self.0.after(MIRROR).inverse()?));
        self.0.inverse().or_else(mirrored).map(Self)
    }

    /// Where steps to the right and down lead from a place.
    pub fn axes_at(self, place: Point) -> Option<[Point; 2]> {
        Some(self.0.axes_at(place, self.0.apply(place)?))
    }

    /// Where a picture with this bottom right corner lands.
    pub fn outline(self, corner: Point) -> Option<Outline> {
        let corners = Bounds { first: Point::default(), last: corner }.corners();
        let mut outline =
            Outline(corners.iter().map(|&it| self.0.apply(it)).collect::<Option<_>>()?);
        if outline.area() < 0.0 {
            outline.0.reverse();
        }
        Some(outline).filter(|outline| outline.area() > 0.0)
    }

    /// For each of two pictures with these corners, the share of its area that is in the other.
    pub fn shares(self, corners: [Point; 2]) -> [f32; 2] {
        let both = self.outline(corners[0]).zip(Self::SAME.outline(corners[1]));
        both.map_or([0.0; 2], |(first, second)| first.shares(&second))
    }
}

impl Link {
    /// The pictures in rising order.
    pub fn unordered(&self) -> [usize; 2] {
        let [a, b] = self.pictures;
        [a.min(b), a.max(b)]
    }
}

impl Outline {
    pub fn area(&self) -> f32 {
        self.edges().map(|(from, to)| from.cross(to)).sum::<f32>() / 2.0
    }

    /// The share of this that is in the other, and of the other that is in this.
    pub fn shares(&self, other: &Self) -> [f32; 2] {
        let shared = other.edges().fold(self.clone(), Self::clipped).area();
        [shared / self.area(), shared / other.area()]
    }

    /// What lies on the inner side of a line, as Sutherland and Hodgman find it.
    fn clipped(self, (start, end): (Point, Point)) -> Self {
        let depth = |place: Point| (end - start).cross(place - start);
        let mut kept = Vec::new();
        for (from, to) in self.edges() {
            let (before, after) = (depth(from), depth(to));
            if (before < 0.0) != (after < 0.0) {
                kept.push(from + (to - from) * (before / (before - after)));
            }
            if after >= 0.0 {
                kept.push(to);
            }
        }
        Self(kept)
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNER: Point = Point::new(1.0, 0.5);

    fn assert_near(shares: [f32; 2], expected: [f32; 2]) {
        assert!((0..2).all(|at| (shares[at] - expected[at]).abs() < 1e-4), "{shares:?}");
    }

    #[test]
    fn shares_are_those_of_the_common_area() {
        let half = Pose(Homography([[0.5, 0.0, 0.1], [0.0, 0.5, 0.1], [0.0, 0.0, 1.0]]));
        assert_near(Pose::SAME.shares([CORNER; 2]), [1.0, 1.0]);
        assert_near(half.shares([CORNER; 2]), [1.0, 0.25]);
        assert_near(Pose::shift(Point::new(0.5, 0.25)).shares([CORNER; 2]), [0.25, 0.25]);
        assert_near(Pose::shift(Point::new(2.0, 0.0)).shares([CORNER; 2]), [0.0, 0.0]);
    }

    #[test]
    fn a_mirror_has_an_area_and_an_inverse() {
        let pose = Pose::MIRROR.then(Pose::shift(Point::new(0.8, 0.0)));
        assert_near(pose.shares([CORNER; 2]), [0.8, 0.8]);
        assert_near(pose.then(pose.inverse().unwrap()).shares([CORNER; 2]), [1.0, 1.0]);
    }
}
