//! A temporary folder in which to run the command.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::drawing::{patchwork, png};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_patchfind");

/// The current folder of each command. It has `pictures`, and a build adds `site` and `cache`.
pub struct Workspace(TempDir);

impl Workspace {
    /// A workspace with the pictures `0.png`, `1.png` and so on.
    pub fn with_pictures(count: u64) -> Self {
        let workspace = Self(TempDir::new().unwrap());
        fs::create_dir(workspace.path("pictures")).unwrap();
        (0..count).for_each(|seed| workspace.draw(format!("pictures/{seed}.png"), seed));
        workspace
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let file = self.path(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn draw(&self, name: impl AsRef<Path>, seed: u64) {
        self.write(name, png(&patchwork(seed, 240, 160)));
    }

    /// The command with these arguments, which spaces divide.
    pub fn command(&self, arguments: &str) -> Command {
        self.here(Command::new(PROGRAM), arguments)
    }

    /// The command, after lines of a shell script that set its limits.
    pub fn limited(&self, script: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{script}; exec \"$0\" \"$@\""), PROGRAM]);
        self.here(shell, arguments)
    }

    /// The command, run by a user whom permissions bind, as they do not bind root.
    pub fn unprivileged(&self, arguments: &str) -> Command {
        const NOBODY: u32 = 65534;
        if fs::metadata(self.path("pictures")).unwrap().uid() != 0 {
            return self.command(arguments);
        }
        // A copy of our own would be open in other tests' children, and so could not be run.
        assert!(
            Command::new("cp").arg(PROGRAM).arg(self.path("program")).status().unwrap().success()
        );
        chown(self.0.path(), Some(NOBODY), None).unwrap();
        let mut command = Command::new(self.path("program"));
        command.uid(NOBODY).gid(NOBODY);
        self.here(command, arguments)
    }

    fn here(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("PATCHFIND_CACHE", self.path("cache"));
        command
    }

    /// All that a command prints, which must succeed.
    pub fn run(&self, arguments: &str) -> String {
        let (succeeded, printed) = finish(&mut self.command(arguments));
        assert!(succeeded, "{arguments}: {printed}");
        printed
    }

    /// Asserts that a command fails, without a panic, and says `expected`.
    pub fn refuses(&self, arguments: &str, expected: &str) {
        let (succeeded, printed) = finish(&mut self.command(arguments));
        assert!(!succeeded && printed.contains(expected), "{arguments}: {printed}");
    }

    pub fn build(&self) -> String {
        self.run("build pictures --out site")
    }

    /// The matches of one query against `site`.
    pub fn search(&self, arguments: &str) -> Vec<Value> {
        let line: Value = self.run(&format!("search site --json {arguments}")).parse().unwrap();
        line["matches"].as_array().unwrap().clone()
    }

    /// The path of every picture in `site`, in order.
    pub fn indexed(&self) -> Vec<String> {
        self.draw("probe.png", 0);
        let mut paths = paths(&self.search("probe.png --top 1000 --no-collapse"));
        paths.sort();
        paths
    }

    /// Every file under a folder, by its relative name.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = self.path(folder);
        let (mut files, mut folders) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    files
                        .insert(path.strip_prefix(&root).unwrap().into(), fs::read(&path).unwrap());
                }
            }
        }
        files
    }

    /// The files of `site` with this extension.
    pub fn published(&self, extension: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = self.files("site");
        files.retain(|name, _| name.extension().is_some_and(|its| its == extension));
        files
    }
}

pub fn finish(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!printed.contains("panicked"), "{printed}");
    (output.status.success(), printed)
}

pub fn paths(matches: &[Value]) -> Vec<String> {
    matches.iter().map(|found| found["path"].as_str().unwrap().to_owned()).collect()
}
