//! The methods of the default search, through the library.
#![cfg(not(target_arch = "wasm32"))]

mod alter;
mod copies;
mod detail;
#[path = "../support/drawing.rs"]
#[expect(dead_code, reason = "these tests need no files")]
mod drawing;
mod keypoints;
mod memory;
mod odd_input;
mod options;
mod photos;
mod products;
mod similar;

use std::sync::LazyLock;

use image::RgbImage;
use patchfind::geometry::Rect;
use patchfind::index::{Example, Index, Match, Memory, Query, QueryError, Recipe, Subject};
use patchfind::method::Options;
use patchfind::picture::Picture;

const BOTH: [&str; 2] = ["similar", "detail"];

/// Thirty patchworks, each under the number of its seed.
static PATCHWORKS: LazyLock<Collection> =
    LazyLock::new(|| Collection::of((0..30).map(patchwork), &BOTH));

fn patchwork(seed: u64) -> RgbImage {
    drawing::patchwork(seed, 384, 256)
}

struct Collection(Index<Memory>);

impl Collection {
    /// The pictures' paths are `00`, `01` and so on.
    fn of(pictures: impl IntoIterator<Item = RgbImage>, methods: &[&str]) -> Self {
        let specs: Vec<_> = methods.iter().map(|name| name.parse().unwrap()).collect();
        let pictures = Vec::from_iter(pictures);
        let recipe =
            Recipe::new(&specs, Recipe::DEFAULT_SIZE, 384).unwrap().suited_to(pictures.len());
        let extract = |pixels| recipe.extract(&Picture::from_pixels(pixels)).unwrap();
        let paths = (0..).map(|number| format!("{number:02}"));
        Self(
            Memory::index(&recipe, paths.zip(pictures.into_iter().map(extract)).collect()).unwrap(),
        )
    }

    fn ask(
        &self,
        method: &str,
        examples: &[Given],
        options: Options,
    ) -> Result<Vec<Match>, QueryError> {
        let query = Query {
            examples: examples.iter().map(Given::example).collect(),
            method: method.parse().ok(),
            options,
            ..Query::default()
        };
        Ok(pollster::block_on(self.0.search(&query))?.matches)
    }

    fn like(&self, method: &str, pixels: RgbImage) -> Vec<Match> {
        self.ask(method, &[pixels.into()], Options::default()).unwrap()
    }
}

/// An example that owns its picture.
struct Given {
    picture: Picture,
    region: Option<Rect>,
    negative: bool,
}

impl Given {
    fn example(&self) -> Example<'_> {
        let Self { ref picture, region, negative } = *self;
        Example { subject: Subject::Picture(picture), region, negative }
    }

    fn region(pixels: RgbImage, region: Rect) -> Self {
        Self { region: Some(region), ..pixels.into() }
    }

    fn negative(pixels: RgbImage) -> Self {
        Self { negative: true, ..pixels.into() }
    }
}

impl From<RgbImage> for Given {
    fn from(pixels: RgbImage) -> Self {
        Self { picture: Picture::from_pixels(pixels), region: None, negative: false }
    }
}

fn numbers(matches: &[Match]) -> Vec<u64> {
    matches.iter().map(|found| found.path.parse().unwrap()).collect()
}
