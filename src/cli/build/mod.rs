//! `patchfind build`: a folder of pictures, or a IIIF collection, becomes a site.
//!
//! A build first brings the cache of extracts up to date, which is the slow part and touches no
//! file of the site. It then streams the cache into new data files, and swaps the manifest last.

mod cache;
mod extracts;
mod ledger;
mod page;
mod removal;
mod site;
mod source;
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
pub use self::source::Source;
use self::summary::Summary;
use super::folder::Selection;
use super::metadata::Choices;
use super::options::{PictureLimits, method_help};
use super::{iiif, metadata, terminal};
use crate::index::{Description, Encoder, Hash, Manifest, Recipe, WriteError, Writer};
use crate::method::Spec;
use crate::picture::Limits;

/// This many pictures are encoded on all cores, and then written in order.
const BATCH: usize = 128;

#[derive(Args)]
pub struct Arguments {
    /// A folder of pictures, at any depth; or a IIIF manifest or collection, by URL or file
    source: PathBuf,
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
    /// A catalogue or a shop's export, as CSV or a workbook, with titles, links and tags
    #[arg(long, value_name = "FILE")]
    metadata: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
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
    pub out: &'a Path,
    pub cache: &'a Path,
    pub recipe: Recipe,
    pub title: Option<String>,
    pub page: Page,
    pub strict: bool,
    pub allow_removal: bool,
    pub limits: Limits,
    pub started: Instant,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { out, choices, .. } = arguments;
    let mut job = Job {
        out,
        cache: &arguments.cache.path()?,
        recipe: Recipe::new(&arguments.methods, arguments.size, arguments.preview_size)?,
        title: arguments.title.clone(),
        page: arguments.page.page()?,
        strict: arguments.strict,
        allow_removal: arguments.allow_removal,
        limits: arguments.limits.limits(),
        started: Instant::now(),
    };
    let file = arguments.metadata.as_deref();
    let sheets =
        file.map(|it| metadata::read_sheets(it, &Vec::from_iter(choices.names()))).transpose()?;
    let mut source = gather(arguments, &mut job)?;
    if let Some((file, sheets)) = file.zip(sheets) {
        source.describe_by(file, &sheets, choices)?;
    }
    job.run(&mut source)?;
    if let Some((file, metadata)) = file.zip(source.metadata) {
        metadata.print_summary(file)?;
    }
    Ok(terminal::say(format_args!("Try it: patchfind serve {}", out.display()))?)
}

/// Finds the pictures, and fetches them if they are remote. A manifest's label titles the job.
fn gather(arguments: &Arguments, job: &mut Job) -> Result<Source> {
    let Arguments { source, selection, choices, metadata, .. } = arguments;
    if !iiif::is_source(source) {
        let needs_columns = choices.published().next().is_some();
        ensure!(
            !needs_columns || metadata.is_some(),
            "--field and --facet name columns of --metadata"
        );
        return Source::folder(source, selection, job.out);
    }
    let no_labels = Choices::default();
    let harvest = iiif::harvest(&iiif::Request {
        source,
        cache: job.cache,
        selection,
        choices: if metadata.is_some() { &no_labels } else { choices },
        language: job.page.language(),
        long_side: job.recipe.long_side(),
        limits: job.limits,
    })?;
    job.title = job.title.take().or(harvest.title.clone());
    Ok(Source::harvested(source.display().to_string(), harvest))
}

impl Job<'_> {
    /// Builds the site and prints a summary.
    pub fn run(mut self, source: &mut Source) -> Result<()> {
        self.recipe = self.recipe.suited_to(source.survey.files.len());
        let cache = Cache::open(self.cache, self.out, &self.recipe)?;
        let summary = match self.attempt(source, &cache) {
            Err(error) if is_out_of_space(&error) && cache.make_room() => {
                terminal::warn("The disk is full. Trying again without what earlier builds left.");
                self.attempt(source, &cache)
            }
            outcome => outcome,
        };
        Ok(summary?.print(&source.name, self.out, &self.page)?)
    }

    fn attempt(&self, source: &mut Source, cache: &Cache) -> Result<Summary> {
        let site = Site::open(self.out, self.page.files())?;
        let (extracts, mut account) =
            Extracts::gather(source.survey.clone(), &self.recipe, self.limits, cache)?;

        let skipped = account.report_skips();
        ensure!(!extracts.pictures.is_empty(), "no picture in {} can be read", source.name);
        let files = terminal::counted(skipped, "file");
        ensure!(!self.strict || skipped == 0, "{files} skipped, and --strict allows none");

        let details = source.describe(extracts.pictures.iter().map(|(entry, _)| entry));
        let inputs = self.fingerprint(&extracts, &details, cache);
        let reused = site.reuse(cache.last_output(inputs));
        let removal = if reused.is_some() { None } else { Removal::of(&site, &extracts)? };
        if let Some(removal) = removal.as_ref().filter(|_| !self.allow_removal) {
            removal.check(self.out, source)?;
        }

        let manifest = reused.map_or_else(|| self.write_index(&extracts, &details, &site), Ok);
        let (published, manifest) = manifest
            .and_then(|manifest| Ok((site.publish(&manifest, &self.page)?, manifest)))
            .inspect_err(|_| site.remove_leftovers())?;
        let supersedes = removal.as_ref().is_some_and(|removal| !removal.empties_a_folder);
        cache.finish(inputs, &published.stamps, supersedes)?;

        let (decoded, removed) = (extracts.decoded(), removal.map_or(0, |removal| removal.count));
        Ok(Summary {
            manifest,
            published,
            account,
            decoded,
            skipped,
            removed,
            started: self.started,
        })
    }

    /// Stands for everything that decides the bytes of the index.
    fn fingerprint(&self, extracts: &Extracts, details: &[Description], cache: &Cache) -> Hash {
        let pictures: Vec<_> =
            extracts.pictures.iter().map(|(at, key)| (&at.path, at.original, key)).collect();
        stamp::hash_of(&(cache.process(), &self.title, pictures, details))
    }

    fn write_index(
        &self,
        extracts: &Extracts,
        details: &[Description],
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
        Ok(writer.finish(self.title.clone(), site)?)
    }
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
