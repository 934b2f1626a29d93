//! Ranks pictures by their distances to several examples.

use super::{Matcher, Measure};
use crate::geometry::Area;
use crate::method::{Best, HeatMap, Hit, Malformed, Records, Search};

/// Widens a cutoff by more than rounding can narrow it, so that giving up early changes nothing.
const ROUNDING: f32 = 1e-4;

/// A search by the mean of each positive example's best distance.
pub struct Scan<M> {
    positives: Vec<M>,
    negatives: Vec<M>,
    best: Best<Option<Area>>,
}

impl<M: Matcher> Scan<M> {
    pub fn new(positives: Vec<M>, negatives: Vec<M>, top: usize) -> Self {
        Self { positives, negatives, best: Best::new(top) }
    }

    /// The combined distance and the nearest example's area, unless the record is out of reach.
    fn measure(&mut self, record: &[u8]) -> Result<Option<Measure>, Malformed> {
        let count = self.positives.len() as f32;
        let allowed = (self.best.cutoff() + ROUNDING) * count;
        let mut sum = 0.0;
        let mut nearest = Measure { distance: f32::INFINITY, area: None };
        for positive in &mut self.positives {
            let Some(measure) = positive.measure(record, allowed - sum)? else { return Ok(None) };
            sum += measure.distance;
            if measure.distance < nearest.distance {
                nearest = measure;
            }
        }
        let mean = sum / count;

        let mut unwanted = mean;
        for negative in &mut self.negatives {
            if let Some(measure) = negative.measure(record, unwanted + ROUNDING)? {
                unwanted = unwanted.min(measure.distance);
            }
        }
        // A picture nearer to a negative example moves back, and the example itself comes last.
        let penalty = if unwanted < mean { (1.0 - mean) * (1.0 - unwanted / mean) } else { 0.0 };
        Ok(Some(Measure { distance: mean + penalty, area: nearest.area }))
    }
}

impl<M: Matcher> Search for Scan<M> {
    fn scan(&mut self, _table: usize, records: &Records) -> Result<(), Malformed> {
        for (picture, record) in records.iter() {
            if let Some(Measure { distance, area }) = self.measure(record)? {
                self.best.offer(picture, distance, area);
            }
        }
        Ok(())
    }

    fn hits(&self) -> Vec<Hit> {
        let hit = |(picture, distance, &area): (u32, f32, _)| Hit {
            picture,
            score: (1.0 - distance).max(0.0),
            area,
            found: None,
            outline: None,
        };
        self.best.sorted().map(hit).collect()
    }

    fn heat_map(&self, records: &[&[u8]]) -> Result<Option<HeatMap>, Malformed> {
        let mut hottest: Option<HeatMap> = None;
        for positive in &self.positives {
            let Some(mut map) = positive.heat_map(records[0])? else { continue };
            let earlier = hottest.iter().flat_map(|earlier| &earlier.values);
            map.values.iter_mut().zip(earlier).for_each(|(value, &was)| *value = value.max(was));
            hottest = Some(map);
        }
        Ok(hottest)
    }
}
