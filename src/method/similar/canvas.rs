//! Brings any picture to the one size at which it is described.

use std::sync::Arc;

use image::RgbImage;

use crate::geometry::{Rect, Size};
use crate::imaging;
use crate::method::mount;
use crate::picture::{Picture, PictureError};

/// The pixels of a canvas, whatever its shape, so that a pattern's scale is relative to its picture.
const AREA: f64 = 192.0 * 128.0;
/// The shortest side of a canvas. Thinner pictures are stretched.
const NARROWEST: f64 = 72.0;
/// Both sides are multiples of this, so that they halve evenly.
const GRAIN: f64 = 8.0;
/// The long side at which mounts are looked for. No canvas has a longer one.
const SURVEY: u32 = 384;
/// A canvas is grey if it has less than one level of chroma in so many pixels.
const PIXELS_A_STRAY_LEVEL: usize = 2;

/// A picture or its region, and the content within any mount.
pub struct Survey<'a> {
    picture: &'a Picture,
    region: Rect,
    pixels: Arc<RgbImage>,
    content: Rect,
}

impl<'a> Survey<'a> {
    pub fn new(picture: &'a Picture, region: Option<Rect>) -> Result<Self, PictureError> {
        let pixels = match region {
            Some(region) => picture.cut(region, SURVEY)?.into(),
            None => picture.scaled(SURVEY)?,
        };
        let region = region.unwrap_or(Rect::whole(picture.size()));
        Ok(Self { picture, region, content: mount::content(&pixels), pixels })
    }

    /// The content, at the size of a canvas.
    pub fn canvas(&self) -> Result<RgbImage, PictureError> {
        self.resized_content().map(without_stray_colour)
    }

    fn resized_content(&self) -> Result<RgbImage, PictureError> {
        let (surveyed, size) = (Size::from(self.pixels.dimensions()), shaped_like(self.content));
        if self.content.size() == surveyed {
            return Ok(imaging::resize(&self.pixels, size));
        }
        if self.content.width >= size.width || surveyed.long_side() < SURVEY {
            return Ok(self.canvas_of(self.content));
        }
        // The mount took so much of the survey that the original has more to show.
        let part = self.content.share_of(surveyed).in_pixels(self.region.size());
        let part = Rect { x: self.region.x + part.x, y: self.region.y + part.y, ..part };
        Ok(imaging::resize(&self.picture.cut(part, SURVEY)?, size))
    }

    /// The canvases that a copy might have had, where there is or nearly is a mount.
    pub fn other_canvases(&self) -> impl Iterator<Item = RgbImage> {
        let parts = mount::other_readings(&self.pixels, self.content);
        parts.map(|part| without_stray_colour(self.canvas_of(part)))
    }

    fn canvas_of(&self, part: Rect) -> RgbImage {
        imaging::resize(&imaging::crop(&self.pixels, part), shaped_like(part))
    }
}

/// A canvas that shows nothing.
pub fn blank() -> RgbImage {
    RgbImage::new(NARROWEST as u32, NARROWEST as u32)
}

/// Compression bleeds a little of a mount's colour into a grey picture. In a collection of such
/// pictures the fit would magnify that, as the only colour there is.
fn without_stray_colour(mut canvas: RgbImage) -> RgbImage {
    let pixels = canvas.as_chunks_mut().0;
    let chroma = |&[r, g, b]: &[u8; 3]| usize::from(r.max(g).max(b) - r.min(g).min(b));
    if pixels.iter().map(chroma).sum::<usize>() < pixels.len() / PIXELS_A_STRAY_LEVEL {
        pixels.iter_mut().for_each(|pixel| *pixel = [pixel[1]; 3]);
    }
    canvas
}

fn shaped_like(shape: Rect) -> Size {
    let side = |this: u32, other: u32| {
        let exact = (AREA * f64::from(this) / f64::from(other)).sqrt();
        ((exact.clamp(NARROWEST, AREA / NARROWEST) / GRAIN).round() * GRAIN) as u32
    };
    Size::new(side(shape.width, shape.height), side(shape.height, shape.width))
}
