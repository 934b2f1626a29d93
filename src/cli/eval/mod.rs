//! `patchfind eval`: how well does each method rank classes, or find the source of a crop?

mod chart;
mod collection;
mod crops;
mod report;
mod table;
mod trial;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use self::collection::Collection;
use self::crops::Cutting;
use self::report::Report;
use self::trial::{Rules, Trial};
use super::folder::Selection;
use super::options::{PictureLimits, Ranking, method_help};
use super::terminal;
use crate::index::Recipe;
use crate::method::{Options, Spec};

#[derive(Args)]
pub struct Arguments {
    /// The pictures, in a folder for each class
    folder: PathBuf,
    /// A method to measure; may be repeated
    #[arg(long = "method", value_name = "SPEC", long_help = method_help())]
    #[arg(default_values_t = Spec::defaults())]
    methods: Vec<Spec>,
    #[command(flatten)]
    rules: Rules,
    /// Take every Nth picture as a query; all are still searched
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Also give each class's scores, and their averages (ARP and ARR)
    #[arg(long)]
    per_class: bool,
    /// Print one line of JSON a method
    #[arg(long)]
    json: bool,
    /// Write a page with curves and rows of retrieved pictures to DIR/index.html
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    cutting: Cutting,
    #[command(flatten)]
    ranking: Ranking,
    /// The long side that pictures shrink to for searching
    #[arg(long, value_name = "PIXELS", default_value_t = Recipe::DEFAULT_SIZE)]
    size: u32,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: PictureLimits,
}

impl Arguments {
    /// A recipe for each method, so that each is timed alone and only one index is in memory.
    fn recipes(&self) -> Result<Vec<Recipe>> {
        self.methods.iter().map(|&spec| collection::recipe(spec, self.size)).collect()
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { folder, selection, limits, .. } = arguments;
    let recipes = arguments.recipes()?;
    let collection = Collection::find(folder, selection, limits.limits())?;
    match arguments.cutting.count {
        Some(count) => find_crops(arguments, count.get(), &recipes, collection),
        None => rank_classes(arguments, &recipes, collection),
    }
}

fn find_crops(
    arguments: &Arguments,
    count: usize,
    recipes: &[Recipe],
    mut collection: Collection,
) -> Result<()> {
    let options = arguments.ranking.options(Options::default().top);
    let mut recoveries = Vec::new();
    for recipe in recipes {
        let indexed = collection.index(recipe)?;
        let recovery = arguments.cutting.run(count, &collection, &indexed, options)?;
        if arguments.json {
            terminal::say_json(&recovery)?;
        }
        recoveries.push(recovery);
    }
    if !arguments.json {
        table::print_crops(&arguments.cutting.headline(count, &collection), &recoveries)?;
    }
    Ok(())
}

fn rank_classes(
    arguments: &Arguments,
    recipes: &[Recipe],
    mut collection: Collection,
) -> Result<()> {
    let Arguments { folder, rules, every, per_class, .. } = arguments;
    trial::keep_classified(&mut collection, folder)?;
    // Whatever can be refused is refused before the slow part.
    Trial::new(&collection, rules, *every)?;
    let report = arguments.report.as_deref().map(Report::at).transpose()?;

    let mut indexed = Some(collection.index(&recipes[0])?);
    let trial = Trial::new(&collection, rules, *every)?;
    trial.notes().for_each(terminal::warn);
    let mut outcomes = Vec::new();
    for recipe in recipes {
        let indexed = indexed.take().map_or_else(|| collection.index(recipe), Ok)?;
        ensure!(trial.fits(&collection), "the pictures changed while they were being measured");
        let outcome =
            trial.run(&collection, &indexed, arguments.ranking.options(trial.deepest()))?;
        if arguments.json {
            table::print_json(&trial, &outcome, *per_class)?;
        }
        outcomes.push(outcome);
    }

    // A reader that stops early must not cost the report, nor a failed report the table.
    let printed = if arguments.json { Ok(()) } else { table::print(&trial, &outcomes, *per_class) };
    if let Some(report) = report {
        let file = report.write(&collection, &recipes[0], &trial, &outcomes)?;
        terminal::warn(format_args!("Wrote {}", file.display()));
    }
    Ok(printed?)
}
