//! Invents the pattern of a square tile.
//!
//! A pattern has the symmetry of the square, so only the wedge between the centre (0, 0), the
//! middle of an edge (1, 0) and a corner (1, 1) is painted. Ornaments on the edges and corners are
//! completed by the neighbouring tiles.

use std::f32::consts::{PI, SQRT_2};

use fastrand::Rng;

use super::chance::Chance;
use super::colour::{Colour, Palette};
use super::point::{Point, point};
use super::shape::{Ring, Shape};

/// The side of a tile in pixels.
pub const SIDE: u32 = 160;
const HALF: usize = SIDE as usize / 2;

const CENTRE: Point = point(0.0, 0.0);
const EDGE: Point = point(1.0, 0.0);
const CORNER: Point = point(1.0, 1.0);
/// The width of the thin lines that set an ornament off, in half tiles.
const KEYLINE: f32 = 0.022;

pub struct Motif {
    pub name: &'static str,
    /// The wedge's pixels, column by column.
    wedge: Vec<Colour>,
}

impl Motif {
    /// An `outlined` one is drawn with a dark line around each shape, as painters of tiles do.
    pub fn invent(palette: Palette, outlined: bool, rng: &mut Rng) -> Self {
        let wedge = vec![palette.colour(0); HALF * (HALF + 1) / 2];
        let mut painter = Painter { wedge, palette, outlined, ink: 0, anchor: CENTRE, rng };
        let name = painter.compose();
        Self { name, wedge: painter.wedge }
    }

    /// The colour at a place in the tile, in pixels from its top left.
    pub fn at(&self, at: Point) -> Colour {
        let [x, y] = [at.x, at.y].map(|place| ((place - HALF as f32).abs() as usize).min(HALF - 1));
        let (column, row) = (x.max(y), x.min(y));
        self.wedge[column * (column + 1) / 2 + row]
    }
}

struct Painter<'a> {
    wedge: Vec<Colour>,
    palette: Palette,
    outlined: bool,
    /// The colour on the brush, as an index into the palette.
    ink: usize,
    /// The middle of the ornament being painted.
    anchor: Point,
    rng: &'a mut Rng,
}

fn disc(radius: f32) -> Ring {
    Ring { shape: Shape::Disc { centre: CENTRE, radius }, count: 4, between: false }
}

fn leaves(count: u32, between: bool, base: Point, tip: Point, width: f32) -> Ring {
    Ring { shape: Shape::Leaf { base, tip, width }, count, between }
}

