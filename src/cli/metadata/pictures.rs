//! Which of the collection's pictures does a cell name?

use super::error::Cause;
use super::names::{Found, Names, name_of};
use super::reference::{file_names, is_picture_name};
use super::sheet::Row;
use crate::cli::text::listed;

/// Omeka doubles the last.
const SEPARATORS: [char; 4] = [';', '|', '\n', '^'];

pub struct Pictures<'a> {
    published: Names<'a>,
    /// The row of one of these must not pass to its namesake in another folder.
    left_out: Names<'a>,
}

/// One name in a cell.
pub struct Mention<'a> {
    pub text: &'a str,
    pub found: Option<Found>,
}

impl<'a> Pictures<'a> {
    pub fn new(published: Vec<&'a str>, left_out: Vec<&'a str>) -> Self {
        Self { published: Names::new(published), left_out: Names::new(left_out) }
    }

    pub fn paths(&self) -> &[&'a str] {
        self.published.paths()
    }

    /// The names in a cell, each with what it finds.
    pub fn mentions<'c>(&self, cell: &'c str) -> Vec<Mention<'c>> {
        let mention = |text: &'c str| Mention { text, found: self.find(text) };
        // A file's own name may have any sign in it.
        let as_a_whole = |text: &'c str| {
            let folders = text.matches(['/', '\\']).count();
            let found = self.find(text).filter(|it| it.closeness.folders == folders)?;
            Some(vec![Mention { text, found: Some(found) }])
        };
        let list = |text: &'c str| {
            let names = Vec::from_iter(file_names(text).into_iter().map(mention));
            let has_files = names.iter().any(|it| it.found.is_some() || is_picture_name(it.text));
            if has_files || !text.contains(',') {
                return names;
            }
            text.split(',').map(str::trim).map(mention).collect()
        };
        if cell.contains(SEPARATORS)
            && let Some(whole) = as_a_whole(cell)
        {
            return whole;
        }
        let parts = cell.split(SEPARATORS).map(str::trim).filter(|part| !part.is_empty());
        parts.flat_map(|part| as_a_whole(part).unwrap_or_else(|| list(part))).collect()
    }

    /// Chooses among the pictures of one name, as another cell of the row may give the folder.
    pub fn settle(
        &self,
        Mention { text, found }: &Mention,
        row: &Row,
    ) -> Result<Option<Found>, Cause> {
        let Some(found) = found else { return Ok(None) };
        if !found.is_ambiguous && self.left_out.find(text).is_none() {
            return Ok(Some(found.clone()));
        }
        let in_folders_of = |names: &Names| {
            let folders = row.cells.iter().filter(|cell| !cell.is_empty());
            let all = folders.filter_map(|folder| names.find(&format!("{folder}/{text}")));
            Vec::from_iter(
                all.filter(|it| !it.is_ambiguous && it.closeness.folders > found.closeness.folders),
            )
        };
        match &in_folders_of(&self.published)[..] {
            [first, others @ ..] if others.iter().all(|it| it.paths == first.paths) => {
                Ok(Some(first.clone()))
            }
            [] if in_folders_of(&self.left_out).iter().any(|it| are_namesakes(it, found)) => {
                Ok(None)
            }
            _ if !found.is_ambiguous => Ok(Some(found.clone())),
            _ => {
                let pictures = listed(found.paths.iter().map(String::as_str));
                Err(Cause::AmbiguousName { name: text.to_string(), pictures })
            }
        }
    }

    fn find(&self, text: &str) -> Option<Found> {
        let found = self.published.find(text)?;
        let is_meant =
            |other: Found| other.closeness > found.closeness && are_namesakes(&other, &found);
        (!self.left_out.find(text).is_some_and(is_meant)).then_some(found)
    }
}

/// A master that is left out, `a.tif`, is no namesake of `a.jpg`: its row is meant for that too.
fn are_namesakes(a: &Found, b: &Found) -> bool {
    name_of(&a.paths[0]).eq_ignore_ascii_case(name_of(&b.paths[0]))
}
