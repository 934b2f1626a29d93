//! An open index, as JavaScript holds it.

use std::rc::Rc;

use js_sys::Promise;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use super::files::Files;
use super::query::Query;
use super::{Error, from_js, to_js};
use crate::index::{self, Filter, Hash, Item, Match, MethodInfo, Next, Observer, Results};
use crate::method::Spec;

#[wasm_bindgen]
extern "C" {
    /// Follows a search from JavaScript.
    #[wasm_bindgen(typescript_type = "import('../engine/watcher.js').Watcher")]
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn breathe(this: &Watcher) -> Option<Promise>;

    #[wasm_bindgen(method, getter)]
    fn cancelled(this: &Watcher) -> bool;

    #[wasm_bindgen(method, js_name = wantsReport)]
    fn wants_report(this: &Watcher, waits: bool) -> bool;

    #[wasm_bindgen(method)]
    fn report(this: &Watcher, results: JsValue, fraction: f64);
}

impl Observer for Watcher {
    async fn after_batch(&self, waits: bool) -> Next {
        if let Some(pause) = self.breathe() {
            _ = JsFuture::from(pause).await;
        }
        match (self.cancelled(), self.wants_report(waits)) {
            (true, _) => Next::Cancel,
            (_, true) => Next::Report,
            _ => Next::Continue,
        }
    }

    fn provisional(&self, results: Results, fraction: f64) {
        self.report(results_to_js(&results), fraction);
    }
}

/// An open index. Calls under way keep it alive, so it may be freed at any time.
#[wasm_bindgen]
pub struct Index(Rc<index::Index<Files>>);

#[wasm_bindgen]
impl Index {
    /// Opens the index that these files make up.
    pub async fn open(files: Files) -> Result<Self, Error> {
        Ok(Self(Rc::new(index::Index::open(files).await?)))
    }

    /// Tells it from every other build.
    #[wasm_bindgen(getter)]
    pub fn build(&self) -> String {
        Hash::of(self.0.manifest().file()).to_string()
    }

    /// Its title, its number of pictures and its methods.
    pub fn about(&self) -> JsValue {
        #[derive(Serialize)]
        struct About<'a> {
            title: Option<&'a str>,
            count: u32,
            credits: &'a [String],
            #[serde(rename = "hasFields")]
            has_fields: bool,
            methods: Vec<MethodInfo>,
            defaults: Defaults,
        }
        #[derive(Serialize)]
        struct Defaults {
            picture: Vec<String>,
            region: Vec<String>,
        }
        let manifest = self.0.manifest();
        let names =
            |has_region| manifest.defaults(has_region).iter().map(Spec::to_string).collect();
        to_js(&About {
            title: manifest.title(),
            count: manifest.count(),
            credits: manifest.credits(),
            has_fields: manifest.has_fields(),
            methods: manifest.methods(),
            defaults: Defaults { picture: names(false), region: names(true) },
        })
    }

    /// The best matches of a query.
    pub fn search(&self, query: Query, watcher: Watcher) -> Promise {
        self.promise(async move |index| {
            Ok(results_to_js(&index.search_observed(&query.borrowed(), &watcher).await?))
        })
    }

    /// Where the picture at `path` resembles a query.
    #[wasm_bindgen(js_name = heatMap)]
    pub fn heat_map(&self, query: Query, path: String) -> Promise {
        self.promise(async move |index| {
            let map = index.heat_map(&query.borrowed(), &path).await?;
            Ok(map.as_ref().map_or(JsValue::NULL, to_js))
        })
    }

    /// A page of the pictures that pass a filter.
    pub fn list(&self, filter: JsValue, offset: usize, limit: usize) -> Promise {
        #[derive(Serialize)]
        struct Page<'a> {
            total: u32,
            items: Vec<FlatItem<'a>>,
        }
        self.promise(async move |index| {
            let filter: Option<Filter> = from_js(filter, "filter")?;
            let listing = index.list(&filter.unwrap_or_default(), offset, limit).await?;
            Ok(to_js(&Page {
                total: listing.total,
                items: listing.items.iter().map(flat).collect(),
            }))
        })
    }

    /// The picture at `path`.
    pub fn item(&self, path: String) -> Promise {
        self.promise(async move |index| Ok(to_js(&flat(&index.item(&path).await?))))
    }

    /// The fields of the picture at `path`.
    pub fn fields(&self, path: String) -> Promise {
        self.promise(async move |index| Ok(to_js(&index.fields(&path).await?)))
    }

    /// The first `limit` pictures of the thing that the one at `path` shows.
    pub fn views(&self, path: String, limit: usize) -> Promise {
        self.promise(async move |index| {
            Ok(to_js(&index.views(&path, limit).await?.iter().map(flat).collect::<Vec<_>>()))
        })
    }

    /// Up to `limit` folders, as many tags and as many values of each facet: the largest.
    pub fn facets(&self, limit: usize) -> Promise {
        self.promise(async move |index| Ok(to_js(&index.facets(limit).await?)))
    }
}

impl Index {
    fn promise(
        &self,
        call: impl AsyncFnOnce(&index::Index<Files>) -> Result<JsValue, Error> + 'static,
    ) -> Promise {
        let index = self.0.clone();
        future_to_promise(async move { Ok(call(&index).await?) })
    }
}

/// An [`Item`] as `StoredItem` in `www/engine/protocol.js`.
#[derive(Serialize)]
struct FlatItem<'a> {
    path: &'a str,
    width: u32,
    height: u32,
    preview: Option<String>,
    image: Option<&'a str>,
    title: Option<&'a str>,
    url: Option<&'a str>,
    tags: &'a [String],
    group: Option<Hash>,
}

fn flat(item: &Item) -> FlatItem<'_> {
    FlatItem {
        path: &item.path,
        width: item.size.width,
        height: item.size.height,
        preview: item.preview.name(),
        image: item.details.image.as_deref(),
        title: item.details.title.as_deref(),
        url: item.details.url.as_deref(),
        tags: &item.details.tags,
        group: item.details.group,
    }
}

fn results_to_js(results: &Results) -> JsValue {
    #[derive(Serialize)]
    struct Answer<'a> {
        method: String,
        matches: &'a [Match],
        items: Vec<FlatItem<'a>>,
    }
    let Results { method, matches, items } = results;
    to_js(&Answer { method: method.to_string(), matches, items: items.iter().map(flat).collect() })
}
