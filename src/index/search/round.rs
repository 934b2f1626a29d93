//! One round of a search: which blocks meet its need, and how they are fed to it.

use super::error::QueryError;
use crate::index::container::{Block, KeyRange, KeyRanges, Selection};
use crate::method::{Need, Postings, Search};

pub struct Round<'a> {
    /// The table's place in the method's list.
    pub table: usize,
    wanted: Wanted,
    admitted: Option<&'a [bool]>,
    pictures: u32,
}

enum Wanted {
    All,
    Records(Vec<u32>),
    Lists(KeyRanges),
}

impl<'a> Round<'a> {
    /// Of so many `pictures`, only those that are `admitted` may match.
    pub fn new(need: Need, admitted: Option<&'a [bool]>, pictures: u32) -> Self {
        let (table, wanted) = match need {
            Need::All(table) => (table, Wanted::All),
            Need::Records(table, numbers) => (table, Wanted::Records(numbers)),
            Need::Lists(table, keys) => {
                let keys = keys.iter().map(|key| KeyRange::only(key)).collect();
                (table, Wanted::Lists(KeyRanges::new(keys)))
            }
        };
        Self { table, wanted, admitted, pictures }
    }

    pub fn selection(&self) -> Selection<'_> {
        match &self.wanted {
            Wanted::All => self.admitted.map_or(Selection::ALL, Selection::Mask),
            Wanted::Records(numbers) => Selection::Numbers(numbers),
            Wanted::Lists(keys) => Selection::Keys(keys),
        }
    }

    pub fn feed(&self, block: &Block, search: &mut dyn Search) -> Result<(), QueryError> {
        let &Self { table, admitted, pictures, .. } = self;
        let Wanted::Lists(keys) = &self.wanted else {
            return Ok(search.scan(table, &block.records(admitted))?);
        };
        for number in block.numbers() {
            let (key, bytes) = block.decode(number)?;
            if keys.contains(key) {
                search.scan_list(table, &Postings { key, bytes, pictures, admitted })?;
            }
        }
        Ok(())
    }
}
