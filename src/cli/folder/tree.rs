//! Lists what lies in a folder, without following a link or opening a file.

use std::ffi::OsStr;
use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::triage;

/// A name in a folder.
pub struct Node {
    /// Its path in the collection, with `/`.
    pub path: String,
    /// Where it is on disk. No folder on the way there is a link.
    pub location: PathBuf,
    pub shape: Shape,
}

pub enum Shape {
    File,
    Folder,
    /// A folder that cannot be listed, or whose files cannot be reached.
    Unreadable(io::Error),
    Link,
    /// A pipe or a device, which must not be opened.
    Special,
}

impl Node {
    /// Whether it is a folder, or a link to one.
    pub fn is_folder(&self) -> bool {
        match self.shape {
            Shape::Folder | Shape::Unreadable(_) => true,
            Shape::Link => self.location.is_dir(),
            Shape::File | Shape::Special => false,
        }
    }
}

/// Everything under `folder`, whose own path in the collection is `path`. Parents come first.
pub fn list(folder: &Path, path: &str) -> Vec<Node> {
    let path_of = |location: &Path| {
        let within = path_text(location.strip_prefix(folder).unwrap_or(location));
        [path, &within].join("/").trim_matches('/').to_owned()
    };
    let mut nodes = Vec::new();
    let mut walk = WalkDir::new(folder).min_depth(1).into_iter();
    while let Some(found) = walk.next() {
        let (location, shape) = match found {
            Ok(found) if found.file_type().is_file() => (found.into_path(), Shape::File),
            Ok(found) if found.file_type().is_symlink() => (found.into_path(), Shape::Link),
            Ok(found) if !found.file_type().is_dir() => (found.into_path(), Shape::Special),
            Ok(found) => {
                // A folder may let its names be read, and yet not its files.
                let shape = found.path().join(".").metadata().err().map(Shape::Unreadable);
                if shape.is_some() || holds_snapshots(found.file_name()) {
                    walk.skip_current_dir();
                }
                (found.into_path(), shape.unwrap_or(Shape::Folder))
            }
            Err(error) => {
                let location = error.path().unwrap_or(folder).to_owned();
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                (location, Shape::Unreadable(cause))
            }
        };
        nodes.push(Node { path: path_of(&location), location, shape });
    }
    nodes
}

/// File servers show the whole share here, once for each day that they keep.
fn holds_snapshots(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    triage::is_hidden(&name) && (name == ".zfs" || name.contains("snapshot"))
}

/// A relative path, with `/`. Bytes that are not UTF-8 are spelled as `%E9`, so that two such names
/// stay apart.
pub fn path_text(path: &Path) -> String {
    let mut text = String::new();
    for name in path {
        if !text.is_empty() {
            text.push('/');
        }
        for chunk in name.as_encoded_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            chunk.invalid().iter().for_each(|byte| _ = write!(text, "%{byte:02X}"));
        }
    }
    text
}
