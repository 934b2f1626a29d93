//! The four forms of output, and the sites that can be read.

use std::fs;

use super::BUILD;
use super::alter::copied;
use crate::drawing::patchwork;
use crate::workspace::Workspace;

/// A site with one pair, whose texts are a formula and markup. The larger is hosted elsewhere.
fn site() -> Workspace {
    let workspace = Workspace::with_pictures(2);
    workspace.save("=1+1", &copied(&patchwork(5, 300, 200), 50));
    workspace.save("b/<i>'a", &patchwork(5, 300, 200));
    let metadata = "path,title,image\n\
        b/<i>'a.jpg,\"@SUM(A1), <b>\"\"é\"\"\",https://example.org/a.jpg\n";
    workspace.write("metadata.csv", metadata);
    workspace.run(&format!("{BUILD} --metadata metadata.csv --title <u>Ours"));
    workspace
}

#[test]
fn json_is_in_path_order_and_text_and_csv_start_with_the_largest() {
    let workspace = site();
    let lines = |arguments| workspace.run(arguments).lines().map(String::from).collect::<Vec<_>>();
    assert_eq!(lines("duplicates site --json"), [r#"{"paths":["=1+1.jpg","b/<i>'a.jpg"]}"#]);
    assert_eq!(
        lines("duplicates site"),
        [
            "Group 1:",
            "    300×200  b/<i>'a.jpg  “@SUM(A1), <b>\"é\"”",
            "    150×100  =1+1.jpg",
            "",
            "1 group of duplicates, with 2 of 4 pictures.",
        ]
    );
    assert_eq!(
        lines("duplicates site --csv"),
        [
            "\u{feff}group,path,width,height,title,url",
            r#"1,b/<i>'a.jpg,300,200,"'@SUM(A1), <b>""é""","#,
            "1,'=1+1.jpg,150,100,,",
        ]
    );
    workspace.refuses("duplicates site --json --csv", "cannot be used with");
}

#[test]
fn a_report_holds_its_pictures_and_shows_markup_as_text() {
    let workspace = site();
    for _ in 0..2 {
        assert!(workspace.run("duplicates site --report report").contains("report/index.html"));
    }
    let page = workspace.read("report/index.html");
    assert_eq!((workspace.files("report").len(), page.matches("data:image/jpeg").count()), (1, 2));
    assert!(page.find("300×200").unwrap() < page.find("150×100").unwrap());
    for tag in ["i", "b", "u"] {
        assert!(page.contains(&format!("&lt;{tag}&gt;")) && !page.contains(&format!("<{tag}>")));
    }
}

#[test]
fn a_report_replaces_neither_the_site_nor_a_report_that_was_edited() {
    let workspace = site();
    workspace.run("duplicates site --report report");
    workspace.write("report/index.html", workspace.read("report/index.html") + "<p>My notes");
    let before = workspace.files("");
    for folder in ["site", "report"] {
        workspace.refuses(&format!("duplicates site --report {folder}"), "is not a report of");
    }
    assert!(workspace.files("") == before);
}

#[test]
fn sites_of_every_released_format_are_read() {
    for workspace in crate::released::fixtures() {
        assert_eq!(workspace.run("duplicates site --json"), "");
        assert_eq!(workspace.run("duplicates site"), "No duplicates among 4 pictures.\n");
    }
}

#[test]
fn a_folder_that_is_no_site_and_a_missing_preview_are_named() {
    let workspace = site();
    workspace.refuses("duplicates pictures", "patchfind build");
    let (preview, _) = workspace.published("jpg").pop_first().unwrap();
    fs::remove_file(workspace.path("site").join(&preview)).unwrap();
    workspace.refuses("duplicates site", preview.file_name().unwrap().to_str().unwrap());
}
