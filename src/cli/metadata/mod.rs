//! What does the publisher's spreadsheet say of each picture?

mod link;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use icu_normalizer::ComposingNormalizer;

use crate::index::Details;
pub use table::Table;

const COLUMNS: [&str; 5] = ["path", "title", "url", "tags", "image"];
type Row = [String; COLUMNS.len()];

/// Why a metadata file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum MetadataError {
    #[error("cannot read the metadata file {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{}, line {line}: {cause}", file.display())]
    Invalid { file: PathBuf, line: usize, cause: Cause },
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("this is a workbook, not text; save it as \"CSV UTF-8\"")]
    Workbook,
    #[error("the text is not UTF-8; save the file as \"CSV UTF-8\"")]
    Encoding,
    #[error(
        "no header row with a `path` column; the first row should name the columns, as in \
         `path,title,url,tags,image`"
    )]
    NoHeader,
    #[error("two columns are called `{0}`; rename or remove one")]
    RepeatedColumn(&'static str),
    #[error(
        "a quote is not closed at the end of its cell; put quotes around the whole cell, and write \
         each quote inside it twice"
    )]
    UnclosedQuote,
    #[error(
        "the row has {cells} cells but the header has {columns}; put quotes around any cell that \
         contains {delimiter:?}"
    )]
    Ragged { cells: usize, columns: usize, delimiter: char },
    #[error("{path:?} is also on line {first}, with other details; keep one of the two rows")]
    Conflict { path: String, first: usize },
    #[error("{0:?} is not allowed as a link; use https://, http:// or a relative link")]
    ForbiddenLink(String),
    #[error("{0:?} needs https:// before it, or ./ if it is a relative link")]
    BareHost(String),
}

/// A cause, and the line that it is on.
type Fault = (usize, Cause);

/// A part of the file that had no effect. Each displays as a line for the build's summary.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unused {
    #[error("line {line}: no picture was indexed at `{path}` within the folder")]
    Row { line: usize, path: String },
    #[error("line {line}: the row has no path")]
    Pathless { line: usize },
    #[error("the column {0:?} is none of path, title, url, tags and image")]
    Column(String),
}

struct Record {
    line: usize,
    /// As it was typed.
    path: String,
    details: Details,
    is_taken: bool,
}

/// The rows of a metadata file, by path.
#[derive(Default)]
pub struct Metadata {
    records: HashMap<String, Record>,
    pathless: Vec<usize>,
    other_columns: Vec<String>,
}

/// Reads a CSV file as spreadsheets save it.
pub fn read(file: &Path) -> Result<Metadata, MetadataError> {
    let bytes = fs::read(file).map_err(|error| MetadataError::Unreadable(file.into(), error))?;
    Metadata::parse(&bytes).map_err(|(line, cause)| MetadataError::Invalid {
        file: file.into(),
        line,
        cause,
    })
}

impl Metadata {
    fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let Table { rows, other_columns } = Table::parse(bytes, COLUMNS)?;
        let mut metadata = Self { other_columns, ..Self::default() };
        for (line, row) in rows {
            metadata.add(line, row).map_err(|cause| (line, cause))?;
        }
        Ok(metadata)
    }

    fn add(&mut self, line: usize, [path, title, url, tags, image]: Row) -> Result<(), Cause> {
        if path.is_empty() {
            self.pathless.push(line);
            return Ok(());
        }
        let details = Details {
            title: words(&title),
            url: link::checked(url)?,
            tags: split_tags(&tags),
            image: link::checked(image)?,
        };
        match self.records.entry(path_key(&path)) {
            Entry::Vacant(entry) => {
                entry.insert(Record { line, path, details, is_taken: false });
                Ok(())
            }
            Entry::Occupied(entry) if entry.get().details == details => Ok(()),
            Entry::Occupied(entry) => Err(Cause::Conflict { path, first: entry.get().line }),
        }
    }

    /// The details of the picture at `path` in the indexed folder. Its row then counts as used.
    pub fn take(&mut self, path: &str) -> Option<Details> {
        let record = self.records.get_mut(&path_key(path))?;
        record.is_taken = true;
        Some(record.details.clone())
    }

    /// The columns that mean nothing here, and the rows that no picture took, in the file's order.
    pub fn unused(self) -> Vec<Unused> {
        let untaken = self.records.into_values().filter(|record| !record.is_taken);
        let mut rows: Vec<_> = untaken
            .map(|Record { line, path, .. }| (line, Unused::Row { line, path }))
            .chain(self.pathless.into_iter().map(|line| (line, Unused::Pathless { line })))
            .collect();
        rows.sort_by_key(|&(line, _)| line);
        let columns = self.other_columns.into_iter().map(Unused::Column);
        columns.chain(rows.into_iter().map(|(_, row)| row)).collect()
    }
}

/// One spelling for all the ways of writing a path.
pub fn path_key(path: &str) -> String {
    let names: Vec<_> =
        path.trim().split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")).collect();
    composed(&names.join("/"))
}

/// Text on one line, with single spaces and composed accents, unless it is blank.
fn words(text: &str) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| composed(&words.join(" ")))
}

fn composed(text: &str) -> String {
    ComposingNormalizer::new_nfc().normalize(text).into()
}

fn split_tags(cell: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let tags = cell.split([',', ';', '|', '\n']).filter_map(words);
    tags.filter(|tag| seen.insert(tag.clone())).collect()
}
