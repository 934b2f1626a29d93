//! Finds pictures by number, path, folder, tag and word, reading only what each answer needs.

use std::ops::Range;
use std::sync::Arc;

use futures_util::future::{try_join, try_join3};

use super::facets::{Counts, Facets};
use super::filter::{Conditions, Filter};
use super::item::{Field, Item};
use super::{Tables, wire};
use crate::index::container::{Block, Economy, KeyRange, KeyRanges, Reader, Selection, Table, set};
use crate::index::error::IndexError;
use crate::index::io::Fetch;
use crate::order::sorted;

type Result<T> = std::result::Result<T, IndexError>;

pub struct Catalog<'a, F> {
    pub tables: &'a Tables,
    pub reader: &'a Reader<F>,
}

impl<F: Fetch> Catalog<'_, F> {
    /// The items of the pictures with these numbers.
    pub async fn items(&self, numbers: &[u32], economy: Economy) -> Result<Vec<Item>> {
        let rising = sorted(numbers.iter().copied());
        let blocks = self.reader.read(&self.tables.items, Selection::Numbers(&rising), economy);
        let blocks = blocks.await?;
        let holder = |number| &blocks[blocks.partition_point(|it| it.numbers().end <= number)];
        numbers.iter().map(|&number| item(holder(number), number)).collect()
    }

    /// The number and the item of the picture at this path.
    pub async fn find(&self, path: &str) -> Result<Option<(u32, Item)>> {
        let blocks = self.blocks_of(&self.tables.items, vec![KeyRange::only(path.as_bytes())]);
        for block in blocks.await? {
            for number in block.numbers() {
                if block.decode::<&str>(number)?.0 == path {
                    return Ok(Some((number, item(&block, number)?)));
                }
            }
        }
        Ok(None)
    }

    /// The fields of the picture with this number.
    pub async fn fields(&self, number: u32) -> Result<Vec<Field>> {
        let wanted = Selection::Numbers(&[number]);
        match &self.reader.read(&self.tables.fields, wanted, Economy::Bytes).await?[..] {
            [block, ..] => wire::read_fields(block.record(number)).ok_or_else(|| block.damaged()),
            [] => Ok(Vec::new()),
        }
    }

    /// Up to `limit` of the pictures that show the same thing as this one, itself among them.
    pub async fn views(&self, of: &Item, limit: usize) -> Result<Vec<Item>> {
        let Some(group) = of.details.group_or_link() else { return Ok(vec![of.clone()]) };
        let mut numbers = Vec::from_iter(0..self.count());
        if let Some(lookups) = &self.tables.lookups {
            let key = KeyRange::only(&wire::group_key(group));
            let members = self.in_all_sets(&lookups.labels, &[key]).await?;
            numbers.retain(|&number| members[number as usize]);
            numbers.truncate(limit);
        }
        let items = self.items(&numbers, Economy::Bytes).await?.into_iter();
        Ok(items.filter(|it| it.details.group_or_link() == Some(group)).take(limit).collect())
    }

    /// Up to `limit` folders, as many tags and as many values of each facet: the largest.
    pub async fn facets(&self, limit: usize) -> Result<Facets> {
        let mut counts = Counts::new(self.tables.facet_fields.clone());
        let are_ranked = self.tables.lookups.is_some();
        let end = u32::try_from(limit.saturating_mul(counts.kinds())).ok().filter(|_| are_ranked);
        let first = Selection::Range(0..end.unwrap_or(u32::MAX));
        for block in self.reader.read(&self.tables.facets, first, Economy::Bytes).await? {
            for number in block.numbers() {
                counts.add(block.decode(number)?.0);
            }
        }
        Ok(counts.largest(limit))
    }

    /// For each picture, whether it passes the filter; `None` if the filter has no condition.
    pub async fn admitted(&self, filter: &Filter) -> Result<Option<Vec<bool>>> {
        let Some(conditions) = Conditions::of(filter) else { return Ok(None) };
        let mut admitted = vec![false; self.count() as usize];
        let Some(lookups) = &self.tables.lookups else {
            let folder = self.in_folder(conditions.folder).await?;
            let items = Selection::Range(folder.clone());
            for block in self.reader.read(&self.tables.items, items, Economy::Time).await? {
                for number in block.numbers().filter(|number| folder.contains(number)) {
                    admitted[number as usize] = conditions.describe(&item(&block, number)?);
                }
            }
            return Ok(Some(admitted));
        };

        let (folder, labelled, worded) = try_join3(
            self.in_folder(conditions.folder),
            self.in_all_sets(&lookups.labels, &conditions.labels),
            self.in_all_sets(&lookups.words, &conditions.words),
        )
        .await?;
        for number in folder.map(|number| number as usize) {
            admitted[number] = labelled[number] && worded[number];
        }
        Ok(Some(admitted))
    }

    fn count(&self) -> u32 {
        self.tables.items.count()
    }

    /// Pictures are numbered in path order, so those of a folder are a range.
    async fn in_folder(&self, folder: Option<&str>) -> Result<Range<u32>> {
        let Some(folder) = folder else { return Ok(0..self.count()) };
        // `0` is the character after `/`.
        let [first, end] = ['/', '0'].map(|next| format!("{folder}{next}"));
        let (start, end) = try_join(self.rank(&first), self.rank(&end)).await?;
        Ok(start..end.max(start))
    }

    /// How many pictures come before this path.
    async fn rank(&self, path: &str) -> Result<u32> {
        let blocks = self.blocks_of(&self.tables.items, vec![KeyRange::only(path.as_bytes())]);
        let mut rank = 0;
        for block in blocks.await? {
            for number in block.numbers() {
                if block.decode::<&str>(number)?.0 >= path {
                    return Ok(number);
                }
                rank = number + 1;
            }
        }
        Ok(rank)
    }

    /// For each picture, whether it is in a set with a key in each of these ranges.
    async fn in_all_sets(&self, table: &Table, ranges: &[KeyRange]) -> Result<Vec<bool>> {
        let blocks = self.blocks_of(table, ranges.to_vec()).await?;
        let mut in_all = vec![true; self.count() as usize];
        for keys in ranges {
            let mut members = vec![false; in_all.len()];
            for block in &blocks {
                for number in block.numbers() {
                    let (key, set) = block.decode(number)?;
                    if keys.contains(key) {
                        set::mark(set, &mut members).ok_or_else(|| block.damaged())?;
                    }
                }
            }
            in_all.iter_mut().zip(members).for_each(|(in_all, is_member)| *in_all &= is_member);
        }
        Ok(in_all)
    }

    /// The blocks in which these keys are, or would be.
    async fn blocks_of(&self, table: &Table, keys: Vec<KeyRange>) -> Result<Vec<Arc<Block>>> {
        self.reader.read(table, Selection::Keys(&KeyRanges::new(keys)), Economy::Bytes).await
    }
}

fn item(block: &Block, number: u32) -> Result<Item> {
    wire::read_item(block.record(number)).ok_or_else(|| block.damaged())
}
