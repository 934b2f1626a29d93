//! `detail`: pictures that contain the query at any scale, then those with an area like it.
//!
//! A picture is a grid of [`cells`] and a grey [`thumbnail`]. A query is a [`ladder`] of sizes.
//! The first pass, [`sift`], slides each size over every picture's cells, comparing their mean
//! [`look`] and their [`layout`]. The second pass measures the best look-alikes again, by finer
//! channels and their [`variety`], and tries to [`locate`] the query in the thumbnails of the best suspects.

mod agreement;
mod align;
mod bank;
mod cells;
mod grid;
mod heat;
mod ladder;
mod layout;
mod locate;
mod look;
mod peaks;
mod planes;
mod record;
mod score;
mod search;
mod sift;
mod sought;
mod source;
mod thumbnail;
mod variety;

use std::fmt;
use std::ops::RangeInclusive;

use self::cells::FINE_PIXELS;
use self::grid::Grid;
use self::search::DetailSearch;
use self::sought::Sought;
use super::{About, Access, Entry, Family, Preference, Settings, Table};
use super::{Example, Malformed, Method, MethodError, Model, Options, Search};
use crate::geometry::Size;
use crate::picture::{Picture, PictureError};

/// The method and its one parameter. It learns nothing from the collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    /// The most cells that a picture is cut into, within [`CELLS`](Self::CELLS).
    pub cells: u32,
}

impl Detail {
    /// 12 × 8 cells for a picture of 3:2.
    pub const DEFAULT: Self = Self { cells: 96 };
    /// The numbers of cells that may be asked for.
    pub const CELLS: RangeInclusive<u32> = 96..=1536;

    /// The long side at which a picture of this shape has all the pixels that its cells use.
    fn working_side(self, size: Size) -> u32 {
        Grid::covering(size, self.cells as usize).extent().pixels(FINE_PIXELS).long_side()
    }
}

impl Family for Detail {
    const ABOUT: About = About {
        name: "detail",
        syntax: "[,cells=N]",
        label: "A detail, at any size",
        summary: "Finds pictures that contain yours, then those with an area like it.",
        version: 1,
        tables: &[
            Table { name: "coarse", access: Access::Scan },
            Table { name: "fine", access: Access::Lookup(250) },
        ],
        locates: true,
        adjustable: true,
        preference: Preference { picture: 4, region: 0 },
    };
    const IN_DEFAULT_SITE: Option<Self> = Some(Self::DEFAULT);

    fn parse(settings: &mut Settings) -> Result<Self, String> {
        Ok(settings.number("cells", Self::CELLS)?.map_or(Self::DEFAULT, |cells| Self { cells }))
    }

    fn method(self, _size: u32) -> Result<Box<dyn Method>, String> {
        Ok(Box::new(self))
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::ABOUT.name)?;
        if *self == Self::DEFAULT { Ok(()) } else { write!(f, ",cells={}", self.cells) }
    }
}

impl Method for Detail {
    fn extract(&self, picture: &Picture) -> Result<Vec<u8>, PictureError> {
        let pixels = picture.scaled(self.working_side(picture.size()))?;
        Ok(record::write(
            &pixels,
            picture.size(),
            Grid::covering(picture.size(), self.cells as usize),
        ))
    }

    fn load(&self, fitted: &[u8]) -> Result<Box<dyn Model>, Malformed> {
        if fitted.is_empty() { Ok(Box::new(*self)) } else { Err(Malformed) }
    }
}

impl Model for Detail {
    fn encode(&self, features: &[u8]) -> Vec<Entry> {
        record::split(features).map(|record| Entry::Record(record.into())).into()
    }

    /// Records hold one scale of a picture, and a query needs them all.
    fn searches_from_records(&self, _has_region: bool, _options: &Options) -> bool {
        false
    }

    fn search<'a>(
        &'a self,
        examples: &[Example],
        options: &Options,
    ) -> Result<Box<dyn Search + 'a>, MethodError> {
        let examples = examples.iter().map(|example| Sought::new(example, *self, options));
        Ok(Box::new(DetailSearch::new(examples.collect::<Result<_, _>>()?, options)))
    }
}
