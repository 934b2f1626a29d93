//! The part of a picture that an aligned view shows.

use super::alignment::Alignment;
use crate::method::keypoints::keypoint::Bounds;
use crate::method::point::Point;

/// Areas are measured on a grid of this many places each way.
const SAMPLES: usize = 16;
/// With this share of the view inside the picture, the outline is the view's own.
const CONTAINED: f32 = 0.9;

pub struct Overlap {
    /// A box around it, in the picture.
    pub bounds: Bounds,
    /// Its share of the view's area, and of the picture's.
    pub of_view: f32,
    pub of_picture: f32,
    /// Four corners in the picture, clockwise.
    pub outline: [Point; 4],
}

impl Overlap {
    /// `frame` is the view's, and `corner` the picture's bottom right. `None` if they do not meet.
    pub fn new(alignment: &Alignment, frame: Bounds, corner: Point) -> Option<Self> {
        let whole = Bounds { first: Point::default(), last: corner };
        let inside = |it: Point| Point::new(it.x.clamp(0.0, corner.x), it.y.clamp(0.0, corner.y));
        let image = match frame.corners().map(|it| alignment.forward.apply(it)) {
            [Some(a), Some(b), Some(c), Some(d)] => Some([a, b, c, d].map(inside)),
            _ => None,
        };
        let bounds = image.map_or(whole, Bounds::around);

        let step = bounds.size() * (1.0 / SAMPLES as f32);
        let (mut in_view, mut in_picture) = (0.0, 0.0);
        for at in 0..SAMPLES * SAMPLES {
            let [column, row] = [at % SAMPLES, at / SAMPLES].map(|it| it as f32 + 0.5);
            let place = bounds.first + Point::new(step.x * column, step.y * row);
            if let Some(seen) = alignment.backward.apply(place).filter(|&it| frame.contains(it)) {
                let [right, down] = alignment.backward.axes_at(place, seen);
                in_view += step.x * step.y * right.cross(down);
                in_picture += step.x * step.y;
            }
        }
        let (of_view, of_picture) = (in_view / frame.area(), in_picture / whole.area());
        let outline = image.filter(|_| of_view >= CONTAINED && of_view > of_picture);
        let outline = outline.unwrap_or(bounds.corners());
        (in_picture > 0.0).then_some(Self { bounds, of_view, of_picture, outline })
    }
}
