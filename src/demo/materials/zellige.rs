//! Glazed pieces cut by hand, in star patterns and in plain fields.
//!
//! A star pattern starts from a tiling by regular polygons. Lines that join the midpoints of each
//! polygon's edges cut it into a star, rings of kites, and corners that it shares with its
//! neighbours.

use std::f32::consts::{PI, SQRT_2, TAU};

use fastrand::Rng;

use crate::demo::bond::{Bond, Joint, SQRT_3};
use crate::demo::chance::{Chance, in_turn};
use crate::demo::colour::{Colour, Palette, hex};
use crate::demo::noise::{Dice, cloud, swell};
use crate::demo::point::{Point, point};
use crate::demo::studio::{Material, Spot};

const MOSAICS: [Palette; 9] = [
    Palette("Cobalt", &[0xf1ecdd, 0x1a3f94, 0x3f93c4, 0xe0a433, 0x14234d]),
    Palette("Emerald", &[0xefe9d6, 0x11684b, 0xd79a2b, 0x1d2426, 0x63ab8a]),
    Palette("Honey", &[0xf0e8d3, 0xc98225, 0x24242a, 0x2c7a62, 0x2b559c]),
    Palette("Turquoise", &[0xf2eee2, 0x14939c, 0x12405f, 0x8fd0c8, 0xd9a441]),
    Palette("Garnet", &[0xf0e5d2, 0x962b2b, 0x1f4d47, 0xdb9f3c, 0x2a2226]),
    Palette("Lapis", &[0x18306e, 0xf0ead9, 0x2aa0ad, 0xe3ad3d, 0x4f7fc9]),
    Palette("Rose", &[0xf3e9dc, 0xc76b5c, 0xe6b09c, 0x2f6559, 0x8d3b39]),
    Palette("Jet", &[0x212528, 0xeee7d5, 0x1f8063, 0xcf8f2e, 0xa83f2b]),
    Palette("Jade", &[0x1c6b5a, 0xf1ebd8, 0x9ccbb0, 0x123a3d, 0xe2b04e]),
];

const FIELDS: [Palette; 10] = [
    Palette("Bottle-green", &[0x1b6349, 0x2f8560]),
    Palette("Ocean", &[0x15607f, 0x3fa0ad]),
    Palette("Blush", &[0xdf9f8d, 0xefc9b8]),
    Palette("Amber", &[0xc47d1e, 0xe3ab3f]),
    Palette("Ink-blue", &[0x1b2f6b, 0x345aa3]),
    Palette("Pearl", &[0xddd5c4, 0xf1ede2]),
    Palette("Celadon", &[0x7fb09f, 0xb9d6c3]),
    Palette("Wine", &[0x76202c, 0xa83d3a]),
    Palette("Lagoon", &[0x128287, 0x6cc4ba]),
    Palette("Coral", &[0xc9553a, 0xe88c5f]),
];

/// One regular polygon of a tiling, and the lines that cut it.
struct Polygon {
    centre: Point,
    /// From the centre to a corner.
    radius: f32,
    /// The unit vectors towards its corners.
    corners: Vec<Point>,
    /// The unit normals of the lines, which all pass `core` from the centre.
    lines: Vec<Point>,
    core: f32,
    /// How many edges on from its start a line ends.
    skip: u32,
}

impl Polygon {
    /// `facing` is the angle of the middle of an edge.
    fn new(centre: Point, sides: u32, facing: f32, edge: f32, skip: u32) -> Self {
        let step = TAU / sides as f32;
        let around = |start: f32| {
            (0..sides).map(|side| Point::towards(facing + (start + side as f32) * step)).collect()
        };
        let half_step = Point::towards(step / 2.0);
        let radius = edge / 2.0 / half_step.y;
        let core = radius * half_step.x * Point::towards(skip as f32 * step / 2.0).x;
        Self { centre, radius, corners: around(0.5), lines: around(skip as f32 / 2.0), core, skip }
    }

    /// The piece at a point, which is told by the lines that the point is beyond.
    fn cut(&self, at: Point) -> Cut {
        let (mut beyond, mut behind, mut ahead) = (0_i32, f32::MAX, [f32::MAX; 2]);
        for line in &self.lines {
            let distance = self.core - at.dot(*line);
            beyond = beyond << 1 | i32::from(distance < 0.0);
            if distance < 0.0 {
                behind = behind.min(-distance);
            } else {
                ahead = [ahead[0].min(distance), ahead[1].min(ahead[0].max(distance))];
            }
        }
        let (crossed, origin) = (beyond.count_ones() as usize, Point::default());
        let ring = (self.skip as usize).saturating_sub(crossed);
        // The star is the core together with its points, which are beyond one line each.
        let points = usize::from(self.skip > 1);
        if ring == 0 {
            let corner = self.corners.iter().max_by(|a, b| a.dot(at).total_cmp(&b.dot(at)));
            Cut { ring, piece: 0, origin: *corner.expect("corners") * self.radius, inset: behind }
        } else if crossed <= points {
            Cut {
                ring: self.skip as usize - points,
                piece: 0,
                origin,
                inset: ahead[points - crossed],
            }
        } else {
            Cut { ring, piece: beyond, origin, inset: behind.min(ahead[0]) }
        }
    }
}

/// A piece of a polygon.
struct Cut {
    /// Counted from the outside in: 0 for a corner, which neighbouring polygons complete.
    ring: usize,
    /// Tells it from the other pieces around `origin`.
    piece: i32,
    origin: Point,
    /// The distance to the nearest joint.
    inset: f32,
}

/// The polygons of a rectangle that repeats.
struct Tiling {
    name: &'static str,
    period: Point,
    polygons: Vec<Polygon>,
}

