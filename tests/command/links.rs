//! A symbolic link publishes nothing that the folder itself would not.

use std::os::unix::fs::symlink;

use crate::workspace::Workspace;

fn link(workspace: &Workspace, name: &str, target: &str) {
    std::fs::create_dir_all(workspace.path(name).parent().unwrap()).unwrap();
    symlink(target, workspace.path(name)).unwrap();
}

#[test]
fn a_link_within_the_folder_is_followed_a_loop_ends_and_a_broken_one_is_named() {
    let workspace = Workspace::with_pictures(1);
    workspace.draw("pictures/tiles/a.png", 5);
    link(&workspace, "pictures/best.png", "tiles/a.png");
    link(&workspace, "pictures/alias", "tiles");
    link(&workspace, "pictures/loop", ".");
    link(&workspace, "pictures/gone.png", "nowhere.png");
    link(&workspace, "pictures/ring.png", "ring.png");
    let printed = workspace.build();
    assert!(printed.contains("gone.png: the link is broken"), "{printed}");
    assert!(printed.contains("4 indexed, 2 skipped, 1 looping link"), "{printed}");
    assert_eq!(workspace.indexed(), ["0.png", "alias/a.png", "best.png", "tiles/a.png"]);
}

#[test]
fn a_link_out_of_the_folder_is_skipped_by_name_unless_that_is_allowed() {
    let workspace = Workspace::with_pictures(1);
    workspace.draw("elsewhere/far.png", 5);
    link(&workspace, "pictures/linked", "../elsewhere");
    link(&workspace, "pictures/one.png", "../elsewhere/far.png");
    let printed = workspace.build();
    for name in ["linked", "one.png"] {
        let line = format!("Skipped {name}: the link leads out of the folder; --follow-links");
        assert!(printed.contains(&line), "{printed}");
    }
    assert_eq!(workspace.indexed(), ["0.png"]);
    workspace.refuses("build pictures --out site --strict", "2 files skipped");

    workspace.run("build pictures --out site --follow-links");
    assert_eq!(workspace.indexed(), ["0.png", "linked/far.png", "one.png"]);
}

#[test]
fn a_link_to_what_is_excluded_hidden_or_a_backup_is_passed_over() {
    let workspace = Workspace::with_pictures(1);
    for name in ["private/a.png", ".secret/b.png", ".c.png", "d.png_original"] {
        workspace.draw(format!("pictures/{name}"), 5);
    }
    let absolute = workspace.path("pictures/private/a.png").display().to_string();
    let targets = ["private", "private/a.png", &absolute, ".secret", ".secret/b.png", ".c.png"];
    for (number, target) in targets.iter().chain(&["d.png_original", "link0/a.png"]).enumerate() {
        link(&workspace, &format!("pictures/link{number}"), target);
    }
    for option in ["", "--follow-links"] {
        workspace.run(&format!("build pictures --out site --strict --exclude /private {option}"));
        assert_eq!(workspace.indexed(), ["0.png"]);
    }
}

#[test]
fn an_excluded_name_stays_out_behind_a_linked_folder() {
    let workspace = Workspace::with_pictures(1);
    workspace.draw("pictures/tiles/private.png", 5);
    workspace.draw("elsewhere/private/a.png", 6);
    workspace.draw("elsewhere/.secret/b.png", 7);
    link(&workspace, "pictures/alias", "tiles");
    link(&workspace, "pictures/far", "../elsewhere");
    link(&workspace, "pictures/a.png", "../elsewhere/private/a.png");
    link(&workspace, "pictures/b.png", "../elsewhere/.secret/b.png");
    let patterns = "--exclude tiles/private.png --exclude private";
    workspace.run(&format!("build pictures --out site --follow-links {patterns}"));
    assert_eq!(workspace.indexed(), ["0.png"]);
}

#[test]
fn what_is_excluded_behind_one_link_is_not_published_through_another() {
    let workspace = Workspace::with_pictures(1);
    workspace.draw("elsewhere/private/a.png", 5);
    link(&workspace, "pictures/far", "../elsewhere");
    link(&workspace, "pictures/early.png", "far/private/a.png");
    link(&workspace, "pictures/late.png", "far/private/a.png");
    link(&workspace, "pictures/alias", "far/private");
    link(&workspace, "elsewhere/best.png", "private/a.png");
    workspace.run("build pictures --out site --follow-links --exclude far/private");
    assert_eq!(workspace.indexed(), ["0.png"]);
}

#[test]
fn the_folder_itself_may_be_a_link_and_lie_in_a_hidden_one() {
    let workspace = Workspace::with_pictures(0);
    workspace.draw(".mounts/share/a.png", 1);
    workspace.draw(".mounts/share/private/b.png", 2);
    link(&workspace, "photos", ".mounts/share");
    link(&workspace, ".mounts/share/c.png", &workspace.path("photos/a.png").display().to_string());
    workspace.run("build photos --out site --strict --exclude photos/private");
    assert_eq!(workspace.indexed(), ["a.png", "c.png"]);
}

#[test]
fn the_links_of_git_annex_stand_for_their_files() {
    const OBJECT: &str = ".git/annex/objects/Xk/2j/SHA256E-s1--ab.png/SHA256E-s1--ab.png";
    let workspace = Workspace::with_pictures(0);
    // The repository may be the folder, or lie around it.
    workspace.draw(format!("pictures/{OBJECT}"), 1);
    link(&workspace, "pictures/tiles/a.png", &format!("../{OBJECT}"));
    link(&workspace, "pictures/tiles/absent.png", "../.git/annex/objects/a/b/c.png/c.png");
    for (folder, path) in [("pictures", "tiles/a.png"), ("pictures/tiles", "a.png")] {
        let printed = workspace.run(&format!("build {folder} --out site"));
        assert!(printed.contains("absent.png: the file is a git-annex pointer"), "{printed}");
        assert_eq!(workspace.indexed(), [path]);
    }
}
