//! The bindings of the main module, which searches and builds. The other modules only decode.

mod builder;
mod files;
mod index;
mod query;
mod triage;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use super::error::{Error, message_of};

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("answers are plain data")
}

/// Reads an argument that a user wrote; `what` names it in the error.
fn from_js<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T, Error> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| Error::query(format!("bad {what}: {}", message_of(&error.into()))))
}
