//! The few lines of text that version control leaves in place of a large file.

/// A kind of placeholder for a file that has not been fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("the file is a {}; fetch the picture with `{}`", self.name(), self.command())]
pub enum Pointer {
    /// Git Large File Storage's.
    GitLfs,
    /// git-annex's, for an unlocked file. A locked one is a link.
    GitAnnex,
}

impl Pointer {
    /// The kind of pointer that a file is, going by its first bytes.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"version https://git-lfs") {
            Some(Self::GitLfs)
        } else {
            bytes.starts_with(b"/annex/objects/").then_some(Self::GitAnnex)
        }
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::GitLfs => "Git LFS pointer",
            Self::GitAnnex => "git-annex pointer",
        }
    }

    fn command(self) -> &'static str {
        match self {
            Self::GitLfs => "git lfs pull",
            Self::GitAnnex => "git annex get",
        }
    }
}
