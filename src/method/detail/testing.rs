//! What the stages' tests share.

use image::RgbImage;

use super::codec::{self, Stored};
use super::features::{Features, Grid};
use super::query::QueryImage;
use crate::geometry::{Area, Rect, Size};
use crate::imaging::crop;
use crate::imaging::testing::clouds;
use crate::method::{Example, Options, Subject};
use crate::picture::Picture;

pub const CELLS: usize = 96;
/// That of a [`photograph`]: 12 × 8 cells of 32 pixels.
pub const SIZE: Size = Size::new(384, 256);
/// A part of one that does not line up with its cells.
pub const PART: Rect = Rect::new(141, 75, 150, 118);

pub fn photograph(seed: u64) -> RgbImage {
    clouds(seed, SIZE.width, SIZE.height)
}

pub fn features(pixels: &RgbImage) -> Features {
    let size = pixels.dimensions().into();
    Features::new(pixels, size, Grid::covering(size, CELLS))
}

/// Both records, end to end.
pub fn records(pixels: &RgbImage) -> Vec<u8> {
    codec::write(&features(pixels))
}

pub fn stored(records: &[u8]) -> Stored<'_> {
    Stored::read(codec::split(records)).unwrap()
}

pub fn query(pixels: RgbImage, region: Option<Rect>, options: Options) -> QueryImage {
    let picture = Picture::from_pixels(pixels);
    let example =
        Example { subject: Subject::Pixels(&picture), region, negative: false, is_indexed: false };
    QueryImage::new(&example, CELLS, &options).unwrap()
}

/// The [`PART`] of a photograph, as a file of its own.
pub fn cropped_query(seed: u64) -> QueryImage {
    query(crop(&photograph(seed), PART), None, Options::default())
}

/// How well an area of a photograph agrees with [`PART`], from 0 to 1.
pub fn overlap(area: Area) -> f64 {
    area.in_pixels(SIZE).iou(PART)
}
