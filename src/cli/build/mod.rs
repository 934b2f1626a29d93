//! `patchfind build`: a folder of pictures becomes a site.
//!
//! A build first brings the cache of extracts up to date, which is the slow part and touches no
//! file of the site. It then streams the cache into new data files, and swaps the manifest last.

mod cache;
mod extracts;
mod ledger;
mod page;
mod removal;
mod site;
mod spill;
mod stamp;
mod summary;
mod sweep;
mod words;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use self::cache::Cache;
pub use self::cache::CacheFolder;
use self::extracts::Extracts;
pub use self::page::Page;
use self::page::PageOptions;
use self::removal::Removal;
use self::site::Site;
use self::summary::Summary;
use super::folder::{Entry, Selection, Survey};
use super::options::{PictureLimits, method_help};
use super::{metadata, terminal};
use crate::index::{Details, Encoder, Hash, Manifest, Recipe, WriteError, Writer};
use crate::method::Spec;
use crate::picture::Limits;

/// This many pictures are encoded on all cores, and then written in order.
const BATCH: usize = 128;

#[derive(Args)]
pub struct Arguments {
    /// The pictures, at any depth
    folder: PathBuf,
    /// Where the site goes: index.html and the folder patchfind/
    #[arg(long, value_name = "SITE")]
    out: PathBuf,
    /// A method to offer; may be repeated
    #[arg(long = "method", value_name = "SPEC", long_help = method_help())]
    #[arg(default_values_t = Spec::defaults())]
    methods: Vec<Spec>,
    /// The site's title
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    page: PageOptions,
    /// A CSV file with a column path, and any of title, url, tags and image
    #[arg(long, value_name = "FILE")]
    metadata: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// Fail, and leave the site as it was, if any picture is skipped
    #[arg(long)]
    strict: bool,
    /// Go on even if most of the site's pictures would be removed
    #[arg(long)]
    allow_removal: bool,
    /// The long side that pictures shrink to for searching
    #[arg(long, value_name = "PIXELS", default_value_t = Recipe::DEFAULT_SIZE)]
    size: u32,
    /// The long side of the published previews
    #[arg(long, value_name = "PIXELS", default_value_t = Recipe::DEFAULT_PREVIEW_SIZE)]
    preview_size: u32,
    #[command(flatten)]
    cache: CacheFolder,
    #[command(flatten)]
    limits: PictureLimits,
}

/// One build.
pub struct Job<'a> {
    pub folder: &'a Path,
    pub out: &'a Path,
    pub cache: &'a Path,
    pub recipe: Recipe,
    pub title: Option<&'a str>,
    pub page: Page,
    pub selection: &'a Selection,
    pub strict: bool,
    pub allow_removal: bool,
    pub limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let job = Job {
        folder: &arguments.folder,
        out: &arguments.out,
        cache: &arguments.cache.path()?,
        recipe: Recipe::new(&arguments.methods, arguments.size, arguments.preview_size)?,
        title: arguments.title.as_deref(),
        page: arguments.page.page()?,
        selection: &arguments.selection,
        strict: arguments.strict,
        allow_removal: arguments.allow_removal,
        limits: arguments.limits.limits(),
    };
    let metadata = arguments.metadata.as_deref().map(metadata::read).transpose()?;
    let mut metadata = metadata.unwrap_or_default();
    job.run(|path| metadata.take(path))?;
    for unused in metadata.unused() {
        terminal::warn(format_args!("Unused metadata: {unused}"));
    }
    Ok(terminal::say(format_args!("Try it: patchfind serve {}", arguments.out.display()))?)
}

