//! Gives each picture the row that names it best.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::describe::Describer;
use super::error::{Cause, Fault, Place};
use super::link::{self, Template};
use super::names::{Closeness, Found};
use super::pictures::{Mention, Pictures};
use super::reference::{is_picture_name, is_web_address};
use super::roles::Roles;
use super::sheet::{Row, Sheet};
use crate::index::{Description, Hash};

/// A row's description of a picture.
pub struct Claim {
    pub place: Place,
    /// The picture's name, as it was typed.
    pub text: String,
    pub description: Description,
    /// Counted through all sheets.
    pub item: usize,
    closeness: Closeness,
    /// How many pictures its row names before it. An item's first is the most its own.
    position: usize,
}

/// A part of the file that had no effect. Each displays as a line for the build's summary.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unused {
    #[error("no picture was indexed at `{0}` within the folder")]
    Name(String),
    #[error("the row has no path")]
    Pathless,
    #[error("`{0}` belongs to another item, on {1}")]
    Taken(String, Place),
    #[error(transparent)]
    Unclear(Cause),
}

#[derive(Default)]
pub struct Claims {
    /// By the picture's path.
    pub by_path: BTreeMap<String, Claim>,
    pub unused: Vec<(Place, Unused)>,
    /// For each item, whether a column says which rows it has.
    are_named: Vec<bool>,
}

impl Claims {
    pub fn add_sheet(
        &mut self,
        sheet: &Sheet,
        roles: &Roles,
        template: Option<&Template>,
        pictures: &Pictures,
    ) -> Result<(), Fault> {
        let describer = Describer::new(sheet, roles, template);
        for rows in roles.items.members() {
            let (item, members) = (self.are_named.len(), describer.members(&rows));
            let head = &sheet.rows[rows[0]];
            self.are_named.push(roles.joins.item.is_some_and(|it| !head.cell(it).is_empty()));
            let mut position = 0;
            for number in rows {
                let (row, place) = (&sheet.rows[number], sheet.place(&sheet.rows[number]));
                let at = |cause: Cause| cause.at(place.clone());
                let named = self.named_in(number, row, roles, pictures, &place).map_err(at)?;
                // A row of an export that names no picture publishes nothing, and may hold anything.
                if named.is_empty() && !roles.is_own {
                    continue;
                }
                let description = describer.describe(number, &members).map_err(at)?;
                let mut hosted = roles.image.map(|column| row.cell(column));
                for (column, text, found) in named {
                    let image = match roles.image {
                        Some(image) if roles.pictures.iter().any(|it| it.column == image) => {
                            (column == image && is_web_address(text)).then_some(text)
                        }
                        _ => hosted.take(),
                    };
                    let mut description = description.clone();
                    description.details.image =
                        link::checked(image.unwrap_or_default().into()).map_err(at)?;
                    for path in found.paths {
                        let (place, text, description) =
                            (place.clone(), text.into(), description.clone());
                        let claim = Claim {
                            place,
                            text,
                            description,
                            item,
                            closeness: found.closeness,
                            position,
                        };
                        self.add(path, claim, roles.is_own).map_err(at)?;
                    }
                    position += 1;
                }
            }
        }
        Ok(())
    }

    /// The pictures that a row names, each with the column and the name. It notes the names that fail.
    fn named_in<'a>(
        &mut self,
        number: usize,
        row: &Row,
        roles: &Roles<'a>,
        pictures: &Pictures,
        place: &Place,
    ) -> Result<Vec<(usize, &'a str, Found)>, Cause> {
        let (mut named, mut unused) = (Vec::new(), Vec::new());
        for column in &roles.pictures {
            let cell = &column.mentions[number];
            let has_found = cell.iter().any(|mention| mention.found.is_some());
            for mention @ &Mention { text, .. } in cell {
                match pictures.settle(mention, row) {
                    Ok(Some(found)) => named.push((column.column, text, found)),
                    Ok(None) if has_found && !is_picture_name(text) => {}
                    Ok(None) => unused.push(Unused::Name(text.into())),
                    Err(cause) if roles.is_own => unused.push(Unused::Unclear(cause)),
                    Err(cause) => return Err(cause),
                }
            }
        }
        if roles.is_own && named.is_empty() && unused.is_empty() {
            unused.push(Unused::Pathless);
        }
        self.unused.extend(unused.into_iter().map(|it| (place.clone(), it)));
        Ok(named)
    }

    /// Shops show one picture with several products. In a file for patchfind that is a slip. A later
    /// sheet, such as one of loans, only adds pictures.
    fn add(&mut self, path: String, mut claim: Claim, is_own: bool) -> Result<(), Cause> {
        let Some(holder) = self.by_path.get_mut(&path) else {
            self.by_path.insert(path, claim);
            return Ok(());
        };
        if claim.place.sheet != holder.place.sheet {
            return Ok(());
        }
        let differs = claim.place != holder.place && claim.description != holder.description;
        if is_own
            && differs
            && (claim.closeness, claim.position) == (holder.closeness, holder.position)
        {
            return Err(Cause::Conflict { path: claim.text, first: holder.place.clone() });
        }
        if claim.item == holder.item {
            let image = &mut holder.description.details.image;
            *image = image.take().or(claim.description.details.image);
            return Ok(());
        }
        let strength = |it: &Claim| {
            (it.closeness, it.description.details.title.is_some(), Reverse(it.position))
        };
        if strength(&claim) > strength(holder) {
            std::mem::swap(holder, &mut claim);
        }
        if differs {
            self.unused.push((claim.place, Unused::Taken(claim.text, holder.place.clone())));
        }
        Ok(())
    }

    /// Puts the pictures of each item in a group. It is known by its first path, as a shop's own
    /// identifiers may not be for publishing.
    pub fn group(&mut self) {
        let mut groups: HashMap<usize, (Hash, usize)> = HashMap::new();
        for (path, claim) in &self.by_path {
            groups.entry(claim.item).or_insert((Hash::of(path.as_bytes()), 0)).1 += 1;
        }
        for claim in self.by_path.values_mut() {
            let (group, pictures) = groups[&claim.item];
            claim.description.details.group =
                (pictures > 1 || self.are_named[claim.item]).then_some(group);
        }
    }
}
