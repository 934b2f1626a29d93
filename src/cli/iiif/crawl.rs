//! Follows a collection down to its manifests, a level at a time and each address once.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use url::Url;

use super::document::{About, Canvas, Content, Document, Member, Parser};
use super::fetch::Fetcher;
use super::http::address;
use crate::cli::terminal::{self, counted};
use crate::index::{Field, caseless};

const MOST_DEPTH: usize = 16;
const MOST_DOCUMENTS: usize = 100_000;
const MOST_CANVASES: usize = 1_000_000;
/// The pages of a collection in a row that may list nothing new.
const MOST_IDLE_PAGES: usize = 16;
/// The letters of a label that go into a folder's name.
const LONGEST_FOLDER: usize = 80;

/// A manifest, in its place within the collection.
pub struct Volume {
    /// Empty if it is all that there is.
    pub folder: String,
    pub address: Option<Url>,
    /// With the credits of the collections above it.
    pub about: About,
    pub canvases: Vec<Canvas>,
}

/// What a document takes over from the collections above it.
#[derive(Clone, Default)]
struct Lineage {
    folder: String,
    credits: Vec<Field>,
    depth: usize,
    /// For a later page of a collection, how many in a row before it listed nothing new.
    idle_pages: Option<usize>,
}

pub struct Crawl<'a> {
    fetcher: &'a Fetcher,
    parser: Parser<'a>,
    /// The addresses to leave out that have yet to be met.
    pub unmet: HashSet<Url>,
    seen: HashSet<Url>,
    /// How many labels have asked for each folder.
    folders: HashMap<String, usize>,
    queue: Vec<(Url, Lineage)>,
    canvases: usize,
    pub volumes: Vec<Volume>,
}

impl<'a> Crawl<'a> {
    pub fn new(fetcher: &'a Fetcher, parser: Parser<'a>, excluded: HashSet<Url>) -> Self {
        let (folders, queue, volumes) = Default::default();
        Self {
            fetcher,
            parser,
            unmet: excluded.clone(),
            seen: excluded,
            folders,
            queue,
            canvases: 0,
            volumes,
        }
    }

    /// Starts from a document, which has an address unless it came from a file.
    pub fn run(&mut self, root: Document, address: Option<&Url>) -> Result<()> {
        self.seen.extend(address.cloned());
        self.enter(root, address, Lineage::default())?;
        while !self.queue.is_empty() {
            let level = std::mem::take(&mut self.queue);
            let bar = terminal::progress("Listing", level.len());
            let read = |(url, _): &(Url, _)| {
                let document =
                    self.fetcher.document(url).and_then(|it| Ok(self.parser.parse(&it)?));
                bar.inc(1);
                document.with_context(|| {
                    format!("cannot read {url} (--exclude with this address leaves it out)")
                })
            };
            let documents =
                level.par_iter().with_max_len(1).map(read).collect::<Result<Vec<_>>>()?;
            for ((url, lineage), document) in level.into_iter().zip(documents) {
                self.enter(document, Some(&url), lineage)
                    .with_context(|| format!("cannot use {url}"))?;
            }
        }
        Ok(())
    }

    fn enter(
        &mut self,
        document: Document,
        base: Option<&Url>,
        mut lineage: Lineage,
    ) -> Result<()> {
        let Document { mut about, content } = document;
        if lineage.depth > 0 && lineage.idle_pages.is_none() {
            lineage.folder = self.new_folder(&lineage.folder, about.label.as_deref());
        }
        about.credits.extend(lineage.credits.iter().cloned());
        let (members, next) = match content {
            Content::Collection { members, next } => (members, next),
            Content::Manifest(canvases) => {
                self.canvases += canvases.len();
                ensure!(
                    self.canvases <= MOST_CANVASES,
                    "there are over {}",
                    counted(MOST_CANVASES, "picture")
                );
                self.volumes.push(Volume {
                    folder: lineage.folder,
                    address: base.cloned(),
                    about,
                    canvases,
                });
                return Ok(());
            }
        };

        ensure!(lineage.depth < MOST_DEPTH, "collections lie more than {MOST_DEPTH} deep");
        if lineage.idle_pages.is_none() {
            lineage.credits = about.credits;
        }
        let below = Lineage { depth: lineage.depth + 1, idle_pages: None, ..lineage.clone() };
        let known = self.seen.len();
        for member in members {
            match member {
                Member::Linked(id) => self.follow(&id, base, below.clone())?,
                Member::Embedded(document) => self.enter(document, base, below.clone())?,
            }
        }
        let idle = if self.seen.len() > known { 0 } else { lineage.idle_pages.unwrap_or(0) + 1 };
        ensure!(
            idle <= MOST_IDLE_PAGES,
            "the collection's pages go on without listing anything new"
        );
        next.map_or(Ok(()), |id| {
            self.follow(&id, base, Lineage { idle_pages: Some(idle), ..lineage })
        })
    }

    fn follow(&mut self, id: &str, base: Option<&Url>, lineage: Lineage) -> Result<()> {
        let url = address(id, base).with_context(|| format!("it lists `{id}`"))?;
        self.unmet.remove(&url);
        if self.seen.insert(url.clone()) {
            self.queue.push((url, lineage));
        }
        ensure!(
            self.seen.len() <= MOST_DOCUMENTS,
            "there are over {}",
            counted(MOST_DOCUMENTS, "document")
        );
        Ok(())
    }

    /// A folder that is named after a label, and unlike any other.
    fn new_folder(&mut self, parent: &str, label: Option<&str>) -> String {
        let name: String = label.unwrap_or_default().chars().take(LONGEST_FOLDER).collect();
        let name = name.replace(['/', '\\'], "-");
        let name =
            Some(name.trim_matches([' ', '.'])).filter(|it| !it.is_empty()).unwrap_or("Untitled");
        let plain = if parent.is_empty() { name.into() } else { format!("{parent}/{name}") };
        let count = self.folders.entry(caseless(&plain)).or_default();
        *count += 1;
        match *count {
            1 => plain,
            count => self.new_folder(parent, Some(&format!("({count}) {name}"))),
        }
    }
}
