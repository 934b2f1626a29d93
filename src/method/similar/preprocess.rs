//! Normalises a picture: cuts off any border, and brings the rest to the one size at which every
//! picture is described.

use std::sync::Arc;

use image::RgbImage;

use super::parameters::preprocess::{AREA, PIXELS_PER_STRAY_LEVEL, SHORTEST_SIDE, WORKING_SIDE};
use crate::geometry::{Rect, Size};
use crate::imaging;
use crate::method::border;
use crate::picture::{Picture, PictureError};

/// Both sides of a normalised picture are multiples of this, so that they halve evenly.
const SIDE_MULTIPLE: f64 = 8.0;

/// A picture or its region at the working size, and the content within any border.
pub struct WorkingImage<'a> {
    picture: &'a Picture,
    region: Option<Rect>,
    pixels: Arc<RgbImage>,
    content: Rect,
}

impl<'a> WorkingImage<'a> {
    pub fn new(picture: &'a Picture, region: Option<Rect>) -> Result<Self, PictureError> {
        let pixels = picture.part(region, WORKING_SIDE)?;
        Ok(Self { picture, region, content: border::content(&pixels), pixels })
    }

    /// With any border.
    pub fn pixels(&self) -> Arc<RgbImage> {
        Arc::clone(&self.pixels)
    }

    /// The same with all the detail that takes no further decoding.
    pub fn sharpest(&self) -> Result<Arc<RgbImage>, PictureError> {
        match self.region {
            Some(_) => Ok(self.pixels()),
            None => self.picture.scaled(Picture::SHARED_SIDE),
        }
    }

    /// The content, as it is described.
    pub fn normalised(&self) -> Result<RgbImage, PictureError> {
        self.resized_content().map(without_stray_colour)
    }

    /// What a copy might have been normalised to, where there is or nearly is a border.
    pub fn alternatives(&self) -> impl Iterator<Item = RgbImage> {
        let parts = border::alternatives(&self.pixels, self.content);
        parts.map(|part| normalise(&imaging::crop(&self.pixels, part)))
    }

    fn resized_content(&self) -> Result<RgbImage, PictureError> {
        let (working, size) =
            (Size::from(self.pixels.dimensions()), normal_size(self.content.size()));
        if self.content.size() == working {
            return Ok(imaging::resize(&self.pixels, size));
        }
        if self.content.width >= size.width || working.long_side() < WORKING_SIDE {
            return Ok(imaging::resize(&imaging::crop(&self.pixels, self.content), size));
        }
        // The border took so much of the working size that the original has more to show.
        let region = self.region.unwrap_or(Rect::whole(self.picture.size()));
        let part = self.content.share_of(working).in_pixels(region.size());
        let part = Rect { x: region.x + part.x, y: region.y + part.y, ..part };
        Ok(imaging::resize(&self.picture.cut(part, WORKING_SIDE)?, size))
    }
}

/// A picture that has no border, as it is described.
pub fn normalise(pixels: &RgbImage) -> RgbImage {
    without_stray_colour(imaging::resize(pixels, normal_size(pixels.dimensions().into())))
}

/// A normalised picture that shows nothing.
pub fn blank() -> RgbImage {
    RgbImage::new(SHORTEST_SIDE as u32, SHORTEST_SIDE as u32)
}

/// Compression bleeds a little of a border's colour into a grey picture. In a collection of such
/// pictures the fit would magnify that, as the only colour there is.
fn without_stray_colour(mut picture: RgbImage) -> RgbImage {
    let pixels = picture.as_chunks_mut().0;
    let chroma = |&[r, g, b]: &[u8; 3]| usize::from(r.max(g).max(b) - r.min(g).min(b));
    if pixels.iter().map(chroma).sum::<usize>() < pixels.len() / PIXELS_PER_STRAY_LEVEL {
        pixels.iter_mut().for_each(|pixel| *pixel = [pixel[1]; 3]);
    }
    picture
}

fn normal_size(shape: Size) -> Size {
    let side = |this: u32, other: u32| {
        let exact = (AREA * f64::from(this) / f64::from(other)).sqrt();
        let clamped = exact.clamp(SHORTEST_SIDE, AREA / SHORTEST_SIDE);
        ((clamped / SIDE_MULTIPLE).round() * SIDE_MULTIPLE) as u32
    };
    Size::new(side(shape.width, shape.height), side(shape.height, shape.width))
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use image::Rgb;
    use image::imageops::overlay;

    use super::*;
    use crate::imaging::testing::clouds;

    fn normalised(pixels: RgbImage, region: Option<Rect>) -> RgbImage {
        WorkingImage::new(&Picture::from_pixels(pixels), region).unwrap().normalised().unwrap()
    }

    fn mean_difference(a: &RgbImage, b: &RgbImage) -> usize {
        assert_eq!(a.dimensions(), b.dimensions());
        a.iter().zip(b.iter()).map(|(a, &b)| usize::from(a.abs_diff(b))).sum::<usize>() / a.len()
    }

    #[test]
    fn any_size_is_brought_to_one_area_and_a_thin_shape_is_stretched() {
        let size = |width, height| normalised(RgbImage::new(width, height), None).dimensions();
        assert_eq!(
            [size(900, 600), size(30, 20), size(200, 300)],
            [(192, 128), (192, 128), (128, 192)]
        );
        assert_eq!([size(1, 1), size(2000, 3)], [(160, 160), (344, 72)]);
    }

    #[test]
    fn a_picture_on_a_border_or_in_a_region_is_normalised_as_it_is_alone() {
        // Smooth, because a border takes a few pixels of fringe with it.
        let smooth = |seed| imaging::resize(&clouds(seed, 45, 30), Size::new(450, 300));
        let (picture, mut sheet) = (smooth(1), RgbImage::from_pixel(1400, 900, Rgb([255; 3])));
        overlay(&mut sheet, &picture, 600, 290);
        let alone = normalised(picture, None);
        let regions = [[600, 290, 450, 300], [550, 250, 600, 400], [300, 100, 1100, 800]];
        for region in regions.map(|it| Some(Rect::from(it))).into_iter().chain([None]) {
            assert!(mean_difference(&normalised(sheet.clone(), region), &alone) < 6);
        }
        assert!(mean_difference(&normalised(smooth(2), None), &alone) > 24);
    }

    #[test]
    fn a_trace_of_colour_is_removed_and_a_tint_is_kept() {
        let tinted =
            |rows| RgbImage::from_fn(9, 50, |_, y| Rgb([if y < rows { 99 } else { 90 }, 90, 90]));
        assert_eq!(without_stray_colour(tinted(2)), tinted(0));
        assert_eq!(without_stray_colour(tinted(4)), tinted(4));
    }
}
