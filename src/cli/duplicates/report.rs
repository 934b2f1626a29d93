//! One self-contained page, with each group's pictures side by side.

use std::fmt::Write;

use anyhow::Result;
use html_escape::encode_quoted_attribute as escape;
use rayon::prelude::*;

use super::site::Site;
use crate::cli::report_file::jpeg_url;
use crate::cli::terminal::counted;
use crate::duplicates::Collection;
use crate::index::Item;
use crate::picture::encode_jpeg;

const TEMPLATE: &str = include_str!("report.html");

/// Enough to read a caption, at about 20 KB a picture.
const THUMBNAIL_SIZE: u32 = 360;
const THUMBNAIL_QUALITY: u8 = 70;

pub fn page(site: &Site, groups: &[Vec<usize>], summary: &str) -> Result<String> {
    let title = site.title().map(|title| format!("{}: ", escape(title))).unwrap_or_default();
    let mut html = format!("<p>{title}{summary}</p>\n");
    for (number, group) in (1..).zip(groups) {
        let figures: Vec<_> = group.par_iter().map(|&picture| figure(site, picture)).collect();
        let figures = figures.into_iter().collect::<Result<String>>()?;
        let count = counted(group.len(), "picture");
        writeln!(html, "<section id='group-{number}'>")?;
        writeln!(html, "<h2>Group {number} <span class='aside'>{count}</span></h2>")?;
        writeln!(html, "<div class='pictures'>\n{figures}</div>\n</section>")?;
    }
    Ok(TEMPLATE.replace("<!-- groups -->", &html))
}

fn figure(site: &Site, picture: usize) -> Result<String> {
    let Item { path, size, details, .. } = &site.items[picture];
    let pixels = site.pixels(picture, THUMBNAIL_SIZE)?;
    let (url, path) = (jpeg_url(&encode_jpeg(&pixels, THUMBNAIL_QUALITY)), escape(path));
    let title = details.title.as_ref().map(|title| format!("<bdi>{}</bdi>", escape(title)));
    Ok(format!(
        "<figure><img src='{url}' alt='{path}'><figcaption><code>{path}</code>{}\
         <span class='aside'>{size}</span></figcaption></figure>\n",
        title.unwrap_or_default()
    ))
}
