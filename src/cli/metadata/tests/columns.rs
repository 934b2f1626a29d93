//! Finding the columns, and the pictures that they name.

use super::*;

#[test]
fn a_picture_is_found_however_its_name_is_written() {
    let tiles = Collection::of(&["tiles/Blue café.jpg", "tiles/other.jpg"]);
    for name in [
        r"tiles\Blue café.jpg",
        r".\tiles\\Blue café.jpg",
        "tiles/Blue cafe\u{301}.jpg",
        "Blue café.jpg",
        "Blue café",
        "BLUE CAFÉ.JPG",
        "Blue café.tif",
        "objects/tiles/Blue café.jpg",
        "scans/Blue café.jpg",
        r"D:\Scans\Blue café.jpg",
        "https://cdn.example/w_300,h_200/Blue%20caf%C3%A9.jpg?v=17",
        "https://cdn.example/files/blue_café.jpg",
    ] {
        for heading in ["path", "Scan"] {
            assert_eq!(tiles.titles(format!("{heading};title\n{name};Blue\n")), "Blue|", "{name}");
        }
    }
    let odd = Collection::of(&["a;b, c.jpg", "100%28.png", "x#2.png", "0412.jpg", "b, c.jpg"]);
    assert_eq!(
        odd.titles("file\ttitle\na;b, c.jpg\t1\n100%28.png\t2\nx#2.png\t3\n412\t4\n"),
        "1|2|3|4|"
    );
}

#[test]
fn a_namesake_does_not_take_another_pictures_row() {
    let pictures =
        Collection::of(&["delft/1.jpg", "iznik/2.jpg", "a.jpg", "A.jpg", "b.jpg", "c.png"]);
    let (all, unused) =
        pictures.read("path,title\ndelft/1.jpg,One\ndelft/2.jpg,Two\nA.jpg,Big\nb.png,Gone\n");
    assert_eq!(
        Vec::from_iter(all.iter().map(|it| it.details.title.is_some())),
        [true, false, false, true, false, false]
    );
    assert_eq!(unused.len(), 2);
}

#[test]
fn the_row_of_a_file_that_is_left_out_passes_to_no_namesake_but_a_masters_does() {
    let without = |left_out| Collection { left_out, ..Collection::of(&["web/a.jpg", "web/b.jpg"]) };
    assert_eq!(without(&["a.jpg"]).titles("path,title\na.jpg,Secret\nb.jpg,B\n"), "|B");
    assert_eq!(
        without(&["drafts/a.jpg"]).titles("file,title\ndrafts/a.jpg,Secret\nb.jpg,B\n"),
        "|B"
    );
    let by_folder = "file,folder,title\na.jpg,drafts,Secret\na.jpg,web,Mill\n";
    assert_eq!(without(&["drafts/a.jpg"]).titles(by_folder), "Mill|");
    assert_eq!(without(&["thumbs/a.jpg", "b.tif"]).titles("file,title\na.jpg,A\nb.tif,B\n"), "A|B");
}

#[test]
fn a_name_of_several_pictures_needs_its_folder() {
    let boxes = Collection::of(&["box 1/a.jpg", "box 2/a.jpg", "box 2/b.jpg"]);
    boxes.refuses(
        "file,title\nb.jpg,B\na.jpg,A\n",
        "line 3: `a.jpg` could be `box 1/a.jpg` and `box 2/a.jpg`",
    );
    assert_eq!(boxes.titles("folder,file,title\nbox 2,a.jpg,Two\nBox 1,a.jpg,One\n"), "One|Two|");
    let (all, unused) = boxes.read("path,title\nb.jpg,B\na.jpg,A\n");
    assert!(all[..2].iter().all(|it| it.details.title.is_none()) && unused[0].contains("could be"));
}

#[test]
fn several_pictures_in_a_cell_or_a_row_are_one_item() {
    for cell in [
        "a.jpg; c.jpg",
        "a.jpg,c.jpg",
        "a.jpg c.jpg",
        "a|c",
        "a.jpg (https://x.example/A),c.jpg (https://x.example/C)",
        "http://x.example/a.jpg^^http://x.example/c.jpg",
        "a, c",
        "//x.example/a.jpg, //x.example/c.jpg",
    ] {
        let file = format!("title\tscans\nCard\t{cell}\nOther\tb.jpg\n");
        assert_eq!(
            (&*ABC.titles(&file), &*ABC.groups(&file)),
            ("Card|Other|Card|", "0-0-"),
            "{cell}"
        );
    }
    for header in ["front,back,title,copy", "path,back,title,copy"] {
        assert_eq!(
            ABC.groups(format!("{header}\na.jpg,d.jpg,One,a.jpg\nb.jpg,c.jpg,Two,b.jpg\n")),
            "0110"
        );
    }
    assert_eq!(ABC.groups("front,back,title\na,d,One\nb,c,Two\n"), "0110");
}

