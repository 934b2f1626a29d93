//! Search by detail: does a crop, resized and recompressed, find the picture that it was cut from?

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use fastrand::Rng;
use rayon::prelude::*;
use serde::Serialize;

use super::collection::{Collection, Indexed};
use crate::cli::terminal::{self, counted};
use crate::geometry::{Rect, Size};
use crate::imaging;
use crate::index::{Query, Subject};
use crate::method::{Hit, Options};
use crate::picture::{self, Limits, Picture};

const RESCALING: Span = Span { least: 0.7, most: 2.0 };
const GAMMA: Span = Span { least: 0.75, most: 1.33 };
const JPEG_QUALITY: u8 = 70;
/// A crop of a large picture shrinks to this long side before it is rescaled, as on a screen.
const LONGEST_SIDE: u32 = 1024;
/// The least overlap with the crop, as intersection over union, of a box that counts as right.
const RIGHT_BOX: f64 = 0.5;

/// Which crops are made.
#[derive(Args)]
pub struct Cutting {
    /// Instead of ranking classes, search for this many altered crops; any folder will do
    #[arg(long = "crops", value_name = "N")]
    #[arg(conflicts_with_all = ["Rules", "every", "per_class", "report"])]
    pub count: Option<NonZeroUsize>,
    /// The share of each side that a crop keeps
    #[arg(long, value_name = "LEAST,MOST", default_value = "0.3,0.6", requires = "count")]
    sides: Span,
    /// Do not rescale, regrade or recompress the crops
    #[arg(long, requires = "count")]
    untouched: bool,
    /// Another number gives other crops
    #[arg(long, value_name = "N", default_value_t = 0, requires = "count")]
    seed: u64,
}

#[derive(Clone, Copy)]
struct Span {
    least: f64,
    most: f64,
}

impl Span {
    fn draw(self, rng: &mut Rng) -> f64 {
        self.least + rng.f64() * (self.most - self.least)
    }
}

impl FromStr for Span {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = text.split_once(',').unwrap_or((text, text));
        match (least.parse(), most.parse()) {
            (Ok(least), Ok(most)) if 0.0 < least && least <= most && most <= 1.0 => {
                Ok(Self { least, most })
            }
            _ => Err("give one share or two rising ones, above 0 and up to 1, as in 0.3,0.6"),
        }
    }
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

/// What came of one crop.
#[derive(Default)]
struct Answer {
    first: bool,
    boxed: Option<bool>,
    found: Option<bool>,
    found_without_source: Option<bool>,
    time: Duration,
}

impl Cutting {
    /// One line on what is measured.
    pub fn headline(&self, count: usize, collection: &Collection) -> String {
        let treatment = if self.untouched { "untouched" } else { "rescaled and recompressed" };
        let [least, most] = [self.sides.least, self.sides.most].map(|share| 100.0 * share);
        let (crops, pictures) = (counted(count, "crop"), collection.entries.len());
        let pictures = counted(pictures, "picture");
        format!("{crops} of {pictures}: {least:.0} to {most:.0}% of each side, {treatment}.")
    }

    /// Searches for `count` crops, on all cores. Their sources are spread over the collection.
    pub fn run(
        &self,
        count: usize,
        collection: &Collection,
        indexed: &Indexed,
        options: Options,
    ) -> Result<Recovery> {
        let pictures = collection.entries.len();
        ensure!(pictures > 1, "there is only one picture, so no match could be wrong");
        let bar = terminal::progress("Searching", count);
        let answer = |number: usize| {
            let mut rng = Rng::with_seed(self.seed.rotate_left(32) ^ number as u64);
            let source = rng.usize(number * pictures..(number + 1) * pictures) / count;
            let cut = |picture: &Picture| self.cut(picture, &mut rng);
            let crop = collection.with_picture(source, indexed.recipe, cut)?;
            bar.inc(1);
            crop.search(source as u32, indexed, options)
        };
        let answers: Vec<_> = (0..count).into_par_iter().map(answer).collect::<Result<_>>()?;

        let share = |verdict: fn(&Answer) -> Option<bool>| {
            let told = answers.iter().filter_map(verdict).map(f64::from).reduce(|a, b| a + b);
            told.map(|yes| yes / count as f64)
        };
        Ok(Recovery {
            method: indexed.index.manifest().methods().remove(0).name,
            first: share(|answer| Some(answer.first)).unwrap_or(0.0),
            boxed: share(|answer| answer.boxed),
            found: share(|answer| answer.found),
            found_without_source: share(|answer| answer.found_without_source),
            query: answers.iter().map(|answer| answer.time).sum::<Duration>() / count as u32,
        })
    }

    fn cut(&self, picture: &Picture, rng: &mut Rng) -> Result<Crop> {
        let original = picture.size();
        let mut along = |side: u32| {
            let length = ((self.sides.draw(rng) * f64::from(side)).round() as u32).max(1);
            (rng.u32(..=side - length), length)
        };
        let ((x, width), (y, height)) = (along(original.width), along(original.height));
        let place = Rect::new(x, y, width, height);
        let pixels = picture.cut(place, LONGEST_SIDE)?;
        if self.untouched {
            return Ok(Crop { picture: Picture::from_pixels(pixels), place, original });
        }

        let size = Size::from(pixels.dimensions());
        let long_side = (f64::from(size.long_side()) * RESCALING.draw(rng)).ceil() as u32;
        let mut pixels = imaging::resize(&pixels, size.with_long_side(long_side));
        let gamma = GAMMA.draw(rng);
        let graded: [u8; 256] = std::array::from_fn(|level| {
            (255.0 * libm::pow(level as f64 / 255.0, gamma)).round() as u8
        });
        pixels.iter_mut().for_each(|level| *level = graded[usize::from(*level)]);
        let file = picture::encode_jpeg(&pixels, JPEG_QUALITY);
        Ok(Crop { picture: Picture::open(file, Limits::default())?, place, original })
    }
}

struct Crop {
    picture: Picture,
    /// Where it was cut, in a source of the `original` size.
    place: Rect,
    original: Size,
}

impl Crop {
    fn search(&self, source: u32, indexed: &Indexed, options: Options) -> Result<Answer> {
        let search = |without| {
            let query = Query { options, without, ..Query::like(Subject::Picture(&self.picture)) };
            pollster::block_on(indexed.index.rank(&query))
        };
        let started = Instant::now();
        let hits = search(None)?;
        let time = started.elapsed();

        let (best, is_found) = (hits[0], |hit: &Hit| hit.found == Some(true));
        let first = best.picture == source;
        let overlap = best.area.map(|area| area.in_pixels(self.original).iou(self.place));
        let boxed = overlap.map(|overlap| first && overlap >= RIGHT_BOX);
        let mut answer = Answer { first, boxed, time, ..Answer::default() };
        if best.found.is_some() {
            answer.found = Some(hits.iter().any(|hit| hit.picture == source && is_found(hit)));
            answer.found_without_source = Some(search(Some(source))?.iter().any(is_found));
        }
        Ok(answer)
    }
}
