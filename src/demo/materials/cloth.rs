//! Woven cloth, drawn thread by thread.

use fastrand::Rng;

use crate::demo::chance::{Chance, in_turn};
use crate::demo::colour::{Colour, Palette};
use crate::demo::noise::{Dice, cloud, grit, swell};
use crate::demo::point::{Point, point};
use crate::demo::studio::{Material, Spot, Surface};

const TARTANS: [Palette; 10] = [
    Palette("Scarlet", &[0xb5262b, 0x17402f, 0x1b2547, 0xe9c046, 0xf0eadb]),
    Palette("Hunting", &[0x1f5a40, 0x1a2b57, 0x15181c, 0xc7372f, 0xe5c04d]),
    Palette("Camel", &[0xcda873, 0x26221f, 0xf0e7d4, 0xa82a2c]),
    Palette("Loch", &[0x2b5c94, 0x16233f, 0x6fa3b8, 0xefe9da, 0xd8a23b]),
    Palette("Heather", &[0x6f4a7d, 0x2f4a43, 0xb592ad, 0xeadfce]),
    Palette("Dress", &[0xefe9da, 0x1d3557, 0x2f6b52, 0xbd2f32]),
    Palette("Bracken", &[0xb85f28, 0x3e4a2a, 0x4a2b20, 0xe6bf6e]),
    Palette("Gorse", &[0xe2b12f, 0x1e1e21, 0x50633a, 0xbd3028]),
    Palette("Slate", &[0x8b9299, 0x2b3038, 0xdcdad3, 0xb3404a]),
    Palette("Teal", &[0x1c7c80, 0x1c2c44, 0xd9764a, 0xf0e2c4]),
];

const YARNS: [Palette; 7] = [
    Palette("Indigo", &[0xe9e2d0, 0x1f3563, 0x4a76a8]),
    Palette("Madder", &[0xecdfc8, 0xa3302a, 0xcf7040]),
    Palette("Moss", &[0xe2dcc0, 0x3b5a35, 0x879a45]),
    Palette("Charcoal", &[0xe8e3d8, 0x24252a, 0x5c5e66]),
    Palette("Ochre", &[0xf0e8d4, 0xbd831c, 0x8a5426]),
    Palette("Peacock", &[0xe5c880, 0x11606b, 0x1c3a5e]),
    Palette("Plum", &[0xe8c9b8, 0x5e2848, 0xa8485c]),
];

const KILIMS: [Palette; 6] = [
    Palette("Madder", &[0x9e2b25, 0x1f2c4a, 0xeadbbb, 0xd68f35, 0x3d6b6b]),
    Palette("Indigo", &[0x223459, 0xe9dcc0, 0xb8452f, 0x6f97ad, 0xd6a247]),
    Palette("Sand", &[0xe6d6b8, 0x3a2e2a, 0xbf6139, 0xd9a55a, 0x7d8f7a]),
    Palette("Saffron", &[0xd9962e, 0x7a2427, 0xf0e2c4, 0x24505a, 0x2b2326]),
    Palette("Rose", &[0xc9685c, 0xf0dfc8, 0x5e2a3a, 0xe6ab70, 0x477a78]),
    Palette("Pine", &[0x27524a, 0xe9dcbd, 0xc4512f, 0xd9a441, 0x1f2528]),
];

/// The thread that shows at a crossing.
enum Top {
    Warp(Colour),
    Weft(Colour),
}

/// Cloth whose threads are `gauge` apart, with `draft` saying what shows at each crossing.
fn loom(gauge: Point, mut dice: Dice, draft: impl Fn(i32, i32) -> Top) -> impl Surface {
    let place = dice.place();
    move |at: Point| {
        let drape = swell(at * 0.13 + place);
        let slack = point(2.5 * drape, 2.0 * swell(at * 0.2 - place));
        let ((column, row), within) =
            (at + slack).stretched(gauge.x.recip(), gauge.y.recip()).cell();
        let (colour, thread, across, along) = match draft(column, row) {
            Top::Warp(colour) => (colour, (column, 0), within.x, at.y),
            Top::Weft(colour) => (colour, (0, row), within.y, at.x),
        };
        // Yarn is round, and takes dye unevenly along its length.
        let round = 4.0 * across * (1.0 - across);
        let dye = cloud(dice.at(thread).place() + point(along, 0.0));
        let colour = colour.lit(0.24 * round - 0.17 + 0.11 * dye + 0.05 * grit(at));
        Spot { colour, height: 0.5 * round + 14.0 * drape, gloss: 0.0 }
    }
}

/// Counts up to `peak` and down again, over and over.
fn zigzag(count: i32, peak: i32) -> i32 {
    peak - (count.rem_euclid(2 * peak) - peak).abs()
}

