//! Halving, through the filter 1 3 3 1 across and down, with the edges repeated.

use fearless_simd::{dispatch, prelude::*, u16x16};

use super::{FloatPlane, LANES, Pixels, Plane};
use crate::geometry::Size;
use crate::simd;

/// The plane, and then each half of the one before until a side is `short_side` or less.
pub fn pyramid(base: FloatPlane, short_side: usize) -> impl Iterator<Item = FloatPlane> {
    std::iter::successors(Some(base), move |plane| {
        (plane.width.min(plane.height) > short_side).then(|| halve_floats(plane))
    })
}

/// The plane at half its even width and height.
pub fn halve(plane: &Plane) -> Plane {
    let size = Size::new(plane.size().width / 2, plane.size().height / 2);
    let (width, stride) = (size.width as usize, plane.size().width as usize + 2);
    let from = plane.bordered().padded;
    // A row's last vector spills into the next row, which then overwrites the excess.
    let mut to = Plane::blank(size);
    dispatch!(simd::level(), simd => {
        for y in 0..size.height as usize {
            for x in (0..width).step_by(LANES / 2) {
                let mut rows = [u16x16::splat(simd, 0); 4];
                for (below, sum) in rows.iter_mut().enumerate() {
                    let row = &from[(2 * y + below) * stride + 2 * x..][..LANES + 2];
                    let left: u16x16<_> = Pixels::from_slice(simd, &row[..LANES]).bitcast();
                    let right: u16x16<_> = Pixels::from_slice(simd, &row[2..]).bitcast();
                    *sum = (left & 0xff) + ((left >> 8) + (right & 0xff)) * 3 + (right >> 8);
                }
                let (low, high) = ((rows[0] + (rows[1] + rows[2]) * 3 + rows[3] + 32) >> 6).split();
                low.narrow(high).store_slice(&mut to.padded[y * width + x..][..LANES / 2]);
            }
        }
    });
    to
}

/// [`halve`] without its rounding. This is the tent of [`Blurred`](super::Blurred) at twice the
/// spacing, so a level can be compared with samples of one.
fn halve_floats(plane: &FloatPlane) -> FloatPlane {
    let taps = |at: usize, side: usize| {
        [(2 * at).saturating_sub(1), 2 * at, 2 * at + 1, (2 * at + 2).min(side - 1)]
    };
    let tent = |[a, b, c, d]: [f32; 4]| (a + d + 3.0 * (b + c)) / 8.0;
    let (width, height) = (plane.width / 2, plane.height / 2);
    let mut values = Vec::with_capacity(width * height);
    let mut line = vec![0.0; plane.width];
    for y in 0..height {
        let [a, b, c, d] = taps(y, plane.height).map(|y| plane.row(y));
        for (x, value) in line.iter_mut().enumerate() {
            *value = tent([a[x], b[x], c[x], d[x]]);
        }
        values.extend((0..width).map(|x| tent(taps(x, plane.width).map(|x| line[x]))));
    }
    FloatPlane { width, height, values }
}
