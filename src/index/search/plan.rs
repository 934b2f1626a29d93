//! Gathers what a search starts from: its method, that method's tables, and its examples.

use std::sync::Arc;

use futures_util::future::try_join;

use super::error::QueryError;
use super::query::{Example, Query, Subject};
use crate::geometry::{Rect, Size};
use crate::index::catalog::{Field, Item, Preview};
use crate::index::container::Table;
use crate::index::error::IndexError;
use crate::index::hash::Hash;
use crate::index::io::{Attempt, Fetch, Request};
use crate::index::manifest::{MANIFEST, MODEL, StoredMethod};
use crate::index::open::Index;
use crate::method::{self, Access, Model, Options, Search, Spec};
use crate::picture::{Limits, Picture};

/// A decoded preview takes about 2 MB.
const KEPT_PREVIEWS: usize = 8;

/// A query with its method loaded and its examples at hand.
pub struct Plan<'a> {
    pub query: &'a Query<'a>,
    pub spec: Spec,
    /// The method's tables, in its own order.
    pub tables: Vec<(Access, &'a Table)>,
    model: Arc<dyn Model>,
    subjects: Vec<Resolved<'a>>,
}

enum Resolved<'a> {
    File(&'a Picture),
    Preview(Arc<Picture>),
    Records(Vec<Vec<u8>>, Size),
}

impl Plan<'_> {
    /// About how many bytes a search reads of each table.
    pub fn bytes_read(&self) -> impl Iterator<Item = u64> {
        self.tables.iter().map(|(access, table)| table.bytes_read(*access))
    }

    /// The method, and about how many bytes a search reads in all.
    pub fn cost(&self) -> (Spec, u64) {
        (self.spec, self.bytes_read().fold(0, u64::saturating_add))
    }

    pub fn start(&self, top: usize) -> Result<Box<dyn Search + '_>, QueryError> {
        let examples = self.query.examples.iter().zip(&self.subjects).map(|(example, subject)| {
            let subject = match subject {
                Resolved::File(picture) => method::Subject::Pixels(picture),
                Resolved::Preview(picture) => method::Subject::Pixels(picture),
                Resolved::Records(records, size) => {
                    method::Subject::Records { records: slices(records), size: *size }
                }
            };
            let Example { region, negative, .. } = *example;
            method::Example {
                subject,
                region,
                negative,
                is_indexed: matches!(example.subject, Subject::Path(_)),
            }
        });
        let options = Options { top, ..self.query.options };
        Ok(self.model.search(&examples.collect::<Vec<_>>(), &options)?)
    }
}

impl<F: Fetch> Index<F> {
    /// The picture at this path.
    pub async fn item(&self, path: &str) -> Result<Item, QueryError> {
        Ok(self.find(path).await?.1)
    }

    /// The fields of the picture at this path.
    pub async fn fields(&self, path: &str) -> Result<Vec<Field>, QueryError> {
        Ok(self.catalog().fields(self.find(path).await?.0).await?)
    }

    /// The first `limit` pictures of the thing that this one shows: its group, or those with its link.
    pub async fn views(&self, path: &str, limit: usize) -> Result<Vec<Item>, QueryError> {
        Ok(self.catalog().views(&self.item(path).await?, limit).await?)
    }

    pub(super) async fn find(&self, path: &str) -> Result<(u32, Item), QueryError> {
        self.catalog().find(path).await?.ok_or_else(|| QueryError::UnknownPath(path.to_owned()))
    }

