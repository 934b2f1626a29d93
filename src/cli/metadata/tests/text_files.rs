//! CSV as people and their programs save it.

use proptest::prelude::*;

use super::*;

const TILES: Collection = Collection::of(&["tiles/café.jpg", "b.png"]);
const CLEAN: &str = "path,title,url,tags\n\
    tiles/café.jpg,\"Blue, 6\"\" tile\",https://example.com/1,\"blue; glazed\"\n\
    b.png,<b>Red</b>,../red.html,\n";

#[track_caller]
fn assert_reads_as_clean(file: impl AsRef<[u8]>) {
    let description = |title: &str, url: &str, tags: &[&str]| {
        let tags = tags.iter().map(|&tag| tag.into()).collect();
        Details { title: Some(title.into()), url: Some(url.into()), tags, ..Details::default() }
            .into()
    };
    let blue = description("Blue, 6\" tile", "https://example.com/1", &["blue", "glazed"]);
    assert_eq!(
        TILES.read(file),
        (vec![blue, description("<b>Red</b>", "../red.html", &[])], vec![])
    );
}

fn delimited_by(delimiter: &str) -> String {
    CLEAN.replace(',', delimiter).replace(&format!("Blue{delimiter}"), "Blue,")
}

#[test]
fn any_usual_delimiter_works_with_or_without_spaces() {
    for delimiter in [",", ";", "\t", "|", ", ", " ; ", "\t "] {
        assert_reads_as_clean(delimited_by(delimiter));
        assert_reads_as_clean(delimited_by(delimiter).replace("path", "Datei"));
        assert_reads_as_clean(delimited_by(delimiter).trim_end_matches('\n').to_owned() + "\"\"");
    }
}

