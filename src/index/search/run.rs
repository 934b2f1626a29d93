//! Answers a query.

use super::error::QueryError;
use super::observer::Observer;
use super::plan::slices;
use super::query::{Query, Results};
use crate::index::io::Fetch;
use crate::index::open::Index;
use crate::method::{HeatMap, Hit};

/// How much deeper each further search goes, when collapsing has left too few matches.
const DEEPENING: usize = 4;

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
}
