//! A rectangle as a camera sees it, and the way back to the rectangle.

use image::RgbImage;

use crate::geometry::Size;
use crate::method::point::Point;
use crate::method::similar::parameters::swatch::{
    AREA, FOCAL_LENGTH, INSET, LEAST_CELLS, LEAST_SINE,
};

/// Four corners, clockwise from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quadrilateral(pub [Point; 4]);

impl Quadrilateral {
    /// The middle of a picture with this bottom right corner, with a share of each of its sides.
    pub fn middle(corner: Point, share: f32) -> Self {
        let signs = [(-share, -share), (share, -share), (share, share), (-share, share)];
        Self(signs.map(|(x, y)| Point::new(corner.x * (1.0 + x), corner.y * (1.0 + y)) * 0.5))
    }

    /// Whether every corner is about as near a right angle as perspective leaves it, and every
    /// side spans some cells.
    pub fn is_squarish(self) -> bool {
        (0..4).all(|at| {
            let [a, b, c] = [0, 1, 2].map(|next| self.0[(at + next) % 4]);
            let [side, next] = [b - a, c - b].map(|it| it.squared_length().sqrt());
            side >= LEAST_CELLS && (b - a).cross(c - b) > LEAST_SINE * side * next
        })
    }

    /// Calls `visit` wherever a side crosses the middle of a row of unit squares, with the number
    /// of squares to the left, and 1 on the right side or −1 on the left.
    #[inline(always)]
    pub fn cross_rows(self, mut visit: impl FnMut(usize, usize, f32)) {
        for (from, to) in (0..4).map(|at| (self.0[at], self.0[(at + 1) % 4])) {
            let (top, bottom, sign) =
                if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
            let slope = (bottom.x - top.x) / (bottom.y - top.y);
            for row in (top.y + 0.5) as usize..(bottom.y + 0.5) as usize {
                visit(row, (top.x + (row as f32 + 0.5 - top.y) * slope + 0.5) as usize, sign);
            }
        }
    }

    /// Row by row, whether each unit square of a grid around it is inside.
    pub fn mask(self, size: Size) -> Vec<bool> {
        let (mut mask, width) = (vec![false; size.pixels() as usize], size.width as usize);
        self.cross_rows(|row, column, _| {
            mask[row * width..][..column].iter_mut().for_each(|it| *it ^= true)
        });
        mask
    }

    /// What lies inside, as seen from straight above. The corners are in long sides of the photo.
    pub fn rectify(self, photo: &RgbImage) -> RgbImage {
        let middle = Point::corner_of(photo.dimensions().into()) * 0.5;
        let [across, down, origin] = Self(self.0.map(|it| it - middle)).rays();
        let length =
            |(way, depth): Ray| (way.squared_length() + (FOCAL_LENGTH * depth).powi(2)).sqrt();
        let aspect = length(across) / length(down);
        let (width, height) = ((AREA * aspect).sqrt().ceil(), (AREA / aspect).sqrt().ceil());

        let scale = photo.width().max(photo.height()) as f32;
        let along = |at: u32, side: f32| INSET + (1.0 - 2.0 * INSET) * (at as f32 + 0.5) / side;
        RgbImage::from_fn(width as u32, height as u32, |x, y| {
            let (u, v) = (along(x, width), along(y, height));
            let nearness = 1.0 / (origin.1 + across.1 * u + down.1 * v);
            let place = (origin.0 + across.0 * u + down.0 * v) * nearness + middle;
            sample(photo, place * scale).into()
        })
    }

    /// The columns of the homography from the unit square (Heckbert, 1989).
    fn rays(self) -> [Ray; 3] {
        let [a, b, c, d] = self.0;
        let (excess, determinant) = (a - b + c - d, (b - c).cross(d - c));
        let (g, h) = (excess.cross(d - c) / determinant, (b - c).cross(excess) / determinant);
        [(b - a + b * g, g), (d - a + d * h, h), (a, 1.0)]
    }
}

/// Homogeneous coordinates.
type Ray = (Point, f32);

/// Bilinear interpolation, in 256ths of a pixel.
#[inline(always)]
fn sample(pixels: &RgbImage, place: Point) -> [u8; 3] {
    let split = |at: f32, side: u32| {
        let fine = (((at - 0.5) * 256.0) as u32).min((side - 1) * 256 - 1);
        (fine as usize / 256, fine % 256)
    };
    let ((x, right), (y, lower)) =
        (split(place.x, pixels.width()), split(place.y, pixels.height()));
    let (all, width) = (pixels.as_chunks::<3>().0, pixels.width() as usize);
    let around = &all[y * width + x..][..width + 2];
    // The three channels lie side by side in one number, 21 bits each.
    let spread = |[r, g, b]: [u8; 3]| u64::from(r) | u64::from(g) << 21 | u64::from(b) << 42;
    let weights = [
        (256 - right) * (256 - lower),
        right * (256 - lower),
        (256 - right) * lower,
        right * lower,
    ];
    let mut sum = spread([1; 3]) << 12;
    for (at, weight) in [0, 1, width, width + 1].into_iter().zip(weights) {
        sum += spread(around[at]) * u64::from(weight >> 3);
    }
    [13, 34, 55].map(|shift| (sum >> shift) as u8)
}