#[test]
fn columns_that_disagree_are_named_and_an_option_settles_it() {
    let file = "scan,see also,title\na.jpg,b.jpg,One\nb.jpg,a.jpg,Two\n";
    ABC.refuses(
        file,
        "`scan` and `see also` could each be the path column; choose with --column path=",
    );
    assert_eq!(ABC.with(&["--column=path=See_Also"]).titles(file), "Two|One||");
    assert_eq!(ABC.titles(file.replace("scan", "path")), "One|Two||");

    let file = "file,title_en,title_de\na.jpg,Blue,Blau\n";
    ABC.refuses(file, "`title_en` and `title_de` could each be the title column");
    assert_eq!(ABC.with(&["--column=title=title_de"]).titles(file), "Blau|||");
    assert_eq!(ABC.with(&["--column=title="]).titles(file), "|||");
    ABC.with(&["--column=title=Titel"])
        .refuses(file, "no column `Titel`; the header has `file`, `title_en`");
}

#[test]
fn counts_and_words_that_happen_to_fit_do_not_name_pictures() {
    let numbered = Collection::of(&["1.jpg", "2.jpg", "3.jpg"]);
    assert_eq!(
        numbered.titles("id,stock,photo,title\n1,3,2.jpg,A\n2,1,3.jpg,B\n3,2,1.jpg,C\n"),
        "C|A|B"
    );
    assert_eq!(numbered.titles("no,title\n1,A\n2,B\n"), "A|B|");
    numbered.refuses("id,photo,title\n1,2,A\n2,3,B\n", "`id` and `photo` could each be");
    numbered.refuses("id,photo,title\n1,x.jpg,A\n2,y.jpg,B\n", "`id` may fit only by chance");
    numbered.refuses("path,url\nx.jpg,https://example.org/1\n", "`path` names no picture");
    ABC.refuses("path,title\nx.jpg,A\n", "`path` names no picture");
    assert_eq!(
        ABC.groups("file,logo,title\na.jpg,d.jpg,b\nb.jpg,d.jpg,a\nc.jpg,d.jpg,c\n"),
        "----"
    );
}

#[test]
fn a_file_that_names_no_picture_is_refused() {
    for file in ["path,title\nx.jpg,Blue\n", "path,title\n", "sku,price\n1,2\n"] {
        ABC.refuses(file, "line 1: no column names any of the pictures, such as `a.jpg`");
    }
}

#[test]
fn further_columns_are_published_only_when_named() {
    let file = "file,title,Donor,Place,Notes\na.jpg,Card,Private,\"Seoul, Korea; Busan\",<p>Torn &amp; <i>old</i></p>\n";
    assert_eq!(
        ABC.read(file).0[0],
        Details { title: Some("Card".into()), ..Details::default() }.into()
    );
    let fields = ABC
        .with(&["--field=notes", "--facet=place", "--field=Place"])
        .read(file)
        .0
        .remove(0)
        .fields;
    let fields = Vec::from_iter(
        fields.iter().map(|it| format!("{} {:?} {:?}", it.name, it.kind, it.values)),
    );
    assert_eq!(
        fields,
        [r#"Notes Text ["Torn & old"]"#, r#"Place Facet ["Seoul, Korea", "Busan"]"#]
    );
    // In a file that was written for patchfind, a name may well be a donor's.
    assert_eq!(ABC.titles("path,name\na.jpg,Private\n"), "|||");
    assert_eq!(ABC.titles("file,title holder\na.jpg,Private\n"), "|||");
}

#[test]
fn commas_part_tags_unless_the_file_shows_that_they_do_not() {
    let tags = |cells: &[&str]| {
        let rows = ABC.paths.iter().zip(cells).map(|(path, cell)| format!("{path}\t{cell}\n"));
        let details = ABC.details(format!("path\ttags\n{}", String::from_iter(rows)));
        Vec::from_iter(details.into_iter().take(cells.len()).map(|it| it.tags.join("+")))
    };
    assert_eq!(tags(&["Seoul, Korea; street", "red, blue"]), ["Seoul, Korea+street", "red+blue"]);
    assert_eq!(tags(&["Seoul, Korea; street", "Seoul, Korea"])[1], "Seoul, Korea");
    assert_eq!(tags(&["a; b", "a | c", "Busan, Korea"])[2], "Busan, Korea");
    assert_eq!(tags(&[r"1\,5 cm, blue"]), ["1,5 cm+blue"]);
    assert_eq!(
        tags(&["Blue, BLUE", "blue", "blue, rosé, rose"]),
        ["blue", "blue", "blue+rosé+rose"]
    );
}

#[test]
fn rows_with_one_value_are_one_item_unless_that_only_counts_within_a_box() {
    assert_eq!(
        ABC.groups("path,title,item\na.jpg,Mill,7\nb.jpg,Boat,8\nc.jpg,,7\nd.jpg,,\n"),
        "010-"
    );
    assert_eq!(
        ABC.titles("path,title,item\na.jpg,Mill,7\nb.jpg,Boat,8\nc.jpg,,7\nd.jpg,,\n"),
        "Mill|Boat|Mill|"
    );
    let boxes = "file,title,box,item\na.jpg,Mill,1,1\nb.jpg,Boat,1,2\nc.jpg,Tulip,2,1\n";
    for file in [
        boxes,
        &boxes.replace("title", "note"),
        "file,title,item\na.jpg,Mill,Card\nb.jpg,Boat,Card\n",
    ] {
        assert_eq!(ABC.groups(file), "----");
    }
    assert_eq!(
        ABC.titles("path,title,handle\na.jpg,Mug,loop\nb.jpg,Jug,loop\nc.jpg,,\n"),
        "Mug|Jug||"
    );
    assert_eq!(ABC.with(&["--column=item=box"]).groups(boxes), "002-");
}
