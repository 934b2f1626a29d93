//! Places between pixels.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

use crate::geometry::Size;

/// A place from the top left corner, or the way from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The bottom right corner of a picture.
    pub fn corner_of(size: Size) -> Self {
        Self::new(size.width as f32, size.height as f32) * (1.0 / size.long_side() as f32)
    }

    /// The vector of length 1 at this angle.
    pub fn towards(angle: f32) -> Self {
        let (y, x) = libm::sincosf(angle * TAU);
        Self { x, y }
    }

    pub fn angle(self) -> f32 {
        libm::atan2f(self.y, self.x) / TAU
    }

    #[inline]
    pub fn squared_length(self) -> f32 {
        self.x * self.x + self.y * self.y
    }

    /// The area of the parallelogram of two vectors; positive if `other` is clockwise from this.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
