//! A small grey picture whose levels need not be whole.

use std::ops::Range;

/// Grey levels, row by row.
#[derive(Clone, Debug)]
pub struct FloatPlane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl FloatPlane {
    /// One row.
    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// A copy of a part that lies inside the plane.
    pub fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let mut values = Vec::with_capacity(columns.len() * rows.len());
        rows.clone().for_each(|y| values.extend_from_slice(&self.row(y)[columns.clone()]));
        Self { width: columns.len(), height: rows.len(), values }
    }
}
