//! The folders and tags of a collection, and how many pictures each has.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::item::Item;
use super::wire;
use crate::order::sorted;

/// A folder or a tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Facet {
    /// The folder's path, or the tag.
    pub name: String,
    /// How many pictures it has; for a folder, at any depth.
    pub count: u32,
}

/// What a collection can be filtered by, in order of name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Facets {
    /// Its folders.
    pub folders: Vec<Facet>,
    /// Its tags.
    pub tags: Vec<Facet>,
}

/// Pictures by folder, and by tag.
#[derive(Default)]
pub(super) struct Counts([BTreeMap<String, u32>; 2]);

impl Counts {
    pub fn add_item(&mut self, item: &Item) {
        for (end, _) in item.path.match_indices('/') {
            self.add(wire::Facet { is_tag: false, name: &item.path[..end], count: 1 });
        }
        for name in &item.details.tags {
            self.add(wire::Facet { is_tag: true, name, count: 1 });
        }
    }

    pub fn add(&mut self, facet: wire::Facet) {
        let count = self.0[usize::from(facet.is_tag)].entry(facet.name.into()).or_default();
        *count = count.saturating_add(facet.count);
    }

    /// The largest first, with folders and tags taking turns, so that the first 2*n* records hold
    /// the largest *n* of each.
    pub fn records(&self) -> impl Iterator<Item = wire::Facet<'_>> {
        let kinds = self.0.each_ref().map(ranked);
        let ranks = 0..kinds[0].len().max(kinds[1].len());
        ranks.flat_map(|rank| [(rank, false), (rank, true)]).filter_map(move |(rank, is_tag)| {
            let &(Reverse(count), name) = kinds[usize::from(is_tag)].get(rank)?;
            Some(wire::Facet { is_tag, name, count })
        })
    }

    /// Up to `limit` folders and as many tags: those with the most pictures.
    pub fn largest(&self, limit: usize) -> Facets {
        let [folders, tags] = self.0.each_ref().map(|counts| {
            let first_left_out = ranked(counts).get(limit).copied();
            let by_name = counts.iter().map(|(name, &count)| (Reverse(count), name.as_str()));
            by_name
                .filter(|&facet| first_left_out.is_none_or(|left_out| facet < left_out))
                .map(|(Reverse(count), name)| Facet { name: name.into(), count })
                .collect()
        });
        Facets { folders, tags }
    }
}

fn ranked(counts: &BTreeMap<String, u32>) -> Vec<(Reverse<u32>, &str)> {
    sorted(counts.iter().map(|(name, &count)| (Reverse(count), name.as_str())))
}
