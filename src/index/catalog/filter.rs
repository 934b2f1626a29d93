//! Narrows a collection by what its catalog says.

use serde::Deserialize;

use super::item::Item;
use super::{wire, words};
use crate::index::container::KeyRange;

/// Conditions that a picture must all meet. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// It lies in this folder, at any depth.
    pub folder: Option<String>,
    /// It has this tag, in any case.
    pub tag: Option<String>,
    /// Each of these begins a word of its title, tags, fields or path, in any case and with or
    /// without accents.
    pub words: Option<String>,
    /// For each of these names of a facet, it has this value, in any case.
    pub facets: Vec<(String, String)>,
}

/// A filter without its empty parts, in the terms of the catalog's tables.
#[derive(Default, PartialEq)]
pub(super) struct Conditions<'a> {
    /// Without a slash at either end.
    pub folder: Option<&'a str>,
    /// A picture needs a key in each range of these two.
    pub labels: Vec<KeyRange>,
    pub words: Vec<KeyRange>,
}

impl<'a> Conditions<'a> {
    /// `None` if every picture passes.
    pub fn of(filter: &'a Filter) -> Option<Self> {
        let folder = filter.folder.as_deref().map(|folder| folder.trim_matches('/'));
        let tag = filter.tag.iter().filter(|tag| !tag.is_empty()).map(|tag| wire::tag_key(tag));
        let facets = filter.facets.iter().filter(|(_, value)| !value.is_empty());
        let labels = tag.chain(facets.map(|(name, value)| wire::facet_key(name, value)));
        let typed = filter.words.as_deref().unwrap_or_default().trim();
        let mut words = words::probes(typed);
        if words.is_empty() && !typed.is_empty() {
            // No picture has the empty key, as none has a word of signs alone.
            words.push(KeyRange::only(&[]));
        }
        let conditions = Self {
            folder: folder.filter(|folder| !folder.is_empty()),
            labels: labels.map(|key| KeyRange::only(&key)).collect(),
            words,
        };
        (conditions != Self::default()).then_some(conditions)
    }

    /// Whether a picture has the labels and the words, for an index that has no tables of those.
    pub fn describe(&self, item: &Item) -> bool {
        let has_label = |label: &KeyRange| {
            item.details.tags.iter().any(|tag| label.contains(&wire::tag_key(tag)))
        };
        let has_word = |word: &KeyRange| {
            let mut is_there = false;
            for text in item.texts() {
                words::keys(text, &mut |key| is_there |= word.contains(key.as_bytes()));
            }
            is_there
        };
        self.labels.iter().all(has_label) && self.words.iter().all(has_word)
    }
}
