//! The scores as tables and as JSON.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use indicatif::HumanCount;
use serde::Serialize;

use super::wording;
use crate::cli::terminal::{say, say_json};
use crate::eval::Scores;
use crate::eval::classes::{ClassTrial, Outcome};
use crate::eval::crops::Recovery;
use crate::eval::photos::Recognition;

/// Rows of cells. The first row holds the headings, and the first column the names.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    /// A row a method, with its costs.
    pub fn of_methods(trial: &ClassTrial, outcomes: &[Outcome]) -> Self {
        let mut table = Self::headed(trial, "Method");
        table.0[0].extend(["Bytes", "Extract ms", "Query ms"].map(String::from));
        for outcome in outcomes {
            let row = table.push(trial, &outcome.method, &outcome.summary.overall);
            row.push(HumanCount(outcome.bytes).to_string());
            row.extend([outcome.extraction, outcome.query].map(milliseconds));
        }
        table
    }

    /// For one method, a row a class and then their average.
    pub fn of_classes(trial: &ClassTrial, outcome: &Outcome) -> Self {
        let mut table = Self::headed(trial, &outcome.method);
        for (&class, scores) in &outcome.summary.classes {
            table.push(trial, &trial.classes[class].name, scores);
        }
        table.push(trial, "Class average (ARP, ARR)", &outcome.summary.class_average);
        table
    }

    /// The headings for [photos](Self::push_photos).
    pub fn of_photos() -> Self {
        let headings = [
            "Method",
            "Photos",
            "Source first",
            "Found",
            "Others found",
            "Without source",
            "Query ms",
        ];
        Self(vec![headings.map(String::from).into()])
    }

    /// Adds a row on how one search fared on some photos.
    pub fn push_photos(&mut self, it: &Recognition) {
        let name = it.group.map_or(it.method.clone(), |group| format!("{}: {group}", it.method));
        let shares = [it.first, it.found].map(|share| share.map_or("-".into(), percent));
        let rest =
            [it.others_found.to_string(), percent(it.found_without_source), milliseconds(it.query)];
        self.0.push([[name, it.queries.to_string()].to_vec(), shares.into(), rest.into()].concat());
    }

    /// Prints the table in aligned columns.
    pub fn print(&self) -> io::Result<()> {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<_> = (0..self.0[0].len()).filter_map(width).collect();
        self.0.iter().try_for_each(|row| {
            let numbers = row.iter().zip(&widths).skip(1);
            let numbers: String =
                numbers.map(|(cell, &width)| format!("  {cell:>width$}")).collect();
            say(format_args!("{:width$}{numbers}", row[0], width = widths[0]))
        })
    }

    fn print_under(&self, headline: &str) -> io::Result<()> {
        say(headline)?;
        say("")?;
        self.print()?;
        say("")
    }

    fn headed(trial: &ClassTrial, title: &str) -> Self {
        let at = |letter| trial.depths.iter().map(move |depth| format!("{letter}@{depth}"));
        let scores = at('P').chain(at('R')).chain(["mAP".into()]);
        Self(vec![[title.to_owned()].into_iter().chain(scores).collect()])
    }

    fn push(&mut self, trial: &ClassTrial, name: &str, scores: &Scores) -> &mut Vec<String> {
        let Figures { precision, recall, map } = Figures::new(trial, scores);
        let shares = precision.into_values().chain(recall.into_values()).chain([map]);
        self.0.push_mut([name.to_owned()].into_iter().chain(shares.map(percent)).collect())
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2}", time.as_secs_f64() * 1e3)
}

/// Prints how well each method finds crops, for a person to read.
pub fn print_crops(headline: &str, recoveries: &[Recovery]) -> io::Result<()> {
    let headings = ["Method", "Source first", "Box right", "Found", "Without source", "Query ms"];
    let mut table = Table(vec![headings.map(String::from).into()]);
    for recovery in recoveries {
        let Recovery { first, boxed, found, found_without_source, .. } = *recovery;
        let row = table.0.push_mut(vec![recovery.method.clone()]);
        let shares = [Some(first), boxed, found, found_without_source];
        row.extend(shares.map(|share| share.map_or("-".into(), percent)));
        row.push(milliseconds(recovery.query));
    }
    table.print_under(headline)?;
    say("In percent of the crops. Without source: another picture is said to contain the crop.")
}

/// Prints how well each search finds what photos show, for a person to read.
pub fn print_photos(headline: &str, table: &Table) -> io::Result<()> {
    table.print_under(headline)?;
    say("Source first and Found are in percent. Others found: pictures that are not sources.")?;
    say(
        "Without source: the percent of photos that still find a picture with their sources left out.",
    )
}

/// Prints the tables for a person to read.
pub fn print(trial: &ClassTrial, outcomes: &[Outcome], per_class: bool) -> io::Result<()> {
    say(wording::class_headline(trial))?;
    say("")?;
    Table::of_methods(trial, outcomes).print()?;
    for outcome in outcomes.iter().filter(|_| per_class) {
        say("")?;
        Table::of_classes(trial, outcome).print()?;
    }
    say("")?;
    say(LEGEND)
}

/// What the columns mean.
pub const LEGEND: &str = "Precision (P), recall (R) and mAP are in percent. Bytes and times are \
    for one picture on one thread.";

/// Scores at the chosen depths, as fractions.
#[derive(Serialize)]
struct Figures {
    precision: BTreeMap<usize, f64>,
    recall: BTreeMap<usize, f64>,
    map: f64,
}

impl Figures {
    fn new(trial: &ClassTrial, scores: &Scores) -> Self {
        let rounded = |share: f64| (share * 1e6).round() / 1e6;
        let by_depth = |score: fn(&Scores, usize) -> f64| {
            trial.depths.iter().map(|&depth| (depth, rounded(score(scores, depth)))).collect()
        };
        Self {
            precision: by_depth(Scores::precision),
            recall: by_depth(Scores::recall),
            map: rounded(scores.map),
        }
    }
}

/// One line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    method: &'a str,
    #[serde(flatten)]
    overall: Figures,
    #[serde(flatten)]
    per_class: Option<PerClass<'a>>,
}

#[derive(Serialize)]
struct PerClass<'a> {
    arp: BTreeMap<usize, f64>,
    arr: BTreeMap<usize, f64>,
    classes: BTreeMap<&'a str, Figures>,
}

/// Prints one method's line of JSON.
pub fn print_json(trial: &ClassTrial, outcome: &Outcome, per_class: bool) -> io::Result<()> {
    let Outcome { method, summary, .. } = outcome;
    let per_class = per_class.then(|| {
        let average = Figures::new(trial, &summary.class_average);
        let classes = (summary.classes.iter())
            .map(|(&class, scores)| (&*trial.classes[class].name, Figures::new(trial, scores)));
        PerClass { arp: average.precision, arr: average.recall, classes: classes.collect() }
    });
    say_json(&Line { method, overall: Figures::new(trial, &summary.overall), per_class })
}
