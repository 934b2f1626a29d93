//! Decides, name by name, what may be published.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::account::{Account, PassedOver};
use super::exclude::Exclusions;
use super::file::File;
use super::link;
use super::tree::{self, Node, Shape, path_text};
use crate::cli::{SITE_FOLDER, SITE_LEDGER, SITE_LOCK};
use crate::index::MANIFEST;
use crate::triage::{self, Kind};

pub struct Walk<'a> {
    root: &'a Path,
    follows_links_out: bool,
    exclusions: &'a mut Exclusions,
    account: &'a mut Account,
    /// The `patchfind` folders of sites, and what is left out beyond the root, by whatever path.
    barred: HashMap<PathBuf, PassedOver>,
    /// Links wait until all that is barred within the root is known.
    links: VecDeque<Node>,
    /// Each link to a folder is followed once, or folders that link to each other would multiply.
    followed: HashSet<PathBuf>,
    files: Vec<File>,
}

/// How the walk came to a name.
#[derive(Clone, Copy)]
enum Reached {
    /// Its path in the collection is its path on disk.
    Directly,
    /// It lies in a linked folder, so it has another path on disk.
    ThroughLink,
}

impl<'a> Walk<'a> {
    pub fn new(
        root: &'a Path,
        follows_links_out: bool,
        exclusions: &'a mut Exclusions,
        account: &'a mut Account,
    ) -> Self {
        let (barred, links, followed, files) = Default::default();
        Self { root, follows_links_out, exclusions, account, barred, links, followed, files }
    }

    /// The files that may be pictures. All others go into the account.
    pub fn files(mut self, nodes: Vec<Node>) -> Result<Vec<File>> {
        self.visit_all(nodes, Reached::Directly)?;
        while let Some(link) = self.links.pop_front() {
            self.follow(link)?;
        }
        // One link may have led to what a later one was to exclude.
        let files = std::mem::take(&mut self.files).into_iter().filter(|file| {
            self.bar_on(&file.location)
                .inspect(|&why| self.account.pass_over(&file.path, why))
                .is_none()
        });
        Ok(files.collect())
    }

    fn visit_all(&mut self, mut nodes: Vec<Node>, reached: Reached) -> Result<()> {
        // The disk's own order differs between machines, and decides which link comes first.
        nodes.sort_by(|a, b| a.path.cmp(&b.path));
        nodes.into_iter().try_for_each(|node| self.visit(node, reached))
    }

    fn visit(&mut self, node: Node, reached: Reached) -> Result<()> {
        let is_folder = node.is_folder();
        let objection = self.objection_to_path(&node.path, is_folder).or_else(|| match reached {
            Reached::Directly => self.bar_on(&node.location),
            Reached::ThroughLink => self.objection_to_place(&node.location, is_folder),
        });
        if objection == Some(PassedOver::Excluded) && !node.location.starts_with(self.root) {
            self.barred.insert(node.location.clone(), PassedOver::Excluded);
        }
        match (&node.shape, objection) {
            (Shape::Unreadable(cause), None) => bail!(
                "cannot read the folder {}: {cause}; make it readable, or leave it out with --exclude",
                node.location.display()
            ),
            (Shape::Folder, None) if is_site_folder(&node.location) => {
                self.barred.insert(node.location, PassedOver::Kind(Kind::Site));
            }
            (Shape::Folder | Shape::Unreadable(_), _) => {}
            (Shape::Link, Some(why)) => {
                let target = node.location.canonicalize().ok().filter(|_| is_folder);
                let is_apart =
                    |to: &PathBuf| !to.starts_with(self.root) && !self.root.starts_with(to);
                self.barred.extend(target.filter(is_apart).map(|target| (target, why)));
                self.account.pass_over(&node.path, why);
            }
            (_, Some(why)) => self.account.pass_over(&node.path, why),
            (Shape::Special, None) => {
                self.account.pass_over(&node.path, PassedOver::Kind(Kind::Other))
            }
            (Shape::Link, None) => self.links.push_back(node),
            (Shape::File, None) => {
                self.files.push(File { path: node.path, location: node.location, original: None })
            }
        }
        Ok(())
    }

    fn follow(&mut self, Node { path, location, .. }: Node) -> Result<()> {
        let route = match link::follow(&location) {
            Ok(route) => route,
            Err(cause) => {
                self.account.skip(path, cause);
                return Ok(());
            }
        };
        let is_folder = route.end.is_dir();
        let objection =
            route.stops.iter().find_map(|stop| self.objection_to_place(stop, is_folder));
        if let Some(why) = objection {
            self.account.pass_over(&path, why);
        } else if !route.end.starts_with(self.root) && !self.follows_links_out {
            self.account.skip(path, "the link leads out of the folder; --follow-links allows that");
        } else if route.end.is_file() {
            self.files.push(File { path, location: route.end, original: None });
        } else if !is_folder {
            self.account.pass_over(&path, PassedOver::Kind(Kind::Other));
        } else if is_site_folder(&route.end) {
            self.account.pass_over(&path, PassedOver::Kind(Kind::Site));
        } else if location.starts_with(&route.end) || !self.followed.insert(location) {
            self.account.pass_over(&path, PassedOver::Loop);
        } else {
            self.visit_all(tree::list(&route.end, &path), Reached::ThroughLink)?;
        }
        Ok(())
    }

    fn bar_on(&self, location: &Path) -> Option<PassedOver> {
        location.ancestors().find_map(|place| self.barred.get(place)).copied()
    }

    /// Why nothing is published under this path.
    fn objection_to_path(&mut self, path: &str, is_folder: bool) -> Option<PassedOver> {
        if path.rsplit_once('/').is_some_and(|(parent, _)| triage::is_hidden(parent)) {
            self.exclusions.note_in_hidden_folder(path, is_folder);
        } else if self.exclusions.cover(path, is_folder) {
            return Some(PassedOver::Excluded);
        }
        objection_to_kind(path, is_folder)
    }

    /// Why what lies at this place on disk is not published, under whatever path.
    fn objection_to_place(&mut self, location: &Path, is_folder: bool) -> Option<PassedOver> {
        if let Some(why) = self.bar_on(location) {
            return Some(why);
        }
        if let Ok(within) = location.strip_prefix(self.root) {
            return self.objection_to_path(&path_text(within), is_folder);
        }
        // The folders that also hold the root do not count: they may be hidden, or called `private`.
        let apart = self.root.ancestors().find_map(|folder| location.strip_prefix(folder).ok());
        let path = path_text(apart.unwrap_or(location));
        let mut names = path.rsplit('/').enumerate();
        if names.any(|(steps_up, name)| self.exclusions.cover_name(name, is_folder || steps_up > 0))
        {
            return Some(PassedOver::Excluded);
        }
        objection_to_kind(&path, is_folder)
    }
}

fn objection_to_kind(path: &str, is_folder: bool) -> Option<PassedOver> {
    let kind = if is_folder {
        triage::is_hidden(path).then_some(Kind::Hidden)
    } else {
        Kind::by_path(path).filter(|&kind| kind != Kind::Picture)
    };
    kind.map(PassedOver::Kind)
}

/// Whether a build wrote this folder. Git and hosts drop some of its files, so any two signs do.
fn is_site_folder(folder: &Path) -> bool {
    let holds = |name: &&str| folder.join(name).exists();
    let marks = [SITE_LEDGER, SITE_LOCK, "patchfind.js"];
    (folder.ends_with(SITE_FOLDER) || holds(&MANIFEST)) && marks.iter().any(holds)
}
