//! Runs a query: finds its method and its examples, and feeds the method the shards that it wants.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::TryStreamExt;

use super::manifest::StoredMethod;
use super::{Example, Index, IndexError, Item, MANIFEST, Match, Query, QueryError, Results};
use super::{Preview, Source, Subject};
use crate::geometry::{Rect, Size};
use crate::method::{self, HeatMap, Hit, Model, Options, Search, Spec};
use crate::picture::{Limits, Picture};

/// How much deeper each further scan goes, when collapsing has left too few matches.
const DEEPENING: usize = 4;

/// Follows a search from shard to shard.
pub trait Observer {
    /// Says how to go on. A browser can handle its messages while this is awaited.
    ///
    /// `waits` tells that a layer is complete, and that the next has yet to be downloaded.
    fn after_shard(&mut self, waits: bool) -> impl Future<Output = Next>;

    /// Takes the best matches so far, and the fraction of the data that they come from.
    fn provisional(&mut self, results: Results, fraction: f64);
}

/// What an [`Observer`] wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Go on.
    Continue,
    /// Report the best matches so far, and go on.
    Report,
    /// Give up.
    Cancel,
}

/// Nobody is watching.
impl Observer for () {
    async fn after_shard(&mut self, _waits: bool) -> Next {
        Next::Continue
    }

    fn provisional(&mut self, _results: Results, _fraction: f64) {}
}

/// A query with its method loaded and its examples at hand.
struct Plan<'a> {
    query: &'a Query<'a>,
    spec: Spec,
    stored: &'a StoredMethod,
    model: Arc<dyn Model>,
    subjects: Vec<Resolved<'a>>,
}

enum Resolved<'a> {
    File(&'a Picture),
    Preview(Arc<Picture>),
    Records(Vec<Vec<u8>>, Size),
}

impl Plan<'_> {
    fn start(&self, top: usize) -> Result<Box<dyn Search + '_>, QueryError> {
        let examples = self.query.examples.iter().zip(&self.subjects).map(|(example, subject)| {
            let subject = match subject {
                Resolved::File(picture) => method::Subject::Pixels(picture),
                Resolved::Preview(picture) => method::Subject::Pixels(picture),
                Resolved::Records(layers, size) => {
                    method::Subject::Records { records: slices(layers), size: *size }
                }
            };
            method::Example { subject, region: example.region, negative: example.negative }
        });
        Ok(self
            .model
            .search(&examples.collect::<Vec<_>>(), &Options { top, ..self.query.options })?)
    }
}

impl<S: Source> Index<S> {
    /// The best matches of a query.
    pub async fn search(&self, query: &Query<'_>) -> Result<Results, QueryError> {
        self.search_observed(query, &mut ()).await
    }

    /// Like [`search`](Self::search), under the eye of an observer.
    pub async fn search_observed(
        &self,
        query: &Query<'_>,
        observer: &mut impl Observer,
    ) -> Result<Results, QueryError> {
        let plan = self.plan(query).await?;
        let mut depth = query.options.top;
        loop {
            let hits = self.scan(&plan, depth, observer).await?;
            let results = self.describe(&plan, &hits).await?;
            if results.matches.len() == query.options.top || hits.len() < depth {
                return Ok(results);
            }
            depth = depth.saturating_mul(DEEPENING);
        }
    }

    /// The ranking behind [`search`](Self::search), by picture number and before any collapsing.
    pub async fn rank(&self, query: &Query<'_>) -> Result<Vec<Hit>, QueryError> {
        self.scan(&self.plan(query).await?, query.options.top, &mut ()).await
    }

    /// Where the indexed picture at `path` resembles the query, if the method can say.
    pub async fn heat_map(
        &self,
        query: &Query<'_>,
        path: &str,
    ) -> Result<Option<HeatMap>, QueryError> {
        let plan = self.plan(query).await?;
        let records = self.records(plan.stored, self.find(path).await?.0).await?;
        Ok(plan.start(1)?.heat_map(&slices(&records))?)
    }

