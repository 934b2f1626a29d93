//! Which code does each pixel get, and what is the histogram of an area?

mod catalogue;
pub(crate) mod kernel;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::fmt;
use std::str::FromStr;

use image::buffer::ConvertBuffer;
use image::{GrayImage, RgbImage};

use self::catalogue::{Definition, Recipe};
use self::kernel::count_areas;
use crate::geometry::Rect;
use crate::imaging::{Plane, grey};

/// A way to turn pixels into a histogram. It is parsed from its name, such as `bof-lbp`.
///
/// Pictures have at least one pixel. One that is too small for the descriptor's neighbourhood is
/// padded by repeating its edges.
#[derive(Clone, Copy)]
pub struct Descriptor(&'static Definition);

impl Descriptor {
    /// Uniform 3×3 local binary patterns.
    pub const LBP: Self = Self(&catalogue::lbp::DEFINITION);
    /// Local binary patterns of five filtered copies.
    pub const BOF_LBP: Self = Self(&catalogue::bof_lbp::DEFINITION);

    /// Every descriptor.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        catalogue::ALL.iter().copied().map(Self)
    }

    /// The length of the histogram.
    pub fn bins(self) -> usize {
        self.0.parts * self.0.part_bins
    }

    /// How many histograms of equal length are joined. In [`count`](Self::count), each has one
    /// entry for every pixel inside the margin.
    pub fn parts(self) -> usize {
        self.0.parts
    }

    /// How many pixels along each border get no code.
    pub fn margin(self) -> u32 {
        match self.0.recipe {
            Recipe::PerPixel { margin, .. } => margin,
            Recipe::Whole(_) => 0,
        }
    }

    /// Whether it counts a code for each pixel, so that the histograms of areas add up.
    pub fn is_per_pixel(self) -> bool {
        matches!(self.0.recipe, Recipe::PerPixel { .. })
    }

    /// The histogram of a whole picture, in values from 0 to 1. Each part of a per-pixel
    /// descriptor sums to 1.
    pub fn describe(self, picture: &RgbImage) -> Vec<f32> {
        match self.0.recipe {
            Recipe::PerPixel { .. } => self.shares(&grey(picture)),
            Recipe::Whole(describe) => describe(picture),
        }
    }

    /// Like [`describe`](Self::describe), for a picture that is grey already.
    pub fn describe_grey(self, picture: &GrayImage) -> Vec<f32> {
        match self.0.recipe {
            Recipe::PerPixel { .. } => self.shares(&plane(picture)),
            Recipe::Whole(describe) => describe(&picture.convert()),
        }
    }

    /// [`bins`](Self::bins) counts for each area in turn, as if it were a picture of its own.
    ///
    /// # Panics
    ///
    /// If the descriptor is not per-pixel, or an area is empty or reaches outside the picture.
    pub fn count(self, picture: &RgbImage, areas: &[Rect]) -> Vec<u32> {
        self.count_plane(&grey(picture), areas)
    }

    /// Like [`count`](Self::count), for a picture that is grey already.
    pub fn count_grey(self, picture: &GrayImage, areas: &[Rect]) -> Vec<u32> {
        self.count_plane(&plane(picture), areas)
    }

    /// Like [`count`](Self::count), for any plane.
    pub(crate) fn count_plane(self, plane: &Plane, areas: &[Rect]) -> Vec<u32> {
        let Recipe::PerPixel { margin, codes } = self.0.recipe else {
            panic!("{self} has no codes to count");
        };
        let side = 2 * margin + 1;
        let fits = |area: &Rect| area.width >= side && area.height >= side;
        if !areas.is_empty() && areas.iter().all(fits) {
            let inner = |area: &Rect| {
                Rect::new(area.x, area.y, area.width - 2 * margin, area.height - 2 * margin)
            };
            let interiors: Vec<_> = areas.iter().map(inner).collect();
            return count_areas(&codes(plane), self.0.part_bins, &interiors);
        }
        let alone = |&area| {
            let padded = plane.cut_padded(area, side);
            self.count_plane(&padded, &[Rect::whole(padded.size())])
        };
        areas.iter().flat_map(alone).collect()
    }

    fn shares(self, plane: &Plane) -> Vec<f32> {
        let counts = self.count_plane(plane, &[Rect::whole(plane.size())]);
        let pixels = counts[..self.0.part_bins].iter().sum::<u32>() as f32;
        counts.into_iter().map(|count| count as f32 / pixels).collect()
    }
}

fn plane(picture: &GrayImage) -> Plane {
    Plane::new(picture.dimensions().into(), picture)
}

impl PartialEq for Descriptor {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Eq for Descriptor {}

impl fmt::Display for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0.name)
    }
}

impl fmt::Debug for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Descriptor {
    type Err = UnknownDescriptor;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::all().find(|known| known.0.name == name).ok_or_else(|| UnknownDescriptor(name.into()))
    }
}

/// A name that no descriptor has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no descriptor `{0}`; choose from {names}", names = names())]
pub struct UnknownDescriptor(String);

fn names() -> String {
    Descriptor::all().map(|descriptor| descriptor.0.name).collect::<Vec<_>>().join(", ")
}
