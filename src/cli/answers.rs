//! Prints the matches of queries: for a person, as JSON or as CSV.

use std::io;

use clap::Args;
use serde::Serialize;

use super::spreadsheet::Spreadsheet;
use super::terminal;
use crate::index::Match;

const COLUMNS: [&str; 11] =
    ["query", "rank", "path", "score", "title", "url", "found", "x", "y", "width", "height"];

#[derive(Args)]
pub struct Format {
    /// Print one line of JSON a query
    #[arg(long)]
    json: bool,
    /// Print one row of CSV a match
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// One line of `--json`.
#[derive(Serialize)]
pub struct Answer {
    pub query: String,
    pub matches: Vec<Match>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

pub enum Printer {
    /// Whether each answer starts with its query.
    Text {
        has_headings: bool,
    },
    Json,
    Csv(Box<Spreadsheet>),
}

impl Format {
    pub fn printer(&self, is_for_many: bool) -> io::Result<Printer> {
        Ok(match self {
            Self { json: true, .. } => Printer::Json,
            Self { csv: true, .. } => Printer::Csv(Spreadsheet::with_header(&COLUMNS)?.into()),
            _ => Printer::Text { has_headings: is_for_many },
        })
    }
}

impl Printer {
    pub fn print(&mut self, answer: &Answer) -> io::Result<()> {
        let Answer { query, matches, error } = answer;
        let mut ranked = (1..).zip(matches);
        match (self, error) {
            (Self::Json, _) => terminal::say_json(answer),
            (_, Some(error)) => {
                terminal::warn(format_args!("{query}: {error}"));
                Ok(())
            }
            (Self::Csv(spreadsheet), None) => {
                ranked.try_for_each(|(rank, it)| spreadsheet.row(&row(query, rank, it)))
            }
            (Self::Text { has_headings }, None) => {
                if *has_headings {
                    terminal::say(format_args!("{query}:"))?;
                }
                ranked.try_for_each(|(rank, it)| terminal::say(line(rank, it)))
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        if let Self::Csv(spreadsheet) = self { spreadsheet.finish() } else { Ok(()) }
    }
}

fn line(rank: usize, Match { path, score, rect, found, title, .. }: &Match) -> String {
    let place = match (rect, found) {
        (Some(rect), Some(true)) => format!("  found at {rect}"),
        (Some(rect), _) => format!("  looks alike at {rect}"),
        (None, _) => String::new(),
    };
    let title = title.as_ref().map(|title| format!("  “{title}”")).unwrap_or_default();
    format!("{rank:>3}  {score:.3}  {path}{place}{title}")
}

fn row(query: &str, rank: usize, matched: &Match) -> [String; COLUMNS.len()] {
    let Match { path, score, rect, found, title, url, .. } = matched.clone();
    let [x, y, width, height] =
        rect.map(|it| <[u32; 4]>::from(it).map(|it| it.to_string())).unwrap_or_default();
    let [title, url, found] =
        [title, url, found.map(|it| it.to_string())].map(Option::unwrap_or_default);
    [
        query.into(),
        rank.to_string(),
        path,
        score.to_string(),
        title,
        url,
        found,
        x,
        y,
        width,
        height,
    ]
}
