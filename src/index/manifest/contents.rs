//! What a manifest of any format says.

use crate::index::catalog;
use crate::index::container::Table;
use crate::method::{Access, Spec};

/// The name of the table that holds what a method has fitted, as its one record.
pub const MODEL: &str = "model";

#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    pub title: Option<String>,
    /// The long side that pictures shrink to.
    pub size: u32,
    pub catalog: catalog::Tables,
    pub methods: Vec<StoredMethod>,
}

/// One method's data.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredMethod {
    pub name: String,
    /// The method's own version.
    pub version: u32,
    pub tables: Vec<(String, Table)>,
}

impl StoredMethod {
    /// The method, unless it is of a later release.
    pub fn spec(&self) -> Option<Spec> {
        self.name.parse().ok()
    }

    /// What a search by `spec` costs, past the model.
    pub fn cost(&self, spec: Spec, of_table: fn(&Table, Access) -> u64) -> u64 {
        let tables = spec.about().tables.iter();
        let read = tables.filter_map(|it| Some(of_table(self.table(it.name)?, it.access)));
        read.fold(0, u64::saturating_add)
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|(known, _)| known == name).map(|(_, table)| table)
    }
}
