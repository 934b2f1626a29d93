//! Decoded pixels, at full size or reduced, and views of them.

use std::sync::Arc;

use image::RgbImage;

use super::orientation::Orientation;
use super::profile::Profile;
use crate::geometry::{Rect, Size};
use crate::imaging::resample::{average_squares, resize_part};

/// How much of each side a raster keeps. These are the sizes that a JPEG decodes to directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reduction {
    Full,
    Half,
    Quarter,
    Eighth,
}

impl Reduction {
    pub const ALL: [Self; 4] = [Self::Full, Self::Half, Self::Quarter, Self::Eighth];

    /// The strongest reduction that still leaves half as much again as `long_side`. Reducing
    /// averages squares, which turns a fine weave into moiré unless a proper filter follows.
    pub fn keeping(size: Size, long_side: u32) -> Self {
        let needed = u64::from(long_side) * 3 / 2;
        let keeps = |reduction: &Self| u64::from(size.long_side() / reduction.divisor()) >= needed;
        Self::ALL.into_iter().rfind(keeps).unwrap_or(Self::Full)
    }

    pub fn divisor(self) -> u32 {
        1 << self as u32
    }

    pub fn of(self, size: Size) -> Size {
        Size::new(size.width.div_ceil(self.divisor()), size.height.div_ceil(self.divisor()))
    }

    /// The bytes that [`Raster::reduced`] adds to a full-size raster: its pixels, and a row of sums.
    pub fn memory_needed(self, size: Size) -> u64 {
        if self == Self::Full {
            0
        } else {
            3 * self.of(size).pixels() + 6 * u64::from(size.long_side())
        }
    }
}

/// Pixels as the file stores them. Turning and colour conversion wait until a view has made them few.
#[derive(Clone)]
pub struct Raster {
    pub pixels: Arc<RgbImage>,
    pub reduction: Reduction,
    pub orientation: Orientation,
    /// `None` for sRGB.
    pub profile: Option<Arc<Profile>>,
}

impl Raster {
    /// Upright sRGB pixels at full size.
    pub fn new(pixels: Arc<RgbImage>) -> Self {
        Self {
            pixels,
            reduction: Reduction::Full,
            orientation: Orientation::UPRIGHT,
            profile: None,
        }
    }

    /// A reduced copy of this full-size raster.
    pub fn reduced(&self, reduction: Reduction) -> Self {
        let pixels = Arc::new(average_squares(&self.pixels, reduction.divisor()));
        Self { pixels, reduction, orientation: self.orientation, profile: self.profile.clone() }
    }

    /// Upright sRGB pixels of the given `size`, showing `part` of an upright picture of size `full`.
    pub fn view(&self, part: Rect, full: Size, size: Size) -> Arc<RgbImage> {
        let is_everything = self.reduction == Reduction::Full && size == full;
        let pixels = if is_everything || self.pixels.is_empty() {
            Arc::clone(&self.pixels)
        } else {
            let part = self.orientation.stored_part(part, full);
            let size = self.orientation.turn_size(size);
            Arc::new(resize_part(&self.pixels, part, self.reduction.divisor(), size))
        };
        Self { pixels, profile: self.profile.clone(), ..*self }.into_upright_srgb()
    }

    /// Turns and converts every pixel.
    pub fn into_upright_srgb(self) -> Arc<RgbImage> {
        let mut pixels = self.pixels;
        if self.orientation != Orientation::UPRIGHT {
            pixels = Arc::new(self.orientation.turn(&pixels));
        }
        if let Some(profile) = self.profile {
            profile.convert_rgb(Arc::make_mut(&mut pixels).as_chunks_mut().0);
        }
        pixels
    }
}
