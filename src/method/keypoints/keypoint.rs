//! Where a feature is. The unit of length is its picture's long side.

use crate::method::point::Point;

/// An upright box, by its top left and bottom right corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub first: Point,
    pub last: Point,
}

/// A place, a size and a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keypoint {
    pub place: Point,
    /// The logarithm to base 2 of the blur at which it stands out.
    pub scale: f32,
    /// In turns, clockwise from the right.
    pub angle: f32,
}

impl Bounds {
    pub fn around(places: [Point; 4]) -> Self {
        let [first, last] = [f32::min, f32::max].map(|pick| {
            let further = |a: Point, b: &Point| Point::new(pick(a.x, b.x), pick(a.y, b.y));
            places.iter().fold(places[0], further)
        });
        Self { first, last }
    }

    #[inline]
    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.first.x..=self.last.x).contains(&x) && (self.first.y..=self.last.y).contains(&y)
    }

    pub fn size(self) -> Point {
        self.last - self.first
    }

    pub fn area(self) -> f32 {
        self.size().x * self.size().y
    }

    /// Clockwise from the first.
    pub fn corners(self) -> [Point; 4] {
        let Self { first, last } = self;
        [first, Point::new(last.x, first.y), last, Point::new(first.x, last.y)]
    }
}

/// The smaller angle between two directions, in turns.
#[inline]
pub fn angle_between(one: f32, other: f32) -> f32 {
    let apart = (one - other).abs();
    let apart = apart - (apart as i32) as f32;
    if apart < 0.5 { apart } else { 1.0 - apart }
}
