//! Patterned square tiles: painted and glazed, or inlaid and matt.

use fastrand::Rng;

use crate::demo::bond::{Bond, Joint};
use crate::demo::chance::in_turn;
use crate::demo::colour::{Palette, hex};
use crate::demo::motif::{Motif, SIDE};
use crate::demo::noise::{Dice, cloud, ease, grit, swell};
use crate::demo::point::Point;
use crate::demo::studio::{Material, Spot};

const GLAZES: [Palette; 8] = [
    Palette("Cobalt", &[0xf4f1e6, 0x16337f, 0x2f5fb8, 0x8fb2e0]),
    Palette("Lemon", &[0xf6f0df, 0x1b3a86, 0xf0b929, 0x3d74c4]),
    Palette("Turquoise", &[0xf3f0e4, 0x123f6b, 0x1ea3a8, 0xc8452f]),
    Palette("Olive", &[0xf5eedb, 0x2b4a32, 0x6f9a4a, 0xe9a92c, 0xc9582b]),
    Palette("Midnight", &[0x1b3778, 0x0f2050, 0xf3efe2, 0x7fb5dd, 0xeebb45]),
    Palette("Orange", &[0xf6efdd, 0x1c2f6e, 0xdd6b24, 0xf1bd3a, 0x2f7d6b]),
    Palette("Emerald", &[0xf1f0e2, 0x0f4a3f, 0x1f8a6c, 0x9fcfb4]),
    Palette("Saffron", &[0xf0bd3c, 0x1b2f6b, 0xf7f1e0, 0x2c68b3]),
];

const CLAYS: [Palette; 10] = [
    Palette("Terracotta", &[0xeadfc8, 0x3a302d, 0xb5532f, 0xd9a05b]),
    Palette("Sage", &[0xeee8d8, 0x3f5a50, 0x8fa891, 0xcf9f6a]),
    Palette("Charcoal", &[0xebe6da, 0x2a2b2f, 0x8f9294]),
    Palette("Oxblood", &[0x8a3226, 0xe8cf9c, 0x2c2624, 0xd09a48]),
    Palette("Petrol", &[0x1f5561, 0xefe6d2, 0xdba545, 0x7fb0ac]),
    Palette("Blush", &[0xf1e4d6, 0x2f5550, 0xdf9c8a, 0xb85c4b]),
    Palette("Navy", &[0x222f4d, 0xeee6d5, 0x7f9cbd, 0xc8714a]),
    Palette("Mustard", &[0xeee7d6, 0x33383d, 0xd8a22f, 0x9aa3a3]),
    Palette("Sky", &[0xa9c4cf, 0x27415c, 0xf3eee0, 0xc4654a]),
    Palette("Forest", &[0x2c4a3b, 0xece2c8, 0xc58a42, 0x8fab86]),
];

pub fn glazed(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&GLAZES, number);
    let (motif, dice) = (Motif::invent(palette, true, rng), Dice::new(rng.u32(..)));
    let joint = Joint { colour: hex(0xcfc6b2), reach: 0.8, depth: 1.6 };
    Material::new([palette.name(), motif.name, "azulejos"], move |at: Point| {
        let piece = Bond::Stack.piece(at, SIDE as f32, 1);
        let mut dice = dice.at(piece.id);
        let own = piece.local + dice.place();
        let (wash, wave) = (cloud(own * 2.5), swell(own * 0.7));
        let paint = motif.at(piece.local + dice.point());
        let colour = paint.deepened(0.16 * wash + 0.09 * dice.roll()).lit(0.02 * dice.roll());
        // Glaze flakes from the edges first, and bares the clay.
        let chip = 14.0 * (wash - 0.55) - piece.inset;
        let face = Spot {
            colour: colour.mix(hex(0xc4a27c), chip),
            height: 0.6 * wave - 0.8 * ease(chip),
            gloss: 0.3,
        };
        joint.beside(face, piece.inset + 0.4 * wave, at)
    })
}

pub fn encaustic(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&CLAYS, number);
    let (motif, dice) = (Motif::invent(palette, false, rng), Dice::new(rng.u32(..)));
    let joint = Joint { colour: hex(0xa9a090), reach: 0.7, depth: 0.9 };
    Material::new([palette.name(), motif.name, "encaustic tiles"], move |at: Point| {
        let piece = Bond::Stack.piece(at, SIDE as f32, 1);
        let mut dice = dice.at(piece.id);
        let (patina, grit) = (cloud(piece.local * 1.5 + dice.place()), grit(at));
        let colour = motif.at(piece.local).lit(0.035 * dice.roll() + 0.02 * grit);
        let worn = 0.04 + patina * (0.12 + 0.08 * grit);
        let face = Spot { colour: colour.mix(hex(0xcdc3b0), worn), height: 0.0, gloss: 0.05 };
        joint.beside(face, piece.inset + 0.5 * patina, at)
    })
}
