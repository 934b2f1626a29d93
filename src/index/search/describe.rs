//! Gives hits their paths, titles and pixels.

use super::plan::Plan;
use super::query::{Match, Results};
use crate::index::container::Economy;
use crate::index::error::IndexError;
use crate::index::io::Fetch;
use crate::index::open::Index;
use crate::method::Hit;

impl<F: Fetch> Index<F> {
    pub(super) async fn describe(
        &self,
        plan: &Plan<'_>,
        hits: &[Hit],
    ) -> Result<Results, IndexError> {
        let numbers: Vec<u32> = hits.iter().map(|hit| hit.picture).collect();
        let items = self.catalog().items(&numbers, Economy::Time).await?;
        let mut is_first = plan.query.collapse.firsts();
        let (matches, items) = (hits.iter().zip(items))
            .filter(|(_, item)| is_first(item))
            .take(plan.query.options.top)
            .map(|(hit, item)| (Match::new(hit, &item), item))
            .unzip();
        Ok(Results { method: plan.spec, matches, items })
    }
}
