//! One self-contained page: the tables, the curves, and rows of retrieved pictures.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use html_escape::encode_quoted_attribute as escape;

use super::chart;
use super::collection::Collection;
use super::table::{LEGEND, Table};
use super::wording;
use crate::cli::report_file::{ReportFile, jpeg_url};
use crate::eval::Scores;
use crate::eval::classes::{ClassTrial, Outcome};
use crate::index::{Recipe, preview};

const TEMPLATE: &str = include_str!("report.html");

/// The most queries whose matches are shown.
const EXAMPLES: usize = 10;

const THUMBNAIL_SIZE: u32 = 160;

/// The place of a report.
pub struct Report(ReportFile);

impl Report {
    /// Fails if the page would replace a file that is not an earlier report.
    pub fn at(folder: &Path) -> Result<Self> {
        ReportFile::at(folder, "eval").map(Self)
    }

    /// Writes the page, and gives its path. `recipe` sizes the memory that decoding may take.
    pub fn write(
        self,
        collection: &Collection,
        recipe: &Recipe,
        trial: &ClassTrial,
        outcomes: &[Outcome],
    ) -> Result<PathBuf> {
        let mut page = Page { html: String::new(), shown: BTreeSet::new(), collection, trial };
        page.scores(outcomes)?;
        page.curves(outcomes)?;
        page.examples(outcomes)?;
        page.classes(outcomes)?;
        let html = TEMPLATE.replace("/* thumbnails */", &page.thumbnails(recipe)?);
        let html = html.replace("<!-- sections -->", &page.html);

        self.0.write(&html)
    }
}

struct Page<'a> {
    html: String,
    /// The pictures that need a thumbnail.
    shown: BTreeSet<usize>,
    collection: &'a Collection,
    trial: &'a ClassTrial,
}

impl Page<'_> {
    fn scores(&mut self, outcomes: &[Outcome]) -> Result<()> {
        for line in
            iter::once(wording::class_headline(self.trial)).chain(wording::caveats(self.trial))
        {
            writeln!(self.html, "<p>{}</p>", escape(&line))?;
        }
        self.table(&Table::of_methods(self.trial, outcomes))?;
        Ok(writeln!(self.html, "<p class='aside'>{}</p>", escape(LEGEND))?)
    }

    fn curves(&mut self, outcomes: &[Outcome]) -> Result<()> {
        self.html += "<h2>Precision and recall, averaged over classes</h2>\n<ul class='legend'>";
        for (number, outcome) in outcomes.iter().enumerate() {
            let (style, method) = (chart::legend_style(number), escape(&outcome.method));
            write!(self.html, "<li style='{style}'>{method}</li>")?;
        }
        self.html += "</ul>\n<div class='charts'>";
        let precision: fn(&Scores, usize) -> f64 = Scores::precision;
        for (name, score) in [("ARP", precision), ("ARR", Scores::recall)] {
            let curve = |outcome: &Outcome| {
                let depths = 1..=self.trial.deepest();
                depths.map(|depth| score(&outcome.summary.class_average, depth)).collect()
            };
            let svg = chart::svg(name, &outcomes.iter().map(curve).collect::<Vec<_>>())?;
            writeln!(self.html, "<div role='img' aria-label='{name} by depth'>{svg}</div>")?;
        }
        Ok(writeln!(self.html, "</div>")?)
    }

    /// Dubey's Fig. 5. The queries are evenly spaced, and so not picked by how they turn out.
    fn examples(&mut self, outcomes: &[Outcome]) -> Result<()> {
        let ClassTrial { queries, classes, class_of, .. } = self.trial;
        self.html += "<h2>Retrieved pictures</h2>\n<p class='aside'>Each row is a query and then its \
            best matches. A red frame and a cross mark a match from another class.</p>\n";
        let count = EXAMPLES.min(queries.len());
        for at in (0..count).map(|example| (2 * example + 1) * queries.len() / (2 * count)) {
            let (query, class) = (queries[at], class_of[queries[at]]);
            let path = escape(&self.collection.entries[query].path);
            let name = escape(&classes[class].name);
            writeln!(self.html, "<h3>{name} <span class='aside'>{path}</span></h3>")?;
            for Outcome { method, best, .. } in outcomes {
                write!(self.html, "<div class='row'><span>{}</span>", escape(method))?;
                self.picture(query, "query")?;
                for &found in &best[at] {
                    self.picture(found, if class_of[found] == class { "right" } else { "wrong" })?;
                }
                self.html += "</div>\n";
            }
        }
        Ok(())
    }

    fn classes(&mut self, outcomes: &[Outcome]) -> Result<()> {
        self.html += "<h2>Each class</h2>\n";
        for outcome in outcomes {
            write!(self.html, "<details><summary>{}</summary>", escape(&outcome.method))?;
            self.table(&Table::of_classes(self.trial, outcome))?;
            self.html += "</details>\n";
        }
        Ok(())
    }

    /// A rule of style for each picture, which is then stored once however often it shows.
    fn thumbnails(&self, recipe: &Recipe) -> Result<String> {
        let mut rules = String::new();
        for &number in &self.shown {
            let jpeg = (self.collection).with_picture(number, recipe.long_side(), |picture| {
                preview(picture, THUMBNAIL_SIZE)
            })?;
            writeln!(rules, ".p{number} {{ --thumbnail: url({}) }}", jpeg_url(&jpeg))?;
        }
        Ok(rules)
    }

    fn picture(&mut self, number: usize, verdict: &str) -> Result<()> {
        self.shown.insert(number);
        let path = escape(&self.collection.entries[number].path);
        Ok(write!(
            self.html,
            "<div role='img' class='{verdict} p{number}' title='{verdict}: {path}'></div>"
        )?)
    }

    fn table(&mut self, table: &Table) -> Result<()> {
        self.html += "<div class='table' tabindex='0'><table>\n";
        for (number, row) in table.0.iter().enumerate() {
            self.html += "<tr>";
            for (column, cell) in row.iter().enumerate() {
                let tag = if number == 0 || column == 0 { "th" } else { "td" };
                write!(self.html, "<{tag}>{}</{tag}>", escape(cell))?;
            }
            self.html += "</tr>\n";
        }
        Ok(writeln!(self.html, "</table></div>")?)
    }
}
