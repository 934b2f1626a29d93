//! `patchfind duplicates`: the pictures of a site that are copies of each other.

mod report;
mod site;

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use self::site::Site;
use super::report_file::ReportFile;
use super::spreadsheet::Spreadsheet;
use super::terminal::{self, counted};
use crate::duplicates::{self, Progress};
use crate::index::Item;

#[derive(Args)]
pub struct Arguments {
    /// The folder that `patchfind build` wrote
    site: PathBuf,
    /// Print one line of JSON a group
    #[arg(long, group = "format")]
    json: bool,
    /// Print a table for a spreadsheet, with a row a picture
    #[arg(long, group = "format")]
    csv: bool,
    /// Write a page that shows the groups, as index.html in this folder
    #[arg(long, value_name = "DIR", group = "format")]
    report: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let site = Site::open(&arguments.site)?;
    let report = arguments.report.as_deref().map(|folder| ReportFile::at(folder, "duplicates"));
    let report = report.transpose()?;
    let mut groups = duplicates::find(&site, &terminal::progress("", 0))?;
    if arguments.json {
        return print_json(&site, &groups);
    }

    // The largest is most often the one to keep.
    for group in &mut groups {
        group.sort_by_key(|&picture| Reverse(site.items[picture].size.pixels()));
    }
    if arguments.csv {
        return print_csv(&site, &groups);
    }
    let summary = summary(&site, &groups);
    let Some(report) = report else {
        print_text(&site, &groups)?;
        return Ok(terminal::say(summary)?);
    };
    let file = report.write(&report::page(&site, &groups, &summary)?)?;
    terminal::warn(format_args!("Wrote {}", file.display()));
    Ok(terminal::say(summary)?)
}

fn summary(site: &Site, groups: &[Vec<usize>]) -> String {
    let all = counted(site.items.len(), "picture");
    if groups.is_empty() {
        return format!("No duplicates among {all}.");
    }
    let grouped = indicatif::HumanCount(groups.iter().map(|group| group.len() as u64).sum());
    format!("{} of duplicates, with {grouped} of {all}.", counted(groups.len(), "group"))
}

fn print_text(site: &Site, groups: &[Vec<usize>]) -> Result<()> {
    for (number, group) in (1..).zip(groups) {
        terminal::say(format_args!("Group {number}:"))?;
        for Item { path, size, details, .. } in site.items_of(group) {
            let title = details.title.as_ref().map(|title| format!("  “{title}”"));
            let size = size.to_string();
            terminal::say(format_args!("{size:>11}  {path}{}", title.unwrap_or_default()))?;
        }
        terminal::say("")?;
    }
    Ok(())
}

fn print_json(site: &Site, groups: &[Vec<usize>]) -> Result<()> {
    for group in groups {
        let paths: Vec<_> = site.items_of(group).map(|item| &item.path).collect();
        terminal::say_json(&json!({ "paths": paths }))?;
    }
    Ok(())
}

fn print_csv(site: &Site, groups: &[Vec<usize>]) -> Result<()> {
    let mut sheet =
        Spreadsheet::with_header(&["group", "path", "width", "height", "title", "url"])?;
    for (number, group) in (1..).zip(groups) {
        for Item { path, size, details, .. } in site.items_of(group) {
            let [number, width, height] = [number, size.width, size.height].map(|n| n.to_string());
            let [title, url] = [&details.title, &details.url].map(|it| it.as_deref().unwrap_or(""));
            sheet.row(&[&*number, path, &width, &height, title, url])?;
        }
    }
    Ok(sheet.finish()?)
}

impl Progress for ProgressBar {
    fn start(&self, task: &'static str, steps: usize) {
        self.set_message(task);
        self.set_length(steps as u64);
        self.reset();
    }

    fn advance(&self, steps: usize) {
        self.inc(steps as u64);
    }
}
