//! Finds pictures by number, path, folder, tag and word, reading only what each answer needs.

use std::ops::Range;
use std::sync::Arc;

use futures_util::future::{try_join, try_join3};
use serde::de::DeserializeOwned;

use super::facets::{Counts, Facets};
use super::filter::{Conditions, Filter};
use super::item::Item;
use super::{Tables, wire, words};
use crate::index::container::{Block, Economy, KeyRange, KeyRanges, Reader, Selection, Table};
use crate::index::error::IndexError;
use crate::index::io::Fetch;
use crate::method::Postings;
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

    /// Up to `limit` of the pictures that share this one's link, itself among them.
    pub async fn views(&self, of: &Item, limit: usize) -> Result<Vec<Item>> {
        let Some(key) = of.shared_key() else { return Ok(vec![of.clone()]) };
        let numbers = match &self.tables.postings {
            Some(postings) => {
                let mut listed = self.listed_under(&postings.tags, &key).await?;
                listed.truncate(limit);
                listed
            }
            None => (0..self.count()).collect(),
        };
        let items = self.items(&numbers, Economy::Bytes).await?.into_iter();
        Ok(items.filter(|it| it.details.url == of.details.url).take(limit).collect())
    }

    /// Up to `limit` folders and as many tags: those with the most pictures.
    pub async fn facets(&self, limit: usize) -> Result<Facets> {
        let are_ranked = self.tables.postings.is_some();
        let end = u32::try_from(limit.saturating_mul(2)).ok().filter(|_| are_ranked);
        let first = Selection::Range(0..end.unwrap_or(u32::MAX));
        let mut counts = Counts::default();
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
        let Some(postings) = &self.tables.postings else {
            let folder = self.in_folder(conditions.folder).await?;
            let items = Selection::Range(folder.clone());
            for block in self.reader.read(&self.tables.items, items, Economy::Time).await? {
                for number in block.numbers().filter(|number| folder.contains(number)) {
                    admitted[number as usize] = conditions.describe(&item(&block, number)?);
                }
            }
            return Ok(Some(admitted));
        };

        let (folder, tagged, worded) = try_join3(
            self.in_folder(conditions.folder),
            self.with_tag(&postings.tags, conditions.tag),
            self.with_words(&postings.trigrams, &conditions.words),
        )
        .await?;
        admitted[folder.start as usize..folder.end as usize].fill(true);
        for pictures in tagged.into_iter().chain(worded) {
            let before = std::mem::replace(&mut admitted, vec![false; self.count() as usize]);
            pictures.into_iter().for_each(|it| admitted[it as usize] = before[it as usize]);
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

    async fn with_tag(&self, table: &Table, tag: Option<&str>) -> Result<Option<Vec<u32>>> {
        let Some(tag) = tag else { return Ok(None) };
        self.listed_under(table, tag.as_bytes()).await.map(Some)
    }

    async fn listed_under(&self, table: &Table, key: &[u8]) -> Result<Vec<u32>> {
        let key = KeyRange::only(key);
        let blocks = self.blocks_of(table, vec![key.clone()]).await?;
        Ok(self.postings::<()>(&blocks, &key)?.into_iter().map(|(it, ())| it).collect())
    }

    /// For each word, the pictures that have it, some of them more than once.
    async fn with_words(&self, table: &Table, words: &[String]) -> Result<Vec<Vec<u32>>> {
        let probes: Vec<_> = words.iter().map(|word| words::probes(word)).collect();
        let keys = probes.iter().flatten().map(|(_, keys)| keys.clone()).collect();
        let blocks = self.blocks_of(table, keys).await?;
        let pictures = |probes: &Vec<(u32, KeyRange)>| {
            let mut starts = self.postings::<u32>(&blocks, &probes[0].1)?;
            for (offset, gram) in &probes[1..] {
                let places = self.postings::<u32>(&blocks, gram)?;
                starts.retain(|&(picture, start)| {
                    places.binary_search(&(picture, start.saturating_add(*offset))).is_ok()
                });
            }
            Ok(starts.into_iter().map(|(picture, _)| picture).collect())
        };
        probes.iter().map(pictures).collect()
    }

    /// The blocks in which these keys are, or would be.
    async fn blocks_of(&self, table: &Table, keys: Vec<KeyRange>) -> Result<Vec<Arc<Block>>> {
        self.reader.read(table, Selection::Keys(&KeyRanges::new(keys)), Economy::Bytes).await
    }

    /// The postings of these keys, out of blocks that may hold others too.
    fn postings<T: DeserializeOwned>(
        &self,
        blocks: &[Arc<Block>],
        keys: &KeyRange,
    ) -> Result<Vec<(u32, T)>> {
        let mut postings = Vec::new();
        for block in blocks {
            for number in block.numbers() {
                let (key, bytes) = block.decode(number)?;
                if keys.contains(key) {
                    let list = Postings { key, bytes, pictures: self.count(), admitted: None };
                    for posting in list.iter() {
                        postings.push(posting.map_err(|_| block.damaged())?);
                    }
                }
            }
        }
        Ok(postings)
    }
}

fn item(block: &Block, number: u32) -> Result<Item> {
    Ok(block.decode::<wire::Item>(number)?.0.into())
}
