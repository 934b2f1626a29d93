//! `patchfind demo`: draws the collection, builds it and serves it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use rayon::prelude::*;

use crate::cli::build::{CacheFolder, Job, Page, Source};
use crate::cli::folder::Selection;
use crate::cli::serve::{self, Port};
use crate::cli::terminal;
use crate::demo::{COUNT, EXAMPLES, draw, snapshot};
use crate::index::{Description, Details, Recipe};
use crate::method::Spec;
use crate::picture::{self, Limits};

const TITLE: &str = "Tiles, weaves and stone";
const QUALITY: u8 = 90;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    port: Port,
    /// Where to put the folders pictures/ and site/ [default: in the cache]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    cache: CacheFolder,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let cache = arguments.cache.path()?;
    let usual = || cache.join(concat!("demo-", env!("CARGO_PKG_VERSION")));
    let out = arguments.out.clone().unwrap_or_else(usual);
    let (pictures, site) = (out.join("pictures"), out.join("site"));

    let descriptions = draw_into(&pictures)
        .with_context(|| format!("cannot draw pictures into {}", pictures.display()))?;
    terminal::say(format_args!("Drew {COUNT} pictures into {}", pictures.display()))?;
    let job = Job {
        out: &site,
        cache: &cache,
        recipe: Recipe::new(&Spec::defaults(), Recipe::DEFAULT_SIZE, Recipe::DEFAULT_PREVIEW_SIZE)?,
        title: Some(TITLE.into()),
        page: Page::with_examples(picture::encode_jpeg(&snapshot(), QUALITY), &EXAMPLES),
        strict: false,
        allow_removal: false,
        limits: Limits::default(),
        started: Instant::now(),
    };
    job.run(&mut Source {
        descriptions,
        ..Source::folder(&pictures, &Selection::default(), &site)?
    })?;
    serve::serve(&site, &arguments.port)
}

/// Writes the pictures that the folder lacks, and returns each one's description by its path.
fn draw_into(folder: &Path) -> Result<HashMap<String, Description>> {
    let bar = terminal::progress("Drawing", COUNT);
    let drawn = (0..COUNT).into_par_iter().map(|number| {
        let (sample, pixels) = draw(number);
        let file = folder.join(&sample.path);
        if !file.exists() {
            // A hidden name until it is whole, so that an interrupted run leaves no broken picture.
            let unfinished = file.with_file_name(format!(".{number}.unfinished"));
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            fs::write(&unfinished, picture::encode_jpeg(&pixels, QUALITY))?;
            fs::rename(unfinished, file)?;
        }
        bar.inc(1);
        let details =
            Details { title: Some(sample.title), tags: sample.tags, ..Details::default() };
        Ok((sample.path, details.into()))
    });
    drawn.collect()
}
