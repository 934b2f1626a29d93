//! An example, made ready to look up and to verify.

use image::RgbImage;

use super::features::extract;
use super::keypoint::{Bounds, Keypoint};
use super::parameters::query::*;
use super::vocabulary::{Embedding, Signs, Vocabulary};
use crate::geometry::{Rect, Size};
use crate::imaging::resize;
use crate::method::example::check_region;
use crate::method::point::Point;
use crate::method::{Example, Hit, InQuery, Malformed, MethodError, Subject};
use crate::picture::Orientation;

/// The Exif tag of a picture that is mirrored from left to right.
const MIRRORED: u8 = 2;

/// An example as it is, or in a mirror. Its unit of length is the long side of its `cut`.
pub struct View {
    /// The number of its example.
    example: usize,
    pub negative: bool,
    mirrored: bool,
    /// The region and a margin around it, or else the whole picture.
    cut: Rect,
    /// What is searched for, within that.
    pub frame: Bounds,
    /// The cut, small.
    pub colours: RgbImage,
    /// Its features, best first.
    pub keypoints: Vec<Keypoint>,
    pub embeddings: Vec<Embedding>,
    pub signatures: Vec<Signs>,
}

impl View {
    /// One view, or two if `turned`: features are the same at any angle, but not in a mirror.
    pub fn of(
        (number, example): (usize, &Example),
        turned: bool,
        vocabulary: &Vocabulary,
    ) -> Result<Vec<Self>, MethodError> {
        let Subject::Pixels(picture) = example.subject else { return Err(Malformed.into()) };
        let region = example.region.unwrap_or(Rect::whole(picture.size()));
        check_region(region, picture.size(), SMALLEST_REGION)?;
        let cut = with_margin(region, picture.size());
        let pixels = picture.part(example.region.and(Some(cut)), EFFORT.long_side)?;

        let in_units =
            |x, y| Point::new(x as f32, y as f32) * (1.0 / cut.size().long_side() as f32);
        let view = |mirrored: bool| {
            let left = if mirrored { cut.right() - region.right() } else { region.x - cut.x };
            let first = in_units(left, region.y - cut.y);
            let frame = Bounds { first, last: first + in_units(region.width, region.height) };
            let in_mirror = mirrored.then(|| Orientation::from_tag(MIRRORED).turn(&pixels));
            let pixels = in_mirror.as_ref().unwrap_or(&pixels);
            let (features, mut buffer) = (extract(pixels, EFFORT, frame), Vec::new());
            let embeddings: Vec<_> =
                features.iter().map(|it| vocabulary.embed(&it.descriptor, &mut buffer)).collect();
            Self {
                example: number,
                negative: example.negative,
                mirrored,
                cut,
                frame,
                colours: resize(pixels, Size::from(pixels.dimensions()).shrunk_to(COLOURS_SIDE)),
                keypoints: features.iter().map(|it| it.keypoint).collect(),
                signatures: embeddings.iter().map(Embedding::signature).collect(),
                embeddings,
            }
        };
        Ok([false, true].into_iter().filter(|&mirrored| turned || !mirrored).map(view).collect())
    }

    /// Whether what a hit outlines in this view's example lies to one side of its middle.
    pub fn is_beside_middle(&self, hit: &Hit) -> bool {
        let Some(InQuery { outline, .. }) = hit.outline.and_then(|it| it.in_query) else {
            return false;
        };
        let middle = [self.cut.x + self.cut.width / 2, self.cut.y + self.cut.height / 2];
        let before =
            |axis: usize| outline.iter().filter(|it| it[axis] < middle[axis] as i32).count();
        [0, 1].into_iter().any(|axis| matches!(before(axis), 0 | 4))
    }

    /// Corners in the pixels of the example's original, if each is somewhere.
    pub fn in_example(&self, corners: [Option<Point>; 4]) -> Option<InQuery> {
        let [Some(a), Some(b), Some(c), Some(d)] = corners else { return None };
        let outline = [a, b, c, d].map(|corner| {
            let Point { x, y } = corner * self.cut.size().long_side() as f32;
            let x = if self.mirrored { self.cut.right() as f32 - x } else { self.cut.x as f32 + x };
            [x, self.cut.y as f32 + y].map(|at| at.round() as i32)
        });
        Some(InQuery { example: self.example, outline })
    }
}

/// A feature near the edge of a tight box is described by what lies outside, as the stored one was.
fn with_margin(region: Rect, picture: Size) -> Rect {
    let margin = (MARGIN * region.width.min(region.height) as f32) as u32;
    let (x, y) = (region.x.saturating_sub(margin), region.y.saturating_sub(margin));
    let right = region.right().saturating_add(margin).min(picture.width);
    let bottom = region.bottom().saturating_add(margin).min(picture.height);
    Rect::new(x, y, right - x, bottom - y)
}
