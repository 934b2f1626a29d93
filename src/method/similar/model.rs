//! What a build has learnt, and the signatures that this gives to pictures.

use image::RgbImage;

use super::copy::CopyClassifier;
use super::features::{self, COLOUR, Features, LENGTHS};
use super::score::{ExampleSignatures, Scorer};
use super::search::SimilarSearch;
use super::signature::{Signature, WIDTHS, Weights};
use crate::method::example::orientations;
use crate::method::pca::Projection;
use crate::method::{Malformed, Options};

/// A projection for each cue.
pub struct Fitted {
    projections: [Projection; 3],
    pub classifier: CopyClassifier,
}

impl Fitted {
    pub fn read(fitted: &[u8]) -> Result<Self, Malformed> {
        let projections: [Projection; 3] = postcard::from_bytes(fitted).map_err(|_| Malformed)?;
        for (cue, projection) in projections.iter().enumerate() {
            projection.check(LENGTHS[cue], WIDTHS[cue])?;
        }
        Ok(Self { classifier: CopyClassifier::new(&projections[COLOUR]), projections })
    }

    pub fn signature(&self, features: &[u8]) -> Signature {
        let features = Features(features);
        let cues = [0, 1, 2].map(|cue| {
            let mut numbers = vec![0.0; WIDTHS[cue]];
            self.projections[cue].apply(&features.cue(cue), &mut numbers);
            numbers
        });
        Signature::new(features.hash(), cues)
    }

    /// That of a normalised picture, and if `turned`, those of its other orientations.
    pub fn signatures(&self, normalised: &RgbImage, turned: bool) -> Vec<Signature> {
        orientations(normalised, turned).map(|it| self.signature(&features::extract(&it))).collect()
    }

    pub fn scan_for(
        &self,
        examples: &[ExampleSignatures],
        weights: Weights,
        options: &Options,
    ) -> SimilarSearch<'_> {
        SimilarSearch::new(Scorer::new(examples, &self.classifier, weights), options)
    }
}
