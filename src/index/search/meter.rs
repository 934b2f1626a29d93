//! One measure of progress for a search that runs several methods.

use std::cell::Cell;

use crate::method::Spec;

/// Each method, with the bytes that it is expected to read and the share of them that it has had.
pub struct Meter(Vec<(Spec, f64, Cell<f64>)>);

impl Meter {
    pub fn new(costs: Vec<(Spec, u64)>) -> Self {
        let part = |(spec, bytes): (Spec, u64)| (spec, bytes.max(1) as f64, Cell::new(0.0));
        Self(costs.into_iter().map(part).collect())
    }

    /// A method that starts again keeps the share that it had.
    pub fn advance(&self, method: Spec, fraction: f64) {
        for (.., share) in self.0.iter().filter(|(spec, ..)| *spec == method) {
            share.update(|before| before.max(fraction));
        }
    }

    /// From 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        let done: f64 = self.0.iter().map(|(_, bytes, share)| bytes * share.get()).sum();
        done / self.0.iter().map(|(_, bytes, _)| bytes).sum::<f64>()
    }
}
