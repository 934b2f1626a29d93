//! What does the publisher's catalogue say of each picture?
//!
//! A file is read as sheets of text (`delimited`, `workbook`). Their columns are given `roles`,
//! chiefly by which of them name `pictures`. Rows are joined into `items`, and each picture takes
//! the row that `claims` it best.

mod choices;
mod claims;
mod delimited;
mod describe;
mod error;
mod headings;
mod items;
mod link;
mod names;
mod picture_columns;
mod pictures;
mod reference;
mod roles;
mod sheet;
mod sheets;
#[cfg(test)]
mod tests;
mod values;
mod workbook;

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

pub use self::choices::Choices;
use self::claims::{Claims, Unused};
use self::error::{Fault, Place};
pub use self::headings::key as heading_key;
pub use self::link::checked as checked_link;
pub use self::pictures::Pictures;
pub use self::reference::{is_web_address, path_key};
use self::roles::Roles;
pub use self::sheet::Sheet;
use self::sheets::Cast;
pub use self::values::unify_spellings;
use super::terminal::{self, counted};
use crate::index::Description;

/// Reads a CSV file or a workbook. Its header is expected to have columns of these `names`.
pub fn read_sheets(file: &Path, names: &[&str]) -> Result<Vec<Sheet>> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    parse(&bytes, names).map_err(|fault| fault.in_file(file))
}

fn parse(bytes: &[u8], names: &[&str]) -> Result<Vec<Sheet>, Fault> {
    if workbook::is_workbook(bytes) {
        workbook::read(bytes, names)
    } else {
        Ok(vec![delimited::read(bytes, names)?])
    }
}

/// A catalogue that has been matched with a collection.
pub struct Metadata {
    claims: Claims,
    /// The paths that have been asked for.
    taken: HashSet<String>,
    /// What each column was used for, as lines of the summary.
    uses: Vec<String>,
}

impl Metadata {
    pub fn new(sheets: &[Sheet], pictures: &Pictures, choices: &Choices) -> Result<Self, Fault> {
        let Cast { usable, passed_over } = sheets::cast(sheets, pictures, choices)?;
        let (mut claims, mut uses) = (Claims::default(), Vec::new());
        for (sheet, roles) in &usable {
            claims.add_sheet(sheet, roles, choices.link.as_ref(), pictures)?;
            uses.extend(describe_uses(sheet, roles));
        }
        uses.extend(passed_over.iter().map(|name| format!("The sheet {name:?} is not used.")));
        claims.group();
        Ok(Self { claims, taken: HashSet::new(), uses })
    }

    /// The description of the picture at `path`. Its row then counts as used.
    pub fn take(&mut self, path: &str) -> Option<Description> {
        let claim = self.claims.by_path.get(path)?;
        self.taken.insert(path.to_owned());
        Some(claim.description.clone())
    }

    /// Says which rows had no effect, and what was made of the rest.
    pub fn print_summary(mut self, file: &Path) -> io::Result<()> {
        for (place, unused) in self.unused() {
            terminal::warn(format_args!("Unused metadata: {place}: {unused}"));
        }
        let items: HashSet<_> =
            self.taken.iter().map(|path| self.claims.by_path[path].item).collect();
        let (pictures, items) =
            (counted(self.taken.len(), "picture"), counted(items.len(), "item"));
        terminal::say(format_args!("{} describes {pictures} of {items}", file.display()))?;
        self.uses.iter().try_for_each(|line| terminal::say(format_args!("  {line}")))
    }

    /// In the file's order.
    fn unused(&mut self) -> Vec<(Place, Unused)> {
        let untaken = self.claims.by_path.iter().filter(|(path, _)| !self.taken.contains(*path));
        let mut unused = std::mem::take(&mut self.claims.unused);
        unused.extend(untaken.map(|(_, it)| (it.place.clone(), Unused::Name(it.text.clone()))));
        unused.sort_by(|a, b| a.0.cmp(&b.0));
        unused.dedup();
        unused
    }
}

fn describe_uses(sheet: &Sheet, roles: &Roles) -> Vec<String> {
    let mut lines =
        Vec::from_iter(sheet.name.iter().map(|name| format!("From the sheet {name:?}:")));
    let uses = roles.uses();
    let is_used = |column: &usize| uses.iter().any(|(_, columns)| columns.contains(column));
    let others = (0..sheet.keys.len()).filter(|column| !is_used(column)).collect();
    for (name, columns) in uses.iter().chain([&("not published", others)]) {
        match sheet.listed(columns.iter().copied()) {
            headings if !headings.is_empty() => lines.push(format!("{name}: {headings}")),
            _ if *name == "title" => {
                lines.push("title: none; name one with --column title=NAME".into())
            }
            _ => {}
        }
    }
    lines
}
