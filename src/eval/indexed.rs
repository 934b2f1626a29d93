//! The method under test, with its index in memory.

use std::time::{Duration, Instant};

use crate::index::{
    Extract, Index, Memory, Query, QueryError, Recipe, RecipeError, Subject, WriteError,
};
use crate::method::{Hit, Options, Spec};
use crate::picture::Picture;

/// Queries come from the files, so previews are never read and may as well be tiny.
const PREVIEW_SIZE: u32 = 32;

/// A collection, indexed for one method.
pub struct Indexed {
    index: Index<Memory>,
    /// The method's name.
    pub method: String,
    /// The index's bytes for the method, a picture.
    pub bytes: u64,
    /// The mean time of one thread to read, decode and extract a picture.
    pub extraction: Duration,
}

impl Indexed {
    /// The recipe for one method alone.
    pub fn recipe(spec: Spec, size: u32) -> Result<Recipe, RecipeError> {
        Recipe::new(&[spec], size, PREVIEW_SIZE)
    }

    /// Indexes paths and extracts, in path order, which together took `time` to extract.
    pub fn new(
        recipe: &Recipe,
        pictures: Vec<(String, Extract)>,
        time: Duration,
    ) -> Result<Self, WriteError> {
        let count = pictures.len() as u32;
        let index = Memory::index(recipe, pictures)?;
        let method = index.manifest().methods().remove(0);
        let (bytes, extraction) = (method.bytes / u64::from(count), time / count);
        Ok(Self { index, method: method.name, bytes, extraction })
    }

    /// The best matches for a picture, and the time that they took. `without` is the number of a
    /// picture to leave out of the index.
    pub fn search(
        &self,
        picture: &Picture,
        without: Option<usize>,
        options: Options,
    ) -> Result<(Vec<Hit>, Duration), QueryError> {
        let without = without.map(|number| number as u32);
        let query = Query { options, without, ..Query::like(Subject::Picture(picture)) };
        let started = Instant::now();
        let hits = pollster::block_on(self.index.rank(&query))?;
        Ok((hits, started.elapsed()))
    }
}
