//! Where does a symbolic link lead?

use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::picture::Pointer;

/// Where a link leads.
pub struct Route {
    /// The other links that it goes by, and then its target. No folder in these paths is a link.
    pub stops: Vec<PathBuf>,
    /// The target.
    pub end: PathBuf,
}

/// Why a link leads nowhere.
#[derive(Debug, thiserror::Error)]
pub enum Broken {
    #[error(transparent)]
    Unfetched(Pointer),
    #[error("the link is broken: {}", .0.kind())]
    Other(#[from] io::Error),
}

/// Follows a link to its end.
///
/// A link that git-annex has made stands for the file itself, so a route ends there and not in the
/// hidden store.
pub fn follow(link: &Path) -> Result<Route, Broken> {
    // This also turns away a ring of links, so the loop below ends.
    if let Err(error) = link.metadata() {
        let is_annexed = link.read_link().is_ok_and(|target| is_in_annex(&target));
        return Err(if is_annexed { Broken::Unfetched(Pointer::GitAnnex) } else { error.into() });
    }
    let (mut stops, mut end) = (Vec::new(), link.to_owned());
    while let Ok(target) = end.read_link()
        && !(is_in_annex(&target) && end.is_file())
    {
        end.pop();
        end.push(target);
        end = match (end.parent(), end.file_name()) {
            (Some(folder), Some(name)) => folder.canonicalize()?.join(name),
            _ => end.canonicalize()?,
        };
        stops.push(end.clone());
    }
    Ok(Route { stops, end })
}

/// git-annex writes `../../.git/annex/objects/…`, with as many steps up as the file lies deep.
fn is_in_annex(target: &Path) -> bool {
    let mut parts = target.components().skip_while(|&part| part == Component::ParentDir);
    let store = [".git", "annex", "objects"].map(|name| Component::Normal(OsStr::new(name)));
    parts.by_ref().take(store.len()).eq(store)
        && parts.all(|part| matches!(part, Component::Normal(_)))
}
