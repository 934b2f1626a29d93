//! Answers a query: with the method that it names, or with the two of the default search.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::future::{OptionFuture, try_join};

use super::blend::blend;
use super::error::QueryError;
use super::observer::{Next, Observer};
use super::plan::{Plan, slices};
use super::pull::Progress;
use super::query::{Match, Query, Results};
use crate::index::container::Economy;
use crate::index::error::IndexError;
use crate::index::io::Fetch;
use crate::index::manifest::MANIFEST;
use crate::index::open::Index;
use crate::method::{HeatMap, Hit, Search, Spec};

/// How much deeper each further search goes, when collapsing has left too few matches.
const DEEPENING: usize = 4;

/// The finder is asked for so many however few are wanted: its best need not be the best copies.
const FEWEST_FINDS: usize = 60;

/// The method that ranks, and the one whose finds go before that ranking.
struct Plans<'a> {
    ranker: Plan<'a>,
    finder: Option<Plan<'a>>,
}

impl<F: Fetch> Index<F> {
    /// The best matches of a query.
    pub async fn search(&self, query: &Query<'_>) -> Result<Results, QueryError> {
        self.search_observed(query, &()).await
    }

    /// Like [`search`](Self::search), under the eye of an observer.
    pub async fn search_observed(
        &self,
        query: &Query<'_>,
        observer: &impl Observer,
    ) -> Result<Results, QueryError> {
        let plans = self.plans(query).await?;
        let mut depth = query.options.top;
        loop {
            let hits = self.hits(&plans, depth, observer).await?;
            let results = self.describe(&plans.ranker, &hits).await?;
            if results.matches.len() == query.options.top || hits.len() < depth {
                return Ok(results);
            }
            depth = depth.saturating_mul(DEEPENING);
        }
    }

    /// The ranking behind [`search`](Self::search), by picture number and before any collapsing.
    pub async fn rank(&self, query: &Query<'_>) -> Result<Vec<Hit>, QueryError> {
        self.hits(&self.plans(query).await?, query.options.top, &()).await
    }

    /// Where the indexed picture at `path` resembles the query, if the method that ranks can say.
    pub async fn heat_map(
        &self,
        query: &Query<'_>,
        path: &str,
    ) -> Result<Option<HeatMap>, QueryError> {
        let plan = self.plan(query, self.methods_for(query)?.0).await?;
        let records = self.records(&plan, self.find(path).await?.0).await?;
        Ok(plan.start(1)?.heat_map(&slices(&records))?)
    }

    fn methods_for(&self, query: &Query) -> Result<(Spec, Option<Spec>), QueryError> {
        query.check()?;
        match (query.method, &self.manifest.defaults(query.has_region())[..]) {
            (Some(alone), _) | (None, &[alone]) => Ok((alone, None)),
            (None, &[ranker, finder]) => Ok((ranker, Some(finder))),
            _ => Err(IndexError::damaged(MANIFEST).into()),
        }
    }

    async fn plans<'a>(&'a self, query: &'a Query<'a>) -> Result<Plans<'a>, QueryError> {
        let (ranker, finder) = self.methods_for(query)?;
        let finder = OptionFuture::from(finder.map(|spec| self.plan(query, spec)));
        let finder = async { finder.await.transpose() };
        let (ranker, finder) = try_join(self.plan(query, ranker), finder).await?;
        Ok(Plans { ranker, finder })
    }

    /// Both methods run at once, so that one works while the other waits for the network.
    async fn hits(
        &self,
        Plans { ranker, finder }: &Plans<'_>,
        top: usize,
        observer: &impl Observer,
    ) -> Result<Vec<Hit>, QueryError> {
        let top = top.min(self.manifest.count() as usize);
        let admitted = self.admitted_by(ranker.query).await?;
        let (ranking, finds) = (OnceCell::<Vec<Hit>>::new(), OnceCell::<Vec<Hit>>::new());
        let with_finds = |hits: Vec<Hit>| match finds.get() {
            Some(finds) => blend(finds, &hits, top),
            None => hits,
        };
        let run = async |plan: Option<&Plan<'_>>, outcome: &OnceCell<Vec<Hit>>| {
            let Some(plan) = plan else { return Ok(()) };
            let ranks = plan.spec == ranker.spec;
            let mut search = plan.start(if ranks { top } else { top.max(FEWEST_FINDS) })?;
            let consult = async |search: &dyn Search, Progress { waits, fraction }| {
                // The finder has no rough results, but while it is slow a finished ranking can show.
                let rough = match observer.after_batch(waits && ranks).await {
                    Next::Cancel => return Err(QueryError::Cancelled),
                    Next::Report if ranks => Some(with_finds(search.hits())),
                    Next::Report => ranking.get().cloned(),
                    Next::Continue => None,
                };
                if let Some(hits) = rough {
                    observer.provisional(self.describe(ranker, &hits).await?, fraction);
                }
                Ok(())
            };
            self.pull(plan, &mut *search, admitted.as_deref(), consult).await?;
            outcome.get_or_init(|| search.hits());
            Ok::<_, QueryError>(())
        };
        try_join(run(Some(ranker), &ranking), run(finder.as_ref(), &finds)).await?;
        Ok(with_finds(ranking.into_inner().unwrap_or_default()))
    }

    /// For each picture, whether it may match; `None` if all may.
    async fn admitted_by(&self, query: &Query<'_>) -> Result<Option<Arc<[bool]>>, IndexError> {
        let passing = self.admitted(&query.filter).await?;
        if query.without.is_empty() {
            return Ok(passing);
        }
        let passes = |number: u32| passing.as_ref().is_none_or(|all| all[number as usize]);
        let numbers = 0..self.manifest.count();
        Ok(Some(numbers.map(|number| passes(number) && !query.without.contains(&number)).collect()))
    }

    async fn describe(&self, plan: &Plan<'_>, hits: &[Hit]) -> Result<Results, IndexError> {
        let numbers: Vec<u32> = hits.iter().map(|hit| hit.picture).collect();
        let items = self.catalog().items(&numbers, Economy::Time).await?;
        let mut urls = BTreeSet::new();
        let (matches, items) = (hits.iter().zip(items))
            .filter(|(_, item)| {
                !plan.query.collapse || item.details.url.clone().is_none_or(|url| urls.insert(url))
            })
            .take(plan.query.options.top)
            .map(|(hit, item)| (Match::new(hit, &item), item))
            .unzip();
        Ok(Results { method: plan.spec, matches, items })
    }
}
