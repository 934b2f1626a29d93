//! Brick walls and paving.

use fastrand::Rng;

use crate::demo::bond::{Bond, Joint};
use crate::demo::chance::{Chance, in_turn};
use crate::demo::colour::Palette;
use crate::demo::noise::{Dice, cloud, ease, grit};
use crate::demo::point::Point;
use crate::demo::studio::{Material, Spot};

/// The mortar, then clay from one end of the kiln and the other, then clay that has burnt.
const CLAYS: [Palette; 6] = [
    Palette("Red", &[0xd9cfbd, 0x9c3f2b, 0xc4663f, 0x54322e]),
    Palette("Yellow", &[0xd6d0c0, 0xc29d5c, 0xdfc48a, 0x86694a]),
    Palette("Blue", &[0xb9b6ae, 0x3f4552, 0x62687a, 0x4d3a3d]),
    Palette("Orange", &[0xe6dcc8, 0xbf6234, 0xde9560, 0x8a4631]),
    Palette("Limewashed", &[0xcfc9bd, 0xe3ddd1, 0xf1ede4, 0xbd8a70]),
    Palette("Plum", &[0xc9bfae, 0x6b3530, 0x9c5843, 0x33292e]),
];

pub fn wall(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&CLAYS, number);
    let bonds = [Bond::Running, Bond::Flemish, Bond::Herringbone, Bond::Running, Bond::Basket];
    let (bond, width) = (in_turn(&bonds, number), rng.pick(&[40.0, 48.0]));
    let dice = Dice::new(rng.u32(..));
    let joint = Joint { colour: palette.colour(0), reach: 3.0, depth: 2.2 };
    Material::new([palette.name(), bond.name(), "brickwork"], move |at: Point| {
        let piece = bond.piece(at, width, 3);
        let mut dice = dice.at(piece.id);
        let own = piece.local + dice.place();
        let (blotch, rough) = (cloud(own.stretched(1.0, 1.8)), cloud(own * 6.0));
        let clay = palette.colour(1).mix(palette.colour(2), 0.5 + 0.5 * dice.roll() + 0.3 * blotch);
        let colour = clay.mix(palette.colour(3), 0.8 * ease(dice.roll() + 0.7 * blotch));
        let pit = ease(4.0 * (rough - 0.6));
        let colour = colour.lit(0.05 * grit(at) - 0.2 * pit);
        let face = Spot { colour, height: 0.7 * rough - 1.5 * pit + 1.5 * blotch, gloss: 0.0 };
        joint.beside(face, piece.inset + 1.1 * blotch + 0.9 * rough, at)
    })
}
