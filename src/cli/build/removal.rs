//! What a rebuild takes out of a site. A source that is half mounted looks just like one from which
//! pictures were deleted, so a large loss needs a word from the user.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::extracts::Extracts;
use super::site::Site;
use super::source::Source;
use crate::cli::terminal::counted;
use crate::index::{Hash, Item, Preview};

/// The pictures that a site has, and that its next index lacks.
pub struct Removal {
    /// How many pictures the site has.
    before: usize,
    pub count: usize,
    /// The path of one of them.
    example: Option<String>,
    /// Whether all the pictures of some folder go, as they do when it is not mounted.
    pub empties_a_folder: bool,
}

impl Removal {
    /// `None` if there is no site yet.
    pub fn of(site: &Site, after: &Extracts) -> Result<Option<Self>> {
        if let Some(items) = site.items() {
            return Self::of_items(items, after).map(Some);
        }
        // A site that has lost data files, as to a `.gitignore`, still says how many pictures it had.
        Ok(site.manifest().map(|manifest| {
            let before = manifest.count() as usize;
            let count = before.saturating_sub(after.pictures.len());
            Self { before, count, example: None, empties_a_folder: true }
        }))
    }

    /// A picture that has only been moved or renamed is known by its preview.
    fn of_items(mut before: Vec<Item>, after: &Extracts) -> Result<Self> {
        let count = before.len();
        let old_paths: HashSet<_> = before.iter().map(|item| item.path.as_str()).collect();
        let (kept, added): (Vec<_>, Vec<_>) =
            after.pictures.iter().partition(|(entry, _)| old_paths.contains(&*entry.path));
        let kept: HashSet<_> = kept.iter().map(|(entry, _)| entry.path.as_str()).collect();
        before.retain(|item| !kept.contains(&*item.path));
        if !before.is_empty() {
            let previews = added.par_iter().map(|it| Ok(Hash::of(&after.extract(it)?.preview)));
            let moved: HashSet<_> = previews.collect::<Result<_>>()?;
            before.retain(|item| !matches!(item.preview, Preview::File(it) if moved.contains(&it)));
        }

        let folders: HashSet<_> =
            after.pictures.iter().map(|(it, _)| folder_of(&it.path)).collect();
        let empties_a_folder = before.iter().any(|item| !folders.contains(folder_of(&item.path)));
        let example = before.first().map(|item| item.path.clone());
        Ok(Self { before: count, count: before.len(), example, empties_a_folder })
    }

    /// Fails if more than half of the site would go, or any of it while a server is down.
    pub fn check(&self, site: &Path, source: &Source) -> Result<()> {
        let (allowed, advice) = match &source.outage {
            Some(outage) => (0, format!("A server is down ({outage}); try again later")),
            None => {
                let advice = format!(
                    "Check that {} is the right source, and that all of it is there",
                    source.name
                );
                (self.before / 2, advice)
            }
        };
        ensure!(
            self.count <= allowed,
            "this build would remove {} of the {} in {}{}, so the site is left as it \
             was. {advice}. To remove them, run the command again with --allow-removal",
            indicatif::HumanCount(self.count as u64),
            counted(self.before, "picture"),
            site.display(),
            self.example.as_ref().map(|path| format!(", such as {path}")).unwrap_or_default(),
        );
        Ok(())
    }
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
