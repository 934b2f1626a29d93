//! Families of materials, each with a folder of its own.

use fastrand::Rng;

use super::chance::Chance;
use super::studio::{Material, Surface};

/// A family of materials.
pub struct Kind {
    pub folder: &'static str,
    pub tag: &'static str,
    pub count: usize,
    /// Takes the material's number within the kind too, so that palettes can take turns.
    make: fn(usize, &mut Rng) -> Material,
}

impl Kind {
    pub const fn new(
        folder: &'static str,
        tag: &'static str,
        count: usize,
        make: fn(usize, &mut Rng) -> Material,
    ) -> Self {
        Self { folder, tag, count, make }
    }

    /// The same number always gives the same material.
    pub fn material(&self, number: usize) -> Material {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(self.folder.as_bytes(), number as u64);
        (self.make)(number, &mut Rng::with_seed(seed))
    }

    pub fn any(&self, rng: &mut Rng) -> Box<dyn Surface> {
        self.material(rng.below(self.count)).surface
    }
}
