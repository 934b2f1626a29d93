//! `patchfind eval`: how well does each method rank classes, or find the source of a crop or a photo?

mod arguments;
mod chart;
mod collection;
mod report;
mod table;
mod truth;
mod wording;

use anyhow::{Result, ensure};
use rayon::prelude::*;

pub use self::arguments::Arguments;
use self::collection::Collection;
use self::report::Report;
use self::table::Table;
use self::truth::Truth;
use super::folder::Selection;
use super::terminal;
use crate::eval::classes::ClassTrial;
use crate::eval::crops::{CropTrial, Recovery};
use crate::eval::photos::Recognition;
use crate::index::Recipe;
use crate::method::Options;

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { folder, selection, limits, .. } = arguments;
    let recipes = arguments.recipes()?;
    let truth = arguments.truth.as_deref().map(Truth::read).transpose()?;
    let collection = Collection::find(folder, selection, limits.limits())?;
    let recipes: Vec<_> = recipes.into_iter().map(|it| it.suited_to(collection.files)).collect();
    match (arguments.crop_trial(), arguments.queries.as_ref().zip(truth)) {
        (Some(trial), _) => find_crops(arguments, &trial, &recipes, collection),
        (_, Some((queries, truth))) => {
            let queries = Collection::find(queries, &Selection::default(), limits.limits())?;
            find_photos(arguments, (&queries, &truth), &recipes, collection)
        }
        _ => rank_classes(arguments, &recipes, collection),
    }
}

fn find_photos(
    arguments: &Arguments,
    (queries, truth): (&Collection, &Truth),
    recipes: &[Recipe],
    mut collection: Collection,
) -> Result<()> {
    // Whatever can be refused is refused before the slow part.
    let named = truth.photos(&queries.entries, &collection.entries)?;
    let unnamed = queries.entries.len() - named.chunk_by(|a, b| a.0 == b.0).count();
    if unnamed > 0 {
        let unnamed = terminal::counted(unnamed, "photo");
        terminal::warn(format_args!("Left out {unnamed} that the truth file does not name"));
    }
    let (options, mut table) =
        (arguments.ranking.options(Options::default().top), Table::of_photos());
    for recipe in recipes {
        let indexed = collection.index(recipe)?;
        // Indexing drops the pictures that cannot be decoded, so their numbers are settled only now.
        let photos = truth.photos(&queries.entries, &collection.entries)?;
        let answers = ask_all(&photos, |(number, photo)| {
            let long_side = if photo.region.is_some() { u32::MAX } else { recipe.long_side() };
            queries.with_picture(*number, long_side, |it| photo.ask(&indexed, it, options))
        })?;
        for recognition in Recognition::of(&indexed, &answers) {
            if arguments.json {
                terminal::say_json(&recognition)?;
            }
            table.push_photos(&recognition);
        }
    }
    if !arguments.json {
        table::print_photos(
            &wording::photo_headline(named.len(), collection.entries.len()),
            &table,
        )?;
    }
    Ok(())
}

fn find_crops(
    arguments: &Arguments,
    trial: &CropTrial,
    recipes: &[Recipe],
    mut collection: Collection,
) -> Result<()> {
    let options = arguments.ranking.options(Options::default().top);
    let mut recoveries = Vec::new();
    for recipe in recipes {
        let indexed = collection.index(recipe)?;
        let pictures = collection.entries.len();
        ensure!(pictures > 1, "there is only one picture, so no match could be wrong");
        let answers = ask_all(0..trial.count, |number| {
            let cutter = trial.cutter(number, pictures);
            let crop =
                collection.with_picture(cutter.source, recipe.long_side(), |it| cutter.cut(it))?;
            Ok(crop.ask(&indexed, options)?)
        })?;
        let recovery = Recovery::new(&indexed, &answers);
        if arguments.json {
            terminal::say_json(&recovery)?;
        }
        recoveries.push(recovery);
    }
    if !arguments.json {
        table::print_crops(&wording::crop_headline(trial, collection.entries.len()), &recoveries)?;
    }
    Ok(())
}

fn rank_classes(
    arguments: &Arguments,
    recipes: &[Recipe],
    mut collection: Collection,
) -> Result<()> {
    let Arguments { folder, per_class, .. } = arguments;
    let trial_of = |collection: &Collection| {
        ClassTrial::new(&collection.class_names(), &arguments.rules()).map_err(wording::refusal)
    };
    collection.keep_classified(folder)?;
    // Whatever can be refused is refused before the slow part.
    trial_of(&collection)?;
    let report = arguments.report.as_deref().map(Report::at).transpose()?;

    // Indexing drops the pictures that cannot be decoded, so the trial is settled only now.
    let mut indexed = Some(collection.index(&recipes[0])?);
    let trial = trial_of(&collection)?;
    wording::caveats(&trial).for_each(terminal::warn);
    let options = arguments.ranking.options(trial.deepest());
    let mut outcomes = Vec::new();
    for recipe in recipes {
        let indexed = indexed.take().map_or_else(|| collection.index(recipe), Ok)?;
        ensure!(
            collection.entries.len() == trial.pictures(),
            "the pictures changed while they were being measured"
        );
        let answers = ask_all(&trial.queries, |&query| {
            collection.with_picture(query, recipe.long_side(), |it| {
                trial.ask(&indexed, query, it, options)
            })
        })?;
        let outcome = trial.outcome(&indexed, answers);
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

/// Answers the queries in order, on all cores and with a progress bar.
fn ask_all<Query, Answer: Send>(
    queries: impl IntoParallelIterator<Item = Query, Iter: IndexedParallelIterator>,
    ask: impl Fn(Query) -> Result<Answer> + Sync,
) -> Result<Vec<Answer>> {
    let queries = queries.into_par_iter();
    let bar = terminal::progress("Searching", queries.len());
    queries.map(&ask).inspect(|_| bar.inc(1)).collect()
}
