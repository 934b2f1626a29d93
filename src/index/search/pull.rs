//! The pull loop: a method names what it needs, is fed that, and goes on.

use futures_util::TryStreamExt;

use super::error::QueryError;
use super::plan::Plan;
use super::round::Round;
use crate::index::container::Economy;
use crate::index::io::Fetch;
use crate::index::open::Index;
use crate::method::Search;

/// How far a search has come.
#[derive(Clone, Copy)]
pub struct Progress {
    /// Whether a round is complete, and the next has yet to be downloaded.
    pub waits: bool,
    /// About what share of its data it has had.
    pub fraction: f64,
}

impl<F: Fetch> Index<F> {
    /// Feeds a search, round by round, until it needs no more or `after_batch` fails.
    pub(super) async fn pull(
        &self,
        plan: &Plan<'_>,
        search: &mut dyn Search,
        admitted: Option<&[bool]>,
        after_batch: impl AsyncFn(&dyn Search, Progress) -> Result<(), QueryError>,
    ) -> Result<(), QueryError> {
        let costs: Vec<_> = plan.bytes_read().map(|bytes| bytes as f64).collect();
        let (total, mut spent) = (costs.iter().sum::<f64>().max(1.0), 0.0);
        let progress = |waits, done: f64| Progress { waits, fraction: (done / total).min(1.0) };
        for number in 0.. {
            let Some(need) = search.need(number) else { break };
            let round = Round::new(need, admitted, self.manifest.count());
            let (access, table) = plan.tables[round.table];
            let economy = Economy::of(access);
            let pointers = self.reader.locate(table, round.selection(), economy).await?;
            if number > 0 && !self.reader.holds(&pointers) {
                after_batch(search, progress(true, spent)).await?;
            }

            let mut batches = self.reader.stream(table, &pointers, economy);
            let mut fed = 0;
            while let Some(blocks) = batches.try_next().await? {
                blocks.iter().try_for_each(|block| round.feed(block, search))?;
                fed += blocks.len();
                let done = spent + costs[round.table] * (fed as f64 / pointers.len() as f64);
                after_batch(search, progress(false, done)).await?;
            }
            spent += costs[round.table];
        }
        Ok(())
    }
}