    async fn scan(
        &self,
        plan: &Plan<'_>,
        top: usize,
        observer: &mut impl Observer,
    ) -> Result<Vec<Hit>, QueryError> {
        let count = self.manifest.count() as usize;
        let mut search = plan.start(top.min(count))?;
        let mut admitted = self.admitted(&plan.query.filter).await?;
        if let Some(without) = plan.query.without {
            let passes = |number| admitted.as_ref().is_none_or(|all| all[number]);
            admitted = Some((0..count).map(|n| n != without as usize && passes(n)).collect());
        }
        let admitted = admitted.as_deref();

        let (total, mut done) = (plan.stored.bytes() as f64, 0.0);
        for round in 0.. {
            let (layer, pictures) = match search.need(round) {
                Some(method::Need::All(layer)) => (layer, None),
                Some(method::Need::Records(layer, pictures)) => (layer, Some(pictures)),
                _ => break,
            };
            let table = &plan.stored.layers[layer];
            let wanted = table.parts.iter().filter(|part| {
                let numbers = part.records.start as usize..part.records.end as usize;
                admitted.is_none_or(|admitted| admitted[numbers].contains(&true))
                    && pictures
                        .as_ref()
                        .is_none_or(|all| all.iter().any(|n| part.records.contains(n)))
            });
            let wanted: Vec<_> = wanted.collect();
            if layer > 0 && !wanted.iter().all(|part| self.holds(part)) {
                self.consult(observer, true, plan, &*search, done / total).await?;
            }
            let mut shards = self.shards(wanted);
            while let Some((part, shard)) = shards.try_next().await? {
                search.scan(layer, &shard.records(part.records.start, admitted))?;
                done += f64::from(part.bytes);
                self.consult(observer, false, plan, &*search, done / total).await?;
            }
        }
        Ok(search.hits())
    }

    async fn consult(
        &self,
        observer: &mut impl Observer,
        waits: bool,
        plan: &Plan<'_>,
        search: &dyn Search,
        fraction: f64,
    ) -> Result<(), QueryError> {
        match observer.after_shard(waits).await {
            Next::Continue => {}
            Next::Report => {
                observer.provisional(self.describe(plan, &search.hits()).await?, fraction)
            }
            Next::Cancel => return Err(QueryError::Cancelled),
        }
        Ok(())
    }

    async fn describe(&self, plan: &Plan<'_>, hits: &[Hit]) -> Result<Results, IndexError> {
        let numbers: Vec<u32> = hits.iter().map(|hit| hit.picture).collect();
        let mut urls = BTreeSet::new();
        let (matches, items) = (hits.iter().zip(self.items(&numbers).await?))
            .filter(|(_, item)| {
                !plan.query.collapse || item.details.url.clone().is_none_or(|url| urls.insert(url))
            })
            .take(plan.query.options.top)
            .map(|(hit, item)| (Match::new(hit, &item), item))
            .unzip();
        Ok(Results { method: plan.spec, matches, items })
    }

