//! The demo's collection, drawn from seeds so that nothing is downloaded.
//!
//! A material is a [`Surface`]: a function from a point to its colour, height and gloss. The
//! studio lights one and takes its picture. Patchworks are cut from the very same materials, so
//! that a search for a region has something to find.

mod bond;
mod brick;
mod chance;
mod cloth;
mod colour;
mod motif;
mod noise;
mod patchwork;
mod point;
mod shape;
mod stone;
mod studio;
mod tile;
mod wood;
mod zellige;

use fastrand::Rng;
use image::RgbImage;

use chance::Chance;
use studio::{Material, Surface};

/// What the collection says of a picture.
#[derive(Debug)]
pub struct Sample {
    /// Its folder and file name, which ends in `.jpg`.
    pub path: String,
    /// A few words for visitors.
    pub title: String,
    /// Its substance and its pattern.
    pub tags: Vec<String>,
}

/// A family of materials.
struct Kind {
    folder: &'static str,
    tag: &'static str,
    count: usize,
    /// Takes the material's number within the kind too, so that palettes can take turns.
    make: fn(usize, &mut Rng) -> Material,
}

impl Kind {
    const fn new(
        folder: &'static str,
        tag: &'static str,
        count: usize,
        make: fn(usize, &mut Rng) -> Material,
    ) -> Self {
        Self { folder, tag, count, make }
    }

    /// The same number always gives the same material.
    fn material(&self, number: usize) -> Material {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(self.folder.as_bytes(), number as u64);
        (self.make)(number, &mut Rng::with_seed(seed))
    }

    fn any(&self, rng: &mut Rng) -> Box<dyn Surface> {
        self.material(rng.below(self.count)).surface
    }
}

const AZULEJOS: Kind = Kind::new("azulejos", "ceramic", 32, tile::glazed);
const BRICK: Kind = Kind::new("brick", "masonry", 12, brick::wall);
const ENCAUSTIC: Kind = Kind::new("encaustic", "ceramic", 40, tile::encaustic);
const KILIMS: Kind = Kind::new("kilims", "textile", 18, cloth::kilim);
const MARBLE: Kind = Kind::new("marble", "stone", 16, stone::marble);
const PLAIN_TILES: Kind = Kind::new("plain-tiles", "ceramic", 20, zellige::plain);
const TARTANS: Kind = Kind::new("tartans", "textile", 20, cloth::tartan);
const TERRAZZO: Kind = Kind::new("terrazzo", "stone", 14, stone::terrazzo);
const WEAVES: Kind = Kind::new("weaves", "textile", 20, cloth::weave);
const WOOD: Kind = Kind::new("wood", "timber", 18, wood::boards);
const ZELLIGE: Kind = Kind::new("zellige", "ceramic", 36, zellige::stars);
const PATCHWORKS: Kind = Kind::new("patchworks", "mixed", 54, patchwork::patchwork);

const KINDS: [Kind; 12] = [
    AZULEJOS,
    BRICK,
    ENCAUSTIC,
    KILIMS,
    MARBLE,
    PATCHWORKS,
    PLAIN_TILES,
    TARTANS,
    TERRAZZO,
    WEAVES,
    WOOD,
    ZELLIGE,
];

/// How many pictures there are.
pub const COUNT: usize = 300;

/// Draws a picture of the collection.
///
/// # Panics
/// If `number` is not below [`COUNT`].
pub fn draw(number: usize) -> (Sample, RgbImage) {
    let mut all = KINDS.iter().flat_map(|kind| (0..kind.count).map(move |within| (kind, within)));
    let (kind, within) = all.nth(number).expect("a number below COUNT");
    let Material { colour, pattern, noun, surface } = kind.material(within);
    let sample = Sample {
        path: format!("{}/{:02}.jpg", kind.folder, within + 1),
        title: format!("{colour} {pattern} {noun}"),
        tags: vec![kind.tag.to_owned(), pattern.to_owned()],
    };
    (sample, studio::photograph(&*surface, &mut Rng::with_seed(number as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_covers_every_kind() {
        assert_eq!(KINDS.iter().map(|kind| kind.count).sum::<usize>(), COUNT);
    }

    #[test]
    fn a_number_always_gives_the_same_picture() {
        assert_eq!(draw(120).1, draw(120).1);
        assert_ne!(draw(120).1, draw(121).1);
    }

    #[test]
    fn every_material_is_defined_all_over_its_picture() {
        for kind in &KINDS {
            for number in 0..kind.count {
                let surface = kind.material(number).surface;
                let mut rng = Rng::with_seed(1);
                for _ in 0..500 {
                    let at = point::point(rng.between(0.0, 800.0), rng.between(0.0, 640.0));
                    let spot = surface.at(at);
                    let sum = spot.height + spot.gloss + spot.colour.0.iter().sum::<f32>();
                    assert!(sum.is_finite(), "{} {number} at {at:?}", kind.folder);
                }
            }
        }
    }
}
