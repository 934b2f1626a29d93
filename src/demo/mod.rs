//! The demo's collection, drawn from seeds so that nothing is downloaded.
//!
//! A material is a [`Surface`](studio::Surface): a function from a point to its colour, height and
//! gloss. The studio lights one and takes its picture. Patchworks are cut from the very same
//! materials, so that a search for a region has something to find.

mod bond;
mod chance;
mod colour;
mod kind;
mod materials;
mod motif;
mod noise;
mod patchwork;
mod point;
mod shape;
mod snapshot;
mod studio;

use fastrand::Rng;
use image::RgbImage;

use kind::Kind;
use studio::Material;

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

const KINDS: [Kind; 12] = [
    materials::AZULEJOS,
    materials::BRICK,
    materials::ENCAUSTIC,
    materials::KILIMS,
    materials::MARBLE,
    patchwork::PATCHWORKS,
    materials::PLAIN_TILES,
    materials::TARTANS,
    materials::TERRAZZO,
    materials::WEAVES,
    materials::WOOD,
    materials::ZELLIGE,
];

/// How many pictures there are.
pub const COUNT: usize = 300;

/// Searches that find something, each as the fragment of a link.
pub const EXAMPLES: [&str; 3] = [
    "like=patchworks/06.jpg&box=326,166,148,148",
    "like=zellige/03.jpg",
    "like=patchworks/01.jpg&box=166,166,148,148",
];

/// A phone's photo of one of the patchworks, lying on a table.
pub fn snapshot() -> RgbImage {
    let lit = |kind: &Kind, number| {
        studio::photograph(&*kind.material(number).surface, &mut Rng::with_seed(0))
    };
    // This wood is not in the collection.
    let table = lit(&materials::WOOD, materials::WOOD.count);
    snapshot::on_table(&lit(&patchwork::PATCHWORKS, 8), &table)
}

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
    use super::chance::Chance;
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
