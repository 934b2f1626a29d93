//! Pieces of the collection's other materials, side by side.

use fastrand::Rng;

use super::bond::Joint;
use super::chance::{Chance, in_turn};
use super::colour::hex;
use super::kind::Kind;
use super::materials::{
    AZULEJOS, BRICK, ENCAUSTIC, KILIMS, MARBLE, PLAIN_TILES, TARTANS, TERRAZZO, WEAVES, WOOD,
    ZELLIGE,
};
use super::motif::SIDE;
use super::noise::ease;
use super::point::{Point, point};
use super::studio::{Material, Spot, Surface, any_size};

pub const PATCHWORKS: Kind = Kind::new("patchworks", "mixed", 54, patchwork);

#[derive(Clone, Copy)]
enum Seam {
    /// Each piece is one tile, which brings its own grout.
    Grouted,
    Stitched,
    /// The pieces lie apart on a pale board.
    Mounted,
}

const STYLES: [([&str; 3], Seam, &[Kind]); 6] = [
    (["Glazed", "sampler", "wall"], Seam::Grouted, &[AZULEJOS]),
    (
        ["Kitchen", "sample", "board"],
        Seam::Mounted,
        &[ZELLIGE, WOOD, MARBLE, AZULEJOS, PLAIN_TILES, TERRAZZO],
    ),
    (["Woollen", "patchwork", "quilt"], Seam::Stitched, &[TARTANS, WEAVES, KILIMS]),
    (["Encaustic", "sampler", "floor"], Seam::Grouted, &[ENCAUSTIC]),
    (
        ["Parlour", "sample", "board"],
        Seam::Mounted,
        &[ENCAUSTIC, KILIMS, WOOD, TARTANS, MARBLE, WEAVES],
    ),
    (
        ["Courtyard", "sample", "board"],
        Seam::Mounted,
        &[ZELLIGE, BRICK, ENCAUSTIC, PLAIN_TILES, TERRAZZO, AZULEJOS],
    ),
];

struct Patch {
    corner: Point,
    size: Point,
    surface: Box<dyn Surface>,
}

struct Patchwork {
    size: (u32, u32),
    seam: Seam,
    patches: Vec<Patch>,
}

fn patchwork(number: usize, rng: &mut Rng) -> Material {
    let (title, seam, kinds) = in_turn(&STYLES, number);
    let size = any_size(rng);
    let largest = match seam {
        Seam::Grouted => 1,
        Seam::Stitched => 2,
        Seam::Mounted => 4,
    };
    let mut blocks = Vec::new();
    divide([0, 0, size.0 / SIDE, size.1 / SIDE], largest, rng, &mut blocks);
    rng.shuffle(&mut blocks);
    let patches = blocks.into_iter().zip(kinds.iter().cycle()).map(|(block, kind)| {
        let [x, y, width, height] = block.map(|tiles| (tiles * SIDE) as f32);
        Patch { corner: point(x, y), size: point(width, height), surface: kind.any(rng) }
    });
    Material::new(title, Patchwork { size, seam, patches: patches.collect() })
}

/// Cuts `[x, y, width, height]`, in tiles, until no block has more than `largest` of them.
fn divide(block: [u32; 4], largest: u32, rng: &mut Rng, blocks: &mut Vec<[u32; 4]>) {
    let [_, _, width, height] = block;
    if width * height <= largest && width.max(height) <= 2 {
        return blocks.push(block);
    }
    let axis = usize::from(height > width || height > 1 && width > 1 && rng.odds(0.3));
    let cut = rng.u32(1..block[axis + 2]);
    let (mut first, mut second) = (block, block);
    first[axis + 2] = cut;
    second[axis] += cut;
    second[axis + 2] -= cut;
    divide(first, largest, rng, blocks);
    divide(second, largest, rng, blocks);
}

impl Surface for Patchwork {
    fn at(&self, at: Point) -> Spot {
        let insets =
            self.patches.iter().map(|patch| (patch, (at - patch.corner).inset(patch.size)));
        let (patch, inset) = insets.max_by(|a, b| a.1.total_cmp(&b.1)).expect("patches");
        let face = patch.surface.at(at);
        match self.seam {
            Seam::Grouted => face,
            Seam::Stitched => {
                let is_stitch = (at.x + at.y) as u32 % 12 < 7;
                let thread = if is_stitch { 1.4 - (inset - 8.0).abs() } else { 0.0 };
                let padding = ease(0.4 + inset / 30.0);
                let colour = face.colour.mix(hex(0xf3ead6), thread).lit(0.5 * (padding - 1.0));
                Spot { colour, height: face.height + 12.0 * padding, ..face }
            }
            Seam::Mounted => {
                let margin = 6.0;
                let shadow = (at - point(1.5, 2.5) - patch.corner).inset(patch.size) - margin;
                let colour = hex(0xf2ede3).lit(-0.35 * ease(0.6 + shadow / 6.0));
                Joint { colour, reach: margin, depth: 0.6 }.beside(face, inset, at)
            }
        }
    }

    fn size(&self) -> Option<(u32, u32)> {
        Some(self.size)
    }
}
