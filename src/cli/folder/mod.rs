//! Finds the pictures in a folder, and accounts for every other file.

mod account;
mod exclude;
mod file;
mod link;
mod listing;
mod spelling;
mod tree;
mod walk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::prelude::*;

pub use self::account::Account;
use self::account::PassedOver;
use self::exclude::Exclusions;
pub use self::file::File;
pub use self::listing::{Fetched, Listing};
use self::walk::Walk;
use super::loader::LoadError;
use super::{SITE_FOLDER, assets};
use crate::geometry::Size;
use crate::triage::{Kind, page_path};

/// Which of a folder's files are wanted.
#[derive(Args, Default)]
pub struct Selection {
    /// Leave out files and folders that match, as in .gitignore; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Follow links that lead out of the folder
    #[arg(long)]
    follow_links: bool,
}

impl Selection {
    /// Takes out the patterns that stand for something else than paths.
    pub fn apart_from<T>(&self, read: impl Fn(&str) -> Option<T>) -> (Self, Vec<T>) {
        let exclude = self.exclude.iter().filter(|it| read(it).is_none()).cloned().collect();
        (Self { exclude, ..*self }, self.exclude.iter().filter_map(|it| read(it)).collect())
    }
}

/// One picture: a page of a file. Most files have one.
pub struct Entry {
    /// The file's path, and for a later page its number.
    pub path: String,
    pub location: PathBuf,
    /// Counted from 0.
    pub page: usize,
    /// As [`File::original`].
    pub original: Option<Size>,
}

/// What reading a file gave for each of its pages. One that cannot be opened has a single error.
pub type PageOutcomes<T> = Vec<Result<T, LoadError>>;

/// A folder whose files have been sorted out, but not yet read.
#[derive(Clone)]
pub struct Survey {
    /// In path order.
    pub files: Vec<File>,
    account: Account,
    exclusions: Exclusions,
}

impl Survey {
    /// Looks through `folder`. A pattern may name `site`, though that is yet to be written.
    pub fn of(folder: &Path, selection: &Selection, site: Option<&Path>) -> Result<Self> {
        let root =
            folder.canonicalize().with_context(|| format!("cannot open {}", folder.display()))?;
        ensure!(root.is_dir(), "{} is not a folder", folder.display());
        let nodes = tree::list(&root, "");
        let mut exclusions = Exclusions::new(&selection.exclude, &root, &nodes)?;
        if let Some(site) = site.and_then(|site| within(folder, site)) {
            for name in [assets::PAGE, assets::OFFLINE_WORKER] {
                exclusions.cover(&tree::path_text(&site.join(name)), false);
            }
            exclusions.cover(&tree::path_text(&site.join(SITE_FOLDER)), true);
        }
        let mut account = Account::default();
        let walk = Walk::new(&root, selection.follow_links, &mut exclusions, &mut account);
        let found = walk.files(nodes)?;
        exclusions.check_files()?;

        let kinds: Vec<_> = found.par_iter().map(File::kind).collect();
        let mut files = Vec::new();
        for (file, kind) in found.into_iter().zip(kinds) {
            match kind {
                Ok(Kind::Picture) => files.push(file),
                Ok(kind) => account.pass_over(&file.path, PassedOver::Kind(kind)),
                Err(cause) => account.skip(file.path, cause),
            }
        }
        if files.is_empty() {
            account.report_skips();
        }
        ensure!(
            !files.is_empty(),
            "there are no pictures in {}, which has {account}",
            folder.display()
        );
        files.sort_unstable_by(|a, b| (&a.path, &a.location).cmp(&(&b.path, &b.location)));
        Ok(Self { files, account, exclusions })
    }

    /// The paths of the files that are there, but will not be published.
    pub fn left_out(&self) -> impl Iterator<Item = &str> {
        self.account.left_out()
    }

    /// Takes what reading each of the files gave. Returns the pictures, in path order.
    pub fn conclude<T>(self, outcomes: Vec<PageOutcomes<T>>) -> Result<(Vec<(Entry, T)>, Account)> {
        let Self { files, mut account, mut exclusions } = self;
        let taken: HashSet<&str> = files.iter().map(|file| file.path.as_str()).collect();
        // By its place on disk, so that no link publishes an excluded page under another path.
        let excluded: HashSet<_> = (files.iter().zip(&outcomes))
            .flat_map(|(file, pages)| (1..pages.len()).map(move |page| (file, page)))
            .filter(|&(file, page)| exclusions.cover_page(&page_path(&file.path, page)))
            .map(|(file, page)| (&file.location, page))
            .collect();
        let mut pictures = Vec::new();
        for (File { path, location, original }, pages) in files.iter().zip(outcomes) {
            let (before, mut skips) = (pictures.len(), Vec::new());
            for (page, outcome) in pages.into_iter().enumerate() {
                let path = page_path(path, page);
                match outcome {
                    _ if excluded.contains(&(location, page)) => {}
                    _ if page > 0 && taken.contains(&*path) => {
                        skips.push((path, "a file has the path of this page; rename it".into()));
                    }
                    Ok(read) => pictures.push((
                        Entry { path, location: location.clone(), page, original: *original },
                        read,
                    )),
                    Err(cause) => skips.push((path, cause.to_string())),
                }
            }
            account.enter(pictures.len() - before, skips);
        }
        exclusions.check_all()?;
        pictures.sort_by(|(a, _), (b, _)| a.path.cmp(&b.path));
        Ok((pictures, account))
    }
}

/// The path of `place` from `folder`, if it lies in there. Neither need exist.
fn within(folder: &Path, place: &Path) -> Option<PathBuf> {
    let [folder, place] = [folder, place].map(std::path::absolute);
    Some(place.ok()?.strip_prefix(folder.ok()?).ok()?.to_owned())
}
