//! The page that `--report` writes. It replaces nothing but an untouched page of the same command.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::index::Hash;

/// The place of a report.
pub struct ReportFile {
    file: PathBuf,
    command: &'static str,
}

impl ReportFile {
    /// Makes the folder, and fails if the page would replace a file that is not an earlier report.
    pub fn at(folder: &Path, command: &'static str) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        let report = Self { file: folder.join("index.html"), command };
        report.refuse_foreign()?;
        Ok(report)
    }

    /// Writes the page, and gives its path.
    pub fn write(self, html: &str) -> Result<PathBuf> {
        self.refuse_foreign()?;
        fs::write(&self.file, self.seal(html.as_bytes()) + html)
            .with_context(|| format!("cannot write {}", self.file.display()))?;
        Ok(self.file)
    }

    fn refuse_foreign(&self) -> Result<()> {
        let is_sealed = |file: &[u8]| {
            let rest = file.splitn(2, |&byte| byte == b'\n').nth(1);
            rest.is_some_and(|rest| file.starts_with(self.seal(rest).as_bytes()))
        };
        match fs::read(&self.file) {
            Ok(file) if is_sealed(&file) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            _ => bail!(
                "{} is not a report of patchfind {}, or has been edited since; move it away, or \
                 give --report another folder",
                self.file.display(),
                self.command
            ),
        }
    }

    /// A first line by which an untouched report is known.
    fn seal(&self, html: &[u8]) -> String {
        format!("<!-- patchfind {} {} -->\n", self.command, Hash::of(html))
    }
}

/// A picture that is part of the page, which then needs no other file.
pub fn jpeg_url(jpeg: &[u8]) -> String {
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg))
}
