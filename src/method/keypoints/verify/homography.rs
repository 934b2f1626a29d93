//! The map between two views of a flat thing.

use crate::method::keypoints::correspondence::Correspondence;
use crate::method::keypoints::parameters::alignment::{FLATNESS, STIFFNESS};
use crate::method::point::Point;

/// A 3×3 matrix that acts on (x, y, 1). What the camera sees has a positive third number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homography(pub [[f32; 3]; 3]);

impl Homography {
    /// The least-squares map from the query to the picture. It leans towards a turn and a resize,
    /// so that a few pairs, or pairs on one line, do not give a wild one.
    pub fn fit(pairs: &[Correspondence]) -> Option<Self> {
        let from = Self::normalising(pairs.iter().map(|pair| pair.from.place))?;
        let to = Self::normalising(pairs.iter().map(|pair| pair.to.place))?;
        // The normal equations, with their right-hand side as a ninth column.
        let mut system = [[0.0; 9]; 8];
        let mut add = |equation: [f32; 9], weight: f32| {
            for (row, &factor) in system.iter_mut().zip(&equation).filter(|it| *it.1 != 0.0) {
                row.iter_mut().zip(equation).for_each(|(sum, term)| *sum += weight * factor * term);
            }
        };
        for pair in pairs {
            let (Point { x, y }, Point { x: u, y: v }) =
                (from.apply(pair.from.place)?, to.apply(pair.to.place)?);
            add([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u], 1.0);
            add([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v], 1.0);
        }
        add([1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0], STIFFNESS);
        add([0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0], STIFFNESS);
        add([0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0], FLATNESS);
        add([0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0], FLATNESS);
        let [a, b, c, d, e, f, g, h] = solve(system)?;
        Some(to.inverse()?.after(Self([[a, b, c], [d, e, f], [g, h, 1.0]])).after(from))
    }

    /// `None` for a place beyond the horizon.
    #[inline]
    pub fn apply(&self, Point { x, y }: Point) -> Option<Point> {
        let [across, down, depth] = self.0.map(|[a, b, c]| a * x + b * y + c);
        (depth > 1e-4).then(|| Point::new(across / depth, down / depth))
    }

    /// Where small steps to the right and down lead, from a place whose image is `image`.
    #[inline]
    pub fn axes_at(&self, place: Point, image: Point) -> [Point; 2] {
        let [across, down, depth] = self.0;
        let nearness = 1.0 / (depth[0] * place.x + depth[1] * place.y + depth[2]);
        [0, 1].map(|axis| (Point::new(across[axis], down[axis]) - image * depth[axis]) * nearness)
    }

    /// `None` if the map mirrors or flattens.
    pub fn inverse(&self) -> Option<Self> {
        let cell = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |row: usize, column: usize| {
            cell(row + 1, column + 1) * cell(row + 2, column + 2)
                - cell(row + 1, column + 2) * cell(row + 2, column + 1)
        };
        let determinant: f32 = (0..3).map(|column| cell(0, column) * cofactor(0, column)).sum();
        (determinant > 1e-9)
            .then(|| Self::from_fn(|row, column| cofactor(column, row) / determinant))
    }

    /// The map that does `first`, and then this.
    pub fn after(self, first: Self) -> Self {
        Self::from_fn(|row, column| (0..3).map(|at| self.0[row][at] * first.0[at][column]).sum())
    }

    fn from_fn(cell: impl Fn(usize, usize) -> f32) -> Self {
        Self([0, 1, 2].map(|row| [0, 1, 2].map(|column| cell(row, column))))
    }

    /// The map that centres these places and brings their spread to 1 (Hartley, 1997).
    fn normalising(places: impl ExactSizeIterator<Item = Point> + Clone) -> Option<Self> {
        let share = 1.0 / places.len() as f32;
        let centre = places.clone().fold(Point::default(), |sum, place| sum + place) * share;
        let spread =
            (places.map(|place| (place - centre).squared_length()).sum::<f32>() * share).sqrt();
        let (gain, shift) = (1.0 / spread, centre * (-1.0 / spread));
        (spread > 1e-3).then_some(Self([
            [gain, 0.0, shift.x],
            [0.0, gain, shift.y],
            [0.0, 0.0, 1.0],
        ]))
    }
}

/// Gauss–Jordan elimination. Normal equations are positive definite, so they need no pivoting.
pub fn solve(mut system: [[f32; 9]; 8]) -> Option<[f32; 8]> {
    for at in 0..8 {
        let pivot = Some(system[at][at]).filter(|&pivot| pivot > 1e-6)?;
        let unit = system[at].map(|term| term / pivot);
        for row in &mut system {
            let factor = row[at];
            row.iter_mut().zip(unit).for_each(|(term, unit)| *term -= factor * unit);
        }
        system[at] = unit;
    }
    Some(system.map(|row| row[8]))
}
