//! How the grey levels of two pictures, and their gradients, vary together in one small square.

use crate::imaging::FloatPlane;

/// What is measured at each sample of each picture.
#[derive(Clone, Copy)]
pub enum Series {
    Level,
    Across,
    Down,
}

impl Series {
    pub const GRADIENTS: [Self; 2] = [Self::Across, Self::Down];
}

/// Each picture's three series, and a spare to fill a vector.
const STRIDE: usize = 4;
const WIDTH: usize = 2 * STRIDE;

#[derive(Clone, Copy)]
pub struct Cell {
    pub means: [f32; 2],
    pub lightest: [f32; 2],
    covariances: [[f32; WIDTH]; WIDTH],
}

impl Cell {
    /// The `side`² samples from the one after `start`, both ways. `None` if the second plane has
    /// no number at a corner, which for a convex overlap stands for any sample.
    pub fn new(planes: [&FloatPlane; 2], [left, top]: [usize; 2], side: usize) -> Option<Self> {
        let row = |picture: usize, y: usize| &planes[picture].row(top + y)[left..][..side + 2];
        if [0, side + 1].iter().any(|&y| (row(1, y)[0] + row(1, y)[side + 1]).is_nan()) {
            return None;
        }
        // Levels are taken from one of their own, or rounding would swamp a faint variance.
        let bases = [0, 1].map(|picture| row(picture, 1)[1]);
        let (mut sums, mut products) = ([0.0; WIDTH], [[0.0; WIDTH]; WIDTH]);
        let mut lightest = bases;
        for y in 1..=side {
            let rows = [0, 1].map(|picture| [y - 1, y, y + 1].map(|y| row(picture, y)));
            for x in 1..=side {
                let mut terms = [0.0; WIDTH];
                for (picture, [above, here, below]) in rows.into_iter().enumerate() {
                    let (across, down) = (here[x + 1] - here[x - 1], below[x] - above[x]);
                    let series = [here[x] - bases[picture], across / 2.0, down / 2.0];
                    terms[picture * STRIDE..][..series.len()].copy_from_slice(&series);
                    lightest[picture] = lightest[picture].max(here[x]);
                }
                for ((sum, products), term) in sums.iter_mut().zip(&mut products).zip(terms) {
                    *sum += term;
                    products.iter_mut().zip(terms).for_each(|(sum, other)| *sum += term * other);
                }
            }
        }
        let share = 1.0 / (side * side) as f32;
        let means = sums.map(|sum| sum * share);
        let covariances = std::array::from_fn(|a| {
            std::array::from_fn(|b| products[a][b] * share - means[a] * means[b])
        });
        Some(Self { means: [bases[0] + means[0], bases[1] + means[STRIDE]], lightest, covariances })
    }

    /// Of a series of each picture with a series of each: `[a][b]` is of `one` in picture `a`.
    pub fn covariances(&self, one: Series, other: Series) -> [[f32; 2]; 2] {
        [0, STRIDE]
            .map(|a| [0, STRIDE].map(|b| self.covariances[a + one as usize][b + other as usize]))
    }

    /// The standard deviation of a series in each picture.
    pub fn deviations(&self, series: Series) -> [f32; 2] {
        let [[first, _], [_, second]] = self.covariances(series, series);
        [first, second].map(|variance| variance.max(1e-6).sqrt())
    }

    /// Of a series in one picture with the same in the other.
    pub fn correlation(&self, series: Series) -> f32 {
        let [first, second] = self.deviations(series);
        self.covariances(series, series)[0][1] / (first * second)
    }
}