    async fn plan<'a>(&'a self, query: &'a Query<'a>) -> Result<Plan<'a>, QueryError> {
        query.check()?;
        let (spec, stored) = self.method_for(query)?;
        let model = self.model(spec, stored).await?;
        let mut plan = Plan { query, spec, stored, model, subjects: Vec::new() };
        for example in &query.examples {
            plan.subjects.push(self.resolve(example, &plan).await?);
        }
        Ok(plan)
    }

    fn method_for(&self, query: &Query) -> Result<(Spec, &StoredMethod), QueryError> {
        let methods = self.manifest.methods.iter();
        let mut built =
            methods.filter_map(|stored| Some((stored.name.parse::<Spec>().ok()?, stored)));
        let Some(wanted) = query.method else {
            let mut positives = query.examples.iter().filter(|example| !example.negative);
            let has_region = positives.any(|example| example.region.is_some());
            let best = Spec::default_among(built.clone().map(|(spec, _)| spec), has_region);
            let best = built.find(|&(spec, _)| Some(spec) == best);
            return Ok(best.ok_or_else(|| IndexError::damaged(MANIFEST))?);
        };
        let (_, stored) = built.find(|&(spec, _)| wanted.reads_data_of(spec)).ok_or_else(|| {
            let names: Vec<_> = self.manifest.methods.iter().map(|stored| &*stored.name).collect();
            let offered = format!("`{}`", names.join("`, `"));
            QueryError::MethodNotBuilt { wanted: wanted.to_string(), offered }
        })?;
        Ok((wanted, stored))
    }

    async fn model(&self, spec: Spec, stored: &StoredMethod) -> Result<Arc<dyn Model>, QueryError> {
        if let Some((_, model)) = self.kept().models.iter().find(|(kept, _)| *kept == spec) {
            return Ok(model.clone());
        }
        let fitted = match stored.model.count() {
            0 => Vec::new(),
            _ => self.record(&stored.model, 0).await?,
        };
        let model =
            spec.method(self.manifest.size).ok().and_then(|method| method.load(&fitted).ok());
        let model = model.filter(|_| spec.about().tables.len() == stored.layers.len());
        let model: Arc<dyn Model> = model.ok_or_else(|| IndexError::damaged(MANIFEST))?.into();
        self.kept().models.push((spec, model.clone()));
        Ok(model)
    }

    async fn resolve<'a>(
        &self,
        example: &Example<'a>,
        plan: &Plan<'_>,
    ) -> Result<Resolved<'a>, QueryError> {
        let path = match example.subject {
            Subject::Path(path) => path,
            Subject::Picture(picture) => {
                check_region(example.region, picture.size())?;
                return Ok(Resolved::File(picture));
            }
        };
        let (number, item) = self.find(path).await?;
        check_region(example.region, item.size)?;
        if plan.model.searches_from_records(example.region.is_some(), &plan.query.options) {
            Ok(Resolved::Records(self.records(plan.stored, number).await?, item.size))
        } else {
            Ok(Resolved::Preview(self.preview(number, &item).await?))
        }
    }

    /// One picture's record in each layer.
    async fn records(
        &self,
        stored: &StoredMethod,
        number: u32,
    ) -> Result<Vec<Vec<u8>>, IndexError> {
        let mut records = Vec::new();
        for layer in &stored.layers {
            records.push(self.record(layer, number).await?);
        }
        Ok(records)
    }

    async fn preview(&self, number: u32, item: &Item) -> Result<Arc<Picture>, IndexError> {
        if let Some((_, picture)) = self.kept().preview.as_ref().filter(|(kept, _)| *kept == number)
        {
            return Ok(picture.clone());
        }
        // A preview is not held to its hash, because some hosts recompress pictures.
        let stand_ins = &self.manifest.stand_ins;
        let (name, file) = match item.preview {
            Preview::File(hash) => {
                (hash.preview_name(), self.source().fetch(&hash.preview_name()).await?)
            }
            Preview::StandIn(record) if record < stand_ins.count() => (
                stand_ins.part_with(record).hash.shard_name(),
                self.record(stand_ins, record).await?,
            ),
            Preview::StandIn(_) => return Err(IndexError::damaged(MANIFEST)),
        };
        let picture =
            Picture::open(file, Limits::default()).map_err(|_| IndexError::damaged(name))?;
        let picture = Arc::new(picture.standing_in_for(item.size));
        self.kept().preview = Some((number, picture.clone()));
        Ok(picture)
    }
}

fn check_region(region: Option<Rect>, size: Size) -> Result<(), QueryError> {
    match region {
        Some(region) if region.intersection(Rect::whole(size)) != Some(region) => {
            Err(QueryError::BadRegion { region, size })
        }
        _ => Ok(()),
    }
}

fn slices(records: &[Vec<u8>]) -> Vec<&[u8]> {
    records.iter().map(Vec::as_slice).collect()
}
