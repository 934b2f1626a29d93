//! Pictures that lie in no folder, but have paths as if they did.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::account::{Account, PassedOver};
use super::exclude::Exclusions;
use super::tree::{Node, Shape};
use super::{File, Selection, Survey};
use crate::geometry::Size;

/// A picture that has been brought to this machine.
pub struct Fetched {
    pub location: PathBuf,
    /// The size of the picture that this one is a reduction of.
    pub original: Option<Size>,
}

pub struct Listing {
    exclusions: Exclusions,
    account: Account,
}

impl Listing {
    pub fn new<'a>(
        selection: &Selection,
        paths: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Self> {
        let folders =
            paths.clone().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
        let node = |path: &str, shape| Node { path: path.into(), location: PathBuf::new(), shape };
        let folders = BTreeSet::from_iter(folders).into_iter().map(|it| node(it, Shape::Folder));
        let nodes = Vec::from_iter(folders.chain(paths.map(|it| node(it, Shape::File))));
        let exclusions = Exclusions::new(&selection.exclude, Path::new(""), &nodes)?;
        Ok(Self { exclusions, account: Account::default() })
    }

    /// Whether a picture is wanted. It is asked once for each.
    pub fn admits(&mut self, path: &str) -> bool {
        let is_excluded = self.exclusions.cover(path, false);
        if is_excluded {
            self.account.pass_over(path, PassedOver::Excluded);
        }
        !is_excluded
    }

    /// Fails on a pattern that has matched nothing.
    pub fn check(&self) -> Result<()> {
        self.exclusions.check_files()
    }

    /// Takes the path of each wanted picture, and its file or why there is none.
    pub fn into_survey(
        self,
        outcomes: impl Iterator<Item = (String, Result<Fetched, String>)>,
    ) -> Survey {
        let Self { exclusions, mut account } = self;
        let mut files = Vec::new();
        for (path, outcome) in outcomes {
            match outcome {
                Ok(Fetched { location, original }) => files.push(File { path, location, original }),
                Err(cause) => account.skip(path, cause),
            }
        }
        files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Survey { files, account, exclusions }
    }
}
