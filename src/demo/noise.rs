//! Irregularity that depends on place alone, so that a material looks the same wherever it is cut.

use std::sync::LazyLock;

use super::point::{Point, point};

/// The side of the square after which noise repeats. A power of two.
const PERIOD: i32 = 512;

/// The random traits of one thing, such as a tile or a thread.
#[derive(Clone, Copy)]
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        // The finaliser of MurmurHash3.
        let bits = (seed ^ (seed >> 16)).wrapping_mul(0x85eb_ca6b);
        let bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
        Self(bits ^ (bits >> 16))
    }

    /// The dice of the thing at a place on a grid.
    pub fn at(self, (column, row): (i32, i32)) -> Self {
        Self::new(self.0 ^ (row.wrapping_mul(0x1_3c6f).wrapping_add(column)).cast_unsigned())
    }

    /// The next trait, from -1 to 1.
    pub fn roll(&mut self) -> f32 {
        // One step of the linear congruential generator in Numerical Recipes.
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0.cast_signed() as f32 / i32::MAX as f32
    }

    /// The next trait, as an index below `end`.
    pub fn index(&mut self, end: usize) -> usize {
        (self.roll().abs() * end as f32) as usize % end
    }

    /// The next two traits.
    pub fn point(&mut self) -> Point {
        point(self.roll(), self.roll())
    }

    /// A place in the noise, to give a thing a patch of its own.
    pub fn place(&mut self) -> Point {
        self.point() * PERIOD as f32
    }
}

/// Interpolates values given at the corners of a grid square.
fn blend((column, row): (i32, i32), within: Point, corner: impl Fn(i32, i32) -> f32) -> f32 {
    let across = |row| corner(column, row) * (1.0 - within.x) + corner(column + 1, row) * within.x;
    across(row) * (1.0 - within.y) + across(row + 1) * within.y
}

/// Eases from 0 to 1, and stays there beyond.
pub fn ease(value: f32) -> f32 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}

/// Perlin's gradient noise, with features `size` apart.
fn gradient_noise(at: Point, size: i32) -> f32 {
    let (at, wrap) = (at * (size as f32).recip(), PERIOD / size - 1);
    let (cell, within) = at.cell();
    blend(cell, point(ease(within.x), ease(within.y)), |column, row| {
        let gradient = Dice::new(size.cast_unsigned()).at((column & wrap, row & wrap)).point();
        gradient.dot(at - point(column as f32, row as f32))
    })
}

/// Noise that is computed once and then looked up. Its values are mostly between -1 and 1.
struct Table(Vec<f32>);

impl Table {
    fn new(octaves: &[(i32, f32)]) -> Self {
        let value = |index: i32| {
            let at = point((index % PERIOD) as f32, (index / PERIOD) as f32);
            octaves.iter().map(|&(size, weight)| gradient_noise(at, size) * weight).sum()
        };
        Self((0..PERIOD * PERIOD).map(value).collect())
    }

    fn at(&self, at: Point) -> f32 {
        let (cell, within) = at.cell();
        let wrap = |index: i32| index & (PERIOD - 1);
        blend(cell, within, |column, row| self.0[(wrap(row) * PERIOD + wrap(column)) as usize])
    }
}

/// Smooth waves about 32 pixels across.
pub fn swell(at: Point) -> f32 {
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(&[(32, 2.0)]));
    TABLE.at(at)
}

/// Blotches about 64 pixels across, with ever finer detail.
pub fn cloud(at: Point) -> f32 {
    const OCTAVES: [(i32, f32); 6] =
        [(64, 1.6), (32, 0.9), (16, 0.5), (8, 0.3), (4, 0.2), (2, 0.1)];
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(&OCTAVES));
    TABLE.at(at)
}

/// A value from -1 to 1 that differs from pixel to pixel.
pub fn grit(at: Point) -> f32 {
    Dice(0).at(at.cell().0).roll()
}
