//! The page's words: those of a language that it comes with, and the site owner's over them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use crate::cli::assets;

/// A text for each key, or a text for each plural form.
type Table = Map<String, Value>;

/// The keys under which a method or a kind of file may be named, although English has none there.
const OPEN_PREFIXES: [&str; 2] = ["method.", "kind."];

pub struct Words {
    language: String,
    all: Table,
    own: Option<Table>,
}

impl Default for Words {
    fn default() -> Self {
        let all = shipped(Self::DEFAULT_LANGUAGE).expect("English is embedded");
        Self { language: Self::DEFAULT_LANGUAGE.into(), all, own: None }
    }
}

impl Words {
    pub const DEFAULT_LANGUAGE: &str = "en";

    pub fn new(language: &str, own: Option<&Path>) -> Result<Self> {
        let english = Self::default().all;
        let read = |file: &Path| {
            read_own(file, &english).with_context(|| format!("cannot use {}", file.display()))
        };
        let own = own.map(read).transpose()?;
        let translated = shipped(&language.split('-').next().unwrap_or_default().to_lowercase());
        ensure!(
            translated.is_some() || own.is_some(),
            "the page comes in en, de and fr; for `{language}`, translate a site's \
             patchfind/languages/en.json and give it as --words"
        );
        let all = [Some(english), translated, own.clone()].into_iter().flatten().flatten();
        Ok(Self { language: language.into(), all: all.collect(), own })
    }

    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn get(&self, key: &str) -> &str {
        self.all.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    /// The owner's words, to publish.
    pub fn own_file(&self) -> Option<Vec<u8>> {
        self.own.as_ref().map(|own| serde_json::to_vec(own).expect("JSON was read"))
    }
}

fn shipped(language: &str) -> Option<Table> {
    let file = assets::file(&format!("languages/{language}.json"))?;
    Some(serde_json::from_slice(file).expect("the languages are tested"))
}

fn read_own(file: &Path, english: &Table) -> Result<Table> {
    let bytes = fs::read(file)?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_garbled, "it is not Unicode text; save it as UTF-8");
    let own: Table = serde_json::from_str(&text)?;
    for (key, value) in &own {
        if !english.contains_key(key) && !OPEN_PREFIXES.iter().any(|it| key.starts_with(it)) {
            let nearest = english.keys().min_by_key(|known| strsim::levenshtein(known, key));
            bail!(
                "the page has no words for `{key}`; the nearest key is `{}`",
                nearest.unwrap_or(key)
            );
        }
        let has_forms = |it: &Table| it.contains_key("other") && it.values().all(Value::is_string);
        ensure!(
            value.is_string() || value.as_object().is_some_and(has_forms),
            r#"`{key}` must be a text, or plural forms such as {{"one": "…", "other": "…"}}"#
        );
    }
    Ok(own)
}
