//! Search by example within classes: which pictures are queries, and how each method fares.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::time::Duration;
use std::{iter, mem};

use super::indexed::Indexed;
use super::metrics::{Judged, Summary};
use crate::index::QueryError;
use crate::method::Options;
use crate::picture::Picture;

/// How many of a query's best matches are kept, to be shown in a report.
const SHOWN: usize = 10;

/// What is asked and what counts.
pub struct Rules<'a> {
    /// The depths at which to give precision and recall.
    pub depths: &'a [NonZeroUsize],
    /// Whether a query does not count as its own match.
    pub leave_one_out: bool,
    /// The classes that queries come from. Empty for all.
    pub query_classes: &'a [String],
    /// One in this many of their pictures is a query.
    pub every: NonZeroUsize,
}

/// Why the rules would give no meaningful number.
pub enum Refusal {
    /// No match could be wrong.
    OnlyClass(String),
    UnknownClass {
        name: String,
        classes: Vec<String>,
    },
    /// No class that may give queries has a second picture.
    NoQueries,
    TooDeep {
        depth: usize,
        findable: usize,
    },
}

/// What a reader must know, so as not to be misled by the numbers.
pub enum Caveat<'a> {
    /// The class has one picture, which can be matched but is not a query.
    LonePicture { class: &'a str },
    /// The class has fewer right answers than the greatest depth.
    FewAnswers { class: &'a str, answers: usize },
}

/// The pictures under one folder of the collection's top level.
pub struct Class {
    pub name: String,
    size: usize,
}

impl Class {
    /// The name of the class of the picture at `path`, unless it lies in no folder.
    pub fn name_in(path: &str) -> Option<&str> {
        path.split_once('/').map(|(folder, _)| folder)
    }
}

/// The same test for every method.
pub struct ClassTrial {
    pub classes: Vec<Class>,
    /// By picture number.
    pub class_of: Vec<usize>,
    /// Picture numbers, in rising order. At least one.
    pub queries: Vec<usize>,
    /// In rising order.
    pub depths: Vec<usize>,
    pub leave_one_out: bool,
}

/// What came of one query.
pub struct Answer {
    judged: Judged,
    best: Vec<usize>,
    time: Duration,
}

/// How one method fared.
pub struct Outcome {
    pub method: String,
    pub summary: Summary,
    /// The first few matches of each query.
    pub best: Vec<Vec<usize>>,
    /// The index's bytes for the method, a picture.
    pub bytes: u64,
    pub extraction: Duration,
    /// The mean time of one thread to decode a query and search for it.
    pub query: Duration,
}

impl ClassTrial {
    /// Chooses the queries, given the name of each picture's class, in path order.
    pub fn new(names: &[&str], rules: &Rules) -> Result<Self, Refusal> {
        let class = |run: &[&str]| Class { name: run[0].to_owned(), size: run.len() };
        let classes: Vec<_> = names.chunk_by(|a, b| a == b).map(class).collect();
        if let [only] = &classes[..] {
            return Err(Refusal::OnlyClass(only.name.clone()));
        }
        let wanted = rules.query_classes;
        if let Some(name) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
            let classes = classes.into_iter().map(|class| class.name).collect();
            return Err(Refusal::UnknownClass { name: name.clone(), classes });
        }

        let class_of: Vec<_> = (classes.iter().enumerate())
            .flat_map(|(number, class)| iter::repeat_n(number, class.size))
            .collect();
        let asks =
            |class: &Class| class.size > 1 && (wanted.is_empty() || wanted.contains(&class.name));
        let eligible = (0..names.len()).filter(|&picture| asks(&classes[class_of[picture]]));
        let queries: Vec<_> = eligible.step_by(rules.every.get()).collect();
        if queries.is_empty() {
            return Err(Refusal::NoQueries);
        }

        let depths = BTreeSet::from_iter(rules.depths.iter().map(|depth| depth.get()));
        let depths = depths.into_iter().collect();
        let trial = Self { classes, class_of, queries, depths, leave_one_out: rules.leave_one_out };
        let (depth, findable) = (trial.deepest(), trial.findable(names.len()));
        if depth > findable { Err(Refusal::TooDeep { depth, findable }) } else { Ok(trial) }
    }

    /// How many pictures are searched.
    pub fn pictures(&self) -> usize {
        self.class_of.len()
    }

    /// The greatest depth.
    pub fn deepest(&self) -> usize {
        self.depths.last().copied().unwrap_or(1)
    }

    pub fn caveats(&self) -> impl Iterator<Item = Caveat<'_>> {
        let lone = self.classes.iter().filter(|class| class.size == 1);
        let asking = self.queries.iter().map(|&query| &self.classes[self.class_of[query]]);
        let short = asking.min_by_key(|class| class.size).and_then(|smallest| {
            let (class, answers) = (&*smallest.name, self.findable(smallest.size));
            (answers < self.deepest()).then_some(Caveat::FewAnswers { class, answers })
        });
        lone.map(|class| Caveat::LonePicture { class: &class.name }).chain(short)
    }

    /// Searches for `picture`, whose number is `query`. `options` ask for the greatest depth.
    ///
    /// A method may take short cuts when few matches are wanted. So the ranking's head is what
    /// `search` would print, and only the rest, which average precision needs, comes from a search
    /// for all.
    pub fn ask(
        &self,
        indexed: &Indexed,
        query: usize,
        picture: &Picture,
        options: Options,
    ) -> Result<Answer, QueryError> {
        let without = self.leave_one_out.then_some(query as u32);
        let (head, time) = indexed.search(picture.into(), without.as_slice(), options)?;
        let everything = Options { top: self.pictures(), ..options };
        let (all, _) = indexed.search(picture.into(), without.as_slice(), everything)?;
        let mut seen = vec![false; self.pictures()];
        let ranking: Vec<_> = (head.iter().chain(&all))
            .map(|hit| hit.picture as usize)
            .filter(|&found| !mem::replace(&mut seen[found], true))
            .collect();

        let class = self.class_of[query];
        let relevant = self.findable(self.classes[class].size);
        let classes = ranking.iter().map(|&found| self.class_of[found]);
        let judged = Judged::new(class, relevant, classes, self.deepest());
        Ok(Answer { judged, best: ranking.iter().copied().take(SHOWN).collect(), time })
    }

    /// Sums up the answers, which are one for each query, in order.
    pub fn outcome(&self, indexed: &Indexed, answers: Vec<Answer>) -> Outcome {
        let time: Duration = answers.iter().map(|answer| answer.time).sum();
        let (judged, best): (Vec<_>, _) =
            answers.into_iter().map(|answer| (answer.judged, answer.best)).unzip();
        Outcome {
            method: indexed.method.clone(),
            summary: Summary::new(&judged, self.deepest()).expect("a trial has queries"),
            best,
            bytes: indexed.bytes,
            extraction: indexed.extraction,
            query: time / judged.len() as u32,
        }
    }

    /// How many of some pictures, among which is the query, it can find.
    fn findable(&self, pictures: usize) -> usize {
        pictures - usize::from(self.leave_one_out)
    }
}
