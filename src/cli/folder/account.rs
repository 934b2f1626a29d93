//! What became of each file of a folder.

use std::collections::BTreeMap;
use std::fmt;

use indicatif::HumanCount;

use crate::cli::terminal::{self, counted};
use crate::triage::Kind;

/// Why a file is counted and not named.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PassedOver {
    Excluded,
    /// A link to a folder that holds it, or one that has been followed already.
    Loop,
    Kind(Kind),
}

/// Each file is entered once: as indexed, as skipped, or as passed over.
#[derive(Clone, Default)]
pub struct Account {
    indexed: usize,
    skipped: usize,
    passed_over: BTreeMap<PassedOver, usize>,
    /// The path of each file or page that was skipped, and the cause.
    skips: Vec<(String, String)>,
    excluded: Vec<String>,
}

impl Account {
    pub fn pass_over(&mut self, path: &str, why: PassedOver) {
        self.excluded.extend((why == PassedOver::Excluded).then(|| path.to_owned()));
        *self.passed_over.entry(why).or_default() += 1;
    }

    pub fn skip(&mut self, path: String, cause: impl fmt::Display) {
        self.enter(0, vec![(path, cause.to_string())]);
    }

    /// Enters a file of which some pages were read, and others skipped.
    pub fn enter(&mut self, pages_read: usize, skips: Vec<(String, String)>) {
        *(if pages_read > 0 { &mut self.indexed } else { &mut self.skipped }) += 1;
        self.skips.extend(skips);
    }

    /// The paths of the files that are excluded, or that have been skipped and not yet reported.
    pub fn left_out(&self) -> impl Iterator<Item = &str> {
        self.excluded.iter().chain(self.skips.iter().map(|(path, _)| path)).map(String::as_str)
    }

    /// Names the files and pages that have been skipped since the last call, and counts them.
    pub fn report_skips(&mut self) -> usize {
        self.skips.sort();
        let warn = |(path, cause)| terminal::warn(format_args!("Skipped {path}: {cause}"));
        self.skips.drain(..).map(warn).count()
    }
}

/// `14 files: 10 indexed, 1 skipped, 3 PDF`.
impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let passed_over = self.passed_over.iter().map(|(why, &count)| match why {
            PassedOver::Excluded => (count, "excluded"),
            PassedOver::Loop => (count, "looping link"),
            PassedOver::Kind(kind) => (count, kind.label()),
        });
        let shares = [(self.indexed, "indexed"), (self.skipped, "skipped")];
        let shares = shares.into_iter().chain(passed_over).filter(|&(count, _)| count > 0);
        f.write_str(&counted(shares.clone().map(|(count, _)| count).sum(), "file"))?;
        for (position, (count, label)) in shares.enumerate() {
            let mark = if position == 0 { ':' } else { ',' };
            write!(f, "{mark} {} {label}", HumanCount(count as u64))?;
        }
        Ok(())
    }
}
