use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};

use super::exports::{SHOP, SHOPIFY, WOOCOMMERCE};
use super::*;

/// A sheet with the cells of a CSV file, from C2 on. Numbers are stored as numbers.
fn add_sheet<'a>(workbook: &'a mut Workbook, name: &str, csv: &str) -> &'a mut Worksheet {
    let sheet = workbook.add_worksheet().set_name(name).unwrap();
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
    for (row, record) in (1..).zip(reader.records()) {
        for (column, cell) in (2..).zip(&record.unwrap()) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    sheet
}

fn saved(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.iter().for_each(|(name, csv)| _ = add_sheet(&mut workbook, name, csv));
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_says_what_its_csv_does_among_sheets_of_notes() {
    for (csv, link) in [(SHOPIFY, "--link=p/{Handle}"), (WOOCOMMERCE, "--link=?p={ID}")] {
        let workbook = saved(&[
            ("Read me", "Exported today"),
            ("Products", csv),
            ("Totals", "name,sum\nall,2"),
        ]);
        assert_eq!(SHOP.with(&[link]).read(workbook).0, SHOP.with(&[link]).read(csv).0);
    }
}

#[test]
fn every_sheet_in_view_counts() {
    let mut workbook = Workbook::new();
    add_sheet(&mut workbook, "Tiles", "file,title\na.jpg,Tile");
    add_sheet(&mut workbook, "Cloth", "Title,Photo\nCloth,b.jpg");
    add_sheet(&mut workbook, "Drafts", "file,title\nc.jpg,Private").set_hidden(true);
    assert_eq!(ABC.titles(workbook.save_to_buffer().unwrap()), "Tile|Cloth||");
}

#[test]
fn a_sheet_of_donors_gives_no_title_and_one_without_a_field_still_counts() {
    let donors = ("Donors", "file,name\na.jpg,Private\nc.jpg,Private");
    let workbook = saved(&[
        donors,
        ("Cards", "file,title,date\na,Mill,1910"),
        ("Maps", "file,title\nb,Coast"),
    ]);
    assert_eq!(ABC.with(&["--field=date"]).titles(&workbook), "Mill|Coast||");
    ABC.with(&["--field=year"]).refuses(&workbook, "there is no column `year`");
}

#[test]
fn a_cell_of_a_link_stands_for_where_it_leads() {
    let mut workbook = Workbook::new();
    let sheet = add_sheet(&mut workbook, "Cards", "file,title,link\na.jpg");
    sheet.write_url_with_text(2, 3, "https://example.org/a", "Mill").unwrap();
    sheet.write_url_with_text(2, 4, "https://example.org/b#c", "View record").unwrap();
    let details = ABC.details(workbook.save_to_buffer().unwrap()).remove(0);
    assert_eq!(
        (&*details.title.unwrap(), &*details.url.unwrap()),
        ("Mill", "https://example.org/b#c")
    );
}

#[test]
fn merged_cells_dates_and_sums_read_as_they_are_shown() {
    let mut workbook = Workbook::new();
    let sheet = add_sheet(&mut workbook, "Cards", "file,title\na.jpg\nb.jpg\nc.jpg\nd.jpg");
    sheet.merge_range(2, 3, 3, 3, "Mill", &Format::new()).unwrap();
    let date = ExcelDateTime::from_ymd(1912, 4, 15).unwrap();
    sheet.write_with_format(4, 3, &date, &Format::new().set_num_format("d/m/yyyy")).unwrap();
    sheet.write(5, 3, 0.1 + 0.2).unwrap();
    assert_eq!(ABC.titles(workbook.save_to_buffer().unwrap()), "Mill|Mill|1912-04-15|0.3");
}

#[test]
fn a_fault_names_its_sheet_and_row() {
    ABC.refuses(
        saved(&[("Cards", "path,url\na.jpg,ftp://x")]),
        "items, sheet \"Cards\", row 3: \"ftp://x\"",
    );
    ABC.refuses(
        saved(&[("Notes", "x"), ("Cards", "file,title\nx.jpg,1")]),
        "sheet \"Cards\", row 2: no column names",
    );
}

#[test]
fn a_workbook_that_is_damaged_or_vast_is_refused() {
    let whole = saved(&[("Cards", "path\na.jpg")]);
    for length in [4, 100, whole.len() / 2, whole.len() - 1] {
        ABC.refuses(&whole[..length], "items: the workbook cannot be read: ");
    }
    ABC.refuses(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "the workbook cannot be read");
    let mut workbook = Workbook::new();
    add_sheet(&mut workbook, "Cards", "path\na.jpg").write(1_048_575, 16_383, "x").unwrap();
    ABC.refuses(workbook.save_to_buffer().unwrap(), "sheet \"Cards\"");
}
