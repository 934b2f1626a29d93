//! The papers' three systems: whole-picture histograms, block division and primitive blocks.
//!
//! They differ only in a [`Scheme`]. This file makes a [`Method`] of any scheme.

mod blocks;
mod families;
mod global;
mod histogram;
mod primitive;
mod scan;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tiling;

use image::RgbImage;

pub use blocks::Blocks;
pub use global::Global;
pub use histogram::relative_l1;
pub use primitive::{Primitive, Step};
pub use tiling::Tiling;

use super::example::check_region;
use super::{
    Entry, Example, HeatMap, Malformed, Method, MethodError, Model, Options, Search, Subject,
};
use crate::descriptor::Descriptor;
use crate::geometry::{Area, Rect, Size};
use crate::imaging;
use crate::picture::{Picture, PictureError};

/// The least side of a region, in working pixels. Below it, a histogram is a handful of codes.
const SMALLEST_REGION: u32 = 8;

/// What one of the papers' systems stores, and how it reads an example.
pub trait Scheme: Copy + Send + Sync + 'static {
    /// Measures records against one example.
    type Matcher: Matcher;

    /// Whether a region can be taken from a record, with no need of pixels.
    const CUTS_RECORDS: bool = false;

    /// The record of a picture at working size.
    fn record(&self, pixels: &RgbImage) -> Vec<u8>;

    /// The example that a record shows. There is an `area` only under [`Self::CUTS_RECORDS`].
    fn match_record(&self, record: &[u8], area: Option<Area>) -> Result<Self::Matcher, Malformed>;

    /// The example that pixels at working scale show.
    fn match_pixels(&self, pixels: &RgbImage) -> Result<Self::Matcher, Malformed> {
        self.match_record(&self.record(pixels), None)
    }
}

/// One example, ready to be measured against records.
pub trait Matcher {
    /// How far the record is from the example. It may give `None` if that exceeds `cutoff`.
    fn measure(&mut self, record: &[u8], cutoff: f32) -> Result<Option<Measure>, Malformed>;

    /// Where the record resembles the example, for schemes that locate.
    fn heat_map(&self, _record: &[u8]) -> Result<Option<HeatMap>, Malformed> {
        Ok(None)
    }
}

/// The outcome of measuring one record against one example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    /// The paper's distance, scaled to lie between 0 and 1.
    distance: f32,
    area: Option<Area>,
}

/// A scheme at a working size. It needs no fitting, so it is its own model.
#[derive(Clone, Copy)]
pub struct Paper<S> {
    pub scheme: S,
    pub size: u32,
}

impl<S: Scheme> Paper<S> {
    fn matcher(&self, example: &Example) -> Result<S::Matcher, MethodError> {
        let original = match &example.subject {
            Subject::Pixels(picture) => picture.size(),
            Subject::Records { size, .. } => *size,
        };
        let working = original.shrunk_to(self.size);
        let area = example.region.map(|region| area_of(region, original, working)).transpose()?;
        match &example.subject {
            Subject::Records { records, .. } => Ok(self.scheme.match_record(records[0], area)?),
            Subject::Pixels(picture) => {
                let mut pixels = picture.scaled(self.size)?;
                // A preview may be smaller than the working size, and these methods depend on scale.
                if Size::from(pixels.dimensions()) != working {
                    pixels = imaging::resize(&pixels, working).into();
                }
                if let Some(area) = area {
                    pixels = imaging::crop(&pixels, area.in_pixels(working)).into();
                }
                Ok(self.scheme.match_pixels(&pixels)?)
            }
        }
    }
}

fn area_of(region: Rect, original: Size, working: Size) -> Result<Area, MethodError> {
    let side = (u64::from(SMALLEST_REGION) * u64::from(original.long_side()))
        .div_ceil(working.long_side().into()) as u32;
    check_region(region, original, side)?;
    Ok(region.share_of(original))
}

impl<S: Scheme> Method for Paper<S> {
    fn extract(&self, picture: &Picture) -> Result<Vec<u8>, PictureError> {
        Ok(self.scheme.record(&*picture.scaled(self.size)?))
    }

    fn load(&self, _fitted: &[u8]) -> Result<Box<dyn Model>, Malformed> {
        Ok(Box::new(*self))
    }
}

impl<S: Scheme> Model for Paper<S> {
    fn encode(&self, features: &[u8]) -> Vec<Entry> {
        vec![Entry::Record(features.to_vec())]
    }

    fn searches_from_records(&self, has_region: bool, _options: &Options) -> bool {
        !has_region || S::CUTS_RECORDS
    }

    fn search<'a>(
        &'a self,
        examples: &[Example],
        options: &Options,
    ) -> Result<Box<dyn Search + 'a>, MethodError> {
        let matchers = |negative| {
            let chosen = examples.iter().filter(|example| example.negative == negative);
            chosen.map(|example| self.matcher(example)).collect::<Result<Vec<_>, _>>()
        };
        Ok(Box::new(scan::Scan::new(matchers(false)?, matchers(true)?, options.top)))
    }
}

/// How many pixels gave these counts.
fn codes_counted(descriptor: Descriptor, counts: &[u32]) -> u32 {
    counts.iter().sum::<u32>() / descriptor.parts() as u32
}