#[test]
fn byte_order_marks_and_any_line_ending_work() {
    let marked = format!("\u{feff}{CLEAN}");
    assert_reads_as_clean(&marked);
    assert_reads_as_clean(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_reads_as_clean(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    assert_reads_as_clean(CLEAN.replace('\n', "\r\n"));
    assert_reads_as_clean(CLEAN.replace('\n', "\r"));
    assert_reads_as_clean(CLEAN.trim_end());
}

#[test]
fn the_header_is_found_in_any_case_below_other_rows() {
    for above in
        ["sep=;\n", "Tiles, 2026;;;\n\n", "\"Spring\" catalogue\n", "Path\n", "Title:;Tiles;;\n"]
    {
        assert_reads_as_clean(
            above.to_owned() + &delimited_by(";").replace("path;title", " PATH ;Title"),
        );
    }
    assert_eq!(
        ABC.titles("No,Title,Level,Kind\na,Mill,Item,Image\nb,Boat,Item,Image\n"),
        "Mill|Boat||"
    );
    let unknown = "Liste\nDatei;Größe, cm\na;Rot, blau, grün\nb;x, y, z\n";
    assert_eq!(ABC.with(&["--column=title=größe cm"]).titles(unknown), "Rot, blau, grün|x, y, z||");
    assert!(ABC.try_read(unknown).unwrap().uses.contains(&"path: `Datei`".into()));
}

#[test]
fn blank_rows_and_blank_cells_at_the_end_change_nothing() {
    assert_reads_as_clean(CLEAN.replace('\n', "\n\n,,,\n  \n"));
    assert_reads_as_clean(CLEAN.replace(".html,", ".html"));
    assert_reads_as_clean(CLEAN.replace('\n', ",\n"));
    assert_reads_as_clean(CLEAN.replace('\n', ",\n").replace("tags,", "tags"));
}

#[test]
fn columns_come_in_any_order_and_only_the_path_is_needed() {
    let details = ABC.details("image,path\nhttps://example.com/a.jpg,a.jpg");
    assert_eq!(details[0].image.as_deref(), Some("https://example.com/a.jpg"));
    assert_eq!(ABC.try_read("path\na.jpg").unwrap().take("a.jpg"), Some(Description::default()));
}

#[test]
fn titles_are_one_line_and_keep_their_quotes() {
    let file =
        "path,title\na.jpg,\"Deep\n  sea\"\nb.jpg,12\" tile\nc.jpg,\"Blue\" tile\nd.jpg,Red\0\n";
    assert_eq!(ABC.titles(file), "Deep sea|12\" tile|\"Blue\" tile|Red");
    let quoting = "path,title\na.jpg,\"She said, \"\"blue\"\", and left, \"\n";
    assert_eq!(ABC.titles(quoting), "She said, \"blue\", and left,|||");
}

#[test]
fn a_cell_of_several_lines_may_mention_files() {
    for rows in [
        "a.jpg,\"Blue\nsee also b.jpg\"\n",
        "a.jpg,\"Blue\nb.jpg\"\n",
        "a.jpg,\"Blue\nsky, and sea\"\n",
    ] {
        assert!(ABC.titles(format!("path,title\n{rows}")).starts_with("Blue "), "{rows}");
    }
    assert_eq!(ABC.titles("title,files\nBlue,\"a.jpg,\nb.jpg,\nc.jpg\"\n"), "Blue|Blue|Blue|");
}

#[test]
fn what_had_no_effect_is_listed_with_its_line() {
    let file = "Tiles\n\npath,name\na.jpg,\"two\nlines\"\n\ngone.jpg,x\n,Total\n";
    let unused = [
        "line 7: no picture was indexed at `gone.jpg` within the folder",
        "line 8: the row has no path",
    ];
    assert_eq!(ABC.read(file).1, unused);
}

#[test]
fn a_row_may_repeat_but_not_disagree() {
    assert_reads_as_clean(format!("{CLEAN}./b.png,<b>Red</b>,../red.html\n"));
    TILES.refuses(format!("{CLEAN}./b.png,Green\n"), "line 4: \"./b.png\" is also on line 3");
}

#[test]
fn a_stray_quote_never_swallows_rows() {
    for rows in [
        "a.jpg,\"Blue\nb.jpg,Red\n",
        "a.jpg,\"Blue\nb.jpg,\"Red\"\n",
        "a.jpg,\"Blue\nb.jpg,Red 12\"\n",
        "a.jpg,\"Blue\nb.PNG,Red 12\"\n",
    ] {
        assert_eq!(ABC.fault(format!("path,title\n{rows}")), Cause::UnclosedQuote.on(2), "{rows}");
    }
    assert_eq!(ABC.fault("title,path\n\"Blue,a.jpg\nRed 12\",b.jpg\n"), Cause::UnclosedQuote.on(2));
    assert_eq!(ABC.fault("path,title,tags\na.jpg,\"Blue,x\n"), Cause::UnclosedQuote.on(2));
}

#[test]
fn cells_that_slipped_out_of_their_columns_are_refused() {
    let ragged = |cells, columns| Cause::Ragged { cells, columns, delimiter: ',' };
    assert_eq!(ABC.fault("path,title\na.jpg,Blue, large\n"), ragged(3, 2).on(2));
    assert_eq!(ABC.fault("path,title,url\na.jpg,Red,\nb.jpg,Blue, large,\n"), ragged(4, 3).on(3));
}

#[test]
fn a_file_that_is_no_table_is_refused_with_the_cause() {
    assert_eq!(ABC.fault(b"path,title\na.jpg,caf\xe9\n"), Cause::Encoding.on(2));
    assert_eq!(ABC.fault(b"p\0a\0t\0h\0"), Cause::Encoding.on(1));
    assert_eq!(ABC.fault(""), Cause::NoHeader.on(1));
    assert_eq!(ABC.fault("a.jpg,Blue\nb.jpg,Red\n"), Cause::NoHeader.on(1));
    assert_eq!(ABC.fault("\npath,title,Title\na.jpg"), Cause::RepeatedColumn("title".into()).on(2));
}

proptest! {
    #[test]
    fn any_quoted_title_comes_back(title in "[a\"',;|<é]([a\"',;|<é]| [a\",]){0,12}", delimiter in "[,;\t|]") {
        let file = format!("path{delimiter}title\na.jpg{delimiter}\"{}\"", title.replace('"', "\"\""));
        prop_assert_eq!(ABC.titles(file), title + "|||");
    }

    #[test]
    fn any_rows_are_read_or_refused_at_one_of_their_lines(rows in "([a.é\u{feff}\" ,;:/#%\n]|a\\.jpg){0,30}") {
        let file = format!("path,title,url\n{rows}");
        if let Err(fault) = ABC.try_read(&file) {
            prop_assert!((1..=file.lines().count()).contains(&fault.place.unwrap().line));
        }
    }
}