impl Painter<'_> {
    /// Paints a frame, then the ornaments in and around it, and names the result.
    fn compose(&mut self) -> &'static str {
        let star =
            |count, tip, notch| Ring { shape: Shape::Star { tip, notch }, count, between: false };
        let lobes = |count, reach| Ring { shape: Shape::Lobe { reach }, count, between: false };
        // With each frame, the room that it leaves at the centre and at the corners.
        let (name, frame, inside, outside) = self.rng.pick(&[
            ("roundel", Some(disc(0.97)), 0.78, 0.38),
            ("lozenge", Some(star(4, 1.0, SQRT_2 / 2.0)), 0.55, 0.62),
            ("quatrefoil", Some(lobes(4, 1.0)), 0.6, 0.54),
            ("star", Some(star(8, 1.0, 0.765)), 0.63, 0.36),
            ("medallion", Some(lobes(12, 0.95)), 0.68, 0.42),
            ("fleur-de-lis", None, 0.3, 0.4),
            ("rosette", None, 0.8, 0.55),
            ("laurel", None, 0.46, 0.42),
        ]);
        match (frame, name) {
            (Some(frame), _) => self.frame(frame),
            (None, "fleur-de-lis") => self.lilies(),
            (None, "laurel") => self.laurel(),
            (None, _) => self.flower(EDGE, 0.19, 0),
        }
        let field = self.ink;
        self.flower(CENTRE, inside, if frame.is_some() { field } else { 0 });
        self.flower(CORNER, outside, 0);
        name
    }

    /// Fills `ring` with the ink, from `depth` inside its edge.
    fn fill(&mut self, ring: Ring, depth: f32) {
        let (ink, line) = (self.palette.colour(self.ink), self.palette.colour(1));
        let places = (0..HALF).flat_map(|column| (0..=column).map(move |row| (column, row)));
        for (colour, (column, row)) in self.wedge.iter_mut().zip(places) {
            let at = point(column as f32 + 0.5, row as f32 + 0.5) * (HALF as f32).recip();
            let inside = -(ring.distance(at - self.anchor) + depth) * HALF as f32;
            if self.outlined && self.ink != 0 {
                // A brush leaves more pigment at the edge of a wash.
                let wash = ink.deepened(0.12 - 0.04 * inside.min(8.0));
                *colour = colour.mix(line, inside + 1.0).mix(wash, inside - 0.2);
            } else {
                *colour = colour.mix(ink, inside + 0.5);
            }
        }
    }

    /// Takes an ink that shows on the colour `under`.
    fn dip(&mut self, under: usize) {
        self.ink = self.rng.other_than(under, self.palette.count());
    }

    /// A band, a keyline and a field. The field's colour stays on the brush.
    fn frame(&mut self, ring: Ring) {
        self.dip(0);
        self.fill(ring, 0.0);
        let band = self.rng.between(0.05, 0.09);
        self.ink = 0;
        self.fill(ring, band);
        self.dip(0);
        self.fill(ring, band + KEYLINE);
        if self.rng.odds(0.5) {
            self.ink = 0;
            self.fill(ring, band + 2.0 * KEYLINE);
        }
    }

    /// Four lilies that point at the corners, with leaves between.
    fn lilies(&mut self) {
        self.dip(0);
        let curl = Shape::Curl { centre: point(0.52, 0.17), radius: self.rng.between(0.1, 0.13) };
        self.fill(Ring { shape: curl, count: 4, between: true }, 0.0);
        self.fill(leaves(4, true, point(0.3, 0.0), point(0.98, 0.0), 0.1), 0.0);
        self.dip(0);
        self.fill(leaves(4, false, point(0.6, 0.0), point(1.0, 0.0), 0.08), 0.0);
        self.fill(leaves(4, false, point(0.72, 0.04), point(0.95, 0.36), 0.06), 0.0);
    }

    /// A wreath of paired leaves with berries.
    fn laurel(&mut self) {
        let count = self.rng.pick(&[4, 8]);
        let spread = 1.4 / count as f32 + 0.08;
        self.dip(0);
        self.fill(leaves(count, false, point(0.5, 0.0), point(0.72, spread), 0.05), 0.0);
        self.fill(leaves(count, false, point(0.66, 0.0), point(0.9, 0.8 * spread), 0.05), 0.0);
        self.dip(0);
        self.fill(leaves(count, false, point(0.7, 0.0), point(0.99, 0.0), 0.055), 0.0);
        let berry = Shape::Disc { centre: point(0.86, 0.0), radius: 0.055 };
        self.fill(Ring { shape: berry, count, between: true }, 0.0);
    }

    /// Whorl upon whorl, each smaller than the last, down to an eye.
    fn flower(&mut self, anchor: Point, mut radius: f32, ground: usize) {
        (self.anchor, self.ink) = (anchor, ground);
        let mut between = self.rng.bool();
        while radius > 0.17 {
            let counts: &[u32] = if radius > 0.45 { &[8, 8, 12, 16] } else { &[4, 8, 8] };
            let count = self.rng.pick(counts);
            let ring = Ring { shape: self.whorl(radius, count), count, between };
            let under = std::mem::replace(&mut self.ink, ground);
            self.fill(ring, -KEYLINE);
            self.dip(under);
            if self.ink == ground {
                self.dip(ground);
            }
            self.fill(ring, 0.0);
            match ring.shape {
                Shape::Leaf { .. } | Shape::Petal { .. } if radius > 0.35 => {
                    self.adorn(ring, radius)
                }
                _ => {}
            }
            radius *= self.rng.between(0.52, 0.68);
            between = !between;
        }
        self.dip(self.ink);
        self.fill(disc(0.6 * radius), 0.0);
    }

    fn whorl(&mut self, radius: f32, count: u32) -> Shape {
        let room = radius * (PI / count as f32).min(0.55);
        let leaf = Shape::Leaf { base: CENTRE, tip: point(radius, 0.0), width: 0.45 * room };
        let petal = Shape::Petal { length: radius, width: 0.58 * room };
        let star = Shape::Star { tip: radius, notch: radius * self.rng.between(0.45, 0.7) };
        self.rng.pick(&[leaf, leaf, petal, petal, star, Shape::Lobe { reach: 0.92 * radius }])
    }

    /// Puts beads between the tips of leaves, or a second colour inside them.
    fn adorn(&mut self, ring: Ring, radius: f32) {
        let ink = self.ink;
        if matches!(ring.shape, Shape::Leaf { .. }) {
            let bead = Shape::Disc { centre: point(0.86 * radius, 0.0), radius: 0.07 * radius };
            self.fill(Ring { shape: bead, between: !ring.between, ..ring }, 0.0);
        }
        if self.rng.odds(0.6) {
            self.dip(ink);
            self.fill(ring, 0.045);
        }
    }
}
