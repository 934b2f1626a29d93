//! How long the files of the cache have gone unused.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// How long the cache keeps what no site is known to need.
const GRACE: Duration = Duration::from_hours(60 * 24);

/// How long ago a file was written.
pub fn of(file: &Path) -> Duration {
    let written = fs::metadata(file).and_then(|metadata| metadata.modified());
    written.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

pub fn is_past_grace(file: &Path) -> bool {
    of(file) > GRACE
}
