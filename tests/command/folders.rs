//! Which files of a real folder are indexed, and under which names.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::workspace::{Workspace, finish, paths};

#[test]
fn odd_names_are_indexed_as_they_are() {
    let workspace = Workspace::with_pictures(0);
    let mut names = [
        "a #1?.png",
        "%28x%29.png",
        "12:30 \"q\" 'r'.png",
        "<b>.png",
        "caf\u{e9}.png",
        "the\u{301}.png",
        "_x/y.png",
    ];
    for (seed, name) in (0..).zip(names) {
        workspace.draw(format!("pictures/{name}"), seed);
    }
    workspace.build();
    names.sort();
    assert_eq!(workspace.indexed(), names);
    for name in names {
        let (_, line) = finish(workspace.command("search site --json --top 1 --indexed").arg(name));
        let answer: serde_json::Value = line.parse().unwrap();
        assert_eq!(answer["matches"][0]["path"], name);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_apart() {
    let workspace = Workspace::with_pictures(0);
    workspace.draw(OsStr::from_bytes(b"pictures/caf\xE9.png"), 1);
    workspace.draw(OsStr::from_bytes(b"pictures/caf\xE8.png"), 2);
    workspace.build();
    assert_eq!(workspace.indexed(), ["caf%E8.png", "caf%E9.png"]);
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let workspace = Workspace::with_pictures(1);
    workspace.write("pictures/\x1b[2Jbad.png", "");
    assert!(workspace.build().contains(r"Skipped \u{1b}[2Jbad.png"));
}

#[test]
fn namesakes_and_identical_copies_are_all_listed_and_tie_in_path_order() {
    let workspace = Workspace::with_pictures(0);
    let names = ["a.jpg", "a.png", "one/a.png", "two/a.png"];
    names.iter().for_each(|name| workspace.draw(format!("pictures/{name}"), 1));
    workspace.build();
    assert_eq!(paths(&workspace.search("pictures/two/a.png")), names);
}

#[test]
fn pictures_are_known_by_their_content() {
    let workspace = Workspace::with_pictures(0);
    let names = ["LOUD.JPG", "download", "scan.0001"];
    (0..).zip(names).for_each(|(seed, name)| workspace.draw(format!("pictures/{name}"), seed));
    workspace.build();
    assert_eq!(workspace.indexed(), names);
}

#[test]
fn litter_is_passed_over_quietly_and_a_gitignore_hides_nothing() {
    let workspace = Workspace::with_pictures(1);
    for name in ["._0.png", ".DS_Store", "Thumbs.db"] {
        workspace.write(format!("pictures/{name}"), "litter");
    }
    for name in ["@eaDir/0.png/thumb.png", "__MACOSX/0.png", ".thumbnails/0.png"] {
        workspace.draw(format!("pictures/{name}"), 5);
    }
    workspace.write("pictures/.gitignore", "*.png");
    workspace.write("pictures/.ignore", "*.png");
    workspace.write("pictures/.git/HEAD", "");
    assert!(workspace.build().contains("0 skipped"));
    assert_eq!(workspace.indexed(), ["0.png"]);
}
