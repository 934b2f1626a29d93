//! One photograph as other programs save it, from `awkward` under `PATCHFIND_DATA`.
//!
//! `tests/browser/awkward.test.js` looks at what is published of each file.

use std::env;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::workspace::Workspace;

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn every_file_is_indexed_or_accounted_for() {
    let data = env::var_os("PATCHFIND_DATA").expect("PATCHFIND_DATA is not set");
    let workspace = Workspace::with_pictures(0);
    symlink(Path::new(&data).join("awkward"), workspace.path("awkward")).unwrap();
    let printed = workspace.run("build awkward --out site");
    for expected in [
        "Indexed 21 pictures",
        "23 files: 20 indexed, 1 skipped, 1 PDF, 1 other",
        "Skipped lfs-pointer.jpg: the file is a Git LFS pointer",
        "`git lfs pull`",
    ] {
        assert!(printed.contains(expected), "{expected}: {printed}");
    }
}