    pub(super) async fn plan<'a>(
        &'a self,
        query: &'a Query<'a>,
        spec: Spec,
    ) -> Result<Plan<'a>, QueryError> {
        let stored = self.stored(spec)?;
        let tables = self.tables_of(spec, stored)?;
        let model = self.model(spec, stored).await?;
        let mut plan = Plan { query, spec, tables, model, subjects: Vec::new() };
        for example in &query.examples {
            plan.subjects.push(self.resolve(example, &plan).await?);
        }
        Ok(plan)
    }

    /// One picture's record in each numbered table.
    pub(super) async fn records(
        &self,
        plan: &Plan<'_>,
        number: u32,
    ) -> Result<Vec<Vec<u8>>, IndexError> {
        let mut records = Vec::new();
        for (_, table) in plan.tables.iter().filter(|(access, _)| access.is_numbered()) {
            records.push(self.reader.record(table, number).await?);
        }
        Ok(records)
    }

    fn stored(&self, wanted: Spec) -> Result<&StoredMethod, QueryError> {
        self.manifest.stored(wanted).ok_or_else(|| {
            let methods = &self.manifest.contents.methods;
            let names: Vec<_> = methods.iter().map(|stored| &*stored.name).collect();
            let offered = format!("`{}`", names.join("`, `"));
            QueryError::MethodNotBuilt { wanted: wanted.to_string(), offered }
        })
    }

    fn tables_of<'a>(
        &self,
        spec: Spec,
        stored: &'a StoredMethod,
    ) -> Result<Vec<(Access, &'a Table)>, IndexError> {
        let about = spec.about();
        if stored.version != about.version {
            let (found, known) = (stored.version.into(), about.version);
            return Err(IndexError::Version { of: about.name, found, known });
        }
        let tables = about.tables.iter().map(|&method::Table { name, access }| {
            let fits = |it: &&Table| !access.is_numbered() || it.count() == self.manifest.count();
            Some((access, stored.table(name).filter(fits)?))
        });
        tables.collect::<Option<_>>().ok_or_else(|| IndexError::damaged(MANIFEST))
    }

    async fn model(&self, spec: Spec, stored: &StoredMethod) -> Result<Arc<dyn Model>, IndexError> {
        if let Some((_, model)) = self.kept().models.iter().find(|(kept, _)| *kept == spec) {
            return Ok(model.clone());
        }
        let fitted = async {
            match stored.table(MODEL).filter(|model| model.count() > 0) {
                Some(model) => self.reader.record(model, 0).await,
                None => Ok(Vec::new()),
            }
        };
        let tables = stored.tables.iter().map(|(_, table)| table);
        let tables: Vec<_> = tables.chain([&self.catalog().tables.items]).collect();
        let (fitted, ()) = try_join(fitted, self.reader.prepare(&tables)).await?;

        let method = spec.method(self.manifest.size()).ok();
        let model = method.and_then(|method| method.load(&fitted).ok());
        let model: Arc<dyn Model> = model.ok_or_else(|| IndexError::damaged(MANIFEST))?.into();
        self.kept().models.push((spec, model.clone()));
        Ok(model)
    }

    async fn resolve<'a>(
        &self,
        example: &Example<'a>,
        plan: &Plan<'_>,
    ) -> Result<Resolved<'a>, QueryError> {
        let path = match example.subject {
            Subject::Path(path) => path,
            Subject::Picture(picture) => {
                check_region(example.region, picture.size())?;
                return Ok(Resolved::File(picture));
            }
        };
        let (number, item) = self.find(path).await?;
        check_region(example.region, item.size)?;
        if plan.model.searches_from_records(example.region.is_some(), &plan.query.options) {
            Ok(Resolved::Records(self.records(plan, number).await?, item.size))
        } else {
            Ok(Resolved::Preview(self.preview(number, &item).await?))
        }
    }

    /// The decoded preview of the picture with this number and this item.
    pub(crate) async fn preview(
        &self,
        number: u32,
        item: &Item,
    ) -> Result<Arc<Picture>, IndexError> {
        let kept = || Some(self.kept().previews.iter().find(|it| it.0 == number)?.1.clone());
        if let Some(picture) = kept() {
            return Ok(picture);
        }
        let stand_ins = &self.catalog().tables.stand_ins;
        let file = match item.preview {
            Preview::File(hash) => self.preview_file(hash).await?,
            Preview::StandIn(record) if record < stand_ins.count() => {
                self.reader.record(stand_ins, record).await?
            }
            Preview::StandIn(_) => Vec::new(),
        };
        // The other method of the default search may have been quicker.
        if let Some(picture) = kept() {
            return Ok(picture);
        }
        let damaged = |_| IndexError::damaged(item.preview.name().unwrap_or(MANIFEST.into()));
        let picture = Picture::open(file, Limits::default()).map_err(damaged)?;
        let picture = Arc::new(picture.standing_in_for(item.size));
        picture.decode().map_err(damaged)?;
        let previews = &mut self.kept().previews;
        previews.truncate(KEPT_PREVIEWS - 1);
        previews.insert(0, (number, picture.clone()));
        Ok(picture)
    }

    /// Some hosts recompress pictures, so one that fails its hash will do if it is what the host
    /// itself gives, past every cache and twice alike.
    async fn preview_file(&self, hash: Hash) -> Result<Vec<u8>, IndexError> {
        let name = hash.preview_name();
        let mut before = hash;
        for attempt in Attempt::ALL {
            let file = self.files().fetch(&Request::whole(&name, attempt)).await?;
            let found = Hash::of(&file);
            if found == hash || (attempt == Attempt::Last && found == before) {
                return Ok(file);
            }
            before = found;
        }
        Err(IndexError::damaged(name))
    }
}

fn check_region(region: Option<Rect>, size: Size) -> Result<(), QueryError> {
    match region {
        Some(region) if region.intersection(Rect::whole(size)) != Some(region) => {
            Err(QueryError::BadRegion { region, size })
        }
        _ => Ok(()),
    }
}

pub fn slices(records: &[Vec<u8>]) -> Vec<&[u8]> {
    records.iter().map(Vec::as_slice).collect()
}
