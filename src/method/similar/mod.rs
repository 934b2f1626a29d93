//! `similar`: whole pictures that look alike, at 64 bytes a picture.
//!
//! A picture is brought to one size ([`preprocess`]), and its [`features`] describe three cues:
//! pattern, shading and colour. A [`metric`] fitted to the collection shrinks them to a
//! [`signature`], which also holds a perceptual [`hash`]. A [`search`] gives each a [`score`], puts
//! any [`copy`] first, and re-ranks the best of the rest by [`diffusion`]. A visitor's [`photo`] may be
//! corrected first. The tuned numbers are all in [`parameters`].
//!
//! A module uses only those before it: `parameters`, `preprocess`, `hash`, `features`, `metric`,
//! `signature`, `copy`, `score`, `diffusion`, `search`, `model`, `photo`.

mod copy;
mod diffusion;
mod features;
mod hash;
mod metric;
mod model;
mod parameters;
mod photo;
mod preprocess;
mod score;
mod search;
mod signature;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod testing;

use std::fmt;

use self::features::Features;
use self::model::Fitted;
use self::parameters::metric::{COMPONENTS, SAMPLE};
use self::photo::{Photo, PhotoSearch};
use self::preprocess::WorkingImage;
use self::score::ExampleSignatures;
use self::signature::{Signature, WIDTHS, Weights};
use super::{About, Access, Entry, Family, Preference, Settings, Table};
use super::{Example, Malformed, Method, MethodError, Model, Options, Search, Subject};
use crate::picture::{Picture, PictureError};

/// The method that finds whole pictures that look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Similar;

impl Family for Similar {
    const ABOUT: About = About {
        name: "similar",
        syntax: "",
        label: "Overall look",
        summary: "Compares whole pictures by colour and texture.",
        version: 1,
        tables: &[Table { name: "signatures", access: Access::Scan }],
        locates: false,
        heat_map: false,
        confirms: false,
        finds: false,
        adjustable: true,
        preference: Preference { picture: 0, region: 2 },
    };
    const IN_DEFAULT_SITE: Option<Self> = Some(Self);

    fn parse(_settings: &mut Settings) -> Result<Self, String> {
        Ok(Self)
    }

    fn method(self, _size: u32) -> Result<Box<dyn Method>, String> {
        Ok(Box::new(self))
    }
}

impl fmt::Display for Similar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::ABOUT.name)
    }
}

impl Method for Similar {
    fn extract(&self, picture: &Picture) -> Result<Vec<u8>, PictureError> {
        Ok(features::extract(&WorkingImage::new(picture, None)?.normalised()?))
    }

    fn sample_size(&self) -> usize {
        SAMPLE
    }

    fn fit(&self, sample: &[Vec<u8>], _pictures: usize) -> Vec<u8> {
        if sample.is_empty() {
            return self.fit(&[features::extract(&preprocess::blank())], 1);
        }
        let projections = [0, 1, 2].map(|cue| {
            let samples = sample.iter().map(|features| Features(features).cue(cue));
            metric::learn(samples.collect(), COMPONENTS[cue], WIDTHS[cue])
        });
        postcard::to_vec(&projections).expect("writing to memory succeeds")
    }

    fn load(&self, fitted: &[u8]) -> Result<Box<dyn Model>, Malformed> {
        Ok(Box::new(Fitted::read(fitted)?))
    }
}

impl Model for Fitted {
    fn encode(&self, features: &[u8]) -> Vec<Entry> {
        vec![Entry::Record(self.signature(features).0.to_vec())]
    }

    fn searches_from_records(&self, has_region: bool, options: &Options) -> bool {
        !has_region && !options.turned
    }

    fn search<'a>(
        &'a self,
        examples: &[Example],
        options: &Options,
    ) -> Result<Box<dyn Search + 'a>, MethodError> {
        let (mut others, mut photo) = (Vec::new(), None);
        for example @ &Example { negative, is_indexed, .. } in examples {
            match &example.subject {
                Subject::Records { records, .. } => {
                    let record = records.first().and_then(|&record| record.try_into().ok());
                    let orientations = vec![Signature(record.ok_or(Malformed)?)];
                    others.push(ExampleSignatures::plain(orientations, negative));
                }
                Subject::Pixels(picture) => {
                    let read = Photo::new(self, picture, example, options.turned)?;
                    if photo.is_some() || negative || is_indexed {
                        others.push(read.signatures);
                    } else {
                        photo = Some(read);
                    }
                }
            }
        }
        Ok(match photo {
            Some(photo) => Box::new(PhotoSearch::new(self, photo, others, options)),
            None => Box::new(self.scan_for(&others, Weights::new(options.texture), options)),
        })
    }
}