impl Job<'_> {
    /// Builds the site and prints a summary. `details_of` is asked for each picture's path.
    pub fn run(mut self, mut details_of: impl FnMut(&str) -> Option<Details>) -> Result<()> {
        let started = Instant::now();
        let survey = self.survey()?;
        self.recipe = self.recipe.suited_to(survey.files.len());
        let cache = Cache::open(self.cache, self.out, &self.recipe)?;
        let summary = match self.attempt(survey, &cache, &mut details_of, started) {
            Err(error) if is_out_of_space(&error) && cache.make_room() => {
                terminal::warn("The disk is full. Trying again without what earlier builds left.");
                self.attempt(self.survey()?, &cache, &mut details_of, started)
            }
            outcome => outcome,
        };
        Ok(summary?.print(self.folder, self.out, &self.page)?)
    }

    fn survey(&self) -> Result<Survey> {
        Survey::of(self.folder, self.selection, Some(self.out))
    }

    fn attempt(
        &self,
        survey: Survey,
        cache: &Cache,
        details_of: &mut impl FnMut(&str) -> Option<Details>,
        started: Instant,
    ) -> Result<Summary> {
        let site = Site::open(self.out, self.page.files())?;
        let (extracts, mut account) = Extracts::gather(survey, &self.recipe, self.limits, cache)?;

        let skipped = account.report_skips();
        ensure!(
            !extracts.pictures.is_empty(),
            "no picture in {} can be read",
            self.folder.display()
        );
        let files = terminal::counted(skipped, "file");
        ensure!(!self.strict || skipped == 0, "{files} skipped, and --strict allows none");

        let details: Vec<_> =
            extracts.pictures.iter().map(|(at, _)| describe(at, details_of)).collect();
        let inputs = self.fingerprint(&extracts, &details, cache);
        let reused = site.reuse(cache.last_output(inputs));
        let removal = if reused.is_some() { None } else { Removal::of(&site, &extracts)? };
        if let Some(removal) = removal.as_ref().filter(|_| !self.allow_removal) {
            removal.check(self.out, self.folder)?;
        }

        let manifest = reused.map_or_else(|| self.write_index(&extracts, &details, &site), Ok);
        let (published, manifest) = manifest
            .and_then(|manifest| Ok((site.publish(&manifest, &self.page)?, manifest)))
            .inspect_err(|_| site.remove_leftovers())?;
        let supersedes = removal.as_ref().is_some_and(|removal| !removal.empties_a_folder);
        cache.finish(inputs, &published.stamps, supersedes)?;

        let (decoded, removed) = (extracts.decoded(), removal.map_or(0, |removal| removal.count));
        Ok(Summary { manifest, published, account, decoded, skipped, removed, started })
    }

    /// Stands for everything that decides the bytes of the index.
    fn fingerprint(&self, extracts: &Extracts, details: &[Details], cache: &Cache) -> Hash {
        let pictures: Vec<_> = extracts.pictures.iter().map(|(at, key)| (&at.path, key)).collect();
        stamp::hash_of(&(cache.process(), self.title, pictures, details))
    }

    fn write_index(
        &self,
        extracts: &Extracts,
        details: &[Details],
        site: &Site,
    ) -> Result<Manifest> {
        let bar = terminal::progress("Writing", extracts.pictures.len());
        let mut failure = None;
        let sample = self.recipe.sample(extracts.pictures.len()).into_iter().map_while(|number| {
            extracts.extract(&extracts.pictures[number]).map_err(|error| failure = Some(error)).ok()
        });
        let encoder = Encoder::fit(&self.recipe, extracts.pictures.len(), sample);
        failure.map_or(Ok(()), Err)?;

        let mut writer = Writer::new(&encoder, site)?;
        for (pictures, details) in extracts.pictures.chunks(BATCH).zip(details.chunks(BATCH)) {
            let encoded = pictures.par_iter().zip(details).map(|(picture, details)| {
                let (path, extract) = (picture.0.path.clone(), extracts.extract(picture)?);
                Ok(encoder.encode(path, details.clone(), extract, site)?)
            });
            for picture in encoded.collect::<Result<Vec<_>>>()? {
                writer.push(picture, site)?;
            }
            bar.inc(pictures.len() as u64);
        }
        Ok(writer.finish(self.title.map(str::to_owned), site)?)
    }
}

/// A later page without details of its own has its file's, but for the hosted copy of the first.
fn describe(entry: &Entry, details_of: &mut impl FnMut(&str) -> Option<Details>) -> Details {
    let own = details_of(&entry.path);
    let inherited = || {
        let (file, _) = entry.path.rsplit_once('#').filter(|_| entry.page > 0)?;
        Some(Details { image: None, ..details_of(file)? })
    };
    own.or_else(inherited).unwrap_or_default()
}

fn is_out_of_space(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let io = match cause.downcast_ref() {
            Some(WriteError::Sink(io)) => Some(io),
            _ => cause.downcast_ref::<io::Error>(),
        };
        io.is_some_and(|io| matches!(io.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded))
    })
}
