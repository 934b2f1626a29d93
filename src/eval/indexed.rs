//! The method under test, with its index in memory.

use std::time::{Duration, Instant};

use crate::index::{
    Example, Extract, Index, Memory, Query, QueryError, Recipe, RecipeError, WriteError,
};
use crate::method::{Hit, Options, Spec};

/// Queries come from the files, so previews are never read and may as well be tiny.
const PREVIEW_SIZE: u32 = 32;

/// What the default search is called among methods.
const DEFAULT_SEARCH: &str = "default";

/// A collection, indexed for one method or for the default search.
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
    /// The recipe for one method alone, or else for the default search.
    pub fn recipe(method: Option<Spec>, size: u32) -> Result<Recipe, RecipeError> {
        let specs = method.map_or_else(Spec::default_searches, |spec| vec![spec]);
        Recipe::new(&specs, size, PREVIEW_SIZE)
    }

    /// Indexes paths and extracts, in path order, which together took `time` to extract.
    pub fn new(
        recipe: &Recipe,
        pictures: Vec<(String, Extract)>,
        time: Duration,
    ) -> Result<Self, WriteError> {
        let count = pictures.len() as u32;
        let index = Memory::index(recipe, pictures)?;
        let methods = index.manifest().methods();
        let bytes = methods.iter().map(|method| method.bytes).sum::<u64>() / u64::from(count);
        let method = if let [only] = &methods[..] { &only.name } else { DEFAULT_SEARCH };
        Ok(Self { index, method: method.into(), bytes, extraction: time / count })
    }

    /// The best matches for an example, and the time that they took. `without` has the numbers of
    /// pictures to leave out of the index.
    pub fn search(
        &self,
        example: Example,
        without: &[u32],
        options: Options,
    ) -> Result<(Vec<Hit>, Duration), QueryError> {
        let query = Query { examples: vec![example], options, without, ..Query::default() };
        let started = Instant::now();
        let hits = pollster::block_on(self.index.rank(&query))?;
        Ok((hits, started.elapsed()))
    }
}
