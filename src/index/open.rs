//! An open index, and the calls that need only its catalog.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::catalog::{Catalog, Facets, Filter, Item};
use super::container::{Economy, Reader};
use super::error::IndexError;
use super::hash::Hash;
use super::io::{Attempt, Fetch, Request};
use super::manifest::{MANIFEST, Manifest};
use crate::method::{Model, Spec};
use crate::picture::Picture;

/// The fetched bytes that stay in memory: enough for `similar` and `detail` at 100,000 pictures.
const KEPT_BYTES: usize = 200 << 20;

/// A collection that can be searched. It fetches each part when a query first needs it.
pub struct Index<F> {
    pub(super) manifest: Manifest,
    pub(super) reader: Reader<F>,
    kept: Mutex<Kept>,
}

/// What earlier queries have worked out for later ones.
#[derive(Default)]
pub(super) struct Kept {
    /// The last filter, and who passed it.
    admitted: Option<(Filter, Arc<[bool]>)>,
    pub models: Vec<(Spec, Arc<dyn Model>)>,
    /// The last previews that served as examples, as a query is often adjusted and asked again.
    pub previews: Vec<(u32, Arc<Picture>)>,
}

/// A page of a collection.
pub struct Listing {
    /// How many pictures pass the filter.
    pub total: u32,
    /// The page, in path order.
    pub items: Vec<Item>,
}

impl<F: Fetch> Index<F> {
    /// Fetches the manifest.
    pub async fn open(files: F) -> Result<Self, IndexError> {
        let mut manifest = Err(IndexError::damaged(MANIFEST));
        for attempt in Attempt::ALL {
            manifest = Manifest::read(&files.fetch(&Request::whole(MANIFEST, attempt)).await?);
            if manifest.is_ok() {
                break;
            }
        }
        Ok(Self::new(manifest?, files))
    }

    pub(super) fn new(manifest: Manifest, files: F) -> Self {
        Self { manifest, reader: Reader::new(files), kept: Mutex::default() }.keeping(KEPT_BYTES)
    }

    /// Sets how many fetched bytes stay in memory for later queries.
    pub fn keeping(self, bytes: usize) -> Self {
        self.reader.keep(bytes);
        self
    }

    /// What the index holds.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Where its files come from.
    pub fn files(&self) -> &F {
        &self.reader.files
    }

    /// The hashes of its data files, in no order and with repeats.
    pub async fn data_files(&self) -> Result<Vec<Hash>, IndexError> {
        let mut files = Vec::new();
        for table in self.manifest.tables() {
            files.extend(self.reader.files_of(table).await?);
        }
        Ok(files)
    }

    /// Up to `limit` of the pictures that pass the filter, after the first `offset`.
    pub async fn list(
        &self,
        filter: &Filter,
        offset: usize,
        limit: usize,
    ) -> Result<Listing, IndexError> {
        let admitted = self.admitted(filter).await?;
        let passes = |&number: &u32| admitted.as_ref().is_none_or(|all| all[number as usize]);
        let passing = (0..self.manifest.count()).filter(passes);
        let page: Vec<u32> = passing.clone().skip(offset).take(limit).collect();
        let items = self.catalog().items(&page, Economy::Bytes).await?;
        Ok(Listing { total: passing.count() as u32, items })
    }

    /// Up to `limit` folders, as many tags and as many values of each facet: the largest.
    pub async fn facets(&self, limit: usize) -> Result<Facets, IndexError> {
        self.catalog().facets(limit).await
    }

    /// For each picture, whether it passes the filter; `None` if the filter has no condition.
    pub(super) async fn admitted(
        &self,
        filter: &Filter,
    ) -> Result<Option<Arc<[bool]>>, IndexError> {
        if let Some((_, admitted)) =
            self.kept().admitted.as_ref().filter(|(last, _)| last == filter)
        {
            return Ok(Some(admitted.clone()));
        }
        let Some(admitted) = self.catalog().admitted(filter).await? else { return Ok(None) };
        let admitted: Arc<[bool]> = admitted.into();
        self.kept().admitted = Some((filter.clone(), admitted.clone()));
        Ok(Some(admitted))
    }

    pub(super) fn catalog(&self) -> Catalog<'_, F> {
        Catalog { tables: &self.manifest.contents.catalog, reader: &self.reader }
    }

    pub(super) fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
