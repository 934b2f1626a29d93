//! What `--exclude` leaves out. A pattern that matches nothing is a mistake, which would publish
//! what was meant to stay private.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail};

use super::spelling::{Reading, fold, is_name};
use super::tree::Node;
use crate::cli::terminal;
use crate::triage::is_hidden;

/// The patterns of one command, and whether each has matched yet.
#[derive(Clone)]
pub struct Exclusions {
    patterns: Vec<Pattern>,
    /// Whether each folder that has been asked about is excluded.
    folders: HashMap<String, bool>,
}

#[derive(Clone)]
struct Pattern {
    typed: String,
    /// Whether it brings back what an earlier pattern left out.
    is_exception: bool,
    reading: Reading,
    has_matched: bool,
    /// Whether it has matched anywhere but in an excluded folder.
    has_counted: bool,
    /// The path that was most likely meant, if no match was in sight.
    nearest: Option<String>,
}

impl Exclusions {
    /// Reads each pattern in the light of what `root` holds.
    pub fn new(patterns: &[String], root: &Path, nodes: &[Node]) -> Result<Self> {
        let read = |(position, typed): (_, &String)| Pattern::new(typed, position > 0, root, nodes);
        let patterns: Vec<_> = patterns.iter().enumerate().map(read).collect();
        if let Some(first) = patterns.first()
            && patterns.iter().all(|pattern| pattern.is_exception)
        {
            bail!(
                "bad --exclude `{}`: a `!` brings back what an earlier --exclude left out, and \
                 there is none",
                first.typed
            );
        }
        Ok(Self { patterns, folders: HashMap::new() })
    }

    /// Whether a path is left out. As in Git, the last pattern to match decides, and nothing comes
    /// back from an excluded folder.
    pub fn cover(&mut self, path: &str, is_folder: bool) -> bool {
        if self.patterns.is_empty() {
            return false;
        }
        if is_folder && let Some(&known) = self.folders.get(path) {
            return known;
        }
        let by_parent = path.rsplit_once('/').is_some_and(|(parent, _)| self.cover(parent, true));
        let (folded, mut is_excluded) = (fold(path), by_parent);
        for pattern in self.patterns.iter_mut().filter(|it| it.reading.matches(&folded, is_folder))
        {
            pattern.has_matched = true;
            pattern.has_counted |= !by_parent;
            is_excluded = by_parent || !pattern.is_exception;
        }
        if is_folder {
            self.folders.insert(path.to_owned(), is_excluded);
        }
        is_excluded
    }

    /// Whether a later page is left out of a file that is not.
    pub fn cover_page(&mut self, path: &str) -> bool {
        let (folded, mut is_excluded) = (fold(path), false);
        let for_pages = self.patterns.iter_mut().filter(|it| it.may_be_for_pages());
        for pattern in for_pages.filter(|it| it.reading.matches(&folded, false)) {
            (pattern.has_matched, pattern.has_counted) = (true, true);
            is_excluded = !pattern.is_exception;
        }
        is_excluded
    }

    /// Whether a name is left out wherever it lies, and so out of the folder too.
    pub fn cover_name(&mut self, name: &str, is_folder: bool) -> bool {
        let folded = fold(name);
        let mut names = self.patterns.iter_mut().filter(|pattern| is_name(&pattern.typed));
        names.rfind(|pattern| pattern.reading.matches(&folded, is_folder)).is_some_and(|pattern| {
            (pattern.has_matched, pattern.has_counted) = (true, true);
            !pattern.is_exception
        })
    }

    /// Lets `.git/objects` count as a match, but not a name that happens to lie in there.
    pub fn note_in_hidden_folder(&mut self, path: &str, is_folder: bool) {
        for pattern in self.patterns.iter_mut().filter(|it| !it.has_matched && !is_name(&it.typed))
        {
            pattern.has_matched = pattern.reading.matches(&fold(path), is_folder);
        }
    }

    /// Fails on a pattern that has matched nothing, unless it may be for pages, which are yet to come.
    pub fn check_files(&self) -> Result<()> {
        self.patterns.iter().filter(|it| !it.may_be_for_pages()).try_for_each(Pattern::check)
    }

    /// Fails on any pattern that has matched nothing.
    pub fn check_all(&self) -> Result<()> {
        self.patterns.iter().try_for_each(Pattern::check)?;
        for idle in self.patterns.iter().filter(|it| it.is_exception && !it.has_counted) {
            terminal::warn(format_args!(
                "--exclude `{}` brings nothing back, as its folder is left out; exclude \
                 `folder/*` in place of `folder`",
                idle.typed
            ));
        }
        Ok(())
    }
}

impl Pattern {
    /// Takes the first reading that matches anything in sight.
    fn new(typed: &str, follows_another: bool, root: &Path, nodes: &[Node]) -> Self {
        let readings = |body, is_exception| {
            Reading::all(body, root, nodes).into_iter().map(move |reading| (reading, is_exception))
        };
        let mut meanings: Vec<_> = readings(typed, false).collect();
        let mut plainest = meanings.len() - 1;
        if let Some(body) = typed.strip_prefix('!') {
            // A name may start with `!` too, which is the likelier meaning in the first pattern.
            let exceptions: Vec<_> = readings(body, true).collect();
            let place = if follows_another { 0 } else { meanings.len() };
            plainest = place + exceptions.len() - 1;
            meanings.splice(place..place, exceptions);
        }
        let fitting = meanings.iter().position(|(reading, _)| {
            in_sight(nodes).any(|node| reading.matches(&fold(&node.path), node.is_folder()))
        });
        let (reading, is_exception) = meanings.swap_remove(fitting.unwrap_or(plainest));
        Self {
            typed: typed.to_owned(),
            is_exception,
            reading,
            has_matched: false,
            has_counted: false,
            nearest: fitting.is_none().then(|| nearest(typed, nodes)).flatten(),
        }
    }

    fn may_be_for_pages(&self) -> bool {
        self.typed.rsplit_once('#').is_some_and(|(_, page)| !page.contains(char::is_alphabetic))
    }

    fn check(&self) -> Result<()> {
        if !self.has_matched {
            let hint = self.nearest.as_ref().map(|path| format!("; the nearest name is `{path}`"));
            let (typed, hint) = (&self.typed, hint.unwrap_or_default());
            bail!("bad --exclude `{typed}`: it matches nothing in the folder{hint}");
        }
        Ok(())
    }
}

fn in_sight(nodes: &[Node]) -> impl Iterator<Item = &Node> {
    nodes.iter().filter(|node| !is_hidden(&node.path))
}

/// The path whose last name is most like the pattern's.
fn nearest(typed: &str, nodes: &[Node]) -> Option<String> {
    let last_name = |path: &str| {
        let mut names = path.rsplit(['/', '\\']).map(|name| name.trim_matches(['*', '!']));
        fold(names.find(|name| !name.is_empty()).unwrap_or_default())
    };
    let wanted = last_name(typed);
    let likeness = |path| strsim::normalized_damerau_levenshtein(&wanted, &last_name(path));
    let scored = in_sight(nodes).map(|node| (likeness(&node.path), &node.path));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)));
    best.map(|(_, path)| path.clone())
}
