//! A picture at three scales, and the filter responses that the cues share.

use image::RgbImage;

use super::filters::{Mask, Response, ZERO, respond};
use crate::imaging::{Plane, halve, opponents};
use crate::method::similar::parameters::features::{LEAST_DEVIATION, STANDARD_DEVIATION};

/// Edges, lines and spots in each direction. Together they span every 3×3 filter that sums to 0.
pub const BANK: [Mask; 8] = [
    [[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]],
    [[-1, -2, -1], [0, 0, 0], [1, 2, 1]],
    [[-2, -1, 0], [-1, 0, 1], [0, 1, 2]],
    [[0, -1, -2], [1, 0, -1], [2, 1, 0]],
    [[1, -2, 1], [2, -4, 2], [1, -2, 1]],
    [[1, 2, 1], [-2, -4, -2], [1, 2, 1]],
    [[2, 0, -2], [0, 0, 0], [-2, 0, 2]],
    [[1, -2, 1], [-2, 4, -2], [1, -2, 1]],
];
/// The place in [`BANK`] of the filter for brightness that rises to the right.
pub const ACROSS: usize = 0;
/// The place in [`BANK`] of the filter for brightness that rises downwards.
pub const DOWN: usize = 1;
/// A pixel against its four nearest neighbours.
pub const SPOT: Mask = [[0, -2, 0], [-2, 8, -2], [0, -2, 0]];

/// Each level has half the width and height of the one before.
pub struct Pyramid {
    pub fine: Level,
    pub middle: Level,
    pub coarse: Level,
}

/// The picture at one scale.
pub struct Level {
    /// Luma, and the two signed planes of chroma.
    pub opponents: [Plane; 3],
    /// Luma at a standard brightness and contrast.
    pub grey: Plane,
    /// Its response to each filter of [`BANK`].
    pub bank: [Response; 8],
    /// Its response to [`SPOT`].
    pub spots: Response,
}

impl Pyramid {
    pub fn new(picture: &RgbImage) -> Self {
        let planes = opponents(picture);
        let fine = Level::new(standardised(&planes[0]), planes);
        let middle = fine.halved();
        Self { coarse: middle.halved(), middle, fine }
    }

    /// From fine to coarse.
    pub fn levels(&self) -> [&Level; 3] {
        [&self.fine, &self.middle, &self.coarse]
    }
}

impl Level {
    fn new(grey: Plane, opponents: [Plane; 3]) -> Self {
        Self {
            bank: BANK.map(|mask| respond(&grey, mask)),
            spots: respond(&grey, SPOT),
            opponents,
            grey,
        }
    }

    fn halved(&self) -> Self {
        Self::new(halve(&self.grey), self.opponents.each_ref().map(halve))
    }
}

fn standardised(luma: &Plane) -> Plane {
    let moment = |power: u32| {
        let sum: u32 = luma.bytes().iter().map(|&value| u32::from(value).pow(power)).sum();
        f64::from(sum) / luma.bytes().len() as f64
    };
    let (mean, mean_square) = (moment(1), moment(2));
    let gain =
        STANDARD_DEVIATION / ((mean_square - mean * mean).sqrt() as f32).max(LEAST_DEVIATION);
    let table: [u8; 256] = std::array::from_fn(|value| {
        ((value as f32 - mean as f32) * gain + f32::from(ZERO)).round() as u8
    });
    luma.map(|value| table[usize::from(value)])
}
