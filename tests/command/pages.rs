//! Each page of a TIFF is a picture.

use image::RgbImage;

use crate::drawing::patchwork;
use crate::workspace::{Workspace, paths};

/// An uncompressed TIFF with the pictures that `Workspace::draw` makes of these seeds.
fn book(seeds: &[u64]) -> Vec<u8> {
    let mut file = b"II*\0".to_vec();
    for &seed in seeds {
        let page: RgbImage = patchwork(seed, 240, 160);
        let pixels = file.len() as u32 + 4;
        file.extend((pixels + page.len() as u32).to_le_bytes());
        file.extend(page.as_raw());
        let fields =
            [(256, 240), (257, 160), (258, 8), (262, 2), (273, pixels), (277, 3), (279, 115_200)];
        file.extend((fields.len() as u16).to_le_bytes());
        for (tag, value) in fields {
            const LONG: u32 = 4;
            file.extend([LONG << 16 | tag, 1, value].into_iter().flat_map(u32::to_le_bytes));
        }
    }
    file.extend([0; 4]);
    file
}

fn with_a_book() -> Workspace {
    let workspace = Workspace::with_pictures(1);
    workspace.write("pictures/book.tif", book(&[1, 2, 3]));
    workspace
}

#[test]
fn a_later_page_is_indexed_and_searched_under_its_number() {
    let workspace = with_a_book();
    let printed = workspace.build();
    assert!(printed.contains("Indexed 4 pictures"), "{printed}");
    assert!(printed.contains("2 files: 2 indexed"), "{printed}");
    assert_eq!(workspace.indexed(), ["0.png", "book.tif", "book.tif#2", "book.tif#3"]);
    assert!(workspace.build().contains(" 0 decoded"));

    workspace.draw("second.png", 2);
    for query in ["second.png", "pictures/book.tif#2", "--indexed book.tif#2"] {
        assert_eq!(paths(&workspace.search(query))[0], "book.tif#2", "{query}");
    }
    assert_eq!(paths(&workspace.search("pictures/book.tif"))[0], "book.tif");
    workspace.refuses("search site pictures/book.tif#4", "the file has no page 4");
}

#[test]
fn pages_can_be_excluded() {
    let workspace = with_a_book();
    workspace.refuses("build pictures --out site --exclude book.tif#4", "it matches nothing");
    workspace.run("build pictures --out site --exclude book.tif#2");
    assert_eq!(workspace.indexed(), ["0.png", "book.tif", "book.tif#3"]);
    workspace.run("build pictures --out site --exclude *.tif#*");
    assert_eq!(workspace.indexed(), ["0.png", "book.tif"]);
    workspace.run("build pictures --out site --exclude book.tif");
    assert_eq!(workspace.indexed(), ["0.png"]);
}

#[test]
fn a_file_that_is_brought_back_has_all_its_pages() {
    let workspace = with_a_book();
    workspace.run("build pictures --out site --exclude * --exclude !book.tif");
    assert_eq!(workspace.indexed(), ["book.tif", "book.tif#2", "book.tif#3"]);
}

#[test]
fn an_excluded_page_is_not_published_through_a_link() {
    let workspace = with_a_book();
    std::os::unix::fs::symlink("book.tif", workspace.path("pictures/best.tif")).unwrap();
    workspace.run("build pictures --out site --exclude book.tif#2");
    assert_eq!(workspace.indexed(), ["0.png", "best.tif", "best.tif#3", "book.tif", "book.tif#3"]);
}

#[test]
fn a_page_has_the_metadata_of_its_file_unless_it_has_a_row() {
    let workspace = with_a_book();
    workspace.write("items.csv", "path,title\nbook.tif,Book\nbook.tif#3,Index\n");
    assert!(!workspace.run("build pictures --out site --metadata items.csv").contains("Unused"));
    let title = |path| workspace.search(&format!("--indexed {path}"))[0]["title"].clone();
    assert_eq!(["book.tif", "book.tif#2", "book.tif#3"].map(title), ["Book", "Book", "Index"]);
}

#[test]
fn pages_that_are_cut_off_or_whose_path_is_taken_are_named() {
    let workspace = with_a_book();
    workspace.draw("pictures/book.tif#3", 9);
    workspace.write("pictures/cut.tif", &book(&[4, 5])[..150_000]);
    let printed = workspace.build();
    assert!(printed.contains("Skipped book.tif#3: a file has the path of this page"), "{printed}");
    assert!(printed.contains("Skipped cut.tif#2: "), "{printed}");
    assert_eq!(workspace.indexed(), ["0.png", "book.tif", "book.tif#2", "book.tif#3", "cut.tif"]);
}
