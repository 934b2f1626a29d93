//! The file that says which pictures each photo shows.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::cli::folder::Entry;
use crate::cli::metadata::{Sheet, path_key, read_sheets};
use crate::cli::options::parse_region;
use crate::eval::photos::Photo;

const COLUMNS: [&str; 3] = ["path", "query", "region"];

pub struct Truth {
    file: PathBuf,
    rows: Vec<(usize, [String; COLUMNS.len()])>,
}

impl Truth {
    pub fn read(file: &Path) -> Result<Self> {
        let has_header = |sheet: &&Sheet| COLUMNS[..2].iter().all(|name| sheet.named(name).is_ok());
        let sheets = read_sheets(file, &COLUMNS)?;
        let mut rows = Vec::new();
        for sheet in sheets.iter().filter(has_header) {
            let columns = COLUMNS.map(|name| sheet.columns(&[name]).first().copied());
            rows.extend(sheet.rows.iter().map(|row| {
                (row.line, columns.map(|it| it.map_or("", |column| row.cell(column)).to_owned()))
            }));
        }
        ensure!(
            rows.iter().any(|(_, [_, query, _])| !query.is_empty()),
            "{} needs a header row, as in `query,path`, and rows below it",
            file.display()
        );
        Ok(Self { file: file.into(), rows })
    }

    /// Each query and region that the file names, with its number among the `queries`, in order.
    pub fn photos(&self, queries: &[Entry], pictures: &[Entry]) -> Result<Vec<(usize, Photo)>> {
        let [query_numbers, picture_numbers] = [queries, pictures].map(|entries| {
            HashMap::<_, _>::from_iter(entries.iter().map(|entry| path_key(&entry.path)).zip(0..))
        });
        let mut photos = BTreeMap::new();
        let mut add = |[path, query, region]: &[String; COLUMNS.len()]| {
            let number: &usize = (query_numbers.get(&path_key(query)))
                .with_context(|| format!("there is no picture `{query}` among the queries"))?;
            let region = (!region.is_empty()).then(|| parse_region(region)).transpose();
            let region = region.map_err(|cause| anyhow!("bad region: {cause}"))?;
            let photo = Photo { path: queries[*number].path.clone(), region, sources: Vec::new() };
            let photo = photos.entry((*number, region.map(<[u32; 4]>::from))).or_insert(photo);
            if !path.is_empty() {
                let source = (picture_numbers.get(&path_key(path)))
                    .with_context(|| format!("there is no picture `{path}` in the collection"))?;
                photo.sources.retain(|&other| other != *source as u32);
                photo.sources.push(*source as u32);
            }
            anyhow::Ok(())
        };
        for (line, row) in &self.rows {
            add(row).with_context(|| format!("{}, line {line}", self.file.display()))?;
        }
        Ok(photos.into_iter().map(|((number, _), photo)| (number, photo)).collect())
    }
}
