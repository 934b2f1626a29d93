//! The least that a method with a keyed table takes. It is compiled for tests alone.
//!
//! A picture is listed under each of its coarse colours. A search reads the lists of the query's
//! colours, and then the records of the pictures in them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{About, Access, Entry, Family, Need, Posting, Postings, Preference, Records, Table};
use super::{Best, Example, Hit, Malformed, Method, MethodError, Model, Options, Search};
use super::{Settings, Subject};
use crate::picture::{Picture, PictureError};

const BY_COLOUR: usize = 0;
const PALETTES: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours;

impl Family for Colours {
    const ABOUT: About = About {
        name: "colours",
        syntax: "",
        label: "Shared colours",
        summary: "Finds pictures that have the colours of yours.",
        version: 1,
        tables: &[
            Table { name: "by_colour", access: Access::Keyed(4) },
            Table { name: "palettes", access: Access::Lookup(20) },
        ],
        locates: false,
        heat_map: false,
        confirms: false,
        finds: false,
        adjustable: false,
        preference: Preference { picture: u8::MAX, region: u8::MAX },
    };
    const IN_DEFAULT_SITE: Option<Self> = None;

    fn parse(_: &mut Settings) -> Result<Self, String> {
        Ok(Self)
    }

    fn method(self, _size: u32) -> Result<Box<dyn Method>, String> {
        Ok(Box::new(self))
    }
}

impl fmt::Display for Colours {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::ABOUT.name)
    }
}

impl Method for Colours {
    /// The picture's colours, each once.
    fn extract(&self, picture: &Picture) -> Result<Vec<u8>, PictureError> {
        let pixels = picture.scaled(32)?;
        let coarse = pixels.pixels().map(|pixel| pixel.0.map(|level| level >> 4));
        Ok(BTreeSet::from_iter(coarse).into_iter().flatten().collect())
    }

    fn load(&self, _fitted: &[u8]) -> Result<Box<dyn Model>, Malformed> {
        Ok(Box::new(Self))
    }
}

impl Model for Colours {
    fn encode(&self, colours: &[u8]) -> Vec<Entry> {
        let postings = colours.chunks(3).map(|colour| Posting::new(colour, &()));
        vec![Entry::Postings(postings.collect()), Entry::Record(colours.to_vec())]
    }

    fn searches_from_records(&self, _has_region: bool, _options: &Options) -> bool {
        true
    }

    fn search<'a>(
        &'a self,
        examples: &[Example],
        options: &Options,
    ) -> Result<Box<dyn Search + 'a>, MethodError> {
        let colours = match &examples[0].subject {
            Subject::Pixels(picture) => self.extract(picture)?,
            Subject::Records { records, .. } => records[0].to_vec(),
        };
        Ok(Box::new(Overlap { colours, shared: BTreeMap::new(), best: Best::new(options.top) }))
    }
}

/// Ranks by Jaccard's index.
struct Overlap {
    colours: Vec<u8>,
    shared: BTreeMap<u32, usize>,
    best: Best<()>,
}

impl Search for Overlap {
    fn need(&mut self, round: usize) -> Option<Need> {
        match round {
            0 => Some(Need::Lists(BY_COLOUR, self.colours.chunks(3).map(Into::into).collect())),
            1 => Some(Need::Records(PALETTES, self.shared.keys().copied().collect())),
            _ => None,
        }
    }

    fn scan_list(&mut self, _table: usize, list: &Postings) -> Result<(), Malformed> {
        for posting in list.iter::<()>() {
            *self.shared.entry(posting?.0).or_default() += 1;
        }
        Ok(())
    }

    fn scan(&mut self, _table: usize, records: &Records) -> Result<(), Malformed> {
        for (picture, colours) in records.iter() {
            if let Some(&shared) = self.shared.get(&picture) {
                let all = (self.colours.len() + colours.len()) / 3 - shared;
                self.best.offer(picture, -(shared as f32 / all as f32), ());
            }
        }
        Ok(())
    }

    fn hits(&self) -> Vec<Hit> {
        let hit = |(picture, cost, _): (u32, f32, _)| Hit::new(picture, -cost);
        self.best.sorted().map(hit).collect()
    }
}
