//! Reads a plane between its pixels: a tent filter, and then bilinear interpolation.

use super::{FloatPlane, Plane};

/// A plane blurred enough that every fourth pixel tells all, so it can be read between pixels.
pub struct Blurred {
    width: usize,
    height: usize,
    /// In 256ths of a grey level.
    values: Vec<u16>,
}

const TENT: [u16; 7] = [1, 2, 3, 4, 3, 2, 1];
const REACH: usize = TENT.len() / 2;

impl Blurred {
    pub fn new(plane: &Plane) -> Self {
        let (width, height) = (plane.size().width as usize, plane.size().height as usize);
        let mut values = vec![0; width * height];
        let mut line = vec![0; width + 2 * REACH];
        for (y, blurred) in values.chunks_exact_mut(width).enumerate() {
            line.fill(0);
            for (tap, weight) in TENT.into_iter().enumerate() {
                let row = plane.row((y + tap).saturating_sub(REACH).min(height - 1) as u32);
                for (sum, &pixel) in line[REACH..].iter_mut().zip(row) {
                    *sum += weight * u16::from(pixel);
                }
            }
            let (first, last) = (line[REACH], line[REACH + width - 1]);
            line[..REACH].fill(first);
            line[REACH + width..].fill(last);
            for (tap, weight) in TENT.into_iter().enumerate() {
                for (sum, &column) in blurred.iter_mut().zip(&line[tap..]) {
                    *sum += weight * column;
                }
            }
        }
        Self { width, height, values }
    }

    /// Calls `visit` with the grey level at each crossing of the axes, row by row, and with its
    /// slopes to the right and downwards, in grey levels a sample.
    #[inline(always)]
    pub fn visit(
        &self,
        across: SampleAxis,
        down: SampleAxis,
        mut visit: impl FnMut(usize, usize, [f32; 3]),
    ) {
        let columns: Vec<_> = across.positions(self.width).collect();
        let pitch = [across.pitch * self.width as f32, down.pitch * self.height as f32];
        for (y, (top, lower)) in down.positions(self.height).enumerate() {
            let (upper_row, lower_row) = self.values[top * self.width..].split_at(self.width);
            for (x, &(left, right)) in columns.iter().enumerate() {
                let level = |row: &[u16], x: usize| f32::from(row[x]) / 256.0;
                let (a, b) = (level(upper_row, left), level(upper_row, left + 1));
                let (c, d) = (level(lower_row, left), level(lower_row, left + 1));
                let (above, below) = (a + (b - a) * right, c + (d - c) * right);
                let rightwards = (b - a) + ((d - c) - (b - a)) * lower;
                let value = above + (below - above) * lower;
                visit(x, y, [value, rightwards * pitch[0], (below - above) * pitch[1]]);
            }
        }
    }

    /// The grey level at one place, in fractions of the sides.
    #[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
    #[inline]
    pub fn at(&self, across: f32, down: f32) -> f32 {
        let ((left, right), (top, lower)) =
            (position(across, self.width), position(down, self.height));
        let square = &self.values[top * self.width + left..][..self.width + 2];
        let [a, b, c, d] = [0, 1, self.width, self.width + 1].map(|at| f32::from(square[at]));
        let (above, below) = (a + (b - a) * right, c + (d - c) * right);
        (above + (below - above) * lower) / 256.0
    }

    /// The grey levels alone.
    pub fn sample(&self, across: SampleAxis, down: SampleAxis) -> FloatPlane {
        let mut values = Vec::with_capacity(across.count * down.count);
        self.visit(across, down, |_, _, [value, ..]| values.push(value));
        FloatPlane { width: across.count, height: down.count, values }
    }
}

/// Evenly spaced places along one side of a picture, in fractions of that side.
#[derive(Clone, Copy)]
pub struct SampleAxis {
    pub first: f32,
    pub pitch: f32,
    pub count: usize,
}

impl SampleAxis {
    /// `count` places around the middle of a side that is `extent` spacings long.
    pub fn centred(count: usize, extent: f32) -> Self {
        Self { first: 0.5 - (count - 1) as f32 / 2.0 / extent, pitch: 1.0 / extent, count }
    }

    fn positions(self, pixels: usize) -> impl Iterator<Item = (usize, f32)> {
        (0..self.count).map(move |sample| position(self.first + sample as f32 * self.pitch, pixels))
    }
}

/// The pixel before a place, and how far that lies towards the next.
#[inline(always)]
fn position(fraction: f32, pixels: usize) -> (usize, f32) {
    let place = fraction * pixels as f32 - 0.5;
    let before = (place as usize).min(pixels - 2);
    (before, (place - before as f32).clamp(0.0, 1.0))
}
