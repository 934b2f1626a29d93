//! Every file of the folder is indexed, skipped by name and cause, or counted by kind.

use std::fs;

use crate::drawing::{patchwork, png};
use crate::workspace::Workspace;

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 123\n";

/// The total and the shares of `pictures has 3 files: 2 indexed, 1 PDF`.
fn account(printed: &str) -> (usize, Vec<(usize, &str)>) {
    let line = printed.lines().find_map(|line| line.strip_prefix("pictures has ")).unwrap();
    let (total, shares) = line.split_once(": ").unwrap();
    let share = |text| str::split_once(text, ' ').map(|(n, label)| (n.parse().unwrap(), label));
    (share(total).unwrap().0, shares.split(", ").filter_map(share).collect())
}

#[test]
fn what_may_be_a_picture_is_counted_by_kind() {
    let workspace = Workspace::with_pictures(2);
    let files: [(&str, &[u8]); 9] = [
        ("a.psd", b"8BPS"),
        ("b.pdf", b"%PDF-1.7"),
        ("scan", b"%PDF-1.4"),
        ("c.svg", b"<svg/>"),
        ("d.NEF", b"MM\0*\0\0\0\x08"),
        ("e.cr3", b"\0\0\0\x18ftypcrx "),
        ("f.mov", b"\0\0\0\x14ftypqt  "),
        ("g.xcf", b"gimp xcf"),
        ("notes.txt", b"words"),
    ];
    files.iter().for_each(|(name, bytes)| workspace.write(format!("pictures/{name}"), bytes));
    let printed = workspace.run("build pictures --out site --strict");
    let line = "pictures has 11 files: 2 indexed, 2 camera raw, 1 PSD, 2 PDF, 1 SVG, 1 video, \
        1 in another picture format, 1 other";
    assert!(printed.contains(line), "{printed}");
}

#[test]
fn a_folder_of_nothing_but_other_kinds_is_refused_with_their_count() {
    let workspace = Workspace::with_pictures(0);
    workspace.write("pictures/a.pdf", "%PDF-1.7");
    workspace.refuses("build pictures --out site", "which has 1 file: 1 PDF");
}

#[test]
fn a_git_lfs_pointer_is_named_as_one_with_the_command_that_fetches_it() {
    let workspace = Workspace::with_pictures(1);
    workspace.write("pictures/large.jpg", LFS_POINTER);
    let cause = "the file is a Git LFS pointer; fetch the picture with `git lfs pull`";
    assert!(workspace.build().contains(&format!("Skipped large.jpg: {cause}")));
    workspace.refuses("search site pictures/large.jpg", cause);
}

#[test]
fn an_editors_backup_is_not_published() {
    let workspace = Workspace::with_pictures(1);
    for name in ["0.png~", "0.png_original", "0.png.bak", "0.bak", "0.png.orig"] {
        workspace.draw(format!("pictures/{name}"), 5);
    }
    assert!(workspace.build().contains("1 indexed, 5 backup"));
    assert_eq!((workspace.indexed(), workspace.published("jpg").len()), (vec!["0.png".into()], 1));
}

#[test]
fn the_shares_add_up_to_the_files_of_any_folder() {
    let picture = png(&patchwork(1, 48, 32));
    let folders = ["", "a/", "a/b/", "private/", "a/private/c/", ".git/", "a/@eaDir/"];
    let endings = [".png", ".JPG", "", ".pdf", ".png~", ".txt", ".nef", ".hif", ".png_original"];
    let contents = [&picture[..], &picture[..60], b"", b"%PDF-1.7", LFS_POINTER.as_bytes()];
    for seed in 0..5 {
        let (workspace, mut rng) = (Workspace::with_pictures(1), fastrand::Rng::with_seed(seed));
        workspace.write("pictures/private/0.png", &picture);
        for number in 0..rng.usize(20..200) {
            let [folder, ending] = [&folders[..], &endings].map(|list| rng.choice(list).unwrap());
            let name = format!("pictures/{folder}file{number}{ending}");
            workspace.write(name, rng.choice(contents).unwrap());
        }
        let printed = workspace.run("build pictures --out site --method similar --exclude private");

        let (total, shares) = account(&printed);
        assert_eq!(total, workspace.files("pictures").len(), "{printed}");
        assert_eq!(shares.iter().map(|(count, _)| count).sum::<usize>(), total, "{printed}");
        let named = printed.lines().filter(|line| line.starts_with("Skipped ")).count();
        assert_eq!(shares[..2], [(workspace.indexed().len(), "indexed"), (named, "skipped")]);
    }
}

#[test]
fn a_site_inside_the_folder_is_never_indexed_whichever_files_git_has_dropped() {
    for out in ["pictures", "pictures/public"] {
        let workspace = Workspace::with_pictures(2);
        workspace.run(&format!("build pictures --out {out}"));
        assert!(workspace.run(&format!("build pictures --out {out}")).contains("Indexed 2 pic"));
        for dropped in ["build.lock", "written.json", "index.json", "patchfind.js"] {
            fs::remove_file(workspace.path(format!("{out}/patchfind/{dropped}"))).unwrap();
            let printed = workspace.build();
            assert_eq!(account(&printed).0, workspace.files("pictures").len(), "{printed}");
            assert_eq!(workspace.indexed(), ["0.png", "1.png"], "without {dropped}");
        }
    }
}
