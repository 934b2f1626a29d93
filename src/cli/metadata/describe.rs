//! What one row says, together with the other rows of its item.

use std::collections::{HashMap, HashSet};

use super::error::Cause;
use super::headings;
use super::link::{self, Template};
use super::roles::Roles;
use super::sheet::{Row, Sheet};
use super::values::Splitter;
use crate::cli::text::{one_line, without_markup};
use crate::index::{Description, Details, Field, FieldKind, caseless};

pub struct Describer<'a> {
    sheet: &'a Sheet,
    roles: &'a Roles<'a>,
    template: Option<&'a Template>,
    /// One for each column of tags, and of a facet.
    splitters: HashMap<usize, Splitter>,
}

/// The rows of one item.
pub struct Members<'a> {
    /// For each column that is published, what they hold there: each value once, the head's first.
    shared: HashMap<usize, Vec<&'a str>>,
}

impl<'a> Describer<'a> {
    pub fn new(sheet: &'a Sheet, roles: &'a Roles, template: Option<&'a Template>) -> Self {
        let fields = roles.fields.iter().flat_map(|(columns, _)| columns);
        let splitter = |&column: &usize| {
            if roles.tags.contains(&column) || headings::is_list(&sheet.keys[column]) {
                (column, Splitter::for_list(sheet.filled(column)))
            } else {
                (column, Splitter::keeping_commas())
            }
        };
        Self {
            sheet,
            roles,
            template,
            splitters: roles.tags.iter().chain(fields).map(splitter).collect(),
        }
    }

    pub fn members(&self, rows: &[usize]) -> Members<'a> {
        let Roles { title, url, link, .. } = self.roles;
        let values = |&column: &usize| {
            let mut seen = HashSet::new();
            let cells = rows.iter().map(|&row| self.sheet.rows[row].cell(column));
            (column, cells.filter(|cell| !cell.is_empty() && seen.insert(*cell)).collect())
        };
        let columns = title.iter().chain(url).chain(link).chain(self.splitters.keys());
        Members { shared: columns.map(values).collect() }
    }

    /// All but a picture's hosted copy and its group.
    pub fn describe(&self, place: usize, members: &Members<'a>) -> Result<Description, Cause> {
        let (roles, row) = (self.roles, &self.sheet.rows[place]);
        let head = &self.sheet.rows[roles.items.head_of(place)];
        let is_child = roles.items.is_child(place);
        let cells = |column: usize| self.cells(row, column, members);
        let own = |column: usize| cells(column).first().copied().unwrap_or_default();
        let heads = |column: usize| members.shared[&column].first().copied().unwrap_or_default();
        let split = |&column: &usize| {
            Vec::from_iter(
                cells(column).iter().flat_map(|cell| self.splitters[&column].split(cell)),
            )
        };

        let title = roles.title.and_then(|column| match (own(column), head.cell(column)) {
            // `Back` alone would say nothing of the card.
            (own, parent) if is_child && !caseless(own).contains(&caseless(parent)) => {
                one_line(&format!("{parent}: {own}"))
            }
            (own, _) => one_line(own),
        });
        // A variation has an identifier of its own, but no page.
        let in_link =
            roles.link.iter().map(|&column| if is_child { heads(column) } else { own(column) });
        let url = match self.template {
            Some(template) => template.fill(in_link),
            None if roles.is_own => roles.url.map(own).map(str::to_owned),
            None => roles.url.map(own).and_then(link::first_in).map(str::to_owned),
        };
        let field = |(columns, kind): &(Vec<usize>, FieldKind)| {
            let values: Vec<_> = match kind {
                FieldKind::Facet => columns.iter().flat_map(split).collect(),
                _ => columns
                    .iter()
                    .flat_map(|&it| cells(it))
                    .filter_map(|it| self.prose(it))
                    .collect(),
            };
            let name = one_line(self.sheet.header.cell(columns[0]))?;
            (!values.is_empty()).then_some(Field { name, values, kind: *kind })
        };
        let details = Details {
            title,
            url: link::checked(url.unwrap_or_default())?,
            tags: roles.tags.iter().flat_map(split).collect(),
            ..Details::default()
        };
        Ok(Description { details, fields: roles.fields.iter().filter_map(field).collect() })
    }

    /// What holds for a row in a column: its own cell, or else its item's.
    fn cells(&self, row: &'a Row, column: usize, members: &Members<'a>) -> Vec<&'a str> {
        let shared = &members.shared[&column];
        match row.cell(column) {
            _ if self.roles.items.are_records => shared.clone(),
            "" => Vec::from_iter(shared.first().copied()),
            own => vec![own],
        }
    }

    /// Shops keep their descriptions as paragraphs of HTML. Any other markup was typed as text.
    fn prose(&self, cell: &str) -> Option<String> {
        let escapes_lines = !self.sheet.columns(headings::OF_WOOCOMMERCE).is_empty();
        let cell = if escapes_lines { &cell.replace("\\n", " ") } else { cell };
        let is_html = ["</p>", "</div>", "</li>"].iter().any(|end| cell.contains(end));
        if is_html { one_line(&without_markup(cell)) } else { one_line(cell) }
    }
}
