//! The cache knows a picture by its content, and keeps each method's features apart.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::workspace::Workspace;

fn assert_decodes(workspace: &Workspace, arguments: &str, count: usize) {
    let printed = workspace.run(&format!("build {arguments}"));
    assert!(printed.contains(&format!(": {count} decoded")), "{arguments}: {printed}");
}

fn cached_pictures(workspace: &Workspace) -> usize {
    workspace.files("cache/parts").len()
}

#[test]
fn a_checkout_at_another_path_decodes_nothing() {
    let (first, second) = (Workspace::with_pictures(3), Workspace::with_pictures(3));
    first.build();
    fs::rename(first.path("cache"), second.path("cache")).unwrap();
    let site = first.files("site");
    drop(first);
    assert_decodes(&second, "pictures --out site", 0);
    assert!(second.files("site") == site);
}

#[test]
fn one_site_does_not_evict_another_even_if_each_is_deleted_after_its_build() {
    let workspace = Workspace::with_pictures(3);
    (10..12).for_each(|seed| workspace.draw(format!("others/{seed}.png"), seed));
    for counts in [[3, 2], [0, 0], [0, 0]] {
        for (folder, count) in ["pictures", "others"].into_iter().zip(counts) {
            assert_decodes(&workspace, &format!("{folder} --out site"), count);
            fs::remove_dir_all(workspace.path("site")).unwrap();
        }
    }
}

#[test]
fn changing_one_method_leaves_the_features_of_the_others() {
    let workspace = Workspace::with_pictures(3);
    let bytes = || workspace.files("cache/parts").values().map(Vec::len).sum::<usize>();
    assert_decodes(&workspace, "pictures --out site", 3);
    let with_defaults = bytes();
    assert_decodes(&workspace, "pictures --out site --method detail --method similar", 0);
    assert_decodes(&workspace, "pictures --out site --method similar --method global:lbp", 3);
    assert!(bytes() < with_defaults + 3 * 2_000, "only the new method's features are added");
    assert_decodes(&workspace, "pictures --out site", 0);
}

#[test]
fn a_deleted_picture_is_forgotten_at_once_and_a_deleted_site_after_two_months() {
    let workspace = Workspace::with_pictures(3);
    workspace.build();
    fs::remove_file(workspace.path("pictures/2.png")).unwrap();
    workspace.build();
    assert_eq!(cached_pictures(&workspace), 2);

    workspace.draw("others/a.png", 10);
    workspace.run("build others --out other");
    let long_ago = SystemTime::now() - Duration::from_hours(61 * 24);
    for name in workspace.files("cache").keys() {
        File::open(workspace.path("cache").join(name)).unwrap().set_modified(long_ago).unwrap();
    }
    workspace.run("build others --out other");
    assert_eq!(cached_pictures(&workspace), 3, "a site that still stands keeps its pictures");
    fs::remove_dir_all(workspace.path("site")).unwrap();
    workspace.run("build others --out other");
    assert_eq!(cached_pictures(&workspace), 1);
}
