//! Which of a workbook's sheets describe the pictures? The others hold notes, totals or loans.

use std::cmp::Reverse;

use super::choices::{Choices, Role};
use super::error::{Cause, Fault};
use super::headings::NAMES;
use super::picture_columns::Evidence;
use super::pictures::Pictures;
use super::roles::Roles;
use super::sheet::Sheet;

pub struct Cast<'a> {
    /// At least one. Those with titles come first.
    pub usable: Vec<(&'a Sheet, Roles<'a>)>,
    /// The names of the others.
    pub passed_over: Vec<&'a str>,
}

pub fn cast<'a>(
    sheets: &'a [Sheet],
    pictures: &Pictures,
    choices: &Choices,
) -> Result<Cast<'a>, Fault> {
    let (mut usable, mut faults) = (Vec::new(), Vec::new());
    for sheet in sheets {
        match Roles::assign(sheet, pictures, choices) {
            Ok(roles) => usable.push((sheet, roles)),
            Err(fault @ Fault { cause: Cause::NoPictures { .. } | Cause::NoColumn { .. }, .. }) => {
                faults.push((sheet.rows.len(), fault));
            }
            Err(fault) => return Err(fault),
        }
    }
    let evidence = |roles: &Roles| roles.pictures.iter().map(|it| it.evidence).max();
    let Some(surest) = usable.iter().filter_map(|(_, roles)| evidence(roles)).max() else {
        let of_largest = faults.into_iter().max_by_key(|&(rows, _)| rows);
        return Err(of_largest.map_or(Cause::NoHeader.into(), |(_, fault)| fault));
    };
    usable.retain(|(_, roles)| evidence(roles) >= Some(surest.min(Evidence::Word)));
    for (name, _) in choices.published() {
        if usable.iter().all(|(sheet, _)| sheet.named(name).is_err()) {
            usable[0].0.named(name)?;
        }
    }

    // Beside a sheet with titles, the `Name` of another may well be a donor's.
    let is_name = |sheet: &Sheet, column: usize| {
        NAMES.contains(&&*sheet.keys[column]) && choices.of(Role::Title).is_none()
    };
    if usable.iter().any(|(sheet, roles)| roles.title.is_some_and(|it| !is_name(sheet, it))) {
        usable
            .iter_mut()
            .for_each(|(sheet, roles)| _ = roles.title.take_if(|it| is_name(sheet, *it)));
    }
    usable.sort_by_key(|(_, roles)| Reverse(roles.title.is_some()));
    let others =
        sheets.iter().filter(|sheet| usable.iter().all(|(used, _)| used.name != sheet.name));
    Ok(Cast { passed_over: others.filter_map(|sheet| sheet.name.as_deref()).collect(), usable })
}
