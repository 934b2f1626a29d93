//! What a build says when it is done.

use std::io;
use std::path::Path;
use std::time::Instant;

use indicatif::DecimalBytes;

use super::page::Page;
use super::site::Published;
use crate::cli::folder::Account;
use crate::cli::terminal::{counted, say};
use crate::cli::{SITE_FOLDER, assets};
use crate::index::Manifest;

/// The most files that some hosts take, Cloudflare Pages among them.
const HOST_FILE_CAP: usize = 20_000;

pub struct Summary {
    pub manifest: Manifest,
    pub published: Published,
    pub account: Account,
    /// The pictures that were new or changed.
    pub decoded: usize,
    pub skipped: usize,
    /// The pictures that the site had, and has no more.
    pub removed: usize,
    pub started: Instant,
}

impl Summary {
    pub fn print(&self, source: &str, site: &Path, page: &Page) -> io::Result<()> {
        let Self { manifest, published, account, decoded, skipped, removed, started } = self;
        let pictures = counted(manifest.count() as usize, "picture");
        let seconds = started.elapsed().as_secs_f32();
        let removed = if *removed > 0 { format!(", {removed} removed") } else { String::new() };
        say(format_args!(
            "Indexed {pictures} in {seconds:.1} s: {decoded} decoded, {skipped} skipped{removed}"
        ))?;
        say(format_args!("{source} has {account}"))?;

        let stamps = published.stamps.iter();
        let previews =
            stamps.filter(|(name, _)| name.ends_with(".jpg")).map(|(_, stamp)| stamp.bytes);
        let page_files = page.files();
        let scripts: u64 = page_files.iter().map(|(_, bytes)| bytes.len() as u64).sum();
        let mut rows: Vec<_> =
            manifest.methods().into_iter().map(|it| (it.name, it.bytes)).collect();
        rows.extend([("previews".into(), previews.sum()), ("page".into(), scripts)]);
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, bytes) in rows {
            say(format_args!("  {name:width$}  {:>10}", DecimalBytes(bytes).to_string()))?;
        }

        // The page, the ledger and the lock are the three others.
        let files = published.stamps.len() + page_files.len() + 3;
        let bytes = scripts + published.stamps.values().map(|stamp| stamp.bytes).sum::<u64>();
        say(format_args!(
            "{} has {}, {}",
            site.display(),
            counted(files, "file"),
            DecimalBytes(bytes)
        ))?;
        if files > HOST_FILE_CAP {
            say(format_args!(
                "Some hosts take at most {}. Pictures that are hosted elsewhere need no preview \
                 file: give their addresses in the `image` column of --metadata.",
                counted(HOST_FILE_CAP, "file")
            ))?;
        }
        if published.kept_foreign_page {
            say(format_args!(
                "Left its own {} alone. To show the search in a page, add:",
                assets::PAGE
            ))?;
            say(format_args!(
                r#"  <script type="module" src="{SITE_FOLDER}/patch-find.js"></script>"#
            ))?;
            say(format_args!("  <patch-find{}></patch-find>", page.attributes()))?;
        }
        Ok(())
    }
}
