//! `keypoints`: pictures that show the same thing as the query, from any viewpoint.
//!
//! A picture's [`features`] each have a [`keypoint`] and a descriptor, which a [`vocabulary`] turns
//! into a word and a signature. The [`codec`] stores them in a list a word, and with a [`thumbnail`]
//! in a record a picture. A [`search`] looks up the words of a [`query`] to draw up a [`shortlist`],
//! and goes on to [`verify`] the likeliest. The tuned numbers are all in [`parameters`].
//!
//! A module uses only those before it: `parameters`, `keypoint`, `features`, `vocabulary`,
//! `thumbnail`, `codec`, `correspondence`, `query`, `shortlist`, `verify`, `search`.

pub(crate) mod codec;
pub(crate) mod correspondence;
pub(crate) mod features;
pub(crate) mod keypoint;
pub(crate) mod parameters;
mod query;
mod search;
mod shortlist;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod thumbnail;
pub(crate) mod verify;
pub(crate) mod vocabulary;

use std::fmt;

use self::codec::{Extract, Payload};
use self::keypoint::Bounds;
use self::parameters::Effort;
use self::parameters::collection::*;
use self::query::View;
use self::search::KeypointSearch;
use self::thumbnail::Thumbnail;
use self::vocabulary::{StoredVocabulary, Vocabulary};
use super::{About, Access, Entry, Family, Posting, Preference, Settings, Table};
use super::{Example, Malformed, Method, MethodError, Model, Options, SMALL_COLLECTION, Search};
use crate::method::point::Point;
use crate::picture::{Picture, PictureError};

/// The method that finds the very thing in a photograph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keypoints;

impl Family for Keypoints {
    const ABOUT: About = About {
        name: "keypoints",
        syntax: "",
        label: "The same thing, from any angle",
        summary: "Finds the pictures that yours shows, and those that show yours.",
        version: 1,
        tables: &[
            Table { name: "words", access: Access::Keyed(100) },
            Table { name: "features", access: Access::Lookup(10) },
        ],
        locates: true,
        heat_map: false,
        confirms: true,
        finds: true,
        adjustable: true,
        preference: Preference { picture: 1, region: 1 },
    };
    const IN_DEFAULT_SITE: Option<Self> = Some(Self);

    fn parse(_settings: &mut Settings) -> Result<Self, String> {
        Ok(Self)
    }

    fn method(self, _size: u32) -> Result<Box<dyn Method>, String> {
        Ok(Box::new(USUAL))
    }
}

impl fmt::Display for Keypoints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::ABOUT.name)
    }
}

impl Method for Effort {
    fn extract(&self, picture: &Picture) -> Result<Vec<u8>, PictureError> {
        let (pixels, corner) =
            (picture.scaled(self.long_side())?, Point::corner_of(picture.size()));
        let features =
            features::extract(&pixels, *self, Bounds { first: Point::default(), last: corner });
        Ok(Extract::write(corner, &Thumbnail::new(&pixels), &features))
    }

    /// The size that is decoded anyway is quicker to shrink in grey.
    fn long_side(&self) -> u32 {
        self.long_side.max(Picture::SHARED_SIDE)
    }

    fn thorough(&self) -> Option<Box<dyn Method>> {
        Some(Box::new(THOROUGH))
    }

    fn sample_size(&self) -> usize {
        SAMPLE_PICTURES
    }

    fn fit(&self, sample: &[Vec<u8>], pictures: usize) -> Vec<u8> {
        let is_small = pictures <= SMALL_COLLECTION;
        let (listed, sampled) = (counts(is_small).1, sample.len().max(1));
        let step = (listed * sampled).div_ceil(SAMPLE_FEATURES);
        let (mut descriptors, mut postings) = (Vec::new(), 0);
        for bytes in sample {
            let extract = Extract::read(bytes);
            postings += extract.features().len().min(listed);
            descriptors
                .extend(extract.features().take(listed).step_by(step).map(|it| it.descriptor));
        }
        let words = postings as u64 * pictures as u64 / (sampled * LIST_LENGTH) as u64;
        let vocabulary = StoredVocabulary::fit(&descriptors, words.isqrt() as usize);
        postcard::to_vec(&(is_small, vocabulary)).expect("a model is plain data")
    }

    fn load(&self, fitted: &[u8]) -> Result<Box<dyn Model>, Malformed> {
        let (is_small, stored) = postcard::from_bytes(fitted).map_err(|_| Malformed)?;
        Ok(Box::new(Fitted { is_small, vocabulary: Vocabulary::new(&stored)? }))
    }
}

/// How many of a picture's features are in its record, and how many in the lists.
fn counts(is_small: bool) -> (usize, usize) {
    if is_small { (THOROUGH.count, THOROUGH.count) } else { (USUAL.count, LISTED) }
}

struct Fitted {
    /// Whether the collection is.
    is_small: bool,
    vocabulary: Vocabulary,
}

impl Model for Fitted {
    fn encode(&self, features: &[u8]) -> Vec<Entry> {
        let (extract, vocabulary) = (Extract::read(features), &self.vocabulary);
        let (stored, listed) = counts(self.is_small);
        let (mut postings, mut signatures, mut buffer) = (Vec::new(), Vec::new(), Vec::new());
        for feature in extract.features().take(stored) {
            let embedding = vocabulary.embed(&feature.descriptor, &mut buffer);
            signatures.push(embedding.signature().bits);
            let word = (postings.len() < listed).then(|| vocabulary.word(&embedding, &mut buffer));
            if let Some(word) = word.filter(|&word| vocabulary.is_listed(word)) {
                let payload =
                    Payload::new(feature.keypoint, vocabulary.residual(&embedding, word).bits);
                postings.push(Posting::new(&codec::key(word), &payload));
            }
        }
        vec![Entry::Postings(postings), Entry::Record(extract.to_record(&signatures))]
    }

    /// A record has no words to look up.
    fn searches_from_records(&self, _has_region: bool, _options: &Options) -> bool {
        false
    }

    fn search<'a>(
        &'a self,
        examples: &[Example],
        options: &Options,
    ) -> Result<Box<dyn Search + 'a>, MethodError> {
        let mut views = Vec::new();
        for example in examples.iter().enumerate() {
            views.extend(View::of(example, options.turned, &self.vocabulary)?);
        }
        let is_plain = views.len() == 1 && examples[0].region.is_none() && !examples[0].is_indexed;
        Ok(Box::new(KeypointSearch::new(
            &self.vocabulary,
            views,
            options,
            self.is_small || !is_plain,
        )))
    }
}
