//! Cells that hold several values, and values that are spelled in several ways.

use std::collections::{HashMap, HashSet};

use crate::cli::text::one_line;
use crate::index::{Description, FieldKind, caseless};

/// Whoever uses one of these does not part values by commas too.
const SEPARATORS: [char; 3] = [';', '|', '\n'];

/// How one column parts its values.
pub struct Splitter {
    /// Whether commas do, in a cell without any other separator.
    by_commas: bool,
    /// The values that have a comma in them, as other separators show.
    whole: HashSet<String>,
}

impl Splitter {
    /// For a column in which a comma is part of a value.
    pub fn keeping_commas() -> Self {
        Self { by_commas: false, whole: HashSet::new() }
    }

    /// For a list, in which commas part values unless its cells show otherwise.
    pub fn for_list<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let separated = cells.clone().filter(|cell| cell.contains(SEPARATORS));
        let with_commas = cells.filter(|cell| cell.contains(',') && !cell.contains(SEPARATORS));
        let values = separated.clone().flat_map(|cell| cell.split(SEPARATORS));
        Self {
            by_commas: with_commas.count() >= separated.count(),
            whole: values
                .filter(|value| value.contains(','))
                .map(|it| caseless(it.trim()))
                .collect(),
        }
    }

    pub fn split(&self, cell: &str) -> Vec<String> {
        // WooCommerce writes `\,` for a comma within a value.
        let value = |text: &str| one_line(&text.replace('\0', ","));
        let cell = cell.replace('\0', " ").replace("\\,", "\0");
        if self.by_commas && !cell.contains(SEPARATORS) && !self.whole.contains(&caseless(&cell)) {
            cell.split(',').filter_map(value).collect()
        } else {
            cell.split(SEPARATORS).filter_map(value).collect()
        }
    }
}

/// Gives each tag, and each value of a facet, its commonest spelling, and lists it once a picture.
pub fn unify_spellings(descriptions: &mut [Description]) {
    let mut spellings: HashMap<(String, String), Vec<(String, usize)>> = HashMap::new();
    for (list, values) in descriptions.iter_mut().flat_map(lists) {
        for value in values.iter() {
            let counts = spellings.entry((list.into(), caseless(value))).or_default();
            match counts.iter_mut().find(|(spelling, _)| spelling == value) {
                Some((_, count)) => *count += 1,
                None => counts.push((value.clone(), 1)),
            }
        }
    }
    for (list, values) in descriptions.iter_mut().flat_map(lists) {
        let commonest = |value: &String| {
            let counts = spellings[&(list.into(), caseless(value))].iter().rev();
            counts.max_by_key(|(_, count)| count).map(|(spelling, _)| spelling)
        };
        let mut seen = HashSet::new();
        *values =
            values.iter().filter_map(commonest).filter(|&it| seen.insert(it)).cloned().collect();
    }
}

/// The tags, and the values of each facet under its name.
fn lists(description: &mut Description) -> impl Iterator<Item = (&str, &mut Vec<String>)> {
    let facets = description.fields.iter_mut().filter(|field| field.kind == FieldKind::Facet);
    let facets = facets.map(|field| (field.name.as_str(), &mut field.values));
    [("", &mut description.details.tags)].into_iter().chain(facets)
}
