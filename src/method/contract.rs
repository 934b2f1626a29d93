//! What every method offers to the index.

use serde::Serialize;

use super::{Entry, Need, Postings, Records};
use crate::geometry::{Area, Rect, Size};
use crate::picture::{Picture, PictureError};

/// The most pictures in a collection that is small enough for [thorough](Method::thorough) methods.
pub const SMALL_COLLECTION: usize = 500;

/// The steps that need no knowledge of the collection.
pub trait Method: Send + Sync {
    /// The features of one picture. They depend on nothing else, so builds cache them.
    fn extract(&self, picture: &Picture) -> Result<Vec<u8>, PictureError>;

    /// The long side at which [`extract`](Self::extract) looks, if that is above the working size.
    fn long_side(&self) -> u32 {
        0
    }

    /// The same method taking more from each picture, if a small collection would gain by that.
    fn thorough(&self) -> Option<Box<dyn Method>> {
        None
    }

    /// How many pictures [`fit`](Self::fit) wants to see at most.
    fn sample_size(&self) -> usize {
        0
    }

    /// Learns from the features of a sample of so many `pictures`. Even an empty one gives a model.
    fn fit(&self, _sample: &[Vec<u8>], _pictures: usize) -> Vec<u8> {
        Vec::new()
    }

    /// Reads what [`fit`](Self::fit) wrote.
    fn load(&self, fitted: &[u8]) -> Result<Box<dyn Model>, Malformed>;
}

/// A method, fitted to one collection.
pub trait Model: Send + Sync {
    /// Turns what [`Method::extract`] wrote into an entry for each of the method's tables.
    fn encode(&self, features: &[u8]) -> Vec<Entry>;

    /// Whether an indexed picture's records can serve as an example; if not, its preview does.
    fn searches_from_records(&self, has_region: bool, options: &Options) -> bool;

    /// Starts a search. At least one example is not negative.
    fn search<'a>(
        &'a self,
        examples: &[Example],
        options: &Options,
    ) -> Result<Box<dyn Search + 'a>, MethodError>;
}

/// A search under way. It does no I/O: it names what it needs, is fed that, and goes on.
pub trait Search {
    /// What to read in this round, counted from 0, now that the earlier ones have been fed.
    /// `None` ends the search. Each round costs a visitor a wait for the network.
    fn need(&mut self, round: usize) -> Option<Need> {
        (round == 0).then_some(Need::All(0))
    }

    /// Takes some of the records of this round, which come in picture order.
    fn scan(&mut self, table: usize, records: &Records) -> Result<(), Malformed>;

    /// Takes one of the lists of this round, which come in key order. An empty list does not come.
    fn scan_list(&mut self, _table: usize, _list: &Postings) -> Result<(), Malformed> {
        Ok(())
    }

    /// Once the search has ended, asks it to look at these pictures too. Returns whether any
    /// remain to be checked, in which case it is fed again from round 0.
    fn nominate(&mut self, _pictures: &[u32]) -> bool {
        false
    }

    /// The best pictures so far, best first: at most [`Options::top`], and any that are nominated.
    fn hits(&self) -> Vec<Hit>;

    /// Where the picture with these records, one for each numbered table, resembles the query.
    fn heat_map(&self, _records: &[&[u8]]) -> Result<Option<HeatMap>, Malformed> {
        Ok(None)
    }
}

/// One example in a query.
pub struct Example<'a> {
    /// What the example shows.
    pub subject: Subject<'a>,
    /// A part of it, in the original's pixels. It lies inside the picture and is not empty.
    pub region: Option<Rect>,
    /// Whether matches should be unlike this example.
    pub negative: bool,
    /// Whether it is one of the collection's pictures, and so bound to match itself.
    pub is_indexed: bool,
}

/// The picture behind an example.
pub enum Subject<'a> {
    /// A file, or the preview of an indexed picture.
    Pixels(&'a Picture),
    /// An indexed picture.
    Records {
        /// Its record in each numbered table.
        records: Vec<&'a [u8]>,
        /// The size of its original.
        size: Size,
    },
}

/// How a search ranks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// How many matches are wanted; at least 1, and possibly the whole collection.
    pub top: usize,
    /// From 0, colour alone, to 1, texture alone. The papers' methods ignore it.
    pub texture: f32,
    /// Whether mirrored and quarter-turned copies match. The papers' methods ignore it.
    pub turned: bool,
    /// Whether `similar` re-ranks its best matches by how they resemble each other.
    pub rerank: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { top: 20, texture: 0.5, turned: false, rerank: true }
    }
}

/// A picture that a search has scored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Its number in the collection.
    pub picture: u32,
    /// From 0 to 1; higher is better.
    pub score: f32,
    /// Where it matches, for methods that locate.
    pub area: Option<Area>,
    /// Whether it contains the query or the query contains it, for methods that can tell.
    pub found: Option<bool>,
    /// The corners of what is found, for methods that follow perspective.
    pub outline: Option<Outline>,
}

impl Hit {
    /// A picture that looks alike and scores above this is a copy of an example.
    pub const COPY: f32 = 0.9;

    /// A hit that says nothing of where it matches.
    pub fn new(picture: u32, score: f32) -> Self {
        Self { picture, score, area: None, found: None, outline: None }
    }

    /// Whether it is said to contain the query, or the query to contain it.
    pub fn is_found(&self) -> bool {
        self.found == Some(true)
    }
}

/// Four corners, as `[x, y]`, in order around an area.
pub type Corners<T> = [[T; 2]; 4];

/// The area that a picture and an example have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// In the picture, as fractions of its width and height.
    pub corners: Corners<f32>,
    /// The same corners in the query, if they are known.
    pub in_query: Option<InQuery>,
}

/// Where the corners of an [`Outline`] are in a query.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct InQuery {
    /// The number of the example, from 0.
    pub example: usize,
    /// In the pixels of its original. They lie outside that where it shows only part of the area.
    pub outline: Corners<i32>,
}

impl From<Area> for Outline {
    fn from(Area { left, top, right, bottom }: Area) -> Self {
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        Self { corners: corners.map(|corner| corner.map(|at| at as f32)), in_query: None }
    }
}

/// How well each part of a picture matches, on an even grid over all of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeatMap {
    /// Cells across.
    pub columns: u32,
    /// Cells down.
    pub rows: u32,
    /// Row by row, from 0 for the least alike to 1 for the most.
    pub values: Vec<f32>,
}

/// Stored bytes that the method did not write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the index holds data that its method cannot read")]
pub struct Malformed;

/// Why a method cannot search with these examples.
#[derive(Debug, thiserror::Error)]
pub enum MethodError {
    /// An example's pixels cannot be read.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// An indexed example's records cannot be read.
    #[error(transparent)]
    Malformed(#[from] Malformed),
    /// A region holds too few pixels to describe.
    #[error("the region of {size} pixels is too small to search; the smallest is {smallest}")]
    RegionTooSmall {
        /// The region's size, in the original's pixels.
        size: Size,
        /// The smallest size that works on this picture.
        smallest: Size,
    },
}
