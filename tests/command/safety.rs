//! A build harms neither the user's files nor the site that was there.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::workspace::{PROGRAM, Workspace, finish};

#[test]
fn the_users_files_survive_wherever_they_lie() {
    let workspace = Workspace::with_pictures(2);
    let theirs = [
        "site/index.html",
        "site/about.html",
        "site/patchfind/notes.txt",
        "site/patchfind/data/0123456789abcdef.bin",
        "site/patchfind/previews/0/0123456789abcdef.jpg",
    ];
    theirs.iter().for_each(|name| workspace.write(name, "mine"));
    assert!(workspace.build().contains("<patch-find></patch-find>"));
    fs::remove_file(workspace.path("pictures/1.png")).unwrap();
    workspace.build();
    theirs.iter().for_each(|name| assert_eq!(workspace.read(name), "mine", "{name}"));
    assert_eq!(workspace.indexed(), ["0.png"]);
}

#[test]
fn a_page_that_the_user_has_edited_or_linked_is_theirs() {
    let workspace = Workspace::with_pictures(1);
    workspace.build();
    let edited = workspace.read("site/index.html") + "<p>Opening hours</p>";
    workspace.write("site/index.html", &edited);
    workspace.run("build pictures --out site --title New");
    assert_eq!(workspace.read("site/index.html"), edited);

    fs::remove_file(workspace.path("site/index.html")).unwrap();
    symlink("unwritten.html", workspace.path("site/index.html")).unwrap();
    workspace.build();
    assert!(workspace.path("site/index.html").is_symlink());
}

#[test]
fn a_build_stops_rather_than_overwrite_a_file_that_it_did_not_write() {
    for name in ["patchfind.js", "index.json", "written.json"] {
        let workspace = Workspace::with_pictures(1);
        workspace.write(format!("site/patchfind/{name}"), "{}");
        workspace
            .refuses("build pictures --out site", &format!("{name} was not written by patchfind"));
        assert_eq!(workspace.files("site").into_values().collect::<Vec<_>>(), [b"{}"]);
    }
}

#[test]
fn a_second_build_of_the_same_site_is_turned_away() {
    let workspace = Workspace::with_pictures(2);
    workspace.build();
    let before = workspace.files("site");
    let first = File::open(workspace.path("site/patchfind/build.lock")).unwrap();
    first.lock().unwrap();
    workspace.draw("pictures/new.png", 5);
    workspace.refuses("build pictures --out site", "another build of site is running");
    assert!(workspace.files("site") == before);
}

#[test]
fn a_build_that_cannot_write_leaves_the_old_site_whole() {
    let workspace = Workspace::with_pictures(2);
    workspace.build();
    let before = workspace.files("site");
    (2..40).for_each(|seed| workspace.draw(format!("pictures/{seed}.png"), seed));

    // A cap on the size of a file fails writes as a full disk does. The first stops the cache, and
    // the second lets that through and stops a data file.
    for (blocks, cause) in [(2, "cannot write the cache"), (800, "cannot write site")] {
        let cap = format!("trap '' XFSZ; ulimit -f {blocks}");
        let (succeeded, printed) =
            finish(&mut workspace.limited(&cap, "build pictures --out site"));
        assert!(!succeeded && printed.contains(cause), "{printed}");
        assert!(workspace.files("site") == before, "something was left behind");
    }
    assert!(workspace.build().contains(" 0 decoded"));
    assert_eq!(workspace.indexed().len(), 40);
}

#[test]
fn what_a_build_left_on_a_full_disk_does_not_block_a_smaller_one() {
    let workspace = Workspace::with_pictures(3);
    (3..200).for_each(|seed| workspace.draw(format!("pictures/more/{seed}.png"), seed));
    workspace.build();
    workspace.run("build pictures --out small --exclude more");
    let room = workspace.files("small").values().map(Vec::len).sum::<usize>() + 2_000_000;

    // The disk exists only for this script. On it is the site, and then the cache as well.
    for cache in ["cache", "disk/cache"] {
        let script = format!(
            r#"mkdir -p disk && mount -t tmpfs -o size={room} none disk && echo mounted &&
            build() {{ "$0" build pictures --out disk/site --cache {cache} "$@"; }} &&
            build --exclude more && ! build && build --exclude more --size 300 && echo recovered"#
        );
        let mut apart = Command::new("unshare");
        apart.args(["-rm", "sh", "-c", &script, PROGRAM]).current_dir(workspace.path(""));
        if !apart.output().is_ok_and(|output| output.stdout.starts_with(b"mounted")) {
            return eprintln!("SKIPPED: a full disk, as this system lets no user mount one");
        }
        let (_, printed) = finish(&mut apart);
        assert!(printed.contains("No space left") && printed.contains("recovered"), "{printed}");
    }
}

#[test]
fn line_ends_that_git_has_converted_are_no_edit() {
    let workspace = Workspace::with_pictures(2);
    workspace.build();
    for (name, bytes) in workspace.files("site") {
        if let Some(text) = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) {
            workspace.write(workspace.path("site").join(name), text.replace('\n', "\r\n"));
        }
    }
    assert_eq!(workspace.indexed(), ["0.png", "1.png"]);
    workspace.run("build pictures --out site --title Tiles");
    workspace.run("build pictures --out clean --title Tiles");
    assert!(workspace.files("site") == workspace.files("clean"));
}

#[test]
fn after_a_kill_at_any_moment_the_old_or_the_new_site_searches_correctly() {
    let workspace = Workspace::with_pictures(6);
    let answers = |site: &str| -> Vec<String> {
        let queries = ["0.png", "0.png --region 10,10,120,90", "1.png --method primitive"];
        queries
            .map(|query| workspace.run(&format!("search {site} --json --indexed {query}")))
            .into()
    };
    workspace.build();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut known = answers("site");

    for round in 0..50 {
        workspace.draw("pictures/5.png", 100 + round);
        let started = Instant::now();
        workspace.run("build pictures --out expected");
        // Time only picks the moment, so that kills spread over a build on any machine.
        let moment = started.elapsed().mul_f64(rng.f64() * 1.2);
        let mut build = workspace.command("build pictures --out site");
        let mut build = build.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(moment);
        build.kill().unwrap();
        build.wait().unwrap();

        let now = answers("site");
        assert!(now == known || now == answers("expected"), "round {round}");
        known = now;
    }
    workspace.build();
    assert!(workspace.files("site") == workspace.files("expected"));
}
