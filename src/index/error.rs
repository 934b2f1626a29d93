//! What can go wrong in reading an index.

/// Why a site's data cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IndexError {
    /// A file could not be had.
    #[error("cannot load {file}: {cause}")]
    Unavailable {
        /// Its name within the site's `patchfind` folder.
        file: String,
        /// What the disk or the network said.
        cause: String,
    },
    /// A file is not what the build wrote.
    #[error("{file} is damaged or missing; build the site again, and upload all of it")]
    Damaged {
        /// Its name within the site's `patchfind` folder.
        file: String,
    },
    /// Another release of patchfind built the site.
    #[error(
        "the index has {of} version {found}, and this patchfind reads version {known}; \
         build the site again"
    )]
    Version {
        /// What has that version: `format`, `container`, or a method's name.
        of: &'static str,
        /// The version that the manifest states.
        found: u64,
        /// The version that this release writes.
        known: u32,
    },
}

impl IndexError {
    pub(super) fn damaged(file: impl Into<String>) -> Self {
        Self::Damaged { file: file.into() }
    }
}
