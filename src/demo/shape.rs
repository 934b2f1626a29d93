//! The shapes that ornaments are made of, as signed distances: negative inside.

use std::f32::consts::TAU;

use super::point::{Point, point};

/// A shape that lies along the x axis and is repeated, with its mirror image, around the origin.
#[derive(Clone, Copy)]
pub enum Shape {
    Disc {
        centre: Point,
        radius: f32,
    },
    /// Pointed at both ends.
    Leaf {
        base: Point,
        tip: Point,
        width: f32,
    },
    /// A drop that grows from the origin to a round end.
    Petal {
        length: f32,
        width: f32,
    },
    /// One ray. `notch` is the distance to where it meets the next.
    Star {
        tip: f32,
        notch: f32,
    },
    /// One lobe of a scalloped disc.
    Lobe {
        reach: f32,
    },
    /// Three quarters of a ring, ending in a bead.
    Curl {
        centre: Point,
        radius: f32,
    },
}

/// A shape repeated around the origin.
#[derive(Clone, Copy)]
pub struct Ring {
    pub shape: Shape,
    pub count: u32,
    /// Whether it is turned by half a step, to lie between the shapes of another ring.
    pub between: bool,
}

impl Ring {
    pub fn distance(self, at: Point) -> f32 {
        let step = TAU / self.count as f32;
        let steps = libm::atan2f(at.y, at.x) / step + if self.between { 0.5 } else { 0.0 };
        let at = Point::towards((steps - steps.round()).abs() * step) * at.length();
        match self.shape {
            Shape::Disc { centre, radius } => (at - centre).length() - radius,
            Shape::Leaf { base, tip, width } => {
                // Where two discs overlap.
                let half = (tip - base).length() / 2.0;
                let at = (at - (base + tip) * 0.5).along((tip - base).unit());
                let radius = (half * half + width * width) / (2.0 * width);
                point(at.x, at.y.abs() + radius - width).length() - radius
            }
            Shape::Petal { length, width } => {
                let share = (at.x / (length - width)).clamp(0.0, 1.0);
                (at - point(share * (length - width), 0.0)).length() - width * share
            }
            Shape::Star { tip, notch } => {
                let (tip, notch) = (point(tip, 0.0), Point::towards(step / 2.0) * notch);
                -(at - tip).along((notch - tip).unit()).y
            }
            Shape::Lobe { reach } => {
                let plumpness = 1.1 * Point::towards(step / 2.0).y;
                let middle = reach / (1.0 + plumpness);
                (at - point(at.x.min(middle), 0.0)).length() - middle * plumpness
            }
            Shape::Curl { centre, radius } => {
                let at = at - centre;
                let bead = (at - point(-0.25 * radius, 0.7 * radius)).length() - 0.45 * radius;
                let band = (at.length() - radius).abs() - 0.22 * radius;
                band.max((-at.x).min(at.y + 0.6 * radius)).min(bead)
            }
        }
    }
}
