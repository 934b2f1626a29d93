//! A canvas at three scales, and the filter responses that the aspects share.

use image::RgbImage;

use super::planes::{Mask, Response, ZERO, respond};
use crate::imaging::{Plane, halve, opponents};

/// The standard deviation that [`Scale::grey`] is brought to.
const CONTRAST: f32 = 40.0;
/// A picture with less deviation than this holds only noise, and is not stretched any further.
const FAINTEST: f32 = 4.0;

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

/// Each scale has half the width and height of the one before.
pub struct Pyramid {
    pub fine: Scale,
    pub middle: Scale,
    pub coarse: Scale,
}

/// The canvas at one scale.
pub struct Scale {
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
    pub fn new(canvas: &RgbImage) -> Self {
        let planes = opponents(canvas);
        let fine = Scale::new(standardised(&planes[0]), planes);
        let middle = fine.halved();
        Self { coarse: middle.halved(), middle, fine }
    }

    /// From fine to coarse.
    pub fn scales(&self) -> [&Scale; 3] {
        [&self.fine, &self.middle, &self.coarse]
    }
}

impl Scale {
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
    let gain = CONTRAST / ((mean_square - mean * mean).sqrt() as f32).max(FAINTEST);
    let table: [u8; 256] = std::array::from_fn(|value| {
        ((value as f32 - mean as f32) * gain + f32::from(ZERO)).round() as u8
    });
    luma.map(|value| table[usize::from(value)])
}
