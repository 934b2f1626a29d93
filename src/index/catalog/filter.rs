//! Narrows a collection by what its catalog says.

use serde::Deserialize;

use super::item::Item;
use super::words::fold;

/// Conditions that a picture must all meet. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// It lies in this folder, at any depth.
    pub folder: Option<String>,
    /// It has this tag.
    pub tag: Option<String>,
    /// Its title, or its path if it has none, contains each of these words, in any case and with
    /// or without accents.
    pub words: Option<String>,
}

/// A filter without its empty parts, and with its words folded.
#[derive(Default, PartialEq)]
pub(super) struct Conditions<'a> {
    /// Without a slash at either end.
    pub folder: Option<&'a str>,
    pub tag: Option<&'a str>,
    pub words: Vec<String>,
}

impl<'a> Conditions<'a> {
    /// `None` if every picture passes.
    pub fn of(filter: &'a Filter) -> Option<Self> {
        let folder = filter.folder.as_deref().map(|folder| folder.trim_matches('/'));
        let words = filter.words.iter().flat_map(|words| words.split_whitespace());
        let conditions = Self {
            folder: folder.filter(|folder| !folder.is_empty()),
            tag: filter.tag.as_deref().filter(|tag| !tag.is_empty()),
            words: words.map(fold).filter(|word| !word.is_empty()).collect(),
        };
        (conditions != Self::default()).then_some(conditions)
    }

    /// Whether a picture has the tag and the words, for an index that has no lists of those.
    pub fn describe(&self, item: &Item) -> bool {
        let has_words = || {
            let text = fold(item.text());
            self.words.iter().all(|word| text.contains(word))
        };
        self.tag.is_none_or(|wanted| item.details.tags.iter().any(|tag| tag == wanted))
            && (self.words.is_empty() || has_words())
    }
}
