//! Search from a photograph: does it find the pictures that it shows, and no others?

use std::time::Duration;

use serde::Serialize;

use super::indexed::Indexed;
use crate::geometry::Rect;
use crate::index::{Example, QueryError};
use crate::method::{Hit, Options};
use crate::picture::Picture;

/// A query whose right answers are known.
pub struct Photo {
    /// Its path among the queries.
    pub path: String,
    pub region: Option<Rect>,
    /// The numbers of the pictures that it shows; possibly none.
    pub sources: Vec<u32>,
}

impl Photo {
    /// The folder of queries that it is counted with, if it lies in one.
    pub fn group(&self) -> Option<&str> {
        self.path.split_once('/').map(|(folder, _)| folder)
    }

    pub fn ask(
        &self,
        indexed: &Indexed,
        picture: &Picture,
        options: Options,
    ) -> Result<Answer<'_>, QueryError> {
        let example = Example { region: self.region, ..picture.into() };
        let options = Options { top: options.top + self.sources.len(), ..options };
        let is_source = |hit: &Hit| self.sources.contains(&hit.picture);

        let (hits, time) = indexed.search(example, &[], options)?;
        let found = hits.iter().filter(|hit| hit.is_found() && is_source(hit)).count();
        let others = hits.iter().filter(|hit| hit.is_found()).count() - found;
        let found_without_source = match self.sources[..] {
            [] => others > 0,
            _ => indexed.search(example, &self.sources, options)?.0.iter().any(Hit::is_found),
        };
        let first = hits.first().is_some_and(is_source);
        Ok(Answer { photo: self, first, found, others, found_without_source, time })
    }
}

/// What came of one photo. [`Recognition`] says what each part means.
pub struct Answer<'a> {
    pub photo: &'a Photo,
    first: bool,
    found: usize,
    others: usize,
    found_without_source: bool,
    time: Duration,
}

/// How one search fared on some photos. A share of nothing is `None`.
#[derive(Serialize)]
pub struct Recognition<'a> {
    pub method: String,
    /// The folder that the photos are from, unless they are all there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<&'a str>,
    pub queries: usize,
    /// Of the photos that have a source, the share for which one came first.
    pub first: Option<f64>,
    /// The share of the sources that were `found`.
    pub found: Option<f64>,
    /// How many other pictures were.
    pub others_found: usize,
    /// The share of the photos for which anything was, with their sources left out of the index.
    pub found_without_source: f64,
    /// The photos for which no source came first, although they have one.
    pub missed: Vec<&'a str>,
    /// The mean time of one thread to decode a photo and search for it.
    #[serde(skip)]
    pub query: Duration,
}

impl<'a> Recognition<'a> {
    /// Sums up the answers of each group, and then all of them. They are in path order, and there
    /// is at least one.
    pub fn of(indexed: &Indexed, answers: &[Answer<'a>]) -> Vec<Self> {
        let groups = answers.chunk_by(|a, b| a.photo.group() == b.photo.group());
        let groups = groups.filter(|group| group.len() < answers.len());
        let groups = groups
            .filter_map(|group| Some(Self::new(indexed, Some(group[0].photo.group()?), group)));
        groups.chain([Self::new(indexed, None, answers)]).collect()
    }

    fn new(indexed: &Indexed, group: Option<&'a str>, answers: &[Answer<'a>]) -> Self {
        let sum = |count: fn(&Answer) -> usize| answers.iter().map(count).sum::<usize>();
        let share = |part: usize, whole: usize| (whole > 0).then(|| part as f64 / whole as f64);
        let answerable = answers.iter().filter(|it| !it.photo.sources.is_empty());
        Self {
            method: indexed.method.clone(),
            group,
            queries: answers.len(),
            first: share(sum(|it| it.first.into()), answerable.clone().count()),
            found: share(sum(|it| it.found), sum(|it| it.photo.sources.len())),
            others_found: sum(|it| it.others),
            found_without_source: sum(|it| it.found_without_source.into()) as f64
                / answers.len() as f64,
            missed: answerable.filter(|it| !it.first).map(|it| &*it.photo.path).collect(),
            query: answers.iter().map(|it| it.time).sum::<Duration>() / answers.len() as u32,
        }
    }
}
