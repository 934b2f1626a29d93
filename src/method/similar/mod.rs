//! `similar`: whole pictures that look alike, at 64 bytes a picture.
//!
//! A picture becomes a [`canvas`] of one size, whose [`features`] describe three aspects: pattern,
//! shading and colour. A [`metric`] fitted to the collection shrinks them to a [`signature`]. A
//! [`search`] puts copies first, known by their [`fingerprint`] and a [`verdict`], and re-ranks the
//! best of the rest by [`diffusion`]. `docs/similar.md` gives the reasons.

mod canvas;
mod diffusion;
mod features;
mod fingerprint;
mod metric;
mod search;
mod signature;
mod standing;
mod verdict;

use std::fmt;

use self::canvas::Survey;
use self::features::{Features, LENGTHS};
use self::search::Scan;
use self::signature::{Signature, WIDTHS};
use self::standing::Signed;
use self::verdict::CopyTest;
use super::example::{check_region, orientations};
use super::pca::Projection;
use super::{About, Access, Entry, Family, Preference, Settings, Table};
use super::{Example, Malformed, Method, MethodError, Model, Options, Search, Subject};
use crate::picture::{Picture, PictureError};

/// The most pictures that a fit looks at. Its time grows with their square.
const SAMPLE: usize = 2000;
/// The principal components in which each aspect's metric is learned.
const COMPONENTS: [usize; 3] = [64, 80, 48];
/// The smallest side of a region. Any less holds no texture.
const SMALLEST_REGION: u32 = 16;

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
        Ok(features::extract(&Survey::new(picture, None)?.canvas()?))
    }

    fn sample_size(&self) -> usize {
        SAMPLE
    }

    fn fit(&self, sample: &[Vec<u8>]) -> Vec<u8> {
        if sample.is_empty() {
            return self.fit(&[features::extract(&canvas::blank())]);
        }
        let projections = [0, 1, 2].map(|aspect| {
            let samples = sample.iter().map(|features| Features(features).aspect(aspect));
            metric::learn(samples.collect(), COMPONENTS[aspect], WIDTHS[aspect])
        });
        postcard::to_allocvec(&projections).expect("writing to memory succeeds")
    }

    fn load(&self, fitted: &[u8]) -> Result<Box<dyn Model>, Malformed> {
        let projections: [Projection; 3] = postcard::from_bytes(fitted).map_err(|_| Malformed)?;
        for (aspect, projection) in projections.iter().enumerate() {
            projection.check(LENGTHS[aspect], WIDTHS[aspect])?;
        }
        Ok(Box::new(Fitted { copy_test: CopyTest::new(&projections), projections }))
    }
}

struct Fitted {
    projections: [Projection; 3],
    copy_test: CopyTest,
}

impl Fitted {
    fn signature(&self, features: &[u8]) -> Signature {
        let features = Features(features);
        let aspects = [0, 1, 2].map(|aspect| {
            let mut numbers = vec![0.0; WIDTHS[aspect]];
            self.projections[aspect].apply(&features.aspect(aspect), &mut numbers);
            numbers
        });
        Signature::new(features.fingerprint(), aspects)
    }

    fn sign(&self, example: &Example, turned: bool) -> Result<Signed, MethodError> {
        let (forms, other_readings) = match &example.subject {
            Subject::Records { records, .. } => {
                let record = records.first().and_then(|&record| record.try_into().ok());
                (vec![Signature(record.ok_or(Malformed)?)], Vec::new())
            }
            Subject::Pixels(picture) => {
                if let Some(region) = example.region {
                    check_region(region, picture.size(), SMALLEST_REGION)?;
                }
                let survey = Survey::new(picture, example.region)?;
                let sign = |canvas| -> Vec<_> {
                    let forms = orientations(&canvas, turned);
                    forms.map(|form| self.signature(&features::extract(&form))).collect()
                };
                (sign(survey.canvas()?), survey.other_canvases().flat_map(sign).collect())
            }
        };
        Ok(Signed { forms, other_readings, negative: example.negative })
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
        let signed = examples.iter().map(|example| self.sign(example, options.turned));
        let signed = signed.collect::<Result<Vec<_>, _>>()?;
        Ok(Box::new(Scan::new(&signed, &self.copy_test, options)))
    }
}
