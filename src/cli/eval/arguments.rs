//! The options of `patchfind eval`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use crate::cli::folder::Selection;
use crate::cli::options::{PictureLimits, Ranking, method_help};
use crate::eval::classes::Rules;
use crate::eval::crops::CropTrial;
use crate::eval::indexed::Indexed;
use crate::index::{Recipe, RecipeError};
use crate::method::Spec;

#[derive(Args)]
pub struct Arguments {
    /// The pictures, in a folder for each class
    pub folder: PathBuf,
    /// A method to measure; may be repeated [default: those of a default site, or with --queries
    /// the default search]
    #[arg(long = "method", value_name = "SPEC", long_help = method_help())]
    methods: Vec<Spec>,
    #[command(flatten)]
    classes: ClassOptions,
    /// Take every Nth picture as a query; all are still searched
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Also give each class's scores, and their averages (ARP and ARR)
    #[arg(long)]
    pub per_class: bool,
    /// Print one line of JSON a method
    #[arg(long)]
    pub json: bool,
    /// Write a page with curves and rows of retrieved pictures to DIR/index.html
    #[arg(long, value_name = "DIR")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    crops: CropOptions,
    /// Instead of ranking classes, search for the photos in this folder
    #[arg(long, value_name = "FOLDER", requires = "truth")]
    #[arg(conflicts_with_all = ["ClassOptions", "CropOptions", "every", "per_class", "report"])]
    pub queries: Option<PathBuf>,
    /// A CSV file with the columns query and path: a row for each picture that a photo shows
    #[arg(long, value_name = "FILE", requires = "queries")]
    pub truth: Option<PathBuf>,
    #[command(flatten)]
    pub ranking: Ranking,
    /// The long side that pictures shrink to for searching
    #[arg(long, value_name = "PIXELS", default_value_t = Recipe::DEFAULT_SIZE)]
    size: u32,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub limits: PictureLimits,
}

/// What is asked and what counts.
#[derive(Args)]
struct ClassOptions {
    /// The depths at which to give precision and recall
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "10,20")]
    top: Vec<NonZeroUsize>,
    /// Do not count a query as its own match
    #[arg(long)]
    leave_one_out: bool,
    /// Take queries only from this class; may be repeated
    #[arg(long = "query-class", value_name = "NAME")]
    query_classes: Vec<String>,
}

/// Which crops are made.
#[derive(Args)]
struct CropOptions {
    /// Instead of ranking classes, search for this many altered crops; any folder will do
    #[arg(long = "crops", value_name = "N")]
    #[arg(conflicts_with_all = ["ClassOptions", "every", "per_class", "report"])]
    count: Option<NonZeroUsize>,
    /// The share of each side that a crop keeps
    #[arg(long, value_name = "LEAST,MOST", default_value = "0.3,0.6", requires = "count")]
    #[arg(value_parser = shares)]
    sides: RangeInclusive<f64>,
    /// Do not rescale, regrade or recompress the crops
    #[arg(long, requires = "count")]
    untouched: bool,
    /// Another number gives other crops
    #[arg(long, value_name = "N", default_value_t = 0, requires = "count")]
    seed: u64,
}

impl Arguments {
    /// A recipe for each search, so that each is timed alone and only one index is in memory.
    pub fn recipes(&self) -> Result<Vec<Recipe>, RecipeError> {
        self.searches().into_iter().map(|search| Indexed::recipe(search, self.size)).collect()
    }

    /// `None` is the default search. What finds one thing has no use in ranking classes.
    fn searches(&self) -> Vec<Option<Spec>> {
        let usual = Spec::defaults().into_iter();
        if !self.methods.is_empty() {
            self.methods.iter().copied().map(Some).collect()
        } else if self.queries.is_some() {
            vec![None]
        } else if self.crops.count.is_some() {
            usual.map(Some).chain([None]).collect()
        } else {
            usual.filter(|spec| !spec.about().finds).map(Some).collect()
        }
    }

    pub fn rules(&self) -> Rules<'_> {
        let ClassOptions { ref top, leave_one_out, ref query_classes } = self.classes;
        Rules { depths: top, leave_one_out, query_classes, every: self.every }
    }

    /// `None` unless crops are asked for.
    pub fn crop_trial(&self) -> Option<CropTrial> {
        let CropOptions { count, ref sides, untouched, seed } = self.crops;
        Some(CropTrial { count: count?.get(), sides: sides.clone(), untouched, seed })
    }
}

fn shares(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let (least, most) = text.split_once(',').unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if 0.0 < least && least <= most && most <= 1.0 => Ok(least..=most),
        _ => Err("give one share or two rising ones, above 0 and up to 1, as in 0.3,0.6"),
    }
}
