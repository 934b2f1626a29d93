//! Ranks the pictures for a query: by the method that it names, or by those of the default search.

use std::cell::OnceCell;
use std::sync::Arc;

use futures_util::future::{OptionFuture, try_join};

use super::blend::blend;
use super::crop::CropSearch;
use super::error::QueryError;
use super::meter::Meter;
use super::observer::{Next, Observer};
use super::plan::Plan;
use super::pull::Progress;
use super::query::Query;
use crate::index::error::IndexError;
use crate::index::io::Fetch;
use crate::index::manifest::MANIFEST;
use crate::index::open::Index;
use crate::method::{Hit, Search, Spec};

/// The default search ranks so many however few are wanted, since each method's best few need not
/// hold the best of both.
const SHALLOWEST: usize = 20;

/// The method that ranks, and the one whose finds go before that ranking.
pub struct Plans<'a> {
    pub ranker: Plan<'a>,
    finder: Option<Plan<'a>>,
    crop: Option<CropSearch>,
    meter: Meter,
}

/// What may be shown while a search is under way.
type Rough<'a> = &'a dyn Fn(&dyn Search) -> Option<Vec<Hit>>;

/// One ranking in the making.
struct Ranking<'a, F, O> {
    index: &'a Index<F>,
    ranker: &'a Plan<'a>,
    top: usize,
    /// For each picture, whether it may match; `None` if all may.
    admitted: Option<&'a [bool]>,
    meter: &'a Meter,
    observer: &'a O,
}

impl<F: Fetch> Index<F> {
    pub(super) fn methods_for(&self, query: &Query) -> Result<(Spec, Option<Spec>), QueryError> {
        query.check()?;
        match (query.method, &self.manifest.defaults(query.has_region())[..]) {
            (Some(alone), _) | (None, &[alone]) => Ok((alone, None)),
            (None, &[ranker, finder]) => Ok((ranker, Some(finder))),
            _ => Err(IndexError::damaged(MANIFEST).into()),
        }
    }

    pub(super) async fn plans<'a>(&'a self, query: &'a Query<'a>) -> Result<Plans<'a>, QueryError> {
        let (ranker, finder) = self.methods_for(query)?;
        let finder = OptionFuture::from(finder.map(|spec| self.plan(query, spec)));
        let finder = async { finder.await.transpose() };
        let (ranker, finder) = try_join(self.plan(query, ranker), finder).await?;
        let mut costs = Vec::from_iter([&ranker].into_iter().chain(&finder).map(Plan::cost));
        let crop = finder.as_ref().and_then(|_| CropSearch::after(&costs, query, &self.manifest));
        costs.extend(crop.and_then(|it| Some((it.spec, it.bytes_for_all?))));
        Ok(Plans { ranker, finder, crop, meter: Meter::new(costs) })
    }

    pub(super) async fn hits(
        &self,
        Plans { ranker, finder, crop, meter }: &Plans<'_>,
        top: usize,
        observer: &impl Observer,
    ) -> Result<Vec<Hit>, QueryError> {
        let depth = if finder.is_some() { top.max(SHALLOWEST) } else { top };
        let (depth, admitted) =
            (depth.min(self.manifest.count() as usize), self.admitted_by(ranker.query).await?);
        let ranking = Ranking {
            index: self,
            ranker,
            top: depth,
            admitted: admitted.as_deref(),
            meter,
            observer,
        };
        let mut hits = match finder {
            Some(finder) => ranking.with_finds_of(finder, *crop).await?,
            None => ranking.run(ranker, &|search| Some(search.hits())).await?.hits(),
        };
        hits.truncate(top);
        Ok(hits)
    }

    async fn admitted_by(&self, query: &Query<'_>) -> Result<Option<Arc<[bool]>>, IndexError> {
        let passing = self.admitted(&query.filter).await?;
        if query.without.is_empty() {
            return Ok(passing);
        }
        let passes = |number: u32| passing.as_ref().is_none_or(|all| all[number as usize]);
        let numbers = 0..self.manifest.count();
        Ok(Some(numbers.map(|number| passes(number) && !query.without.contains(&number)).collect()))
    }
}

