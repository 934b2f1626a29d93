//! Errors as JavaScript gets them: an `Error` with a `kind`, and a `code` where that says more.

use js_sys::Reflect;
use wasm_bindgen::JsValue;

use crate::index::{IndexError, QueryError, RecipeError, WriteError};
use crate::method::{MethodError, SpecError};
use crate::picture::{Format, PictureError};

pub struct Error {
    /// One of the kinds of `PatchfindError`.
    kind: &'static str,
    /// One of its codes.
    code: Option<&'static str>,
    message: String,
    /// The format of a picture that another decoder may read.
    undecoded: Option<Format>,
}

impl Error {
    fn new(kind: &'static str, message: impl ToString) -> Self {
        Self { kind, code: None, message: message.to_string(), undecoded: None }
    }

    pub fn query(message: impl ToString) -> Self {
        Self::new("query", message)
    }

    pub fn index(message: impl ToString) -> Self {
        Self::new("index", message)
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.message);
        let undecoded = error.undecoded.map(|format| format.to_string());
        let [kind, code] = [Some(error.kind), error.code].map(Self::from);
        for (key, value) in [("kind", kind), ("code", code), ("undecoded", undecoded.into())] {
            Reflect::set(&thrown, &key.into(), &value).expect("a new error takes properties");
        }
        thrown.into()
    }
}

impl From<PictureError> for Error {
    fn from(error: PictureError) -> Self {
        let undecoded = match error {
            PictureError::NoDecoder(format) => Some(format),
            _ => None,
        };
        let code = match error {
            PictureError::Empty => "empty",
            PictureError::NotAPicture => "notAPicture",
            PictureError::Pointer(_) => "placeholder",
            PictureError::TooLarge(_) | PictureError::OutOfMemory => "tooLarge",
            PictureError::Truncated(_) => "truncated",
            PictureError::Corrupt(..) | PictureError::Changed => "corrupt",
            PictureError::NoDecoder(_) | PictureError::Unsupported(..) => "unsupported",
        };
        Self { undecoded, code: Some(code), ..Self::new("picture", error) }
    }
}

impl From<IndexError> for Error {
    fn from(error: IndexError) -> Self {
        match error {
            IndexError::Unavailable { .. } => Self::new("network", error),
            IndexError::Damaged { .. } => Self::index(error),
            IndexError::Version { .. } => Self { code: Some("version"), ..Self::index(error) },
        }
    }
}

impl From<QueryError> for Error {
    fn from(error: QueryError) -> Self {
        let code = match error {
            QueryError::Index(error) => return error.into(),
            QueryError::Method(MethodError::Picture(error)) => return error.into(),
            QueryError::Method(MethodError::Malformed(error)) => return Self::index(error),
            QueryError::Method(MethodError::RegionTooSmall { .. }) => Some("smallRegion"),
            QueryError::UnknownPath(_) => Some("unknownPath"),
            QueryError::TooManyExamples { .. } => Some("manyExamples"),
            _ => None,
        };
        Self { code, ..Self::query(error) }
    }
}

impl From<SpecError> for Error {
    fn from(error: SpecError) -> Self {
        Self::query(error)
    }
}

impl From<RecipeError> for Error {
    fn from(error: RecipeError) -> Self {
        Self::query(error)
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        Self::index(error)
    }
}

/// The message of something that JavaScript threw.
#[cfg(feature = "engine")]
pub fn message_of(thrown: &JsValue) -> String {
    let error = wasm_bindgen::JsCast::dyn_ref::<js_sys::Error>(thrown);
    error.map_or_else(|| "unknown error".into(), |error| error.message().into())
}
