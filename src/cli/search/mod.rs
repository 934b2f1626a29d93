//! `patchfind search`: queries against a site on disk.

mod examples;
mod files;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::prelude::*;
use serde::Serialize;

use self::examples::{Examples, Given, Named};
use super::disk::Disk;
use super::loader::{LoadError, Loader};
use super::options::{PictureLimits, Ranking, method_help};
use super::terminal;
use crate::index::{Example, Filter, Index, Match, Query, QueryError, Subject};
use crate::method::{MethodError, Options, Spec};
use crate::picture::Picture;

/// With `--each`, this many queries share the cores before their answers are printed.
const BATCH: usize = 64;

/// With `--each`, this many bytes of the index stay in memory for the later queries.
const KEPT_BYTES: usize = 300_000_000;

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
    /// Print one line of JSON a query
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    ranking: Ranking,
    /// Match only pictures in this folder of the collection
    #[arg(long, value_name = "PATH")]
    folder: Option<String>,
    /// Match only pictures with this tag
    #[arg(long)]
    tag: Option<String>,
    /// Match only pictures whose title has these words
    #[arg(long)]
    words: Option<String>,
    /// Keep only the best of the matches that share a url
    #[arg(long)]
    collapse: bool,
    #[command(flatten)]
    limits: PictureLimits,
}

/// One line of `--json`.
#[derive(Serialize)]
struct Answer {
    query: String,
    matches: Vec<Match>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (index, loader) = (Disk::open(&arguments.site)?, Loader::new(arguments.limits.limits()));
    let given = &arguments.examples.0;
    if !arguments.each {
        let matches = search(&index, &loader, arguments, given)?;
        let names: Vec<_> = given.iter().map(|given| given.named.to_string()).collect();
        return print(arguments, &Answer { query: names.join(", "), matches, error: None });
    }

    let index = index.keeping(KEPT_BYTES);
    let mut answered = false;
    for batch in given.chunks(BATCH) {
        let alone = |given| search(&index, &loader, arguments, std::slice::from_ref(given));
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
            print(arguments, &answer)?;
        }
    }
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
    let Arguments { folder, tag, words, .. } = arguments;
    let query = Query {
        examples,
        method: arguments.method,
        options: arguments.ranking.options(arguments.top),
        filter: Filter { folder: folder.clone(), tag: tag.clone(), words: words.clone() },
        without: &[],
        collapse: arguments.collapse,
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

fn print(arguments: &Arguments, answer: &Answer) -> Result<()> {
    if arguments.json {
        return Ok(terminal::say_json(answer)?);
    }
    if let Some(error) = &answer.error {
        terminal::warn(format_args!("{}: {error}", answer.query));
    } else if arguments.each {
        terminal::say(format_args!("{}:", answer.query))?;
    }
    for (rank, Match { path, score, rect, found, title, .. }) in (1..).zip(&answer.matches) {
        let place = match (rect, found) {
            (Some(rect), Some(true)) => format!("  found at {rect}"),
            (Some(rect), _) => format!("  looks alike at {rect}"),
            (None, _) => String::new(),
        };
        let title = title.as_ref().map(|title| format!("  “{title}”")).unwrap_or_default();
        terminal::say(format_args!("{rank:>3}  {score:.3}  {path}{place}{title}"))?;
    }
    Ok(())
}
