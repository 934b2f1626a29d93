//! A table of text under a header, from a file of any kind.

use std::cmp::Reverse;

use super::error::{Cause, Fault, Place};
use super::headings;
use super::reference::{file_names, is_picture_name};
use crate::cli::text::listed;

/// How far down the header is looked for, past title rows and Excel's `sep=` line.
pub const HEADER_ROWS: usize = 50;

/// A row that is not blank.
#[derive(Clone)]
pub struct Row {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// Without spaces around them.
    pub cells: Vec<String>,
}

impl Row {
    /// `None` if all the cells are blank.
    pub fn new<'a>(line: usize, cells: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        // Files that were joined end to end keep their byte order marks.
        let is_padding =
            |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\0');
        let cells =
            Vec::from_iter(cells.into_iter().map(|it| it.trim_matches(is_padding).to_owned()));
        cells.iter().any(|cell| !cell.is_empty()).then_some(Self { line, cells })
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// How much a row looks like a header; the greatest looks most so.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    known_names: usize,
    is_as_wide_as_the_table: bool,
    line: Reverse<usize>,
    names: usize,
}

/// The place of the row that looks most like a header. The command line mentions `names`.
pub fn find_header(rows: &[Row], names: &[&str]) -> Option<(Likeness, usize)> {
    let names = Vec::from_iter(names.iter().map(|name| headings::key(name)));
    let top = &rows[..rows.len().min(HEADER_ROWS)];
    let judge = |(place, row): (usize, &Row)| {
        let filled = row.cells.iter().filter(|cell| !cell.is_empty());
        let keys = Vec::from_iter(filled.map(|cell| headings::key(cell)));
        // `Image` and `Item` are also what a column of types says, in row after row.
        let recurs = |(column, cell): &(usize, &String)| {
            top.iter().filter(|other| other.cell(*column) == *cell).count() > 1
        };
        let once =
            row.cells.iter().enumerate().filter(|it| !recurs(it)).map(|it| headings::key(it.1));
        let known =
            once.filter(|key| !key.is_empty() && (headings::is_known(key) || names.contains(key)));
        let width = row.cells.len();
        let margin =
            top.iter().map(|it| it.cells.iter().take_while(|it| it.is_empty()).count()).min();
        let likeness = Likeness {
            known_names: if keys.len() > 1 || keys == ["path"] { known.count() } else { 0 },
            is_as_wide_as_the_table: keys.len() >= (width - margin.unwrap_or(0)).div_ceil(2).max(2)
                && rows.get(place + 1).is_none_or(|next| next.cells.len() == width),
            line: Reverse(row.line),
            names: keys.len(),
        };
        let mut words =
            row.cells.iter().flat_map(|cell| cell.split([';', '|'])).flat_map(file_names);
        (!words.any(is_picture_name)).then_some((likeness, place))
    };
    top.iter().enumerate().filter_map(judge).max()
}

pub struct Sheet {
    /// Its name in a workbook.
    pub name: Option<String>,
    pub header: Row,
    /// The [key](headings::key) of each heading.
    pub keys: Vec<String>,
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn new(name: Option<String>, header: Row, rows: Vec<Row>) -> Self {
        let keys = header.cells.iter().map(|heading| headings::key(heading)).collect();
        Self { name, header, keys, rows }
    }

    pub fn place(&self, row: &Row) -> Place {
        Place { sheet: self.name.clone(), line: row.line }
    }

    /// A fault of its columns.
    pub fn fault(&self, cause: Cause) -> Fault {
        cause.at(self.place(&self.header))
    }

    /// The columns that have one of these keys.
    pub fn columns(&self, keys: &[&str]) -> Vec<usize> {
        (0..self.keys.len()).filter(|&column| keys.contains(&&*self.keys[column])).collect()
    }

    /// The columns that the publisher means by a name: at least one.
    pub fn named(&self, name: &str) -> Result<Vec<usize>, Fault> {
        let mut columns = self.columns(&[&headings::key(name)]);
        if columns.iter().any(|&column| self.header.cell(column) == name) {
            columns.retain(|&column| self.header.cell(column) == name);
        }
        if columns.is_empty() {
            let columns = self.listed(0..self.keys.len());
            return Err(self.fault(Cause::NoColumn { wanted: name.into(), columns }));
        }
        Ok(columns)
    }

    /// The cells of a column that are not blank.
    pub fn filled(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The headings of these columns, for a message.
    pub fn listed(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let headings = columns.into_iter().map(|column| self.header.cell(column));
        listed(headings.filter(|heading| !heading.is_empty()))
    }
}
