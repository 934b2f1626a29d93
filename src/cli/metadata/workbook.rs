//! Reads the sheets of a workbook: .xlsx, .xlsm, .xlsb, .xls or .ods.

use std::io::Cursor;
use std::iter::repeat_n;

use calamine::{Data, Dimensions, Hyperlink, Range, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::error::{Cause, Fault, Place};
use super::headings::LINKS;
use super::reference::is_web_address;
use super::sheet::{Row, Sheet, find_header};

/// How a ZIP archive starts, and how Microsoft's older container does.
const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

/// The sheets that are in view and have a header. `names` are those of columns that it may have.
pub fn read(bytes: &[u8], names: &[&str]) -> Result<Vec<Sheet>, Fault> {
    // Failing to tell the format says nothing of why, so the commonest is asked.
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .or_else(|_| Xlsx::new(Cursor::new(bytes)).map(Sheets::Xlsx))
        .map_err(|error| Cause::Workbook(error.to_string()))?;
    let mut sheets = Vec::new();
    for calamine::Sheet { name, typ, visible } in workbook.sheets_metadata().to_vec() {
        if typ != SheetType::WorkSheet || visible != SheetVisible::Visible {
            continue;
        }
        let mut rows = rows(&mut workbook, &name)
            .map_err(|error| Cause::Workbook(format!("sheet {name:?}: {error}")))?;
        if let Some((_, header)) = find_header(&rows, names) {
            let below = rows.split_off(header + 1);
            let mut sheet = Sheet::new(Some(name.clone()), rows.swap_remove(header), below);
            if let Sheets::Xlsx(workbook) = &mut workbook {
                follow_links(
                    &mut sheet,
                    &workbook.hyperlinks_by_sheet_name(&name).unwrap_or_default(),
                );
            }
            sheets.push(sheet);
        }
    }
    if sheets.is_empty() {
        let sheet = workbook.sheet_names().into_iter().next();
        return Err(Cause::NoHeader.at(Place { sheet, line: 1 }));
    }
    Ok(sheets)
}

fn rows(workbook: &mut Workbook, sheet: &str) -> Result<Vec<Row>, calamine::Error> {
    let mut cells = workbook.worksheet_range(sheet)?;
    let merged = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(sheet)?,
        Sheets::Xlsb(workbook) => workbook.merge_cells_by_sheet_name(sheet)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(sheet)?,
        Sheets::Ods(_) => Vec::new(),
    };
    merged.iter().for_each(|area| fill_down(&mut cells, area));
    let (top, left) = cells.start().unwrap_or_default();
    let first_line = top as usize + 1;
    let filled =
        cells.rows().zip(first_line..).filter(|(row, _)| row.iter().any(|it| *it != Data::Empty));
    let row = |(cells, line): (&[Data], _)| {
        let texts = Vec::from_iter(cells.iter().map(text));
        Row::new(line, repeat_n("", left as usize).chain(texts.iter().map(String::as_str)))
    };
    Ok(filled.filter_map(row).collect())
}

/// In a column of links, a cell that shows `View record` stands for where it leads.
fn follow_links(sheet: &mut Sheet, links: &[Hyperlink]) {
    let columns = sheet.columns(&LINKS.concat());
    for Hyperlink { range, target, location, .. } in links {
        let (line, column) = (range.start.0 as usize + 1, range.start.1 as usize);
        if let Some(target) =
            target.as_ref().filter(|it| columns.contains(&column) && is_web_address(it))
            && let Ok(row) = sheet.rows.binary_search_by_key(&line, |row| row.line)
            && !is_web_address(sheet.rows[row].cell(column))
        {
            let fragment = location.as_ref().map(|it| format!("#{it}")).unwrap_or_default();
            sheet.rows[row].cells[column] = format!("{target}{fragment}");
        }
    }
}

/// A cell that is merged over several rows is meant for each, and stored for the first.
fn fill_down(cells: &mut Range<Data>, &Dimensions { start: (top, column), end }: &Dimensions) {
    let (Some(value), Some((last, _))) = (cells.get_value((top, column)).cloned(), cells.end())
    else {
        return;
    };
    (top + 1..=end.0.min(last)).for_each(|row| cells.set_value((row, column), value.clone()));
}

fn text(cell: &Data) -> String {
    match cell {
        Data::Error(_) => String::new(),
        // A spreadsheet shows 15 digits, which hides the errors of its sums.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(moment) if moment.is_datetime() => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        other => other.to_string(),
    }
}
