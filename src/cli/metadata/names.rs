//! Finds a file by any of the names that a catalogue may give it.

use std::collections::{HashMap, HashSet};

use super::reference::{decoded, is_picture_name, is_web_address, path_key, split_extension};
use crate::index::caseless;

/// Of the files with one name, so many are looked at: those in the fewest folders.
const MOST_NAMESAKES: usize = 8;

pub struct Names<'a> {
    paths: Vec<&'a str>,
    exact: HashMap<String, usize>,
    /// By the [`loose`] spelling of each name, alone and with ever more of its folders.
    by_ending: HashMap<String, Vec<usize>>,
    extensions: HashSet<String>,
}

#[derive(Clone)]
pub struct Found {
    /// One, or files that differ in their extension alone, unless it [is ambiguous](Self::is_ambiguous).
    pub paths: Vec<String>,
    pub is_ambiguous: bool,
    pub closeness: Closeness,
}

/// How well a name fits a picture; the greatest fits best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Closeness {
    /// False if the name is a relative path that puts the picture in another folder.
    pub is_in_place: bool,
    /// How many folders agree.
    pub folders: usize,
    spelling: Spelling,
    is_whole_path: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    Loose,
    CaselessStem,
    Stem,
    CaselessName,
    Name,
}

impl<'a> Names<'a> {
    pub fn new(mut paths: Vec<&'a str>) -> Self {
        paths.sort_by_cached_key(|path| path.matches('/').count());
        let (exact, by_ending, extensions) = Default::default();
        let mut names = Self { paths, exact, by_ending, extensions };
        for (number, path) in names.paths.iter().enumerate() {
            let key = path_key(path);
            names.extensions.extend(split_extension(&key).1.map(caseless));
            for ending in endings(&loose(&key)) {
                let namesakes = names.by_ending.entry(ending.into()).or_default();
                namesakes.extend((namesakes.len() < MOST_NAMESAKES).then_some(number));
            }
            names.exact.insert(key, number);
        }
        names
    }

    pub fn paths(&self) -> &[&'a str] {
        &self.paths
    }

    /// What a name, a path or a link stands for. `book.tif#2` is a later page.
    pub fn find(&self, text: &str) -> Option<Found> {
        if is_web_address(text) {
            return self.find_path(&decoded(text), true);
        }
        let is_absolute = text.starts_with(['/', '\\']) || text.contains(':');
        let page = || {
            let (file, page) = text.rsplit_once('#').filter(|it| it.1.parse::<u32>().is_ok())?;
            let mut found = self.find_path(file, is_absolute)?;
            found.paths.iter_mut().for_each(|path| *path = format!("{path}#{page}"));
            Some(found)
        };
        let link = || {
            let path = text.contains(['%', '?']).then(|| decoded(text))?;
            self.find_path(&path, is_absolute).filter(|_| is_picture_name(&path))
        };
        self.find_path(text, is_absolute).or_else(page).or_else(link)
    }

    /// The folders of an absolute path are another machine's, and need not agree.
    fn find_path(&self, path: &str, is_absolute: bool) -> Option<Found> {
        let key = path_key(path);
        let all_folders = key.matches('/').count();
        let spelled = loose(&key);
        let (folders, candidates) = match self.exact.get(&key) {
            Some(number) => (all_folders, std::slice::from_ref(number)),
            None => endings(&spelled).find_map(|ending| {
                Some((ending.matches('/').count(), &**self.by_ending.get(ending)?))
            })?,
        };
        let judge = |&number: &usize| {
            let path = self.paths[number];
            let is_whole_path = path.matches('/').count() == folders;
            let is_in_place = is_absolute || is_whole_path || folders == all_folders;
            let spelling = self.compare(name_of(&key), &path_key(name_of(path)))?;
            Some((Closeness { is_in_place, folders, spelling, is_whole_path }, path))
        };
        let judged = Vec::from_iter(candidates.iter().filter_map(judge));
        let closeness = judged.iter().map(|&(closeness, _)| closeness).max()?;
        let best = judged.iter().filter(|it| it.0 == closeness).map(|it| it.1.to_owned());
        let paths = Vec::from_iter(best);
        let is_ambiguous =
            paths.iter().any(|it| split_extension(it).0 != split_extension(&paths[0]).0);
        Some(Found { paths, is_ambiguous, closeness })
    }

    /// A catalogue may name the master, `a.tif`, where the folder has only JPEGs.
    fn compare(&self, wanted: &str, name: &str) -> Option<Spelling> {
        let ((wanted_stem, extension), (stem, own)) =
            (split_extension(wanted), split_extension(name));
        let extension = extension.map(caseless);
        if wanted == name {
            Some(Spelling::Name)
        } else if caseless(wanted) == caseless(name) {
            Some(Spelling::CaselessName)
        } else if extension != own.map(caseless)
            && extension.is_some_and(|it| self.extensions.contains(&it))
        {
            None
        } else if wanted_stem == stem {
            Some(Spelling::Stem)
        } else if caseless(wanted_stem) == caseless(stem) {
            Some(Spelling::CaselessStem)
        } else {
            Some(Spelling::Loose)
        }
    }
}

/// A path without its extension, and without what changes on the way through other programs: shops
/// put `_` or `-` for a space, and spreadsheets drop the zeros before a number.
fn loose(key: &str) -> String {
    let stem = caseless(split_extension(key).0).replace([' ', '_'], "-");
    let name = name_of(&stem);
    match name.parse::<u64>() {
        Ok(number) => format!("{}{number}", &stem[..stem.len() - name.len()]),
        Err(_) => stem,
    }
}

/// A path, and then ever less of it, down to its last name.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.split_once('/')?.1))
}

pub fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