/// Over two and under two, moving on by one in each row.
fn twill(column: i32, row: i32) -> bool {
    (column + row) & 2 == 0
}

fn crossing(warp_on_top: bool, warp: Colour, weft: Colour) -> Top {
    if warp_on_top { Top::Warp(warp) } else { Top::Weft(weft) }
}

pub fn tartan(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&TARTANS, number);
    // Half of the sett: broad bands of the main colours, parted by thin lines of any.
    let mut sett = Vec::new();
    for band in [0, 1, 2, 0].into_iter().take(3 + rng.below(2)) {
        let line = palette.colour(rng.other_than(band, palette.count()));
        let band = palette.colour(band);
        let stripes = [(line, 1 + rng.below(2)), (band, 6 + rng.below(16))];
        let guard = [(palette.colour(1), 2), (band, 2)].into_iter().take(2 * rng.below(2));
        for (colour, threads) in stripes.into_iter().chain(guard) {
            sett.extend(std::iter::repeat_n(colour, threads));
        }
    }
    let yarn = move |thread| sett[zigzag(thread, sett.len() as i32 - 1) as usize];
    let draft = move |column, row| crossing(twill(column, row), yarn(column), yarn(row));
    let cloth = loom(point(2.0, 2.0), Dice::new(rng.u32(..)), draft);
    Material::new([palette.name(), "tartan", "wool"], cloth)
}

pub fn weave(number: usize, rng: &mut Rng) -> Material {
    type Draft = fn(i32, i32, i32) -> bool;
    let palette = in_turn(&YARNS, number);
    // A name, the gauge, whether light and dark threads take turns, and when the warp is on top.
    let drafts: [(_, _, _, Draft); 5] = [
        ("overshot", 4.0, false, |column, row, repeat| {
            // Blocks that narrow towards the middle of a repeat bend the lines into wheels.
            let block = |thread| zigzag(thread, 2 * repeat).pow(2) / (repeat * repeat / 3 + 1);
            twill(block(column), block(row))
        }),
        ("herringbone", 5.0, false, |column, row, repeat| {
            (zigzag(column, repeat) + row).rem_euclid(6) < 3
        }),
        ("diamond", 5.0, false, |column, row, repeat| {
            twill(zigzag(column, repeat), zigzag(row, repeat))
        }),
        ("houndstooth", 6.0, true, |column, row, _| twill(column, row)),
        ("rosepath", 5.0, false, |column, row, repeat| {
            let (across, down) = (zigzag(column, repeat), zigzag(row, repeat));
            (across.max(down) + 2 * across.min(down)) % 7 < 3
        }),
    ];
    let (name, gauge, checked, warp_on_top) = in_turn(&drafts, number);
    let repeat = rng.i32(9..16);
    let draft = move |column: i32, row: i32| {
        let check = |thread: i32, dark| if thread & 4 == 0 { 0 } else { dark };
        let stripe = 1 + usize::from(zigzag(row, 2 * repeat) < repeat / 2);
        let (warp, weft) = if checked { (check(column, 1), check(row, 1)) } else { (0, stripe) };
        crossing(warp_on_top(column, row, repeat), palette.colour(warp), palette.colour(weft))
    };
    let cloth = loom(point(gauge, gauge), Dice::new(rng.u32(..)), draft);
    Material::new([palette.name(), name, "weave"], cloth)
}

/// A tapestry weave: the weft alone shows, in bands of stepped diamonds and zigzags.
pub fn kilim(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&KILIMS, number);
    let (radius, border) = (rng.i32(14..24), rng.pick(&[0, 9, 12]));
    let (step, ring) = (rng.i32(1..4), rng.i32(3..5));
    let mut ink = 0;
    let inks: [Colour; 24] = std::array::from_fn(|_| {
        ink = rng.other_than(ink, palette.count());
        palette.colour(ink)
    });
    let draft = move |column: i32, row: i32| {
        let (across, down) = (zigzag(column, radius), zigzag(row, radius + border));
        let index = if down > radius {
            let down = down - radius;
            if down < 4 { down / 2 } else { 2 + (down + zigzag(column, 4)) / 3 }
        } else {
            let reach = (across / step + down / step) * step;
            match reach - radius {
                -1..=2 => return Top::Weft(palette.colour(0)),
                ..-1 => reach / ring + 8 * ((column + radius) / (2 * radius) % 2),
                beyond => 12 + beyond / ring,
            }
        };
        Top::Weft(in_turn(&inks, index.unsigned_abs() as usize))
    };
    let cloth = loom(point(4.0, 4.0), Dice::new(rng.u32(..)), draft);
    Material::new([palette.name(), if border == 0 { "diamond" } else { "banded" }, "kilim"], cloth)
}