impl Tiling {
    fn octagons(span: f32) -> Self {
        let edge = span / (1.0 + SQRT_2);
        let polygons = vec![
            Polygon::new(point(0.0, 0.0), 8, 0.0, edge, 3),
            Polygon::new(point(span, span) * 0.5, 4, PI / 4.0, edge, 1),
        ];
        Self { name: "eight-point star", period: point(span, span), polygons }
    }

    /// Stars of `sides` on a triangular grid, with smaller polygons between them.
    fn triangular(name: &'static str, span: f32, cluster: impl Fn(Point) -> Vec<Polygon>) -> Self {
        let period = point(span, span * SQRT_3);
        let polygons = [point(0.0, 0.0), period * 0.5].into_iter().flat_map(cluster).collect();
        Self { name, period, polygons }
    }

    fn hexagons(span: f32) -> Self {
        Self::triangular("six-point star", span, |at| {
            vec![Polygon::new(at, 6, 0.0, span / SQRT_3, 2)]
        })
    }

    fn dodecagons(span: f32, skip: u32) -> Self {
        let edge = span / (3.0 + SQRT_3);
        Self::triangular("twelve-point star", span, |at| {
            let squares = [0.0, PI / 3.0, TAU / 3.0].map(|angle| {
                Polygon::new(at + Point::towards(angle) * (span / 2.0), 4, angle, edge, 1)
            });
            let hexagons = [PI / 6.0, PI / 2.0].map(|angle| {
                Polygon::new(at + Point::towards(angle) * (span / SQRT_3), 6, angle, edge, 2)
            });
            [Polygon::new(at, 12, 0.0, edge, skip)]
                .into_iter()
                .chain(squares)
                .chain(hexagons)
                .collect()
        })
    }

    /// The polygon that holds a point, and the point as seen from that polygon's centre.
    fn locate(&self, at: Point) -> (&Polygon, Point) {
        let (across, down) = (self.period.x, self.period.y);
        let candidates = self.polygons.iter().map(|polygon| {
            let periods = (at - polygon.centre).stretched(across.recip(), down.recip());
            let middle = point(0.5, 0.5);
            let local = ((periods + middle).cell().1 - middle).stretched(across, down);
            // An edge is where a point has equal powers to the circles around two polygons.
            (local.dot(local) - polygon.radius * polygon.radius, polygon, local)
        });
        let (_, polygon, local) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)).expect("polygons");
        (polygon, local)
    }
}

/// The face of a piece: no two take the glaze alike, or lie at quite the same tilt.
fn fired(colour: Colour, local: Point, mut dice: Dice, unevenness: f32) -> Spot {
    let own = local + dice.place();
    Spot {
        colour: colour.deepened(unevenness * (dice.roll() + 0.8 * cloud(own * 1.6))),
        height: 0.8 * swell(own) + 0.025 * local.dot(dice.point()),
        gloss: 0.32,
    }
}

pub fn stars(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&MOSAICS, number);
    let tiling = match number % 4 {
        0 => Tiling::octagons(rng.pick(&[107.0, 128.0, 160.0])),
        1 if rng.bool() => Tiling::hexagons(rng.pick(&[107.0, 128.0])),
        _ => Tiling::dodecagons(rng.pick(&[213.0, 256.0]), rng.pick(&[4, 5, 5])),
    };
    // A colour for each ring from the outside in, and then for the stars of the small polygons.
    let mut ink = if rng.odds(0.8) { 0 } else { 1 };
    let inks: [Colour; 7] = std::array::from_fn(|_| {
        let colour = palette.colour(ink);
        ink = rng.other_than(ink, palette.count());
        colour
    });
    let dice = Dice::new(rng.u32(..));
    let joint = Joint { colour: hex(0xe9e0cc), reach: rng.pick(&[0.7, 0.7, 2.2]), depth: 0.8 };
    Material::new([palette.name(), tiling.name, "zellige"], move |at: Point| {
        let (polygon, local) = tiling.locate(at);
        let Cut { ring, piece, origin, inset } = polygon.cut(local);
        let is_small = ring > 0 && polygon.lines.len() < tiling.polygons[0].lines.len();
        let colour = inks[if is_small { polygon.lines.len() } else { ring }];
        let anchor = at - local + origin;
        // The nudge keeps an anchor that lies on a whole pixel from rounding both ways.
        let dice = dice.at((anchor + point(0.37, 0.37)).cell().0).at((piece, 0));
        joint.beside(fired(colour, at - anchor, dice, 0.17), inset + 0.4 * swell(at * 3.0), at)
    })
}

pub fn plain(number: usize, rng: &mut Rng) -> Material {
    let palette = in_turn(&FIELDS, number);
    let (bond, width, ratio) = in_turn(
        &[
            (Bond::Scale, 92.0, 1),
            (Bond::Herringbone, 32.0, 4),
            (Bond::Stack, 64.0, 1),
            (Bond::Hexagon, 70.0, 1),
            (Bond::Scale, 64.0, 1),
            (Bond::Running, 48.0, 3),
            (Bond::Chevron, 30.0, 4),
        ],
        number,
    );
    let dice = Dice::new(rng.u32(..));
    let joint = Joint { colour: hex(0xe6dfcf), reach: 1.1, depth: 1.5 };
    Material::new([palette.name(), bond.name(), "tiles"], move |at: Point| {
        let piece = bond.piece(at, width, ratio);
        let mut dice = dice.at(piece.id);
        let colour = palette.colour(0).mix(palette.colour(1), dice.roll().abs());
        let pooled = colour.deepened(0.25 * (1.0 - piece.inset / 8.0).max(0.0));
        joint.beside(fired(pooled, piece.local, dice, 0.2), piece.inset + 0.6 * swell(at * 2.0), at)
    })
}
