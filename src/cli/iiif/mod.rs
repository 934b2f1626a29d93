//! Fetches the pictures of a IIIF manifest or collection, with their labels, links and credits.
//!
//! A `crawl` reads every `document`. Their images become `scans`, and each is fetched at a size
//! that its `service` offers, into the `store`. From there a build reads them as it does a folder's.

mod crawl;
mod document;
mod fetch;
mod http;
mod json;
mod scans;
mod service;
mod store;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};
use indicatif::DecimalBytes;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use url::Url;

use self::crawl::{Crawl, Volume};
use self::document::Parser;
use self::fetch::{Fetcher, LARGEST_DOCUMENT};
use self::http::{CONNECTIONS, Client, Reach, address};
use self::scans::Scan;
use self::store::Store;
use super::folder::{Listing, Selection, Survey};
use super::metadata::Choices;
use super::terminal::{self, counted};
use crate::index::Description;
use crate::picture::Limits;

/// What `keypoints` looks at in a small collection. Asking for it always spares a growing one from
/// fetching all again.
const LEAST_LONG_SIDE: u32 = 1024;

/// What to fetch, and how.
pub struct Request<'a> {
    /// An address, or the path of a file.
    pub source: &'a Path,
    pub cache: &'a Path,
    pub selection: &'a Selection,
    /// The labels of metadata to publish.
    pub choices: &'a Choices,
    /// The language to take labels in, where there is a choice.
    pub language: &'a str,
    /// The longest side that the build looks at.
    pub long_side: u32,
    pub limits: Limits,
}

pub struct Harvest {
    /// The label of the manifest or the collection.
    pub title: Option<String>,
    pub survey: Survey,
    /// By path.
    pub descriptions: HashMap<String, Description>,
    /// A server that was given up, and why.
    pub outage: Option<String>,
}

/// Whether the source of a build is for this module, and not a folder.
pub fn is_source(source: &Path) -> bool {
    source.is_file() || source.to_str().is_some_and(|it| it.contains("://") && !source.exists())
}

pub fn harvest(request: &Request) -> Result<Harvest> {
    let &Request { source, cache, limits, .. } = request;
    let unreadable = || {
        if source.is_file() {
            format!("{} is not a folder, and cannot be read as IIIF", source.display())
        } else {
            format!("cannot read {}", source.display())
        }
    };
    let url = (!source.is_file()).then(|| address(&source.to_string_lossy(), None));
    let url = url.transpose().with_context(unreadable)?;
    let fetcher = Fetcher {
        client: Client::new(Reach::from_source(url.as_ref())),
        store: Store::within(cache),
        limits,
        long_side: request.long_side.max(LEAST_LONG_SIDE),
        downloaded: 0.into(),
    };
    let pool = ThreadPoolBuilder::new().num_threads(CONNECTIONS).build()?;
    let (selection, excluded) = request.selection.apart_from(|pattern| address(pattern, None).ok());

    let parser = Parser { language: request.language };
    let root =
        read_root(source, url.as_ref(), &fetcher).and_then(|bytes| Ok(parser.parse(&bytes)?));
    let root = root.with_context(unreadable)?;
    let title = root.about.label.clone();
    let mut crawl = Crawl::new(&fetcher, parser, excluded.into_iter().collect());
    pool.install(|| crawl.run(root, url.as_ref()))
        .with_context(|| format!("cannot use {}", source.display()))?;
    if let Some(unmet) = crawl.unmet.iter().min() {
        bail!("bad --exclude `{unmet}`: the collection lists no such address");
    }
    let volumes = crawl.volumes;
    let mut scans = Vec::from_iter(volumes.iter().flat_map(|it| scans::of(it, request.choices)));
    ensure!(
        !scans.is_empty(),
        "there are no images in {}, which has {}",
        source.display(),
        contents(&volumes)
    );
    scans::check_choices(&volumes, request.choices)?;

    let mut listing = Listing::new(&selection, scans.iter().map(|scan| &*scan.path))?;
    scans.retain(|scan| listing.admits(&scan.path));
    listing.check()?;
    let bar = terminal::progress("Fetching", scans.len());
    let fetch = |scan: &Scan| fetcher.picture(scan.image, scan.base).inspect(|_| bar.inc(1));
    let outcomes =
        pool.install(|| scans.par_iter().with_max_len(1).map(fetch).collect::<Result<Vec<_>>>())?;
    drop(bar);
    fetcher.store.sweep();

    let downloaded = counted(fetcher.downloaded.load(Ordering::Relaxed), "picture");
    terminal::say(format_args!("Read {}, and fetched {downloaded}", contents(&volumes)))?;
    Ok(Harvest {
        title,
        survey: listing.into_survey(scans.iter().map(|scan| scan.path.clone()).zip(outcomes)),
        descriptions: scans.into_iter().map(|scan| (scan.path, scan.description)).collect(),
        outage: fetcher.client.outage(),
    })
}

fn read_root(file: &Path, url: Option<&Url>, fetcher: &Fetcher) -> Result<Vec<u8>> {
    if let Some(url) = url {
        return fetcher.document(url);
    }
    ensure!(
        fs::metadata(file)?.len() <= LARGEST_DOCUMENT,
        "it is larger than {}",
        DecimalBytes(LARGEST_DOCUMENT)
    );
    Ok(fs::read(file)?)
}

/// `2 manifests with 9 views, 1 of them without an image`.
fn contents(volumes: &[Volume]) -> String {
    let canvases = volumes.iter().flat_map(|volume| &volume.canvases);
    let bare = canvases.clone().filter(|canvas| canvas.images.is_empty()).count();
    let bare = if bare > 0 { format!(" ({bare} without an image)") } else { String::new() };
    let plural = if canvases.clone().count() == 1 { "" } else { "es" };
    format!("{} with {} canvas{plural}{bare}", counted(volumes.len(), "manifest"), canvases.count())
}
