//! A question to an index, and its answer. Every interface speaks in these types.

use std::collections::BTreeSet;

use serde::Serialize;

use super::error::QueryError;
use crate::geometry::Rect;
use crate::index::catalog::{Filter, Item};
use crate::method::{Corners, Hit, InQuery, Options, Spec};
use crate::picture::Picture;

/// The most examples in one query.
pub const MOST_EXAMPLES: usize = 32;

/// What to look for, and how.
#[derive(Clone, Default)]
pub struct Query<'a> {
    /// At least one that is not negative, and at most [`MOST_EXAMPLES`].
    pub examples: Vec<Example<'a>>,
    /// `None` is the default search: what the site finds, and then its best look-alikes.
    pub method: Option<Spec>,
    /// How the method ranks.
    pub options: Options,
    /// Which pictures may match.
    pub filter: Filter,
    /// Pictures to search without, by their numbers, as if they had never been indexed.
    pub without: &'a [u32],
    /// Which matches collapse into the best of them.
    pub collapse: Collapse,
}

/// Which pictures are one result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collapse {
    /// None.
    Nothing,
    /// Those of one group.
    #[default]
    Groups,
    /// Those, and of the rest, those that share a `url`.
    GroupsAndLinks,
}

impl Collapse {
    /// A test that only the first picture of each result passes.
    pub fn firsts(self) -> impl FnMut(&Item) -> bool {
        let mut seen = BTreeSet::new();
        move |Item { details, .. }| match self {
            Self::Nothing => true,
            Self::Groups => details.group.is_none_or(|group| seen.insert(group)),
            Self::GroupsAndLinks => details.group_or_link().is_none_or(|it| seen.insert(it)),
        }
    }
}

/// A picture, or a part of one, that matches should be like or unlike.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    /// The picture.
    pub subject: Subject<'a>,
    /// The part, in pixels of the upright original.
    pub region: Option<Rect>,
    /// Whether matches should be unlike it.
    pub negative: bool,
}

/// The picture of an example.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A file.
    Picture(&'a Picture),
    /// An indexed picture, by its path.
    Path(&'a str),
}

impl<'a> From<&'a Picture> for Example<'a> {
    /// All of a picture that matches should be like.
    fn from(picture: &'a Picture) -> Self {
        Self { subject: Subject::Picture(picture), region: None, negative: false }
    }
}

impl<'a> Query<'a> {
    /// A query for one whole picture, with default options.
    pub fn like(subject: Subject<'a>) -> Self {
        let example = Example { subject, region: None, negative: false };
        Self { examples: vec![example], ..Self::default() }
    }

    /// Refuses too many examples, which is worth knowing before their files are read.
    pub fn check_count(given: usize) -> Result<(), QueryError> {
        let most = MOST_EXAMPLES;
        if given > most { Err(QueryError::TooManyExamples { most, given }) } else { Ok(()) }
    }

    /// Whether it asks for part of a picture.
    pub(super) fn has_region(&self) -> bool {
        self.examples.iter().any(|example| !example.negative && example.region.is_some())
    }

    pub(super) fn check(&self) -> Result<(), QueryError> {
        Self::check_count(self.examples.len())?;
        if self.examples.iter().all(|example| example.negative) {
            Err(QueryError::NoPositiveExample)
        } else if self.options.top == 0 {
            Err(QueryError::BadOption { option: "top", allowed: "at least 1" })
        } else if !(0.0..=1.0).contains(&self.options.texture) {
            Err(QueryError::BadOption { option: "texture", allowed: "from 0 to 1" })
        } else {
            Ok(())
        }
    }
}

/// The answer to a query.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The method that ran; in the default search, the one that ranked the look-alikes.
    pub method: Spec,
    /// Best first.
    pub matches: Vec<Match>,
    /// What the catalog says of each match.
    pub items: Vec<Item>,
}

/// One picture in an answer, as the command line and the JavaScript module give it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Match {
    /// Its path within the indexed folder.
    pub path: String,
    /// From 0 to 1; higher is better.
    pub score: f64,
    /// Where it matches, in pixels of the upright original, for methods that locate.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub rect: Option<Rect>,
    /// Whether it contains the query or the query contains it, for methods that can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<bool>,
    /// The corners of what is found, in the same pixels. [`rect`](Self::rect) encloses them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Corners<u32>>,
    /// The same corners in the query.
    #[serde(rename = "inQuery", skip_serializing_if = "Option::is_none")]
    pub in_query: Option<InQuery>,
    /// Its title, where the publisher gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Its link, as the publisher gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

impl Match {
    /// A hit, in the terms of its picture.
    pub fn new(hit: &Hit, item: &Item) -> Self {
        let along = |share: f32, side: u32| (f64::from(share) * f64::from(side)).round() as u32;
        let in_pixels = |[x, y]: [f32; 2]| [along(x, item.size.width), along(y, item.size.height)];
        Self {
            path: item.path.clone(),
            // Six decimals print alike from Rust and from JavaScript.
            score: (f64::from(hit.score) * 1e6).round() / 1e6,
            rect: hit.area.map(|area| area.in_pixels(item.size)),
            found: hit.found,
            outline: hit.outline.map(|it| it.corners.map(in_pixels)),
            in_query: hit.outline.and_then(|it| it.in_query),
            title: item.details.title.clone(),
            url: item.details.url.clone(),
        }
    }
}
