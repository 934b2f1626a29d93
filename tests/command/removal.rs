//! A rebuild removes what was deleted, all of it, and nothing that is only out of reach.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use patchfind::picture::encode_jpeg;

use crate::workspace::{Workspace, finish};

/// `0.png`, and three pictures in the folder `share`.
fn built_with_a_share() -> Workspace {
    let workspace = Workspace::with_pictures(1);
    (1..4).for_each(|seed| workspace.draw(format!("pictures/share/{seed}.png"), seed));
    workspace.build();
    workspace
}

#[test]
fn a_rebuild_that_would_remove_most_of_the_site_stops_and_says_how_to_confirm() {
    let workspace = built_with_a_share();
    let before = workspace.files("site");
    fs::rename(workspace.path("pictures/share"), workspace.path("unmounted")).unwrap();
    for expected in ["would remove 3 of the 4 pictures in site", "again with --allow-removal"] {
        workspace.refuses("build pictures --out site", expected);
        workspace.refuses("build pictures --out site --strict --cache fresh", expected);
    }
    assert!(workspace.files("site") == before);

    assert!(workspace.run("build pictures --out site --allow-removal").contains("3 removed"));
    assert_eq!(workspace.indexed(), ["0.png"]);
    fs::rename(workspace.path("unmounted"), workspace.path("pictures/share")).unwrap();
    assert!(workspace.build().contains(" 0 decoded"));
}

#[test]
fn a_site_that_has_lost_its_data_is_guarded_too() {
    let workspace = built_with_a_share();
    fs::remove_dir_all(workspace.path("site/patchfind/data")).unwrap();
    fs::remove_dir_all(workspace.path("pictures/share")).unwrap();
    workspace.refuses("build pictures --out site", "would remove 3 of the 4 pictures in site, so");
}

#[test]
fn pictures_that_can_no_longer_be_read_count_as_removed() {
    let workspace = built_with_a_share();
    (1..4).for_each(|seed| workspace.write(format!("pictures/share/{seed}.png"), ""));
    workspace.refuses("build pictures --out site", "would remove 3 of the 4 pictures");
}

#[test]
fn renaming_a_folder_removes_nothing() {
    let workspace = built_with_a_share();
    fs::rename(workspace.path("pictures/share"), workspace.path("pictures/tiles")).unwrap();
    assert!(!workspace.build().contains("removed"));
    assert_eq!(workspace.indexed().len(), 4);
}

#[test]
fn an_unreadable_folder_is_an_error_unless_it_is_excluded() {
    // Names but not files can be read in the one, and nothing in the other.
    for mode in [0o444, 0o000] {
        let workspace = Workspace::with_pictures(3);
        workspace.draw("pictures/locked/a.png", 5);
        let build = |options| {
            finish(&mut workspace.unprivileged(&format!("build pictures --out site {options}")))
        };
        let lock = |mode| {
            fs::set_permissions(workspace.path("pictures/locked"), Permissions::from_mode(mode))
        };
        assert!(build("").0);
        let before = workspace.files("site");

        lock(mode).unwrap();
        let (succeeded, printed) = build("");
        assert!(!succeeded && printed.contains("cannot read the folder"), "{printed}");
        assert!(printed.contains("locked") && workspace.files("site") == before, "{printed}");
        assert!(build("--exclude locked").0);
        lock(0o755).unwrap();
    }
}

#[test]
fn a_deleted_pictures_preview_goes_even_after_an_optimiser_has_been_at_it() {
    let workspace = Workspace::with_pictures(2);
    workspace.build();
    for (name, bytes) in workspace.published("jpg") {
        let smaller = encode_jpeg(&image::load_from_memory(&bytes).unwrap().into_rgb8(), 40);
        let file = workspace.path("site").join(name);
        workspace.write(&file, &smaller);
        workspace.write(file.with_extension("jpg.webp"), b"RIFF\0\0\0\0WEBPVP8 ");
        workspace.write(file.to_str().unwrap().replace(".jpg", "-320w.png"), b"\x89PNG");
        workspace.write(file.with_extension("jpg.gz"), b"\x1F\x8B");
    }
    fs::remove_file(workspace.path("pictures/1.png")).unwrap();
    workspace.build();
    for extension in ["jpg", "webp", "png", "gz"] {
        assert_eq!(workspace.published(extension).len(), 1, "{extension}");
    }
}
