//! Points of the plane, in pixels unless said otherwise.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

/// Rounds down without the library call that `f32::floor` is on plain x86-64.
pub fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole - i32::from(value < whole as f32)
}

impl Point {
    /// The unit vector at an angle in radians.
    pub fn towards(angle: f32) -> Self {
        let (y, x) = libm::sincosf(angle);
        point(x, y)
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    /// This point in a frame whose x axis is the unit vector `axis`.
    pub fn along(self, axis: Self) -> Self {
        point(self.dot(axis), self.y * axis.x - self.x * axis.y)
    }

    pub fn stretched(self, x: f32, y: f32) -> Self {
        point(self.x * x, self.y * y)
    }

    /// The square of the unit grid that holds this point, and the place within it.
    pub fn cell(self) -> ((i32, i32), Self) {
        let (column, row) = (floor(self.x), floor(self.y));
        ((column, row), self - point(column as f32, row as f32))
    }

    /// How far inside the rectangle from the origin to `size` this point is.
    pub fn inset(self, size: Self) -> f32 {
        self.x.min(size.x - self.x).min(self.y).min(size.y - self.y)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        self.stretched(factor, factor)
    }
}
