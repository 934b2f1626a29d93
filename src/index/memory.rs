//! An index that lives in memory, for measuring and for tests.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::build::{Encoder, Extract, Recipe, WriteError, Writer};
use super::catalog::Description;
use super::error::IndexError;
use super::io::{Fetch, Request, Sink};
use super::manifest::MANIFEST;
use super::open::Index;

/// Files in memory.
#[derive(Default)]
pub struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

impl Memory {
    /// Indexes pictures, given as paths and extracts in path order.
    pub fn index(
        recipe: &Recipe,
        pictures: Vec<(String, Extract)>,
    ) -> Result<Index<Self>, WriteError> {
        if pictures.is_empty() {
            return Err(WriteError::Count);
        }
        let files = Self::default();
        let sample = recipe.sample(pictures.len()).into_iter().map(|at| pictures[at].1.clone());
        let encoder = Encoder::fit(recipe, pictures.len(), sample);
        let mut writer = Writer::new(&encoder, &files)?;
        for (path, extract) in pictures {
            writer.push(encoder.encode(path, Description::default(), extract, &files)?, &files)?;
        }
        let manifest = writer.finish(None, &files)?;
        files.put(MANIFEST, manifest.file())?;
        Ok(Index::new(manifest, files).keeping(usize::MAX))
    }

    /// The files, by name.
    pub fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for Memory {
    fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }
}

impl Fetch for Memory {
    async fn fetch(&self, request: &Request) -> Result<Vec<u8>, IndexError> {
        let files = self.files();
        let file = files.get(&request.name).ok_or_else(|| IndexError::damaged(&request.name))?;
        let part =
            request.range.as_ref().and_then(|it| file.get(it.start as usize..it.end as usize));
        Ok(part.unwrap_or(file).to_vec())
    }
}
