//! Why a metadata file cannot be used, and where.

use std::fmt;

use super::choices::Role;

/// A line of a text file, or a row of a workbook's sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub sheet: Option<String>,
    /// Counted from 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.sheet {
            Some(sheet) => write!(f, "sheet {sheet:?}, row {}", self.line),
            None => write!(f, "line {}", self.line),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Fault {
    pub place: Option<Place>,
    pub cause: Cause,
}

impl Fault {
    /// `items.csv, line 3: …`
    pub fn in_file(self, file: &std::path::Path) -> anyhow::Error {
        let place = self.place.map(|place| format!(", {place}")).unwrap_or_default();
        anyhow::anyhow!("{}{place}: {}", file.display(), self.cause)
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("the workbook cannot be read: {0}; save it again as .xlsx or as \"CSV UTF-8\"")]
    Workbook(String),
    #[error("the text is not UTF-8; save the file as \"CSV UTF-8\"")]
    Encoding,
    #[error("the file needs a header row, which names its columns")]
    NoHeader,
    #[error(
        "a quote is not closed at the end of its cell; put quotes around the whole cell, and write \
         each quote inside it twice"
    )]
    UnclosedQuote,
    #[error(
        "the row has {cells} cells but the header has {columns}; put quotes around any cell that \
         contains {delimiter:?}"
    )]
    Ragged { cells: usize, columns: usize, delimiter: char },
    #[error("two columns are called `{0}`; rename or remove one")]
    RepeatedColumn(String),
    #[error("there is no column `{wanted}`; the header has {columns}")]
    NoColumn { wanted: String, columns: String },
    #[error(
        "no column names any of the pictures, such as `{example}`; the header has {columns}. Check \
         that the file and the folder belong together"
    )]
    NoPictures { example: String, columns: String },
    #[error("{columns} could each be the {role} column; choose with --column {role}=NAME")]
    AmbiguousColumn { role: Role, columns: String },
    #[error(
        "{names} names no picture, and {fitting} may fit only by chance; check that the file and \
         the folder belong together, or choose with --column path=NAME"
    )]
    Coincidence { fitting: String, names: String },
    #[error("`{name}` could be {pictures}; write its folder too, or --exclude all but one")]
    AmbiguousName { name: String, pictures: String },
    #[error("{path:?} is also on {first}, with other details; keep one of the two rows")]
    Conflict { path: String, first: Place },
    #[error("{0:?} is not allowed as a link; use https://, http:// or a relative link")]
    ForbiddenLink(String),
    #[error("{0:?} needs https:// before it, or ./ if it is a relative link")]
    BareHost(String),
}

impl Cause {
    pub fn at(self, place: Place) -> Fault {
        Fault { place: Some(place), cause: self }
    }

    /// On a line of a text file.
    pub fn on(self, line: usize) -> Fault {
        self.at(Place { sheet: None, line })
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { place: None, cause }
    }
}
