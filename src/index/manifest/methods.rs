//! What a site says of its methods, so that a page need know nothing of them.

use serde::Serialize;

use super::contents::{MODEL, StoredMethod};
use crate::index::container::Table;
use crate::method::Spec;

/// A method that a site offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MethodInfo {
    /// Its name, as a query gives it.
    pub name: String,
    /// Its name without any parameters.
    pub family: &'static str,
    /// Its name for visitors, unlike that of any other method of the site.
    pub label: String,
    /// What it does, for visitors.
    pub summary: &'static str,
    /// Whether it looks inside pictures, and says where they match.
    pub locates: bool,
    /// Whether it gives heat maps.
    pub heat_map: bool,
    /// Whether it heeds the options `texture` and `turned`.
    pub adjustable: bool,
    /// How well it suits its kind of query; the least suits best.
    pub rank: u8,
    /// The size of its data.
    pub bytes: u64,
    /// About how much of that a first search reads.
    pub search_bytes: u64,
    /// The same from a host that ignores Range.
    pub whole_file_bytes: u64,
}

pub fn describe(methods: &[StoredMethod]) -> Vec<MethodInfo> {
    let known: Vec<_> = methods.iter().filter_map(|it| Some((it.spec()?, it))).collect();
    let describe = |&(spec, stored): &(Spec, &StoredMethod)| {
        let about = spec.about();
        let siblings = known.iter().filter(|(other, _)| other.about().name == about.name);
        let label = match stored.name.split_once([':', ',']) {
            Some((_, settings)) if siblings.count() > 1 => format!("{}: {settings}", about.label),
            _ => about.label.into(),
        };
        let model = stored.table(MODEL).map_or(0, |model| model.bytes);
        MethodInfo {
            name: stored.name.clone(),
            family: about.name,
            label,
            summary: about.summary,
            locates: about.locates,
            heat_map: about.heat_map,
            adjustable: about.adjustable,
            rank: about.preference.of(about.locates),
            bytes: stored.tables.iter().map(|(_, table)| table.bytes).fold(0, u64::saturating_add),
            search_bytes: stored.cost(spec, Table::bytes_read).saturating_add(model),
            whole_file_bytes: stored.cost(spec, Table::bytes_of_files_read).saturating_add(model),
        }
    };
    known.iter().map(describe).collect()
}
