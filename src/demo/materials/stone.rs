//! Polished stone: marble and terrazzo.

use fastrand::Rng;

use crate::demo::chance::{Chance, in_turn};
use crate::demo::colour::{Colour, Palette};
use crate::demo::noise::{Dice, cloud, ease, grit};
use crate::demo::point::{Point, point};
use crate::demo::studio::{Material, Spot};

/// The ground, its clouding, and the veins.
const MARBLES: [Palette; 8] = [
    Palette("White", &[0xf3f2ee, 0xc9ccd0, 0x6b7078]),
    Palette("Green", &[0x123a30, 0x357059, 0xd2e6d6]),
    Palette("Black", &[0x16171a, 0x35353a, 0xdcb56b]),
    Palette("Rose", &[0xedcfc4, 0xd19a8c, 0xfbf3ec]),
    Palette("Gold", &[0xf5f0e6, 0xdfd2ba, 0xa97f3c]),
    Palette("Blue", &[0x1d3a66, 0x5d86b0, 0xeae6da]),
    Palette("Red", &[0x6b2224, 0xa84a3a, 0xf0dcc8]),
    Palette("Violet", &[0xf0eae4, 0xcbb8bd, 0x5e3347]),
];

/// The cement, then the chips.
const TERRAZZOS: [Palette; 7] = [
    Palette("Ivory", &[0xf0eadd, 0xc8643c, 0x2f4a45, 0xe0ad62, 0xd9b5a3, 0x9aa39b]),
    Palette("Pink", &[0xe8bfb0, 0xf7f0e6, 0xa8452f, 0x3b4a47, 0xd68d6e]),
    Palette("Night", &[0x23272e, 0xece6d9, 0xc4854a, 0x6f7d87, 0x9c4a38]),
    Palette("Mint", &[0xb9d4c2, 0xf5f2e8, 0x24574a, 0x6fa08a, 0xe0b77d]),
    Palette("Chalk", &[0xf1f0eb, 0x1f3a6e, 0x6f9cc9, 0xc4c9cc, 0xe3b33f]),
    Palette("Rust", &[0xb85c3b, 0xf2e4cf, 0x5a2d24, 0xe0a878, 0x2e2b2b]),
    Palette("Pine", &[0x24504a, 0xefe9da, 0x8fb8a3, 0x14292a, 0xdb9f86]),
];

pub fn marble(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&MARBLES, number);
    let (bedding, place) = (Point::towards(rng.between(0.4, 2.7)), Dice::new(rng.u32(..)).place());
    let (pattern, zoom) = in_turn(&[("veined", 0.6), ("figured", 1.0)], number / MARBLES.len());
    Material::new([palette.name(), pattern, "marble"], move |at: Point| {
        let bed = at.along(bedding) * zoom;
        let fold = point(cloud(bed * 0.4 + place), cloud(bed * 0.4 - place));
        let folded = bed.stretched(0.35, 1.0) + fold * 22.0;
        let haze = cloud(folded * 0.9 + place * 2.0);
        let mut colour = palette.colour(0).mix(palette.colour(1), 0.3 + 0.6 * haze);
        // A vein runs where a field of noise crosses zero, and swells and fades along its way.
        for (scale, strength, fade) in [(0.22, 0.95, haze), (0.5, 0.55, fold.x), (1.1, 0.3, fold.y)]
        {
            let width = 0.006 + 0.03 * ease(0.3 + fade);
            let distance = cloud(folded * scale + place * scale).abs();
            let vein = ease(1.5 - distance / width) + 0.3 * ease(1.0 - distance / (7.0 * width));
            colour = colour.mix(palette.colour(2), 0.8 * vein * strength * ease(0.75 + fade));
        }
        Spot { colour: colour.lit(0.012 * grit(at)), height: 0.0, gloss: 0.12 }
    })
}

/// A broken stone: what is left inside a few straight cuts.
struct Chip {
    colour: Colour,
    /// From the corner of its square.
    centre: Point,
    /// Each cut's unit normal and distance from the centre.
    cuts: [(Point, f32); 6],
}

impl Chip {
    fn new(palette: Palette, square: f32, rng: &mut Rng) -> Self {
        let (size, turn) = (square * rng.between(0.14, 0.4), rng.between(0.0, 6.0));
        let cuts = std::array::from_fn(|side| {
            let angle = turn + (side as f32 + rng.between(-0.4, 0.4)) * std::f32::consts::FRAC_PI_3;
            (Point::towards(angle), size * rng.between(0.45, 1.1))
        });
        let margin = (1.2 * size).min(square / 2.0);
        let centre =
            point(rng.between(margin, square - margin), rng.between(margin, square - margin));
        Self { colour: palette.colour(rng.other_than(0, palette.count())), centre, cuts }
    }

    fn inset(&self, at: Point) -> f32 {
        let cuts = self.cuts.iter().map(|&(normal, reach)| reach - (at - self.centre).dot(normal));
        cuts.fold(f32::MAX, f32::min)
    }
}

pub fn terrazzo(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&TERRAZZOS, number);
    let (pattern, largest) = in_turn(&[("coarse", 110.0), ("fine", 56.0)], number);
    // Each grade of chips lies on a grid of its own, turned so that no rows show.
    let grades = [1.0, 0.7, 0.4, 0.22, 0.11].map(|share| {
        let chips: Vec<Chip> = (0..64).map(|_| Chip::new(palette, largest * share, rng)).collect();
        (largest * share, Point::towards(rng.between(0.0, 6.0)), Dice::new(rng.u32(..)), chips)
    });
    Material::new([palette.name(), pattern, "terrazzo"], move |at: Point| {
        let mottle = cloud(at * 3.0);
        let mut colour = palette.colour(0).lit(0.03 * grit(at));
        for (square, axis, dice, chips) in &grades {
            let (cell, within) = (at.along(*axis) * square.recip()).cell();
            let chip = &chips[dice.at(cell).index(chips.len())];
            let inset =
                chip.inset(within * *square).min(within.inset(point(1.0, 1.0)) * square - 2.0);
            // Smaller chips keep clear of this one.
            if inset > -1.5 {
                colour = colour.mix(chip.colour.deepened(0.2 * mottle), inset + 0.5 + mottle);
                break;
            }
        }
        Spot { colour, height: 0.0, gloss: 0.1 }
    })
}
