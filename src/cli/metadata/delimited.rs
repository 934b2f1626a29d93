//! Reads CSV as spreadsheets save it and as people type it.

use csv::{ReaderBuilder, StringRecord};

use super::error::{Cause, Fault};
use super::reference::is_picture_name;
use super::sheet::{HEADER_ROWS, Row, Sheet, find_header};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

struct Record<'a> {
    row: Row,
    /// Its text as it was typed.
    typed: &'a str,
    /// Whether each cell of several lines [is closed](is_closed).
    is_closed: bool,
}

/// `names` are those of columns that the header is expected to have.
pub fn read(bytes: &[u8], names: &[&str]) -> Result<Sheet, Fault> {
    let text = decode(bytes)?;
    let header_in = |text: &str, delimiter| {
        let top = records(text, delimiter).take(HEADER_ROWS + 1).map(|record| record.row);
        find_header(&Vec::from_iter(top), names)
    };
    // Of those that do equally well, the last is taken.
    let delimiter =
        DELIMITERS.into_iter().rev().max_by_key(|&it| header_in(&text, it).map(|it| it.0));
    let delimiter = delimiter.unwrap_or(DELIMITERS[0]);

    let text = without_spaces_before_quotes(&text, delimiter);
    let (_, header) = header_in(&text, delimiter).ok_or(Cause::NoHeader.on(1))?;
    let table = Vec::from_iter(records(&text, delimiter).skip(header));
    let columns = table[0].row.cells.len();
    // Some programs end every row with a delimiter. On some rows only, cells have slipped.
    let widest = table[1..].iter().map(|it| it.row.cells.len()).min().unwrap_or(0).max(columns);
    for record @ Record { row, .. } in &table {
        let cells = row.cells.len();
        if !record.is_closed || hides_a_row(record, delimiter) {
            return Err(Cause::UnclosedQuote.on(row.line));
        } else if cells > widest || row.cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
            return Err(Cause::Ragged { cells, columns, delimiter }.on(row.line));
        }
    }
    let mut rows = Vec::from_iter(table.into_iter().map(|record| record.row));
    Ok(Sheet::new(None, rows.remove(0), rows))
}

/// The text, with every line ending in `\n`.
fn decode(bytes: &[u8]) -> Result<String, Fault> {
    // This follows a byte order mark to UTF-16. Without the mark, that has a NUL at its start.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let malformed = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed);
    match text.bytes().take(2).position(|byte| byte == 0).or(malformed) {
        Some(place) => Err(Cause::Encoding.on(1 + text[..place].matches('\n').count())),
        None => Ok(text),
    }
}

/// The records that are not blank.
fn records(text: &str, delimiter: char) -> impl Iterator<Item = Record<'_>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), StringRecord::new());
    let all = std::iter::from_fn(move || {
        let start = reader.position().clone();
        reader.read_record(&mut record).expect("text in memory always parses").then_some(())?;
        let read = &text[start.byte() as usize..reader.position().byte() as usize];
        let typed = read.trim_start_matches('\n');
        let line = start.line() as usize + read.len() - typed.len();
        let mut of_several_lines = record.iter().filter(|cell| cell.contains('\n'));
        let is_closed = of_several_lines.all(|cell| is_closed(cell, typed, delimiter));
        Some(Row::new(line, cells(&record, typed, delimiter)).map(|row| Record {
            row,
            typed,
            is_closed,
        }))
    });
    all.flatten()
}

/// Gives `"Blue" tile` its quotes back, and leaves none in an empty cell that follows a space.
fn cells<'a>(record: &'a StringRecord, typed: &'a str, delimiter: char) -> Vec<&'a str> {
    let typed: Vec<_> = typed.split(delimiter).map(str::trim).collect();
    let is_plain = typed.len() == record.len() && record.iter().all(|cell| !cell.contains('\n'));
    let cell = |(column, cell): (usize, &'a str)| match typed.get(column) {
        Some(typed) if is_plain && typed.starts_with('"') && !typed.ends_with('"') => *typed,
        _ if cell.starts_with(' ') && cell.trim() == "\"\"" => "",
        _ => cell,
    };
    record.iter().enumerate().map(cell).collect()
}

/// In `a, "b"` the parser would take the quotes for text.
///
/// Within a quoted cell, an odd number of quotes is always followed by the cell's end. Anywhere
/// else they open a cell.
fn without_spaces_before_quotes(text: &str, delimiter: char) -> String {
    let mut tidy = String::with_capacity(text.len());
    for part in text.split_inclusive([delimiter, '\n']) {
        let unpadded = part.trim_start_matches([' ', '\u{a0}', '\u{feff}']);
        let rest = unpadded.trim_start_matches('"');
        let opens = (unpadded.len() - rest.len()) % 2 == 1 && !rest.starts_with([delimiter, '\n']);
        tidy.push_str(if opens { unpadded } else { part });
    }
    tidy
}

/// Whether a cell ends at a quote of its own, and not at the next stray one or the end of the file.
fn is_closed(cell: &str, typed: &str, delimiter: char) -> bool {
    let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
    let mut afters = typed.split(&quoted).skip(1);
    afters.any(|after| after.trim_start_matches(' ').starts_with([delimiter, '\n']))
}

/// Whether two stray quotes have closed each other around the end of a row. One of the lines then
/// has all the cells of a row, and another picture.
fn hides_a_row(Record { row, typed, .. }: &Record, delimiter: char) -> bool {
    let is_another_row = |line: &str| {
        let cells = Vec::from_iter(line.split(delimiter).map(|it| it.trim().trim_matches('"')));
        let names_another = |(own, other): (&String, &&str)| {
            let is_new = !row.cells.iter().any(|cell| !cell.contains('\n') && cell.contains(other));
            !own.contains('\n') && is_picture_name(own) && is_picture_name(other) && is_new
        };
        cells.len() >= row.cells.len()
            && cells.iter().any(|cell| !cell.is_empty() && !is_picture_name(cell))
            && row.cells.iter().zip(&cells).any(names_another)
    };
    typed.trim_end().contains('\n') && typed.lines().any(is_another_row)
}
