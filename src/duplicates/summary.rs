//! The little that stays in memory of each picture.

use image::RgbImage;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::collection::{Collection, Progress, each};
use super::colour::{Colour, Palette};
use super::parameters::summary::*;
use crate::geometry::Size;
use crate::imaging::{Plane, grey, resize};
use crate::method::keypoints::codec::IN_RECORD;
use crate::method::keypoints::features::{self, Descriptor, Feature};
use crate::method::keypoints::keypoint::{Bounds, Keypoint};
use crate::method::keypoints::vocabulary::{MOST_CENTROIDS, StoredVocabulary, Vocabulary};
use crate::method::point::Point;

pub struct Summary {
    /// A hash of its pixels.
    pub digest: u128,
    /// Its bottom right corner.
    pub corner: Point,
    pub thumbnail: Plane,
    pub palette: Palette,
    pub blobs: Vec<Quantised>,
    /// All of it as one feature, at each quarter turn.
    pub whole: [Quantised; 4],
}

/// A feature as it is, and in a mirror.
pub struct Quantised {
    pub keypoint: PackedKeypoint,
    pub terms: [Term; 2],
}

/// A visual word, and the signs that tell a feature from others of that word.
#[derive(Clone, Copy)]
pub struct Term {
    pub word: u32,
    pub residual: u32,
}

#[derive(Clone, Copy)]
pub struct PackedKeypoint(u32);

impl PackedKeypoint {
    pub fn unpack(self) -> Keypoint {
        IN_RECORD.unpack(self.0)
    }
}

impl Summary {
    pub fn of<C: Collection>(
        collection: &C,
        picture: usize,
        quantiser: &Quantiser,
    ) -> Result<Self, C::Error> {
        let pixels = collection.pixels(picture, LONG_SIDE)?;
        let size = Size::from(pixels.dimensions());
        let corner = Point::corner_of(size);
        let (colours, thumbnail) = Colour::of_pixels(&resize(&pixels, size.shrunk_to(THUMBNAIL)));

        let mut buffer = Vec::new();
        let mut quantise = |&Feature { keypoint, descriptor }: &Feature| Quantised {
            keypoint: PackedKeypoint(IN_RECORD.pack(keypoint)),
            terms: [descriptor, features::mirrored(&descriptor)]
                .map(|descriptor| quantiser.term(&descriptor, &mut buffer)),
        };
        let blobs = blobs(&pixels).iter().map(&mut quantise).collect();
        let whole = features::of_whole(&grey(&pixels), corner).each_ref().map(quantise);
        let digest = xxh3_128_with_seed(&pixels, size.width.into());
        Ok(Self { digest, corner, thumbnail, palette: Palette::of(&colours), blobs, whole })
    }
}

fn blobs(pixels: &RgbImage) -> Vec<Feature> {
    let last = Point::corner_of(pixels.dimensions().into());
    features::extract_down_to(FAINTEST, pixels, EFFORT, Bounds { first: Point::default(), last })
}

/// A vocabulary that grows with the collection, so that a word's list does not.
pub struct Quantiser {
    vocabulary: Vocabulary,
    centroids: usize,
}

impl Quantiser {
    pub fn fit<C: Collection>(collection: &C, progress: &impl Progress) -> Result<Self, C::Error> {
        let count = collection.count();
        // An odd step takes both the fronts and the backs of cards.
        let sample: Vec<_> = (0..count).step_by(count.div_ceil(SAMPLE_PICTURES) | 1).collect();
        let descriptors = each(progress, "Sampling", &sample, |&picture| {
            let features = blobs(&*collection.pixels(picture, LONG_SIDE)?);
            Ok(features.into_iter().map(|it| it.descriptor).collect::<Vec<_>>())
        })?;
        let centroids = (count * EFFORT.count / LIST_LENGTH).isqrt().clamp(1, MOST_CENTROIDS);
        let stored = StoredVocabulary::fit(&descriptors.concat(), centroids);
        Ok(Self { vocabulary: Vocabulary::new(&stored).expect("it was just fitted"), centroids })
    }

    /// Every word is below this.
    pub fn words(&self) -> usize {
        self.centroids * self.centroids
    }

    fn term(&self, descriptor: &Descriptor, buffer: &mut Vec<i32>) -> Term {
        let embedding = self.vocabulary.embed(descriptor, buffer);
        let word @ [first, second] = self.vocabulary.word(&embedding, buffer);
        Term {
            word: u32::from(first) * self.centroids as u32 + u32::from(second),
            residual: self.vocabulary.residual(&embedding, word).bits as u32,
        }
    }
}
