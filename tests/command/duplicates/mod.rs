//! `patchfind duplicates`.

#[path = "../../searches/alter.rs"]
mod alter;
mod corel;
mod groups;
mod output;
mod pictures;

use image::RgbImage;
use patchfind::picture::encode_jpeg;
use serde_json::Value;

use crate::workspace::Workspace;

/// Only previews are read, so the quickest method will do.
const BUILD: &str = "build pictures --out site --method similar";

impl Workspace {
    fn save(&self, name: &str, pixels: &RgbImage) {
        self.write(format!("pictures/{name}.jpg"), encode_jpeg(pixels, 85));
    }

    /// Builds the site, and gives each group's paths without their extensions.
    fn duplicates(&self) -> Vec<Vec<String>> {
        self.run(BUILD);
        let stem = |path: &Value| path.as_str().unwrap().rsplit_once('.').unwrap().0.to_owned();
        let group = |line: &str| {
            line.parse::<Value>().unwrap()["paths"].as_array().unwrap().iter().map(stem).collect()
        };
        self.run("duplicates site --json").lines().map(group).collect()
    }
}
