//! Which cells does a saved spreadsheet hold?

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{Cause, Fault};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the header is looked for, past title rows and Excel's `sep=` line.
const HEADER_LINES: usize = 50;
/// How .xlsx, .ods and .numbers files start, and how .xls files do.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub struct Table<const COLUMNS: usize> {
    /// The rows below the header that are not blank, each with the line that it starts on. Their
    /// trimmed cells are in the order of the columns asked for, and blank where the file has none.
    pub rows: Vec<(usize, [String; COLUMNS])>,
    pub other_columns: Vec<String>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    /// Reads the columns with these names. The first must be there, and holds paths.
    pub fn parse(bytes: &[u8], names: [&'static str; COLUMNS]) -> Result<Self, Fault> {
        let column = |heading: &str| names.iter().position(|it| heading.eq_ignore_ascii_case(it));
        let text = decode(bytes)?;
        let (header, mut below) = find_header(&text, names[0]).ok_or((1, Cause::NoHeader))?;
        let places: Vec<_> = header.cells.iter().map(|cell| column(cell)).collect();
        let mut known = places.iter().enumerate().filter(|(_, place)| place.is_some());
        if let Some((_, &Some(twice))) = known.find(|(at, place)| places[..*at].contains(place)) {
            return Err((header.line, Cause::RepeatedColumn(names[twice])));
        }

        let records = below.by_ref().collect::<Result<Vec<_>, _>>()?;
        let (columns, delimiter) = (places.len(), char::from(below.delimiter));
        // Some programs end every row with a delimiter. On some rows only, cells have slipped.
        let widest =
            records.iter().map(|record| record.cells.len()).min().unwrap_or(0).max(columns);
        let rows = records.into_iter().map(|Record { line, cells }| {
            if cells.len() > widest || cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
                return Err((line, Cause::Ragged { cells: cells.len(), columns, delimiter }));
            }
            let mut row = [const { String::new() }; COLUMNS];
            for (cell, place) in cells.into_iter().zip(&places) {
                if let Some(place) = *place {
                    row[place] = cell;
                }
            }
            if hides_a_row(&row, delimiter) {
                Err((line, Cause::UnclosedQuote))
            } else {
                Ok((line, row))
            }
        });
        let rows = rows.collect::<Result<_, _>>()?;
        let others =
            header.cells.into_iter().filter(|cell| !cell.is_empty() && column(cell).is_none());
        Ok(Self { rows, other_columns: others.collect() })
    }
}

/// The text, with every line ending in `\n`.
fn decode(bytes: &[u8]) -> Result<String, Fault> {
    if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
        return Err((1, Cause::Workbook));
    }
    // This follows a byte order mark to UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    match text
        .find(|letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER)
    {
        Some(place) => Err((1 + text[..place].matches('\n').count(), Cause::Encoding)),
        None => Ok(text),
    }
}

/// The first record that names `column` beside other columns, under any delimiter; failing that, the
/// first that names it alone. With it come the records below.
fn find_header<'a>(text: &'a str, column: &str) -> Option<(Record, Records<'a>)> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(place, _)| place + 1));
    let candidates = starts.zip(1..=HEADER_LINES).flat_map(|(start, line)| {
        DELIMITERS.into_iter().filter_map(move |delimiter| {
            let mut records = Records::new(&text[start..], line, delimiter);
            let header = records.read().ok()?;
            header
                .cells
                .iter()
                .any(|cell| cell.eq_ignore_ascii_case(column))
                .then_some((header, records))
        })
    });
    candidates.min_by_key(|(header, _)| header.cells.len() == 1)
}

/// Whether two stray quotes have made one cell of several rows: a later line of the cell then
/// names a file of the same type as the row's own.
fn hides_a_row(row: &[String], delimiter: char) -> bool {
    let path = &row[0];
    let Some(dot) = path.rfind('.') else { return false };
    let later_lines = row.iter().flat_map(|cell| cell.lines().skip(1));
    later_lines
        .flat_map(|line| line.split(delimiter))
        .any(|part| part.trim().ends_with(&path[dot..]))
}

struct Record {
    line: usize,
    cells: Vec<String>,
}

/// The records that are not blank.
///
/// The parser is fed cell by cell, because on its own it accepts any quoting, and takes a quote
/// after a space for text. Either would quietly put words in the wrong place.
struct Records<'a> {
    parser: csv_core::Reader,
    delimiter: u8,
    rest: &'a str,
    line: usize,
    unquoted: Vec<u8>,
}

impl<'a> Records<'a> {
    fn new(rest: &'a str, line: usize, delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { parser, delimiter, rest, line, unquoted: vec![0; rest.len()] }
    }

    fn read(&mut self) -> Result<Record, Fault> {
        let mut record = Record { line: self.line, cells: Vec::new() };
        let delimiter = char::from(self.delimiter);
        let is_padding =
            |letter: char| letter.is_whitespace() && ![delimiter, '\n'].contains(&letter);
        loop {
            // Files that were joined end to end keep their byte order marks.
            self.rest =
                self.rest.trim_start_matches(|letter| is_padding(letter) || letter == '\u{feff}');
            if let Some(rest) = self.rest.strip_prefix('\n').filter(|_| record.cells.is_empty()) {
                (self.rest, self.line) = (rest, self.line + 1);
                return Ok(record);
            }
            let (outcome, read, written) =
                self.parser.read_field(self.rest.as_bytes(), &mut self.unquoted);
            let ReadFieldResult::Field { record_end } = outcome else {
                return Err((self.line, Cause::UnclosedQuote));
            };
            let (typed, rest) = self.rest.split_at(read);
            if !is_well_quoted(typed.trim_end_matches(delimiter).trim_end()) {
                return Err((self.line, Cause::UnclosedQuote));
            }
            (self.rest, self.line) = (rest, self.line + typed.matches('\n').count());
            record.cells.push(String::from_utf8_lossy(&self.unquoted[..written]).trim().to_owned());
            if record_end {
                return Ok(record);
            }
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.read() {
                Ok(record) if record.cells.iter().all(String::is_empty) => {}
                other => return Some(other),
            }
        }
        None
    }
}

/// A cell that starts with a quote must end with one, and have only doubled ones between.
fn is_well_quoted(cell: &str) -> bool {
    cell.strip_prefix('"').is_none_or(|rest| {
        rest.strip_suffix('"').is_some_and(|inner| !inner.replace("\"\"", "").contains('"'))
    })
}
