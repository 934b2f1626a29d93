//! A query, put together from JavaScript.

use std::rc::Rc;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Error, from_js};
use crate::geometry::Rect;
use crate::index::{self, Collapse, Example, Filter, Subject};
use crate::method::{Options, Spec};
use crate::picture;
use crate::wasm::picture::Picture;

/// Examples and options. It owns what [`index::Query`] borrows.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Query {
    examples: Vec<(Owned, Option<Rect>, bool)>,
    method: Option<Spec>,
    options: Options,
    filter: Filter,
    collapse: Collapse,
}

#[derive(Clone)]
enum Owned {
    Picture(Rc<picture::Picture>),
    Path(String),
}

#[derive(Deserialize)]
struct Given {
    method: Option<String>,
    top: Option<u32>,
    texture: Option<f32>,
    turned: Option<bool>,
    rerank: Option<bool>,
    filter: Option<Filter>,
    collapse: Option<bool>,
}

#[wasm_bindgen]
impl Query {
    /// A query with these options, and no example yet.
    #[wasm_bindgen(constructor)]
    pub fn new(options: JsValue) -> Result<Self, Error> {
        let given: Given = from_js(options, "option")?;
        let default = Options::default();
        Ok(Self {
            examples: Vec::new(),
            method: given.method.map(|name| name.parse()).transpose()?,
            options: Options {
                top: given.top.map_or(default.top, |top| top as usize),
                texture: given.texture.unwrap_or(default.texture),
                turned: given.turned.unwrap_or(default.turned),
                rerank: given.rerank.unwrap_or(default.rerank),
            },
            filter: given.filter.unwrap_or_default(),
            collapse: match given.collapse {
                None => Collapse::Groups,
                Some(true) => Collapse::GroupsAndLinks,
                Some(false) => Collapse::Nothing,
            },
        })
    }

    /// Adds a file as an example.
    #[wasm_bindgen(js_name = addPicture)]
    pub fn add_picture(
        &mut self,
        picture: &Picture,
        region: JsValue,
        negative: bool,
    ) -> Result<(), Error> {
        self.examples.push((Owned::Picture(picture.0.clone()), rounded(region)?, negative));
        Ok(())
    }

    /// Adds an indexed picture as an example.
    #[wasm_bindgen(js_name = addPath)]
    pub fn add_path(&mut self, path: String, region: JsValue, negative: bool) -> Result<(), Error> {
        self.examples.push((Owned::Path(path), rounded(region)?, negative));
        Ok(())
    }
}

impl Query {
    pub(super) fn borrowed(&self) -> index::Query<'_> {
        let examples = self.examples.iter().map(|(owned, region, negative)| {
            let subject = match owned {
                Owned::Picture(picture) => Subject::Picture(picture),
                Owned::Path(path) => Subject::Path(path),
            };
            Example { subject, region: *region, negative: *negative }
        });
        index::Query {
            examples: examples.collect(),
            method: self.method,
            options: self.options,
            filter: self.filter.clone(),
            without: &[],
            collapse: self.collapse,
        }
    }
}

/// Rounds the edges and not the size, so that a region inside a picture stays inside it.
fn rounded(region: JsValue) -> Result<Option<Rect>, Error> {
    let region: Option<Vec<f64>> = from_js(region, "region")?;
    match region.as_deref() {
        None => Ok(None),
        Some(all @ &[x, y, width, height]) if all.iter().all(|number| number.round() >= 0.0) => {
            let edges = [x, y, x + width, y + height];
            let [left, top, right, bottom] = edges.map(|edge| edge.round() as u32);
            Ok(Some(Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))))
        }
        Some(_) => Err(Error::query("a region is [x, y, width, height], none of them negative")),
    }
}
