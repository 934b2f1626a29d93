//! `patchfind search`: queries against a site on disk.

mod examples;
mod files;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::prelude::*;

use self::examples::{Examples, Given, Named};
use super::answers::{Answer, Format};
use super::disk::Disk;
use super::loader::{LoadError, Loader};
use super::options::{PictureLimits, Ranking, method_help};
use crate::index::{Collapse, Example, Filter, Index, Match, Query, QueryError, Subject};
use crate::method::{Hit, MethodError, Options, Spec};
use crate::picture::Picture;

/// With `--each`, this many queries share the cores before their answers are printed.
const BATCH: usize = 64;

/// Words alone list this many pictures at a time, until they have enough results.
const PAGE: usize = 256;

#[derive(Args)]
pub struct Arguments {
    /// The folder that `patchfind build` wrote
    site: PathBuf,
    #[command(flatten)]
    examples: Examples,
    /// One method alone [default: what keypoints finds, and then look-alikes]
    #[arg(long, value_name = "SPEC", long_help = method_help())]
    method: Option<Spec>,
    /// How many matches to print
    #[arg(long, value_name = "N", default_value_t = Options::default().top)]
    top: usize,
    /// Make each picture a query of its own
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    ranking: Ranking,
    /// Match only pictures in this folder of the collection
    #[arg(long, value_name = "PATH")]
    folder: Option<String>,
    /// Match only pictures with this tag
    #[arg(long)]
    tag: Option<String>,
    /// Match only pictures with this value of a facet; may be repeated
    #[arg(long = "facet", value_name = "NAME=VALUE", value_parser = name_and_value)]
    facets: Vec<(String, String)>,
    /// Match only pictures with words that begin so; needs no picture
    #[arg(long)]
    words: Option<String>,
    /// Keep only the best of the matches that share a url, as of those of one item
    #[arg(long)]
    collapse: bool,
    /// Keep every picture of an item, and not only the best
    #[arg(long, conflicts_with = "collapse")]
    no_collapse: bool,
    #[command(flatten)]
    limits: PictureLimits,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as in Colour=blue")?;
    Ok((name.into(), value.into()))
}

impl Arguments {
    fn filter(&self) -> Filter {
        let Self { folder, tag, words, facets, .. } = self;
        Filter {
            folder: folder.clone(),
            tag: tag.clone(),
            words: words.clone(),
            facets: facets.clone(),
        }
    }

    fn collapse(&self) -> Collapse {
        match self {
            Self { collapse: true, .. } => Collapse::GroupsAndLinks,
            Self { no_collapse: true, .. } => Collapse::Nothing,
            _ => Collapse::Groups,
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (loader, given) = (Loader::new(arguments.limits.limits()), &arguments.examples.0);
    if arguments.each && !given.is_empty() {
        return search_each(&Disk::open_for_many(&arguments.site)?, &loader, arguments);
    }
    let index = Disk::open(&arguments.site)?;
    let (query, matches) = match &arguments.words {
        Some(words) if given.is_empty() => (words.clone(), list(&index, arguments)?),
        _ => {
            let names: Vec<_> = given.iter().map(|given| given.named.to_string()).collect();
            (names.join(", "), search(&index, &loader, arguments, given)?)
        }
    };
    let mut printer = arguments.format.printer(false)?;
    printer.print(&Answer { query, matches, error: None })?;
    Ok(printer.finish()?)
}

/// The first results that pass the filter, in path order.
fn list(index: &Index<Disk>, arguments: &Arguments) -> Result<Vec<Match>> {
    let (mut matches, mut is_first) = (Vec::new(), arguments.collapse().firsts());
    for offset in (0..).step_by(PAGE) {
        let page = pollster::block_on(index.list(&arguments.filter(), offset, PAGE))?.items;
        matches.extend(
            page.iter().filter(|it| is_first(it)).map(|it| Match::new(&Hit::new(0, 1.0), it)),
        );
        if page.len() < PAGE || matches.len() >= arguments.top {
            break;
        }
    }
    matches.truncate(arguments.top);
    Ok(matches)
}

fn search_each(index: &Index<Disk>, loader: &Loader, arguments: &Arguments) -> Result<()> {
    let (given, mut printer) = (&arguments.examples.0, arguments.format.printer(true)?);
    let mut answered = false;
    for batch in given.chunks(BATCH) {
        let alone = |given| search(index, loader, arguments, std::slice::from_ref(given));
        for (given, outcome) in batch.iter().zip(batch.par_iter().map(alone).collect::<Vec<_>>()) {
            let query = given.named.to_string();
            let answer = match outcome {
                Ok(matches) => Answer { query, matches, error: None },
                Err(error) if concerns_one_query(&error) => Answer {
                    query,
                    matches: Vec::new(),
                    error: Some(error.root_cause().to_string()),
                },
                Err(error) => return Err(error),
            };
            answered |= answer.error.is_none();
            printer.print(&answer)?;
        }
    }
    printer.finish()?;
    ensure!(answered, "no query could be searched");
    Ok(())
}

fn search(
    index: &Index<Disk>,
    loader: &Loader,
    arguments: &Arguments,
    given: &[Given],
) -> Result<Vec<Match>> {
    Query::check_count(given.iter().map(|given| given.regions().count()).sum())?;
    let files = given.iter().filter_map(|given| match &given.named {
        Named::File(file) => Some(file.as_path()),
        Named::Indexed(_) => None,
    });
    // A small region is cut from the picture at its full size.
    let has_region = given.iter().flat_map(Given::regions).any(|region| region.is_some());
    let long_side = if has_region { u32::MAX } else { index.manifest().size() };
    files::with_pictures(loader, &files.collect::<Vec<_>>(), long_side, |pictures| {
        rank(index, arguments, given, pictures)
    })?
}

/// `pictures` has one for each of the given files.
fn rank(
    index: &Index<Disk>,
    arguments: &Arguments,
    given: &[Given],
    pictures: &[Picture],
) -> Result<Vec<Match>> {
    let names: Vec<String> = given.iter().map(|given| given.named.to_string()).collect();
    let (mut examples, mut pictures) = (Vec::new(), pictures.iter());
    for (given, name) in given.iter().zip(&names) {
        let picture = matches!(given.named, Named::File(_)).then(|| pictures.next()).flatten();
        let subject = picture.map_or(Subject::Path(name), Subject::Picture);
        let example = |region| Example { subject, region, negative: given.negative };
        examples.extend(given.regions().map(example));
    }
    let query = Query {
        examples,
        method: arguments.method,
        options: arguments.ranking.options(arguments.top),
        filter: arguments.filter(),
        without: &[],
        collapse: arguments.collapse(),
    };
    match pollster::block_on(index.search(&query)) {
        // Pixels are decoded only when a method asks for them.
        Err(QueryError::Method(MethodError::Picture(error))) => {
            Err(LoadError::from(error)).context(format!("cannot read {}", names.join(" or ")))
        }
        outcome => Ok(outcome?.matches),
    }
}

/// Whether other queries may yet succeed.
fn concerns_one_query(error: &anyhow::Error) -> bool {
    !matches!(
        error.downcast_ref(),
        Some(
            QueryError::Index(_)
                | QueryError::Method(MethodError::Malformed(_))
                | QueryError::MethodNotBuilt { .. }
                | QueryError::BadOption { .. }
        )
    )
}
