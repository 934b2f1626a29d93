//! Search by detail: does a crop, resized and recompressed, find the picture that it was cut from?

use std::array;
use std::ops::RangeInclusive;
use std::time::Duration;

use fastrand::Rng;
use image::RgbImage;
use serde::Serialize;

use super::indexed::Indexed;
use crate::geometry::{Rect, Size};
use crate::imaging;
use crate::index::QueryError;
use crate::method::{Hit, Options};
use crate::picture::{self, Limits, Picture, PictureError};

const RESCALING: RangeInclusive<f64> = 0.7..=2.0;
const GAMMA: RangeInclusive<f64> = 0.75..=1.33;
const JPEG_QUALITY: u8 = 70;
/// A crop of a large picture shrinks to this long side before it is rescaled, as on a screen.
const LONGEST_SIDE: u32 = 1024;
/// The least overlap with the crop, as intersection over union, of a box that counts as right.
const RIGHT_BOX: f64 = 0.5;

/// The same crops for every method.
pub struct CropTrial {
    /// How many crops there are.
    pub count: usize,
    /// The share of each side that a crop keeps.
    pub sides: RangeInclusive<f64>,
    /// Whether crops are spared rescaling, regrading and recompressing.
    pub untouched: bool,
    pub seed: u64,
}

impl CropTrial {
    /// Chooses the source of the crop of this `number`. Sources are spread over all `pictures`.
    pub fn cutter(&self, number: usize, pictures: usize) -> Cutter<'_> {
        let mut rng = Rng::with_seed(self.seed.rotate_left(32) ^ number as u64);
        let source = rng.usize(number * pictures..(number + 1) * pictures) / self.count;
        Cutter { trial: self, source, rng }
    }
}

/// Makes one crop, once its source is open.
pub struct Cutter<'a> {
    trial: &'a CropTrial,
    /// The number of the picture to cut.
    pub source: usize,
    rng: Rng,
}

impl Cutter<'_> {
    pub fn cut(self, picture: &Picture) -> Result<Crop, PictureError> {
        let Self { trial, source, mut rng } = self;
        let original = picture.size();
        let mut along = |side: u32| {
            let length = ((draw(&trial.sides, &mut rng) * f64::from(side)).round() as u32).max(1);
            (rng.u32(..=side - length), length)
        };
        let ((x, width), (y, height)) = (along(original.width), along(original.height));
        let place = Rect::new(x, y, width, height);
        let pixels = picture.cut(place, LONGEST_SIDE)?;
        let picture = if trial.untouched {
            Picture::from_pixels(pixels)
        } else {
            Picture::open(altered(&pixels, &mut rng), Limits::default())?
        };
        Ok(Crop { picture, source, place, original })
    }
}

/// A JPEG file of the pixels, rescaled and regraded.
fn altered(pixels: &RgbImage, rng: &mut Rng) -> Vec<u8> {
    let size = Size::from(pixels.dimensions());
    let long_side = (f64::from(size.long_side()) * draw(&RESCALING, rng)).ceil() as u32;
    let mut pixels = imaging::resize(pixels, size.with_long_side(long_side));
    let gamma = draw(&GAMMA, rng);
    let graded: [u8; 256] =
        array::from_fn(|level| (255.0 * libm::pow(level as f64 / 255.0, gamma)).round() as u8);
    pixels.iter_mut().for_each(|level| *level = graded[usize::from(*level)]);
    picture::encode_jpeg(&pixels, JPEG_QUALITY)
}

fn draw(range: &RangeInclusive<f64>, rng: &mut Rng) -> f64 {
    range.start() + rng.f64() * (range.end() - range.start())
}

/// A query whose right answer is known.
pub struct Crop {
    picture: Picture,
    source: usize,
    /// Where it was cut, in a source of the `original` size.
    place: Rect,
    original: Size,
}

impl Crop {
    pub fn ask(&self, indexed: &Indexed, options: Options) -> Result<Answer, QueryError> {
        let is_source = |hit: &Hit| hit.picture as usize == self.source;
        let (hits, time) = indexed.search((&self.picture).into(), &[], options)?;

        let Some(best) = hits.first() else {
            let (no, found_without_source) = (Some(false), Some(false));
            return Ok(Answer { first: false, boxed: no, found: no, found_without_source, time });
        };
        let first = is_source(best);
        let overlap = best.area.map(|area| area.in_pixels(self.original).iou(self.place));
        let boxed = overlap.map(|overlap| first && overlap >= RIGHT_BOX);
        let mut answer = Answer { first, boxed, time, ..Answer::default() };
        if best.found.is_some() {
            let (others, _) =
                indexed.search((&self.picture).into(), &[self.source as u32], options)?;
            answer.found = Some(hits.iter().any(|hit| is_source(hit) && hit.is_found()));
            answer.found_without_source = Some(others.iter().any(Hit::is_found));
        }
        Ok(answer)
    }
}

/// What came of one crop. [`Recovery`] says what each verdict means.
#[derive(Default)]
pub struct Answer {
    first: bool,
    boxed: Option<bool>,
    found: Option<bool>,
    found_without_source: Option<bool>,
    time: Duration,
}

/// How one method fared, in shares of the crops. What a method cannot tell is `None`.
#[derive(Serialize)]
pub struct Recovery {
    pub method: String,
    /// The source came first.
    pub first: f64,
    /// It came first, with its box on the crop.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub boxed: Option<f64>,
    /// It was said to contain the crop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<f64>,
    /// With the source left out of the index, another picture was said to contain the crop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_without_source: Option<f64>,
    /// The mean time of one thread to decode a crop and search for it.
    #[serde(skip)]
    pub query: Duration,
}

impl Recovery {
    /// Sums up the answers, of which there is at least one.
    pub fn new(indexed: &Indexed, answers: &[Answer]) -> Self {
        let count = answers.len() as u32;
        let share = |verdict: fn(&Answer) -> Option<bool>| {
            let told = answers.iter().filter_map(verdict).map(f64::from).reduce(|a, b| a + b);
            told.map(|yes| yes / f64::from(count))
        };
        Self {
            method: indexed.method.clone(),
            first: share(|answer| Some(answer.first)).unwrap_or(0.0),
            boxed: share(|answer| answer.boxed),
            found: share(|answer| answer.found),
            found_without_source: share(|answer| answer.found_without_source),
            query: answers.iter().map(|answer| answer.time).sum::<Duration>() / count,
        }
    }
}
