//! What a collection can be filtered by, and how many pictures each choice leaves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::wire::{self, FIRST_FIELD, FOLDER, TAG};
use crate::order::sorted;

/// A folder, a tag or a value of a field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Facet {
    /// The folder's path, the tag or the value.
    pub name: String,
    /// How many pictures it has; for a folder, at any depth.
    pub count: u32,
}

/// A field to filter by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FacetField {
    /// Its label.
    pub name: String,
    /// Its values.
    pub values: Vec<Facet>,
}

/// What a collection can be filtered by. Each list of choices is in order of name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Facets {
    /// Its folders.
    pub folders: Vec<Facet>,
    /// Its tags.
    pub tags: Vec<Facet>,
    /// The fields that its publisher has made facets.
    pub fields: Vec<FacetField>,
}

/// How many pictures have each text.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<String, u32>);

impl Tally {
    pub fn add(&mut self, name: &str, pictures: u32) {
        let count = self.0.entry(name.into()).or_default();
        *count = count.saturating_add(pictures);
    }

    /// The largest first.
    pub fn ranked(&self) -> Vec<(Reverse<u32>, &str)> {
        sorted(self.0.iter().map(|(name, &count)| (Reverse(count), name.as_str())))
    }

    /// The `limit` largest, in order of name.
    fn largest(&self, limit: usize) -> Vec<Facet> {
        let first_left_out = self.ranked().get(limit).copied();
        let by_name = self.0.iter().map(|(name, &count)| (Reverse(count), name.as_str()));
        by_name
            .filter(|&facet| first_left_out.is_none_or(|left_out| facet < left_out))
            .map(|(Reverse(count), name)| Facet { name: name.into(), count })
            .collect()
    }
}

/// A tally for each [kind](wire::Facet::kind) of facet.
pub(super) struct Counts {
    tallies: Vec<Tally>,
    /// The names of the fields among them.
    pub fields: Vec<String>,
}

impl Counts {
    pub fn new(fields: Vec<String>) -> Self {
        let tallies = (0..FIRST_FIELD + fields.len()).map(|_| Tally::default()).collect();
        Self { tallies, fields }
    }

    pub fn kinds(&self) -> usize {
        self.tallies.len()
    }

    /// The kind of the field with this name, which may be new.
    pub fn kind_of(&mut self, field: &str) -> usize {
        let place = self.fields.iter().take_while(|&other| other != field).count();
        if place == self.fields.len() {
            self.fields.push(field.into());
            self.tallies.push(Tally::default());
        }
        FIRST_FIELD + place
    }

    /// Passes over a kind that it does not know.
    pub fn add(&mut self, facet: wire::Facet) {
        if let Some(tally) = self.tallies.get_mut(facet.kind) {
            tally.add(facet.name, facet.count);
        }
    }

    /// The largest first, with the kinds taking turns, so that the first *n* records for each kind
    /// hold the largest *n* of each.
    pub fn records(&self) -> Vec<wire::Facet<'_>> {
        let kinds = Vec::from_iter(self.tallies.iter().map(Tally::ranked));
        let mut records = Vec::new();
        for rank in 0..kinds.iter().map(Vec::len).max().unwrap_or(0) {
            for (kind, ranked) in kinds.iter().enumerate() {
                if let Some(&(Reverse(count), name)) = ranked.get(rank) {
                    records.push(wire::Facet { kind, name, count });
                }
            }
        }
        records
    }

    /// Up to `limit` of each kind: those with the most pictures.
    pub fn largest(self, limit: usize) -> Facets {
        let of = |kind: usize| self.tallies[kind].largest(limit);
        let fields = self.fields.into_iter().zip(FIRST_FIELD..);
        let fields = fields.map(|(name, kind)| FacetField { name, values: of(kind) }).collect();
        Facets { folders: of(FOLDER), tags: of(TAG), fields }
    }
}
