//! Sites of every released format still open, whole. Never rebuild these fixtures.
//!
//! Each holds the pictures that `Workspace::draw` makes of the seeds 0 to 3.

use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::json;

use crate::workspace::{Workspace, paths};

const PATHS: [&str; 4] = ["cloth/0.png", "cloth/1.png", "tiles/2.png", "tiles/3.png"];

/// A workspace for each format, with its fixture as `site`.
pub fn fixtures() -> impl Iterator<Item = Workspace> {
    (1..=patchfind::index::FORMAT).map(|format| {
        let workspace = Workspace::with_pictures(4);
        let fixture = format!("{}/tests/fixtures/format-{format}", env!("CARGO_MANIFEST_DIR"));
        symlink(fixture, workspace.path("site")).unwrap();
        workspace
    })
}

#[test]
fn every_method_finds_each_picture_by_its_file_and_by_its_path() {
    for workspace in fixtures() {
        for method in ["similar", "detail", "global:bof-lbp", "blocks", "primitive"] {
            for (seed, path) in PATHS.iter().enumerate() {
                for example in [format!("pictures/{seed}.png"), format!("--indexed {path}")] {
                    let matches = workspace.search(&format!("{example} --method {method}"));
                    assert_eq!((&*paths(&matches)[0], matches.len()), (*path, 4), "{method}");
                }
                // New code must still describe a picture as the code that built the site did.
                let matches = workspace.search(&format!("pictures/{seed}.png --method {method}"));
                assert!(matches[0]["score"].as_f64().unwrap() > 0.95, "{method}: {}", matches[0]);
            }
        }
    }
}

#[test]
fn boxes_titles_tags_and_links_are_kept() {
    for workspace in fixtures() {
        let best = workspace.search("pictures/2.png --region 40,30,120,90").remove(0);
        assert_eq!((&best["box"], &best["found"]), (&json!([40, 30, 120, 90]), &json!(true)));
        assert_eq!(best["title"], "Bleu, carré");
        assert_eq!(paths(&workspace.search("pictures/2.png --tag blue")), PATHS[2..]);
        assert_eq!(paths(&workspace.search("pictures/0.png --words CARRE")), [PATHS[2]]);
        assert_eq!(workspace.search("pictures/2.png --collapse").len(), 3);
    }
}

#[test]
fn fields_and_facets_are_kept_from_format_2_on() {
    for workspace in fixtures().skip(1) {
        assert_eq!(paths(&workspace.search("--words lodz,wov")), PATHS[..1]);
        assert_eq!(paths(&workspace.search("--words png --facet Place=Delft")), PATHS[2..]);
    }
}

#[test]
fn a_build_over_one_leaves_what_a_clean_build_does() {
    for fixture in fixtures() {
        let workspace = Workspace::with_pictures(0);
        for (seed, path) in (0..).zip(PATHS) {
            workspace.draw(format!("pictures/{path}"), seed);
        }
        for (name, bytes) in fixture.files("site") {
            workspace.write(Path::new("site").join(name), bytes);
        }
        workspace.build();
        workspace.run("build pictures --out clean");
        assert!(workspace.files("site") == workspace.files("clean"));
    }
}
