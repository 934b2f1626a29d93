//! CSV on standard output, in which a spreadsheet finds the right letters and no formula.

use std::borrow::Cow;
use std::io::{self, StdoutLock, Write};

/// A cell that starts with one of these, after any spaces, is run as a formula.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Spreadsheet(csv::Writer<StdoutLock<'static>>);

impl Spreadsheet {
    pub fn with_header(header: &[&str]) -> io::Result<Self> {
        let mut out = io::stdout().lock();
        // Without a byte order mark, Excel takes UTF-8 for the system's old encoding.
        out.write_all("\u{feff}".as_bytes())?;
        let mut spreadsheet = Self(csv::Writer::from_writer(out));
        spreadsheet.row(header)?;
        Ok(spreadsheet)
    }

    pub fn row(&mut self, cells: &[impl AsRef<str>]) -> io::Result<()> {
        for cell in cells {
            self.0.write_field(inert(cell.as_ref()).as_bytes()).map_err(as_io)?;
        }
        self.0.write_record(None::<&[u8]>).map_err(as_io)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn inert(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(FORMULA_STARTS);
    if is_formula { format!("'{cell}").into() } else { cell.into() }
}

/// Keeps the kind of the error, by which a closed pipe is known.
fn as_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