impl<F: Fetch, O: Observer> Ranking<'_, F, O> {
    /// Both methods run at once, so that one works while the other waits for the network.
    async fn with_finds_of(
        &self,
        finder: &Plan<'_>,
        crop: Option<CropSearch>,
    ) -> Result<Vec<Hit>, QueryError> {
        let (ranked, found) = (OnceCell::<Vec<Hit>>::new(), OnceCell::<Vec<Hit>>::new());
        let so_far = |search: &dyn Search| match found.get() {
            Some(finds) => Some(blend(finds, &search.hits(), self.top)),
            None => Some(search.hits()),
        };
        let rank = async {
            let hits = self.run(self.ranker, &so_far).await?.hits();
            Ok::<_, QueryError>(ranked.get_or_init(|| hits))
        };
        let find = async {
            // The finder has no rough results, but while it is slow a finished ranking can show.
            let search = self.run(finder, &|_| ranked.get().cloned()).await?;
            found.get_or_init(|| search.hits());
            Ok(search)
        };
        let (look_alikes, mut search) = try_join(rank, find).await?;

        // Among many copies, the finder's best need not be the closest.
        let copies = look_alikes.iter().filter(|hit| hit.score > Hit::COPY && !hit.is_found());
        let copies: Vec<_> = copies.map(|hit| hit.picture).collect();
        if search.nominate(&copies) {
            self.feed(finder, &mut *search, &|_| Some(look_alikes.clone())).await?;
        }
        let mut finds = search.hits();
        if let Some(crop) = crop
            && copies.is_empty()
            && !finds.iter().any(Hit::is_found)
        {
            finds = [self.sources_of_crop(crop, &finds, look_alikes).await?, finds].concat();
        }
        Ok(blend(&finds, look_alikes, self.top))
    }

    /// A small or smooth crop has too few keypoints, so the method for regions has a look too.
    async fn sources_of_crop(
        &self,
        crop: CropSearch,
        finds: &[Hit],
        look_alikes: &[Hit],
    ) -> Result<Vec<Hit>, QueryError> {
        let mut likely = vec![false; self.index.manifest.count() as usize];
        finds.iter().for_each(|hit| likely[hit.picture as usize] = hit.area.is_some());
        let admitted = match crop.bytes_for_all {
            Some(_) => self.admitted,
            None if likely.contains(&true) => Some(&likely[..]),
            None => return Ok(Vec::new()),
        };
        let so_far = || Some(blend(finds, look_alikes, self.top));
        self.consult(true, &so_far).await?;
        let plan = self.index.plan(self.ranker.query, crop.spec).await?;
        let hits = Ranking { admitted, ..*self }.run(&plan, &|_| so_far()).await?.hits();
        Ok(hits.into_iter().filter(Hit::is_found).collect())
    }

    async fn run<'p>(
        &self,
        plan: &'p Plan<'_>,
        rough: Rough<'_>,
    ) -> Result<Box<dyn Search + 'p>, QueryError> {
        let mut search = plan.start(self.top)?;
        self.feed(plan, &mut *search, rough).await?;
        Ok(search)
    }

    async fn feed(
        &self,
        plan: &Plan<'_>,
        search: &mut dyn Search,
        rough: Rough<'_>,
    ) -> Result<(), QueryError> {
        let consult = async |search: &dyn Search, Progress { waits, fraction }| {
            self.meter.advance(plan.spec, fraction);
            self.consult(waits && plan.spec == self.ranker.spec, &|| rough(search)).await
        };
        self.index.pull(plan, search, self.admitted, consult).await
    }

    async fn consult(
        &self,
        waits: bool,
        so_far: &dyn Fn() -> Option<Vec<Hit>>,
    ) -> Result<(), QueryError> {
        let hits = match self.observer.after_batch(waits).await {
            Next::Cancel => return Err(QueryError::Cancelled),
            Next::Report => so_far(),
            Next::Continue => None,
        };
        if let Some(hits) = hits {
            let results = self.index.describe(self.ranker, &hits).await?;
            self.observer.provisional(results, self.meter.fraction());
        }
        Ok(())
    }
}
