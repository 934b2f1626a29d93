//! The choices of a build, and the work that it does on each picture alone.

use serde::{Deserialize, Serialize};

use crate::geometry::Size;
use crate::index::manifest::SIZES;
use crate::method::{Method, SMALL_COLLECTION, Spec, SpecError};
use crate::order::sorted;
use crate::picture::{self, Picture, PictureError};

const PREVIEW_QUALITY: u8 = 82;

/// What a build stores for each picture.
pub struct Recipe {
    pub(super) methods: Vec<(Spec, Box<dyn Method>)>,
    pub(super) size: u32,
    preview_size: u32,
    /// The methods that have been made [thorough](Method::thorough).
    thorough: Vec<Spec>,
}

/// All that a build takes from one picture. It depends only on the picture and the recipe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Extract {
    /// The size of the upright original.
    pub size: Size,
    /// A small JPEG without metadata.
    #[serde(with = "serde_bytes")]
    pub preview: Vec<u8>,
    /// Each method's features.
    pub(super) features: Vec<serde_bytes::ByteBuf>,
}

impl Extract {
    /// Puts together every [part](Recipe::part) of a recipe, in order.
    pub fn from_parts(size: Size, mut parts: Vec<Vec<u8>>) -> Self {
        let preview = parts.pop().unwrap_or_default();
        Self { size, preview, features: parts.into_iter().map(Into::into).collect() }
    }

    /// The extract as bytes, to keep until it is encoded. Other releases need not read them.
    pub fn write(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("an extract is plain data")
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

/// Why a build cannot be made with these choices.
#[derive(Debug, thiserror::Error)]
pub enum RecipeError {
    /// A method cannot be used.
    #[error(transparent)]
    Method(#[from] SpecError),
    /// There is nothing to search with.
    #[error("at least one method is needed")]
    NoMethod,
    /// A size is out of range.
    #[error("a size of {0} is out of range; use {least} to {most}", least = SIZES.start(), most = SIZES.end())]
    Size(u32),
}

impl Recipe {
    /// The long side that pictures shrink to, unless the builder chooses another.
    pub const DEFAULT_SIZE: u32 = 384;

    /// The long side of a preview, unless the builder chooses another.
    pub const DEFAULT_PREVIEW_SIZE: u32 = 640;

    /// A recipe for these methods. One that is listed twice counts once.
    pub fn new(specs: &[Spec], size: u32, preview_size: u32) -> Result<Self, RecipeError> {
        if let Some(size) = [size, preview_size].into_iter().find(|size| !SIZES.contains(size)) {
            return Err(RecipeError::Size(size));
        }
        let mut methods = Vec::new();
        for (position, &spec) in specs.iter().enumerate() {
            if !specs[..position].contains(&spec) {
                methods.push((spec, spec.method(size)?));
            }
        }
        (!methods.is_empty())
            .then_some(Self { methods, size, preview_size, thorough: Vec::new() })
            .ok_or(RecipeError::NoMethod)
    }

    /// Suits the recipe to a collection of so many files. A small one gets more from each picture.
    pub fn suited_to(mut self, files: usize) -> Self {
        for (spec, method) in self.methods.iter_mut().filter(|_| files <= SMALL_COLLECTION) {
            if let Some(thorough) = method.thorough() {
                *method = thorough;
                self.thorough.push(*spec);
            }
        }
        self
    }

    /// The methods, in order.
    pub fn specs(&self) -> impl Iterator<Item = Spec> {
        self.methods.iter().map(|&(spec, _)| spec)
    }

    /// The largest size at which pictures are looked at.
    pub fn long_side(&self) -> u32 {
        let own = self.methods.iter().map(|(_, method)| method.long_side());
        own.fold(self.size.max(self.preview_size), u32::max)
    }

    /// Decodes a picture, and takes its features and its preview.
    pub fn extract(&self, picture: &Picture) -> Result<Extract, PictureError> {
        let parts = (0..=self.methods.len()).map(|number| self.part(number, picture));
        Ok(Extract::from_parts(picture.size(), parts.collect::<Result<_, _>>()?))
    }

    /// Names the parts of an extract: each method's features, and then the preview. Parts with one
    /// name are alike in every recipe.
    pub fn part_names(&self) -> impl Iterator<Item = String> {
        let features = self.specs().map(|spec| {
            let manner = if self.thorough.contains(&spec) { ", thoroughly" } else { "" };
            format!("{spec} at {}{manner}", self.size)
        });
        features.chain([format!("preview at {}", self.preview_size)])
    }

    /// Takes one part from a picture, by its position among the [names](Self::part_names).
    pub fn part(&self, number: usize, picture: &Picture) -> Result<Vec<u8>, PictureError> {
        match self.methods.get(number) {
            Some((_, method)) => method.extract(picture),
            None => preview(picture, self.preview_size),
        }
    }

    /// Which of `count` pictures the methods are fitted to.
    ///
    /// They come in golden-ratio order, so any first few are spread evenly over the collection,
    /// and yet do not fall in step with a pattern such as front, back, front, back.
    pub fn sample(&self, count: usize) -> Vec<usize> {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let wanted = self.methods.iter().map(|(_, method)| method.sample_size()).max();
        let keyed = sorted((0..count).map(|number| ((number as u64).wrapping_mul(GOLDEN), number)));
        keyed.into_iter().take(wanted.unwrap_or(0)).map(|(_, number)| number).collect()
    }
}

/// A JPEG of the picture, no larger than `long_side`.
pub fn preview(picture: &Picture, long_side: u32) -> Result<Vec<u8>, PictureError> {
    Ok(picture::encode_jpeg(&*picture.scaled(long_side)?, PREVIEW_QUALITY))
}
