//! `patchfind related`: each picture's nearest others, for a site's "you may also like".

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use pollster::block_on;
use rayon::prelude::*;

use super::answers::{Answer, Format};
use super::disk::Disk;
use super::options::{Ranking, method_help};
use super::terminal;
use crate::index::{Collapse, Filter, Index, Item, Query, Subject};
use crate::method::Spec;

/// This many pictures share the cores before their answers are printed.
const BATCH: usize = 256;

#[derive(Args)]
pub struct Arguments {
    /// The folder that `patchfind build` wrote
    site: PathBuf,
    /// How many others to print for each picture
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// One method alone [default: what keypoints finds, and then look-alikes]
    #[arg(long, value_name = "SPEC", long_help = method_help())]
    method: Option<Spec>,
    #[command(flatten)]
    ranking: Ranking,
    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let index = Disk::open_for_many(&arguments.site)?;
    let pictures = block_on(index.list(&Filter::default(), 0, usize::MAX))?.items;
    let mut printer = arguments.format.printer(true)?;
    let bar = terminal::progress("Searching", pictures.len());
    for batch in pictures.chunks(BATCH) {
        let answers = batch.par_iter().map(|picture| related(&index, picture, arguments));
        let answers = answers.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?;
        bar.suspend(|| answers.iter().try_for_each(|answer| printer.print(answer)))?;
    }
    Ok(printer.finish()?)
}

fn related(index: &Index<Disk>, picture: &Item, arguments: &Arguments) -> Result<Answer> {
    let top = arguments.top as usize;
    let query = Query {
        method: arguments.method,
        // The picture's own item is one of the results.
        options: arguments.ranking.options(top + 1),
        collapse: Collapse::GroupsAndLinks,
        ..Query::like(Subject::Path(&picture.path))
    };
    let results = block_on(index.search(&query))
        .with_context(|| format!("cannot search for {}", picture.path))?;
    let own = picture.details.group_or_link();
    let is_other = |item: &Item| {
        item.path != picture.path && (own.is_none() || item.details.group_or_link() != own)
    };
    let others = results.matches.into_iter().zip(&results.items).filter(|(_, item)| is_other(item));
    let matches = others.map(|(matched, _)| matched).take(top).collect();
    Ok(Answer { query: picture.path.clone(), matches, error: None })
}
