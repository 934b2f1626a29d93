//! Finds a tile or a cloth that lies on a floor: the four-sided area whose colours and roughness
//! differ most from those around it.
//!
//! As in GrabCut, the two areas give each cell its odds of being inside, and the odds give better
//! areas.

use image::RgbImage;

use super::quadrilateral::Quadrilateral;
use crate::geometry::Size;
use crate::imaging::{Plane, halve, opponents};
use crate::method::point::Point;
use crate::method::similar::features::roughness;
use crate::method::similar::parameters::swatch::*;

/// Levels of a channel that share a bin.
const BIN: usize = 4;
const BINS: usize = 256 / BIN;
/// The pixels along a side of a cell.
const CELL: f32 = 4.0;

/// A flat thing in the middle of a picture.
pub struct Swatch {
    /// In long sides of the picture.
    pub outline: Quadrilateral,
    /// How many more of the cells inside than of those outside look like the inside, as a share.
    pub separation: f32,
}

impl Swatch {
    pub fn find(pixels: &RgbImage) -> Option<Self> {
        let whole = Size::from(pixels.dimensions());
        if whole.width.min(whole.height) < SHORTEST_SIDE {
            return None;
        }
        let channels = channels(pixels);
        let size = channels[0].size();
        let corner = Point::new(size.width as f32, size.height as f32);
        let (mut outline, mut floor_edge) = (
            Quadrilateral::middle(corner, FIRST_INSIDE),
            Quadrilateral::middle(corner, FIRST_OUTSIDE),
        );
        let mut odds = Vec::new();
        for _ in 0..ROUNDS {
            odds = log_odds(&channels, &outline.mask(size), &floor_edge.mask(size));
            outline = RowSums::new(&odds, size).climb(outline);
            floor_edge = outline;
        }

        let (mut cells, mut like_inside) = ([0.0; 2], [0.0; 2]);
        for (&is_inside, &odds) in outline.mask(size).iter().zip(&odds) {
            cells[usize::from(is_inside)] += 1.0;
            like_inside[usize::from(is_inside)] += f32::from(u8::from(odds > 0.0));
        }
        let separation = like_inside[1] / cells[1] - like_inside[0] / cells[0];
        let outline = Quadrilateral(outline.0.map(|it| it * (CELL / whole.long_side() as f32)));
        SHARES.contains(&(cells[1] / odds.len() as f32)).then_some(Self { outline, separation })
    }
}

/// For each cell: its luma and chroma, and how rough they are at two scales.
fn channels(pixels: &RgbImage) -> Vec<Plane> {
    let mut channels = Vec::new();
    for (at, fine) in opponents(pixels).iter().enumerate() {
        let middle = halve(fine);
        channels.extend([halve(&middle), halve(&roughness(&middle))]);
        if at == 0 {
            channels.push(halve(&halve(&roughness(fine))));
        }
    }
    channels
}

/// How much likelier each cell is within the `inside` than beyond the `floor_edge`, as if its
/// channels were independent.
fn log_odds(channels: &[Plane], inside: &[bool], floor_edge: &[bool]) -> Vec<f32> {
    let mut odds = vec![0.0; inside.len()];
    for levels in channels.iter().map(Plane::bytes) {
        let (swatch, floor) =
            (histogram(levels, inside, true), histogram(levels, floor_edge, false));
        let by_bin: [f32; BINS] = std::array::from_fn(|bin| libm::logf(swatch[bin] / floor[bin]));
        odds.iter_mut()
            .zip(levels)
            .for_each(|(sum, &level)| *sum += by_bin[usize::from(level) / BIN]);
    }
    odds.iter_mut().for_each(|sum| *sum = sum.clamp(-SUREST, SUREST));
    odds
}

/// The share of each bin among the cells on one side of a mask.
fn histogram(levels: &[u8], mask: &[bool], side: bool) -> [f32; BINS] {
    let mut counts = [0_u32; BINS];
    for (&level, &it) in levels.iter().zip(mask) {
        counts[usize::from(level) / BIN] += u32::from(it == side);
    }
    let total = counts.iter().sum::<u32>().max(1) as f32;
    counts.map(|count| count as f32 / total + LEAST_SHARE)
}

/// The running sum of the odds along each row, so that an area's sum takes only a walk around it.
struct RowSums {
    size: Size,
    sums: Vec<f32>,
}

impl RowSums {
    fn new(odds: &[f32], size: Size) -> Self {
        let mut sums = Vec::new();
        for row in odds.chunks(size.width as usize) {
            sums.push(0.0);
            sums.extend(row.iter().scan(0.0, |sum, odds| {
                *sum += odds;
                Some(*sum)
            }));
        }
        Self { size, sums }
    }

    fn within(&self, outline: Quadrilateral) -> f32 {
        let (mut total, stride) = (0.0, self.size.width as usize + 1);
        outline.cross_rows(|row, column, sign| total += sign * self.sums[row * stride + column]);
        total
    }

    /// Moves corners and sides in ever smaller steps, for as long as the sum within grows.
    fn climb(&self, mut outline: Quadrilateral) -> Quadrilateral {
        let corner = Point::new(self.size.width as f32, self.size.height as f32);
        let mut best = self.within(outline);
        for step in STEPS {
            let ways = [(step, 0.0), (0.0, step), (-step, 0.0), (0.0, -step)];
            let mut before = f32::MIN;
            while best > before {
                before = best;
                for (moved, first) in (0..8).map(|at| (2 - at / 4, at % 4)) {
                    for (x, y) in ways {
                        let mut tried = outline;
                        for at in first..first + moved {
                            let to = tried.0[at % 4] + Point::new(x, y);
                            tried.0[at % 4] =
                                Point::new(to.x.clamp(0.0, corner.x), to.y.clamp(0.0, corner.y));
                        }
                        let sum = if tried.is_squarish() { self.within(tried) } else { best };
                        if sum > best {
                            (outline, best) = (tried, sum);
                        }
                    }
                }
            }
        }
        outline
    }
}
