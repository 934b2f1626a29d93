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

use std::cell::OnceCell;
use std::slice::from_ref;
use std::sync::Arc;

use image::RgbImage;

use self::evenness::is_even;
use self::swatch::Swatch;
use super::model::Fitted;
use super::parameters::diffusion::SHORTLIST;
use super::parameters::photo::CLOSE_ENOUGH;
use super::parameters::preprocess::SMALLEST_REGION;
use super::parameters::{lamp as lamps, swatch as swatches};
use super::preprocess::{WorkingImage, normalise};
use super::score::{COPY, ExampleSignatures, SAME_LAYOUT};
use super::search::SimilarSearch;
use super::signature::{Signature, Weights};
use crate::method::example::check_region;
use crate::method::{Example, Hit, Malformed, MethodError, Need, Options, Records, Search};
use crate::picture::Picture;

/// The pixels of an example, or of its region.
pub struct Photo {
    /// Where a swatch is looked for, and what it is cut from.
    pixels: Arc<RgbImage>,
    sharpest: Arc<RgbImage>,
    /// As it is.
    normalised: RgbImage,
    pub signatures: ExampleSignatures,
}

impl Photo {
    pub fn new(
        model: &Fitted,
        picture: &Picture,
        &Example { region, negative, .. }: &Example,
        turned: bool,
    ) -> Result<Self, MethodError> {
        if let Some(region) = region {
            check_region(region, picture.size(), SMALLEST_REGION)?;
        }
        let working = WorkingImage::new(picture, region)?;
        let (normalised, describe) = (working.normalised()?, |it: &_| model.signatures(it, turned));
        let alternatives = working.alternatives().flat_map(|it| describe(&it)).collect();
        let signatures =
            ExampleSignatures { orientations: describe(&normalised), alternatives, negative };
        Ok(Self { pixels: working.pixels(), sharpest: working.sharpest()?, normalised, signatures })
    }
}

/// A search with a [`Photo`] among its examples. Each reading of the photo takes a round, and is
/// judged without the other examples, which join the best one in a last round.
pub struct PhotoSearch<'a> {
    model: &'a Fitted,
    /// With a `top` that holds the shortlist, by which readings are judged.
    options: Options,
    top: usize,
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
    /// Once its round has ended.
    fit: OnceCell<Fit>,
}

/// How well a reading suits the collection.
struct Fit {
    shortlist: Vec<Signature>,
    /// The highest raw score.
    score: f32,
    /// The highest cosine, by the usual weights.
    likeness: f32,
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
        let (top, options) = (options.top, Options { top: options.top.max(SHORTLIST), ..*options });
        let search = model.scan_for(from_ref(&signatures), Weights::new(options.texture), &options);
        let best =
            Reading { kind: Kind::AsItIs, normalised, signatures, search, fit: OnceCell::new() };
        Self { model, options, top, pixels, sharpest, others, best, trial: None, is_settled: false }
    }

    fn read(&self, kind: Kind, normalised: RgbImage) -> Reading<'a> {
        let orientations = self.model.signatures(&normalised, self.options.turned);
        let signatures = ExampleSignatures::plain(orientations, false);
        let search = self.scan_for(kind, from_ref(&signatures));
        Reading { kind, normalised, signatures, search, fit: OnceCell::new() }
    }

    fn scan_for(&self, kind: Kind, examples: &[ExampleSignatures]) -> SimilarSearch<'a> {
        self.model.scan_for(examples, kind.weights(self.options.texture), &self.options)
    }

    /// A photo that has a picture's layout shows nothing else.
    fn as_swatch(&self) -> Option<Reading<'a>> {
        let fit = self.fit(&self.best);
        if fit.score >= SAME_LAYOUT || fit.likeness > CLOSE_ENOUGH {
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
        let fit = self.fit(&self.best);
        let likeness = |weights| self.best.signatures.likeness(&fit.shortlist, weights);
        if fit.score > COPY
            || fit.likeness > CLOSE_ENOUGH
            || likeness(Weights::new(1.0)) < lamps::SAME_PATTERN
        {
            return None;
        }
        let weights = Weights::under_lamp(self.options.texture);
        let (mut to_beat, mut winner) =
            ((likeness(weights) + lamps::MARGIN).max(lamps::LEAST_LIKENESS), None);
        for warmth in lamps::WARMTHS {
            let corrected = lamp::by_daylight(&self.best.normalised, warmth);
            let reading = self.read(Kind::ByDaylight, corrected);
            let likeness = reading.signatures.likeness(&fit.shortlist, weights);
            if likeness > to_beat {
                (to_beat, winner) = (likeness, Some(reading));
            }
        }
        winner
    }

    fn is_better(&self, trial: &Reading) -> bool {
        let Kind::Swatch(margin) = trial.kind else { return true };
        let to_beat = (self.fit(&self.best).likeness + margin).max(swatches::LEAST_LIKENESS);
        let fit = self.fit(trial);
        fit.score >= SAME_LAYOUT || (fit.likeness > to_beat && is_even(&trial.normalised))
    }

    fn fit<'r>(&self, reading: &'r Reading) -> &'r Fit {
        reading.fit.get_or_init(|| {
            let (shortlist, score) = reading.search.shortlist();
            let weights = Weights::new(self.options.texture);
            Fit { likeness: reading.signatures.likeness(&shortlist, weights), shortlist, score }
        })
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
        let hits = self.best.search.hits().into_iter().take(self.top);
        hits.map(|hit| Hit { score: hit.score.min(most), ..hit }).collect()
    }
}
