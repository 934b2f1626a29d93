//! A rebuild does little, and gives what a clean build gives.

use std::fs::{self, File};

use crate::workspace::{Workspace, finish};

fn assert_equals_a_clean_build(workspace: &Workspace, options: &str) {
    let mut clean =
        workspace.command(&format!("build pictures --out clean --cache fresh {options}"));
    assert!(finish(clean.env("RAYON_NUM_THREADS", "3")).0);
    let (site, clean) = (workspace.files("site"), workspace.files("clean"));
    assert!(site == clean, "{:?}\n{:?}", site.keys(), clean.keys());
}

#[test]
fn only_new_and_changed_pictures_are_decoded_and_deleted_ones_vanish() {
    let workspace = Workspace::with_pictures(8);
    assert!(finish(workspace.command("build pictures --out site").env("RAYON_NUM_THREADS", "1")).0);
    let before = workspace.published("jpg");
    assert!(workspace.build().contains(" 0 decoded"));

    workspace.draw("pictures/new.png", 20);
    workspace.draw("pictures/1.png", 21);
    fs::remove_file(workspace.path("pictures/2.png")).unwrap();
    fs::rename(workspace.path("pictures/3.png"), workspace.path("pictures/moved.png")).unwrap();
    assert!(workspace.build().contains(" 2 decoded"));

    let after = workspace.published("jpg");
    assert_eq!(
        (after.len(), after.keys().filter(|name| before.contains_key(*name)).count()),
        (8, 6)
    );
    assert_equals_a_clean_build(&workspace, "");
}

#[test]
fn a_change_that_keeps_a_files_size_and_date_is_noticed() {
    let workspace = Workspace::with_pictures(2);
    let (file, mut other) =
        (workspace.path("pictures/0.png"), fs::read(workspace.path("pictures/1.png")).unwrap());
    let mut first = fs::read(&file).unwrap();
    let length = first.len().max(other.len());
    first.resize(length, 0);
    other.resize(length, 0);
    fs::write(&file, first).unwrap();
    workspace.build();

    let modified = fs::metadata(&file).unwrap().modified().unwrap();
    fs::write(&file, other).unwrap();
    File::options().write(true).open(&file).unwrap().set_modified(modified).unwrap();
    workspace.build();
    assert_equals_a_clean_build(&workspace, "");
}

#[test]
fn other_options_give_the_site_of_a_clean_build() {
    for options in ["--title Tiles", "--method blocks", "--size 128", "--preview-size 100"] {
        let workspace = Workspace::with_pictures(3);
        workspace.build();
        workspace.run(&format!("build pictures --out site {options}"));
        assert_equals_a_clean_build(&workspace, options);
    }
}

#[test]
fn a_rebuild_mends_a_damaged_site_even_from_a_damaged_cache() {
    let workspace = Workspace::with_pictures(3);
    workspace.build();
    let (data, _) = workspace.published("bin").pop_first().unwrap();
    let (preview, _) = workspace.published("jpg").pop_first().unwrap();
    fs::write(workspace.path("site").join(data), "damaged").unwrap();
    fs::remove_file(workspace.path("site").join(preview)).unwrap();
    workspace.write("site/patchfind/index.json", "{");
    for (name, bytes) in
        workspace.files("cache").into_iter().filter(|(_, bytes)| bytes.len() > 10_000)
    {
        fs::write(workspace.path("cache").join(name), &bytes[..bytes.len() / 2]).unwrap();
    }
    workspace.build();
    assert_equals_a_clean_build(&workspace, "");
}
