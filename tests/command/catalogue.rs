//! A catalogue's export, from the build to the results, `related` and CSV.

use serde_json::Value;

use crate::workspace::{Workspace, paths};

const EXPORT: &str = "objectid,front,back,Title,Place,Donor,Cost\n\
    c 1,0.PNG,1.png,Łódź’s Straße,\"Łódź, Poland\",Benefactor,1234.56\n\
    c2,2.png,3.png,=1+1,Seoul; Busan,Benefactor,1234.56\n\
    c3,4.png,,\"Mill, \"\"old\"\"\",seoul,Benefactor,1234.56\n";

fn built(options: &str) -> (Workspace, String) {
    let workspace = Workspace::with_pictures(6);
    workspace.write("export.csv", EXPORT);
    let printed =
        workspace.run(&format!("build pictures --out site --metadata export.csv {options}"));
    (workspace, printed)
}

#[test]
fn the_summary_names_the_columns_and_the_rest_stay_unpublished() {
    let (workspace, printed) = built("");
    let summary = "export.csv describes 5 pictures of 3 items\n  path: `front` and `back`\n  title: `Title`\n  \
        not published: `objectid`, `Place`, `Donor` and `Cost`\n";
    assert!(printed.contains(summary), "{printed}");
    for (name, bytes) in workspace.files("site") {
        let text = String::from_utf8_lossy(&bytes).to_lowercase();
        assert!(["benefactor", "1234.56", "busan"].iter().all(|it| !text.contains(it)), "{name:?}");
    }
}

#[test]
fn an_item_is_one_result_with_its_best_picture_and_its_link() {
    let (workspace, _) = built("--link items/{objectid}.html");
    let matches = workspace.search("pictures/1.png");
    assert_eq!((matches.len(), &matches[0]["path"]), (4, &"1.png".into()));
    assert_eq!(
        (&matches[0]["title"], &matches[0]["url"]),
        (&"Łódź’s Straße".into(), &"items/c%201.html".into())
    );
    assert_eq!(workspace.search("pictures/1.png --no-collapse").len(), 6);
}

#[test]
fn words_and_facets_search_alone_or_with_a_picture() {
    let (workspace, _) = built("--facet place --field objectid");
    let found = |options| paths(&workspace.search(options));
    assert_eq!(found("--words lodz's"), ["0.png"]);
    assert_eq!(found("--words STRASS --no-collapse"), ["0.png", "1.png"]);
    assert_eq!(found("--words c2"), ["2.png"]);
    assert_eq!(found("pictures/3.png --words bus"), ["3.png"]);
    assert_eq!(found("pictures/4.png --facet Place=SEOUL").len(), 2);
    assert_eq!(found("--words png --top 3"), ["0.png", "2.png", "4.png"]);
}

#[test]
fn a_file_that_does_not_fit_stops_the_build_before_the_site_changes() {
    let (workspace, _) = built("");
    let site = workspace.files("site");
    workspace.draw("pictures/new.png", 9);
    for (file, cause) in [
        (&b"path,title\nother.png,Mill\n"[..], "bad, line 1: no column names any of the pictures"),
        (b"PK\x03\x04 cut short", "bad: the workbook cannot be read"),
    ] {
        workspace.write("bad", file);
        workspace.refuses("build pictures --out site --metadata bad", cause);
    }
    workspace.refuses("build pictures --out site --field Place", "columns of --metadata");
    assert!(workspace.files("site") == site);
}

#[test]
fn the_row_of_an_excluded_picture_does_not_pass_to_its_namesake() {
    let workspace = Workspace::with_pictures(2);
    workspace.draw("pictures/private/0.png", 5);
    workspace.write("export.csv", "file,title\nprivate/0.png,Secret\n1.png,Open\n");
    workspace.run("build pictures --out site --metadata export.csv --exclude private");
    assert_eq!(workspace.search("--words secret").len(), 0);
}

#[test]
fn related_gives_each_picture_what_a_search_does_without_its_own_item() {
    let (workspace, _) = built("");
    let lines = workspace.run("related site --top 2 --json");
    let answers = Vec::from_iter(lines.lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(answers.len(), 6);
    for (number, answer) in answers.iter().enumerate() {
        assert_eq!(answer["query"], format!("{number}.png"));
        let searched = workspace.search(&format!("--indexed {number}.png --top 3"));
        assert_eq!(
            (&searched[0]["path"], &searched[1..]),
            (&answer["query"], &answer["matches"].as_array().unwrap()[..])
        );
    }
    assert!(workspace.run("related site").starts_with("0.png:\n  1  0."));
}

#[test]
fn csv_keeps_text_as_text() {
    let (workspace, _) = built("--link items/{objectid}.html");
    let header = "\u{feff}query,rank,path,score,title,url,found,x,y,width,height\n";
    let formula = workspace.run("search site --words 1 --csv");
    assert!(
        formula.starts_with(header) && formula.ends_with("1,2,2.png,1,'=1+1,items/c2.html,,,,,\n"),
        "{formula}"
    );
    let found = workspace.run("search site pictures/4.png --csv --top 1");
    assert!(found.contains(r#","Mill, ""old""",items/c3.html,true,0,0,240,160"#), "{found}");
    assert_eq!(workspace.run("related site --csv").lines().count(), 1 + 6 * 3);
}
