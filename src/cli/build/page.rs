//! The files of a site that are not its index: the page, its scripts and its words.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use html_escape::encode_quoted_attribute;
use serde_json::json;

use super::words::Words;
use crate::cli::{SITE_FOLDER, assets};
use crate::index::Hash;

/// Names within the `patchfind` folder.
const OWN_WORDS: &str = "words.json";
const PHOTO: &str = "example.jpg";

/// The decoders that few visitors need, and that the offline worker keeps only once they are used.
const RARE_MODULES: [&str; 3] = ["_rare_bg.wasm", "_jp2_bg.wasm", "_jxl_bg.wasm"];

/// Files, by their names relative to the site.
pub type Files = Vec<(String, Cow<'static, [u8]>)>;

#[derive(Args)]
pub struct PageOptions {
    /// The page's language: en, de, fr, or with --words any other
    #[arg(long, value_name = "CODE", default_value = Words::DEFAULT_LANGUAGE)]
    language: String,
    /// A JSON file of words to use in place of the page's own
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Let the page open without a connection, after one visit
    #[arg(long)]
    offline: bool,
}

impl PageOptions {
    pub fn page(&self) -> Result<Page> {
        let Self { language, words, offline } = self;
        let is_subtag = |it: &str| {
            (1..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        let primary = language.split('-').next().unwrap_or_default();
        ensure!(
            (2..=3).contains(&primary.len()) && language.split('-').all(is_subtag),
            "`{language}` is not a language code, such as de or pt-BR"
        );
        let words = Words::new(language, words.as_deref())?;
        Ok(Page { words, offline: *offline, ..Page::default() })
    }
}

#[derive(Default)]
pub struct Page {
    words: Words,
    offline: bool,
    /// Searches for the first screen, each as the fragment of a link.
    examples: Vec<String>,
    /// A JPEG that the first of them searches with.
    photo: Option<Vec<u8>>,
}

impl Page {
    /// A page that offers a search with this photo, and then these others.
    pub fn with_examples(photo: Vec<u8>, others: &[&str]) -> Self {
        let others = others.iter().map(|&it| it.to_owned());
        let examples = [format!("photo={SITE_FOLDER}/{PHOTO}")].into_iter().chain(others).collect();
        Self { examples, photo: Some(photo), ..Self::default() }
    }

    pub fn language(&self) -> &str {
        self.words.language()
    }

    /// All but the page itself.
    pub fn files(&self) -> Files {
        let added = [(OWN_WORDS, self.words.own_file()), (PHOTO, self.photo.clone())];
        let added = added.into_iter().filter_map(|(name, bytes)| Some((name, bytes?.into())));
        let files = assets::scripts().map(|(name, bytes)| (name, bytes.into())).chain(added);
        let mut files: Files =
            files.map(|(name, it)| (format!("{SITE_FOLDER}/{name}"), it)).collect();
        if self.offline {
            files.push((assets::OFFLINE_WORKER.into(), offline_worker(&files).into_bytes().into()));
        }
        files
    }

    pub fn html(&self, title: Option<&str>) -> Vec<u8> {
        let template = assets::file(assets::PAGE).expect("the page is embedded");
        let mut parts = str::from_utf8(template).expect("the page is text").split("{{");
        let mut html = parts.next().unwrap_or_default().to_owned();
        for (field, rest) in parts.filter_map(|part| part.split_once("}}")) {
            html += &match field {
                "attributes" => self.attributes(),
                "language" => self.words.language().into(),
                "title" if let Some(title) = title => encode_quoted_attribute(title).into(),
                key => encode_quoted_attribute(self.words.get(key)).into(),
            };
            html += rest;
        }
        html.into_bytes()
    }

    /// Those that the element takes from the options, each after a space.
    pub fn attributes(&self) -> String {
        let language = self.words.language();
        let attributes = [
            (language != Words::DEFAULT_LANGUAGE).then(|| format!(r#" lang="{language}""#)),
            self.words.own_file().map(|_| format!(r#" words="{SITE_FOLDER}/{OWN_WORDS}""#)),
            self.offline.then(|| " offline".to_owned()),
            (!self.examples.is_empty()).then(|| {
                format!(r#" examples="{}""#, encode_quoted_attribute(&self.examples.join(" ")))
            }),
        ];
        attributes.into_iter().flatten().collect()
    }
}

/// Its text changes whenever a file does, which has browsers fetch them all again.
fn offline_worker(files: &Files) -> String {
    let hashes: String = files.iter().map(|(_, bytes)| Hash::of(bytes).to_string()).collect();
    let is_needed = |name: &&str| {
        !name.ends_with(".d.ts") && !RARE_MODULES.iter().any(|rare| name.ends_with(rare))
    };
    let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).filter(is_needed).collect();
    let app = json!({ "version": Hash::of(hashes.as_bytes()).to_string(), "files": names });
    format!("importScripts(\"{SITE_FOLDER}/offline-worker.js\");\nkeepForOffline({app});\n")
}
