//! The ways in which people write a path on the command line, as patterns of `.gitignore`.

use std::path::Path;

use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::tree::Node;

/// One way to read a pattern. Letter case and Unicode form make no difference to it.
#[derive(Clone)]
pub struct Reading(Gitignore);

impl Reading {
    /// What `typed` may mean in the folder `root`, which holds `nodes`, the likeliest first.
    pub fn all(typed: &str, root: &Path, nodes: &[Node]) -> Vec<Self> {
        let with_slashes = typed.replace('\\', "/");
        // Where a folder is really called `[old]`, that never means `o`, `l` or `d`.
        let is_real_name = |name: &str| {
            let (name, names) =
                (fold(name), nodes.iter().filter_map(|it| it.path.rsplit('/').next()));
            has_marks(&name) && names.filter(|it| has_marks(it)).any(|it| fold(it) == name)
        };
        let mut readings = Vec::new();
        if has_marks(typed) {
            readings.push(Self::new(globs(&with_slashes, root, |_| true)));
        }
        if typed.contains('\\') {
            // In `.gitignore` a backslash is an escape.
            readings.push(Self::new(globs(typed, root, is_real_name)));
        }
        readings.push(Self::new(globs(&with_slashes, root, is_real_name)));
        readings
    }

    /// What is no valid glob matches nothing, and the pattern is then refused for that.
    fn new(globs: impl Iterator<Item = String>) -> Self {
        let mut builder = GitignoreBuilder::new(".");
        globs.for_each(|glob| _ = builder.add_line(None, &fold(&glob)));
        Self(builder.build().unwrap_or_else(|_| Gitignore::empty()))
    }

    /// Whether it matches this very path, which has been through [`fold`].
    pub fn matches(&self, folded_path: &str, is_folder: bool) -> bool {
        self.0.matched(folded_path, is_folder).is_ignore()
    }
}

/// Whether `.gitignore` would read a name as something else.
fn has_marks(name: &str) -> bool {
    name.contains(['[', '{']) || name.ends_with(' ')
}

/// Leaves only `*` and `?` their meaning.
fn escape(glob: &str) -> String {
    let is_mark = |c: char| matches!(c, '[' | '{' | '}' | ' ');
    glob.chars().flat_map(|c| is_mark(c).then_some('\\').into_iter().chain([c])).collect()
}

/// One spelling for every letter case and Unicode form.
pub fn fold(text: &str) -> String {
    // Unlike lower case, upper case does not depend on a letter's place in its word.
    let upper = DecomposingNormalizer::new_nfd().normalize(text).to_uppercase();
    ComposingNormalizer::new_nfc().normalize(&upper).into()
}

/// Whether a pattern is a name, which matches at any depth, and not a path.
pub fn is_name(typed: &str) -> bool {
    !typed.trim_end_matches(['/', '\\']).contains(['/', '\\'])
}

/// A pattern as it stands, and also without any start of it that is the path of `root`.
fn globs(
    typed: &str,
    root: &Path,
    is_literal: impl Fn(&str) -> bool,
) -> impl Iterator<Item = String> {
    let anchor = if typed.trim_end_matches('/').contains('/') { "" } else { "**" };
    let from_root = (typed.match_indices('/').map(|(slash, _)| typed.split_at(slash + 1)))
        .filter(|(start, _)| is_path_of(root, start))
        .map(|(_, rest)| ("", rest));
    from_root.chain([(anchor, typed)]).filter_map(move |(anchor, glob)| {
        let names = glob.split('/').filter(|name| !matches!(*name, "" | "."));
        let spell = |name: &str| if is_literal(name) { escape(name) } else { name.to_owned() };
        let names: Vec<_> = names.map(spell).collect();
        let folder_mark = if glob.ends_with('/') { "/" } else { "" };
        (!names.is_empty()).then(|| format!("{anchor}/{}{folder_mark}", names.join("/")))
    })
}

/// Whether a path names `root`: from the current folder, from the home folder, or by its last names.
fn is_path_of(root: &Path, path: &str) -> bool {
    let at_home = path.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| path.into()).canonicalize().is_ok_and(|real| real == root)
        || Path::new(&fold(&root.to_string_lossy())).ends_with(fold(path.trim_start_matches("./")))
}
