//! Floorboards and parquet.

use fastrand::Rng;

use crate::demo::bond::{Bond, Joint};
use crate::demo::chance::in_turn;
use crate::demo::colour::Palette;
use crate::demo::noise::{Dice, cloud, ease, swell};
use crate::demo::point::{Point, floor, point};
use crate::demo::studio::{Material, Spot};

/// The pale wood of spring, then the dark of late summer.
const TIMBERS: [Palette; 6] = [
    Palette("Oak", &[0xd2a569, 0x94622f]),
    Palette("Walnut", &[0x8a5c3a, 0x432818]),
    Palette("Ash", &[0xe8d3ae, 0xb5925f]),
    Palette("Cherry", &[0xbd7445, 0x7d3a1e]),
    Palette("Driftwood", &[0xb3a898, 0x6b6156]),
    Palette("Teak", &[0xbf8840, 0x6b3f1a]),
];

const LAYOUTS: [(Bond, f32, i32); 5] = [
    (Bond::Herringbone, 44.0, 5),
    (Bond::Staggered, 96.0, 8),
    (Bond::Chevron, 46.0, 5),
    (Bond::Basket, 40.0, 4),
    (Bond::Staggered, 60.0, 7),
];

pub fn boards(number: usize, rng: &mut Rng) -> Material {
    let (palette, (bond, width, ratio)) = (in_turn(&TIMBERS, number), in_turn(&LAYOUTS, number));
    let (early, late) = (palette.colour(0), palette.colour(1));
    let dice = Dice::new(rng.u32(..));
    let joint = Joint { colour: late.lit(-0.5), reach: 0.5, depth: 0.7 };
    Material::new([palette.name(), bond.name(), "floor"], move |at: Point| {
        let piece = bond.piece(at, width, ratio);
        let mut dice = dice.at(piece.id);
        let own = piece.local + dice.place();
        // A board is a slice through the rings of a log, never quite parallel to its heart.
        let wander = swell(own.stretched(0.12, 0.4));
        let sideways = piece.local.y - width * (0.5 + 0.8 * dice.roll()) + 5.0 * wander;
        let depth = 30.0 + 10.0 * dice.roll() + 0.07 * piece.local.x + 3.0 * wander;
        let streak = cloud(own.stretched(0.25, 5.0));
        let years = point(sideways, depth).length() / (4.5 + dice.roll()) + 0.35 * streak;
        let season = years - floor(years) as f32;
        let ring = season * season * ease((1.0 - season) * 5.0);
        let pores = cloud(own.stretched(2.0, 37.0));
        let darkness = 0.25 + 0.5 * ring + 0.25 * streak + 0.2 * pores + 0.2 * dice.roll();
        let colour = early.mix(late, darkness).lit(0.06 * dice.roll());
        joint.beside(Spot { colour, height: 0.03 * pores, gloss: 0.1 }, piece.inset, at)
    })
}
