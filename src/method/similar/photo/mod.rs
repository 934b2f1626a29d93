//! Searches with a photo of a tile or a cloth, which may have floor around it and a lamp above it.
//!
//! Nothing in the photo says whether it does. So it is read as it is, then as a [`swatch`] seen from
//! above, and then without a [`lamp`]. A later reading wins only if it fits the collection better.

mod lamp;
mod quadrilateral;
mod swatch;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::sync::Arc;

use image::RgbImage;

use self::swatch::Swatch;
use super::model::Fitted;
use super::parameters::photo::*;
use super::parameters::{lamp as lamps, swatch as swatches};
use super::preprocess::{WorkingImage, normalise};
use super::score::ExampleSignatures;
use super::search::SimilarSearch;
use super::signature::Weights;
use crate::method::{Hit, Malformed, Need, Options, Records, Search};
use crate::picture::{Picture, PictureError};

/// A visitor's file, or a region of one.
pub struct Photo {
    normalised: RgbImage,
    /// At the size at which a swatch is looked for, and at that from which it is cut.
    sizes: [Arc<RgbImage>; 2],
}

/// A search whose first example is a [`Photo`]. Each reading of that takes a round.
pub struct PhotoSearch<'a> {
    model: &'a Fitted,
    examples: Vec<ExampleSignatures>,
    options: Options,
    sizes: [Arc<RgbImage>; 2],
    best: Reading<'a>,
    /// The reading that this round scans for, in the place of the best.
    trial: Option<Reading<'a>>,
}

struct Reading<'a> {
    kind: Kind,
    normalised: RgbImage,
    search: SimilarSearch<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    AsItIs,
    /// With the likeness that it must gain.
    Swatch(f32),
    ByDaylight,
}

impl Photo {
    pub fn new(working: &WorkingImage, normalised: RgbImage) -> Result<Self, PictureError> {
        Ok(Self { normalised, sizes: [working.pixels(), working.at(Picture::SHARED_SIDE)?] })
    }
}

impl<'a> PhotoSearch<'a> {
    pub fn new(
        model: &'a Fitted,
        Photo { normalised, sizes }: Photo,
        examples: Vec<ExampleSignatures>,
        options: &Options,
    ) -> Self {
        let search = model.scan_for(&examples, Weights::new(options.texture), options);
        let best = Reading { kind: Kind::AsItIs, normalised, search };
        Self { model, examples, options: *options, sizes, best, trial: None }
    }

    fn read(&mut self, kind: Kind, normalised: RgbImage, weights: Weights) -> Reading<'a> {
        self.examples[0].orientations = self.model.signatures(&normalised, self.options.turned);
        self.examples[0].alternatives.clear();
        let search = self.model.scan_for(&self.examples, weights, &self.options);
        Reading { kind, normalised, search }
    }

    /// A photo that has a picture's layout shows nothing else.
    fn as_swatch(&mut self) -> Option<Reading<'a>> {
        if self.best.search.has_same_layout() || self.likeness(&self.best) > CLOSE_ENOUGH {
            return None;
        }
        let Swatch { outline, separation } = Swatch::find(&self.sizes[0])?;
        let excess = Some(separation - swatches::LEAST_SEPARATION).filter(|&it| it > 0.0)?;
        let kind = Kind::Swatch(swatches::MARGIN - swatches::MARGIN_SLOPE * excess);
        let normalised = normalise(&outline.rectify(&self.sizes[1]));
        Some(self.read(kind, normalised, Weights::new(self.options.texture)))
    }

    /// Lamps are tried on the best matches alone, and only if one has the photo's pattern.
    fn by_daylight(&mut self) -> Option<Reading<'a>> {
        let (search, texture) = (&self.best.search, self.options.texture);
        let shortlist = search.shortlist();
        let likeness = |weights| search.likeness(&shortlist, weights);
        if search.has_copy()
            || likeness(Weights::new(texture)) > CLOSE_ENOUGH
            || likeness(Weights::new(1.0)) < lamps::SAME_PATTERN
        {
            return None;
        }
        let weights = Weights::under_lamp(texture);
        let (mut to_beat, mut winner) =
            ((likeness(weights) + lamps::MARGIN).max(lamps::LEAST_LIKENESS), None);
        for warmth in lamps::WARMTHS {
            let corrected = lamp::by_daylight(&self.best.normalised, warmth);
            let reading = self.read(Kind::ByDaylight, corrected, weights);
            let likeness = reading.search.likeness(&shortlist, weights);
            if likeness > to_beat {
                (to_beat, winner) = (likeness, Some(reading));
            }
        }
        winner
    }

    fn is_better(&self, trial: &Reading) -> bool {
        let Kind::Swatch(margin) = trial.kind else { return true };
        let to_beat = (self.likeness(&self.best) + margin).max(swatches::LEAST_LIKENESS);
        trial.search.has_same_layout() || self.likeness(trial) > to_beat
    }

    fn likeness(&self, Reading { search, .. }: &Reading) -> f32 {
        search.likeness(&search.shortlist(), Weights::new(self.options.texture))
    }
}

impl Search for PhotoSearch<'_> {
    fn need(&mut self, round: usize) -> Option<Need> {
        if round > 0 {
            if let Some(trial) = self.trial.take().filter(|it| self.is_better(it)) {
                self.best = trial;
            }
            if self.best.kind == Kind::ByDaylight {
                return None;
            }
            let swatch = if round == 1 { self.as_swatch() } else { None };
            self.trial = Some(swatch.or_else(|| self.by_daylight())?);
        }
        Some(Need::All(0))
    }

    fn scan(&mut self, table: usize, records: &Records) -> Result<(), Malformed> {
        self.trial.as_mut().unwrap_or(&mut self.best).search.scan(table, records)
    }

    /// What matches only once the photo is corrected is no copy of it.
    fn hits(&self) -> Vec<Hit> {
        let most = if self.best.kind == Kind::AsItIs { 1.0 } else { Hit::COPY };
        let mut hits = self.best.search.hits();
        hits.iter_mut().for_each(|hit| hit.score = hit.score.min(most));
        hits
    }
}
