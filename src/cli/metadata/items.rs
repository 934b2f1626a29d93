//! Which rows are one item?

use std::collections::{BTreeMap, HashMap};

use super::headings::{HANDLES, IDENTIFIERS};
use super::sheet::Sheet;
use crate::index::caseless;

/// Parents of parents are followed this far, which also ends a loop.
const MOST_GENERATIONS: usize = 8;

/// A parent of more children with titles of their own is a series or a book, and no one thing.
const MOST_PARTS: usize = 12;

/// The columns that join rows.
#[derive(Clone, Copy, Default)]
pub struct Joins {
    /// Rows with one value here are one item.
    pub item: Option<usize>,
    /// A row belongs to the one whose identifier it has here.
    pub parent: Option<usize>,
}

pub struct Items {
    /// For each row, the first of its item, or its parent.
    heads: Vec<usize>,
    /// For each row, whether it names a parent.
    children: Vec<bool>,
    /// Whether an item's rows are one record, whose cells in a row need have nothing to do with
    /// each other. Shopify lists a product's variants and its pictures side by side.
    pub are_records: bool,
}

impl Items {
    pub fn new(sheet: &Sheet, joins: Joins, title: Option<usize>) -> Self {
        let are_records = joins.item.is_some_and(|it| HANDLES.contains(&&*sheet.keys[it]));
        let mut heads = Vec::from_iter(0..sheet.rows.len());
        if let Some(column) = joins.item {
            let mut firsts = HashMap::new();
            for (place, row) in sheet.rows.iter().enumerate() {
                let is_untitled = title.is_some_and(|title| row.cell(title).is_empty());
                heads[place] = match row.cell(column) {
                    "" if are_records && is_untitled => heads[place.saturating_sub(1)],
                    "" => place,
                    value => *firsts.entry(identity(value)).or_insert(place),
                };
            }
        }
        let mut parents = joins.parent.map(|column| parents(sheet, column)).unwrap_or_default();
        if joins.parent != joins.item
            && let Some(title) = title
        {
            leave_out_series(&mut parents, |row| sheet.rows[row].cell(title));
        }
        let mut children = vec![false; heads.len()];
        for &(child, parent) in &parents {
            (heads[child], children[child]) = (parent, true);
        }
        let eldest = |row| (0..MOST_GENERATIONS).fold(row, |row, _| heads[row]);
        Self { heads: (0..heads.len()).map(eldest).collect(), children, are_records }
    }

    pub fn head_of(&self, row: usize) -> usize {
        self.heads[row]
    }

    pub fn is_child(&self, row: usize) -> bool {
        self.children[row]
    }

    /// The rows of each item, its head first.
    pub fn members(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (row, &head) in self.heads.iter().enumerate() {
            let rows = members.entry(head).or_default();
            rows.insert(if row == head { 0 } else { rows.len() }, row);
        }
        members.into_values()
    }
}

/// One spelling for an identifier that was typed twice, or that a program took for a number.
fn identity(cell: &str) -> String {
    let whole = cell.strip_suffix(".0").filter(|number| number.parse::<u64>().is_ok());
    caseless(whole.unwrap_or(cell).trim_end_matches('.'))
}

/// Each row that names a parent, and that parent's row.
fn parents(sheet: &Sheet, column: usize) -> Vec<(usize, usize)> {
    let rows_by = |column: usize| -> HashMap<String, usize> {
        let cells = sheet.rows.iter().map(|row| row.cell(column)).enumerate().rev();
        cells
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(row, cell)| (identity(cell), row))
            .collect()
    };
    let by_keys = |keys: &[&str]| {
        Vec::from_iter(keys.iter().flat_map(|key| sheet.columns(&[key])).map(rows_by))
    };
    let (by_any, by_id) = (by_keys(IDENTIFIERS), by_keys(&["id"]));
    let parent = |cell: &str| {
        // WooCommerce gives a parent's SKU, or else this.
        let (tables, value) = cell.strip_prefix("id:").map_or((&by_any, cell), |id| (&by_id, id));
        tables.iter().find_map(|rows| rows.get(&identity(value)).copied())
    };
    let rows = sheet.rows.iter().enumerate();
    let pairs = rows.filter_map(|(child, row)| Some((child, parent(row.cell(column))?)));
    pairs.filter(|(child, parent)| child != parent).collect()
}

fn leave_out_series<'a>(parents: &mut Vec<(usize, usize)>, title_of: impl Fn(usize) -> &'a str) {
    let mut parts = HashMap::<usize, usize>::new();
    for &(child, parent) in parents.iter() {
        *parts.entry(parent).or_default() +=
            usize::from(!are_related(title_of(child), title_of(parent)));
    }
    parents.retain(|(_, parent)| parts[parent] <= MOST_PARTS);
}

/// Whether rows with one value could be one item. An archive's `Item` may well count from 1 in each
/// box, or say `Postcard`.
pub fn could_join(sheet: &Sheet, column: usize, title: Option<usize>) -> bool {
    let title_of = |row: usize| title.map_or("", |title| sheet.rows[row].cell(title));
    let mut last_rows = HashMap::new();
    let mut filled =
        sheet.rows.iter().map(|row| row.cell(column)).enumerate().filter(|it| !it.1.is_empty());
    filled.all(|(row, value)| {
        last_rows.insert(identity(value), row).is_none_or(|last| {
            let (before, now) = (title_of(last), title_of(row));
            let is_titled = !before.is_empty() || !now.is_empty();
            last + 1 == row && value.contains(char::is_numeric)
                || is_titled && are_related(before, now)
        })
    })
}

/// Whether one title is a part of the other, as a blank one is of any.
fn are_related(a: &str, b: &str) -> bool {
    a.contains(b) || b.contains(a)
}
