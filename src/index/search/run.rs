//! The pull loop: a method names what it needs, is fed that, and goes on.

use std::collections::BTreeSet;

use futures_util::TryStreamExt;

use super::error::QueryError;
use super::observer::{Next, Observer};
use super::plan::{Plan, slices};
use super::query::{Match, Query, Results};
use super::round::Round;
use crate::index::container::Economy;
use crate::index::error::IndexError;
use crate::index::io::Fetch;
use crate::index::open::Index;
use crate::method::{HeatMap, Hit, Search};

/// How much deeper each further search goes, when collapsing has left too few matches.
const DEEPENING: usize = 4;

impl<F: Fetch> Index<F> {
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
            let hits = self.hits(&plan, depth, observer).await?;
            let results = self.describe(&plan, &hits).await?;
            if results.matches.len() == query.options.top || hits.len() < depth {
                return Ok(results);
            }
            depth = depth.saturating_mul(DEEPENING);
        }
    }

    /// The ranking behind [`search`](Self::search), by picture number and before any collapsing.
    pub async fn rank(&self, query: &Query<'_>) -> Result<Vec<Hit>, QueryError> {
        self.hits(&self.plan(query).await?, query.options.top, &mut ()).await
    }

    /// Where the indexed picture at `path` resembles the query, if the method can say.
    pub async fn heat_map(
        &self,
        query: &Query<'_>,
        path: &str,
    ) -> Result<Option<HeatMap>, QueryError> {
        let plan = self.plan(query).await?;
        let records = self.records(&plan, self.find(path).await?.0).await?;
        Ok(plan.start(1)?.heat_map(&slices(&records))?)
    }

    async fn hits(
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
        self.pull(plan, &mut *search, admitted.as_deref(), observer).await?;
        Ok(search.hits())
    }

    /// Feeds a search, round by round, until it needs no more.
    async fn pull(
        &self,
        plan: &Plan<'_>,
        search: &mut dyn Search,
        admitted: Option<&[bool]>,
        observer: &mut impl Observer,
    ) -> Result<(), QueryError> {
        let costs = plan.tables.iter().map(|(access, table)| table.bytes_read(*access) as f64);
        let costs: Vec<f64> = costs.collect();
        let (total, mut spent) = (costs.iter().sum::<f64>().max(1.0), 0.0);
        for number in 0.. {
            let Some(need) = search.need(number) else { break };
            let round = Round::new(need, admitted, self.manifest.count());
            let (_, table) = plan.tables[round.table];
            let pointers = self.reader.locate(table, round.selection(), Economy::Time).await?;
            if number > 0 && !self.reader.holds(&pointers) {
                self.consult(observer, true, plan, search, spent / total).await?;
            }

            let mut batches = self.reader.stream(table, &pointers);
            let mut fed = 0;
            while let Some(blocks) = batches.try_next().await? {
                blocks.iter().try_for_each(|block| round.feed(block, search))?;
                fed += blocks.len();
                let done = spent + costs[round.table] * (fed as f64 / pointers.len() as f64);
                self.consult(observer, false, plan, search, done / total).await?;
            }
            spent += costs[round.table];
        }
        Ok(())
    }

    async fn consult(
        &self,
        observer: &mut impl Observer,
        waits: bool,
        plan: &Plan<'_>,
        search: &dyn Search,
        fraction: f64,
    ) -> Result<(), QueryError> {
        match observer.after_batch(waits).await {
            Next::Continue => {}
            Next::Report => {
                observer.provisional(self.describe(plan, &search.hits()).await?, fraction.min(1.0))
            }
            Next::Cancel => return Err(QueryError::Cancelled),
        }
        Ok(())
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
