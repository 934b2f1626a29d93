//! Ways of laying tiles, bricks and boards, and the joints between them.

use std::f32::consts::FRAC_1_SQRT_2;

use super::colour::Colour;
use super::noise::{ease, grit};
use super::point::{Point, floor, point};
use super::studio::Spot;

pub const SQRT_3: f32 = 1.732_050_8;

#[derive(Clone, Copy)]
pub enum Bond {
    Stack,
    Running,
    /// Rows that start anywhere, as floorboards do.
    Staggered,
    Flemish,
    Herringbone,
    Chevron,
    Basket,
    Hexagon,
    Scale,
}

/// The piece that covers a point.
pub struct Piece {
    /// Tells it from its neighbours.
    pub id: (i32, i32),
    /// The point in the piece's own frame, with x along its length.
    pub local: Point,
    /// The distance to the nearest joint.
    pub inset: f32,
}

impl Bond {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stack => "stacked",
            Self::Running => "running-bond",
            Self::Staggered => "plank",
            Self::Flemish => "Flemish-bond",
            Self::Herringbone => "herringbone",
            Self::Chevron => "chevron",
            Self::Basket => "basket-weave",
            Self::Hexagon => "hexagon",
            Self::Scale => "fish-scale",
        }
    }

    /// Lays pieces `width` wide and `ratio` times as long.
    pub fn piece(self, at: Point, width: f32, ratio: i32) -> Piece {
        let at = at * width.recip();
        let (row, length) = (floor(at.y), ratio as f32);
        let shifted = |share: f32| course(at + point(row as f32 * share * length, 0.0), length);
        let Piece { id, local, inset } = match self {
            Self::Stack => shifted(0.0),
            Self::Running => shifted(0.5),
            Self::Staggered => shifted(0.382),
            Self::Flemish => flemish(at, length),
            Self::Herringbone => herringbone(at.along(point(FRAC_1_SQRT_2, FRAC_1_SQRT_2)), ratio),
            Self::Chevron => chevron(at, length),
            Self::Basket => basket(at, length),
            Self::Hexagon => hexagon(at),
            Self::Scale => scale(at),
        };
        Piece { id, local: local * width, inset: inset * width }
    }
}

fn oblong(id: (i32, i32), local: Point, length: f32) -> Piece {
    Piece { id, local, inset: local.inset(point(length, 1.0)) }
}

fn course(at: Point, length: f32) -> Piece {
    let (id, within) = at.stretched(length.recip(), 1.0).cell();
    oblong(id, within.stretched(length, 1.0), length)
}

/// Whole bricks and half bricks by turns.
fn flemish(at: Point, length: f32) -> Piece {
    let pair = 1.5 * length;
    let Piece { id, local, .. } = course(at + point(floor(at.y) as f32 * pair / 2.0, 0.0), pair);
    if local.x < length {
        oblong((2 * id.0, id.1), local, length)
    } else {
        oblong((2 * id.0 + 1, id.1), local - point(length, 0.0), length / 2.0)
    }
}

fn herringbone(at: Point, ratio: i32) -> Piece {
    let ((column, row), within) = at.cell();
    let step = (column - row).rem_euclid(2 * ratio);
    if step < ratio {
        oblong((column - step, row), point(step as f32 + within.x, within.y), ratio as f32)
    } else {
        let down = 2 * ratio - 1 - step;
        oblong((column, row - down), point(down as f32 + within.y, within.x), ratio as f32)
    }
}

fn chevron(at: Point, length: f32) -> Piece {
    let span = length * FRAC_1_SQRT_2;
    let column = floor(at.x / span);
    let across = at.x - column as f32 * span;
    let across = if column % 2 == 0 { across } else { span - across };
    let turned = point(across, at.y).along(point(FRAC_1_SQRT_2, FRAC_1_SQRT_2));
    let ((_, row), within) = turned.cell();
    let inset = point(across, within.y).inset(point(span, 1.0));
    Piece { id: (column, row), local: point(turned.x - row as f32, within.y), inset }
}

fn basket(at: Point, length: f32) -> Piece {
    let ((column, row), _) = (at * length.recip()).cell();
    if (column + row) % 2 == 0 {
        return course(at, length);
    }
    let piece = course(point(at.y, at.x), length);
    Piece { id: (!piece.id.0, piece.id.1), ..piece }
}

fn hexagon(at: Point) -> Piece {
    // The centres lie on two rectangular grids, and the nearer one wins.
    let [even, odd] = [0, 1].map(|grid| {
        let shift = point(0.5, 0.5) * grid as f32;
        let ((column, row), within) = (at.stretched(1.0, SQRT_3.recip()) + shift).cell();
        let local = (within - point(0.5, 0.5)).stretched(1.0, SQRT_3);
        let reach = local.x.abs().max((local.x.abs() + SQRT_3 * local.y.abs()) / 2.0);
        Piece { id: (column, 2 * row + grid), local, inset: 0.5 - reach }
    });
    if even.inset > odd.inset { even } else { odd }
}

/// Rows of discs, each overlapping the row below.
fn scale(at: Point) -> Piece {
    let [upper, lower] = [0, 1].map(|down| {
        let row = floor(2.0 * at.y) + down;
        let centred = at - point(0.5, 0.5) * row as f32;
        let column = floor(centred.x + 0.5);
        let local = centred - point(column as f32, 0.0);
        Piece { id: (column, row), local, inset: 0.5 - local.length() }
    });
    if upper.inset > 0.0 { upper } else { Piece { inset: lower.inset.min(-upper.inset), ..lower } }
}

/// What lies between pieces.
#[derive(Clone, Copy)]
pub struct Joint {
    pub colour: Colour,
    /// Half of its width.
    pub reach: f32,
    /// How far it lies below their faces.
    pub depth: f32,
}

impl Joint {
    /// Rounds the edge of a piece's `face` down into the joint.
    pub fn beside(self, face: Spot, inset: f32, at: Point) -> Spot {
        let clear = inset - self.reach;
        let sand = self.colour.lit(0.07 * grit(at) - 0.1 * self.depth * ease(1.0 + clear / 2.5));
        let rise = ease(0.35 + clear / (3.0 * self.depth));
        Spot {
            colour: sand.mix(face.colour, clear + 0.5),
            height: (face.height + self.depth) * rise,
            gloss: face.gloss * ease(clear),
        }
    }
}
