//! Searches with a photo of a tile or a cloth, which may have floor around it and a lamp above it.
//!
//! Nothing in the photo says whether it does. So it is read as it is, then as a [`swatch`] seen from
//! above, and then without a [`lamp`]. How well each reading fits the collection decides.

mod evenness;
mod lamp;
mod quadrilateral;
mod swatch;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::slice::from_ref;
use std::sync::Arc;

use image::RgbImage;

use self::evenness::is_even;
use self::swatch::Swatch;
use super::model::Fitted;
use super::parameters::photo::CLOSE_ENOUGH;
use super::parameters::{lamp as lamps, swatch as swatches};
use super::preprocess::normalise;
use super::score::ExampleSignatures;
use super::search::SimilarSearch;
use super::signature::Weights;
use crate::method::{Hit, Malformed, Need, Options, Records, Search};

/// A visitor's file, or a region of one.
pub struct Photo {
    /// Where a swatch is looked for, and what it is cut from.
    pub pixels: Arc<RgbImage>,
    pub sharpest: Arc<RgbImage>,
    /// As it is.
    pub normalised: RgbImage,
    pub signatures: ExampleSignatures,
}

/// A search with a [`Photo`] among its examples. Each reading of the photo takes a round, and is
/// judged without the other examples, which join the best one in a last round.
pub struct PhotoSearch<'a> {
    model: &'a Fitted,
    options: Options,
    pixels: Arc<RgbImage>,
    sharpest: Arc<RgbImage>,
    /// Until they have joined.
    others: Vec<ExampleSignatures>,
    best: Reading<'a>,
    /// The reading that this round scans for, in the place of the best.
    trial: Option<Reading<'a>>,
    is_settled: bool,
}

struct Reading<'a> {
    kind: Kind,
    normalised: RgbImage,
    signatures: ExampleSignatures,
    search: SimilarSearch<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    AsItIs,
    /// With the likeness that it must gain.
    Swatch(f32),
    ByDaylight,
}

impl Kind {
    fn weights(self, texture: f32) -> Weights {
        if self == Self::ByDaylight { Weights::under_lamp(texture) } else { Weights::new(texture) }
    }
}

impl<'a> PhotoSearch<'a> {
    pub fn new(
        model: &'a Fitted,
        photo: Photo,
        others: Vec<ExampleSignatures>,
        options: &Options,
    ) -> Self {
        let Photo { pixels, sharpest, normalised, signatures } = photo;
        let search = model.scan_for(from_ref(&signatures), Weights::new(options.texture), options);
        let best = Reading { kind: Kind::AsItIs, normalised, signatures, search };
        Self {
            model,
            options: *options,
            pixels,
            sharpest,
            others,
            best,
            trial: None,
            is_settled: false,
        }
    }

    fn read(&self, kind: Kind, normalised: RgbImage) -> Reading<'a> {
        let orientations = self.model.signatures(&normalised, self.options.turned);
        let signatures =
            ExampleSignatures { orientations, alternatives: Vec::new(), negative: false };
        let search = self.scan_for(kind, from_ref(&signatures));
        Reading { kind, normalised, signatures, search }
    }

    fn scan_for(&self, kind: Kind, examples: &[ExampleSignatures]) -> SimilarSearch<'a> {
        self.model.scan_for(examples, kind.weights(self.options.texture), &self.options)
    }

    /// A photo that has a picture's layout shows nothing else.
    fn as_swatch(&self) -> Option<Reading<'a>> {
        if self.best.search.has_same_layout() || self.likeness(&self.best) > CLOSE_ENOUGH {
            return None;
        }
        let Swatch { outline, separation } = Swatch::find(&self.pixels)?;
        let excess = Some(separation - swatches::LEAST_SEPARATION).filter(|&it| it > 0.0)?;
        let kind = Kind::Swatch(swatches::MARGIN - swatches::MARGIN_SLOPE * excess);
        Some(self.read(kind, normalise(&outline.rectify(&self.sharpest))))
    }

    /// Lamps are tried on the best matches alone, and only if one has the photo's pattern.
    fn by_daylight(&self) -> Option<Reading<'a>> {
        if self.best.kind == Kind::AsItIs && !is_even(&self.best.normalised) {
            return None;
        }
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
            let reading = self.read(Kind::ByDaylight, corrected);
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
        trial.search.has_same_layout()
            || (self.likeness(trial) > to_beat && is_even(&trial.normalised))
    }

    fn likeness(&self, Reading { search, .. }: &Reading) -> f32 {
        search.likeness(&search.shortlist(), Weights::new(self.options.texture))
    }
}

impl Search for PhotoSearch<'_> {
    fn need(&mut self, round: usize) -> Option<Need> {
        if let Some(trial) = self.trial.take().filter(|it| self.is_better(it)) {
            self.is_settled = trial.kind == Kind::ByDaylight;
            self.best = trial;
        }
        if round > 0 && !self.is_settled {
            let swatch = if round == 1 { self.as_swatch() } else { None };
            self.trial = swatch.or_else(|| self.by_daylight());
            self.is_settled = self.trial.is_none();
        }
        if self.is_settled {
            let mut examples =
                Some(std::mem::take(&mut self.others)).filter(|it| !it.is_empty())?;
            examples.insert(0, self.best.signatures.clone());
            self.best.search = self.scan_for(self.best.kind, &examples);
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
