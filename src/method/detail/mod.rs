//! `detail`: pictures that contain the query at any scale, then those with an area like it.
//!
//! A picture's [`features`] are a grid of cells and a grey thumbnail, which the [`codec`] stores in
//! two records. A [`query`] is a pyramid of sizes. A [`search`] slides each size as a [`window`] over
//! every picture's cells to draw up a [`shortlist`], goes on to [`verify`] the likeliest on their
//! thumbnails, and gives each a [`score`]. The tuned numbers are all in [`parameters`].
//!
//! A module uses only those before it: `parameters`, `features`, `codec`, `window`, `query`,
//! `score`, `shortlist`, `verify`, `heat_map`, `search`.

mod codec;
mod features;
mod heat_map;
mod parameters;
mod query;
mod score;
mod search;
mod shortlist;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod testing;
mod verify;
mod window;

use std::fmt;
use std::ops::RangeInclusive;

use self::features::{Features, Grid, working_side};
use self::query::QueryImage;
use self::search::DetailSearch;
use super::{About, Access, Entry, Family, Preference, Settings, Table};
use super::{Example, Malformed, Method, MethodError, Model, Options, Search};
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
        heat_map: true,
        confirms: true,
        finds: false,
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
        let (size, cells) = (picture.size(), self.cells as usize);
        let pixels = picture.scaled(working_side(size, cells))?;
        Ok(codec::write(&Features::new(&pixels, size, Grid::covering(size, cells))))
    }

    fn load(&self, fitted: &[u8]) -> Result<Box<dyn Model>, Malformed> {
        if fitted.is_empty() { Ok(Box::new(*self)) } else { Err(Malformed) }
    }
}

impl Model for Detail {
    fn encode(&self, features: &[u8]) -> Vec<Entry> {
        codec::split(features).map(|record| Entry::Record(record.into())).into()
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
        let examples =
            examples.iter().map(|example| QueryImage::new(example, self.cells as usize, options));
        Ok(Box::new(DetailSearch::new(examples.collect::<Result<_, _>>()?, options)))
    }
}
