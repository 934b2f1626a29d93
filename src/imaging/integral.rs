//! The integral image, or summed-area table, which gives the sum over any window in four loads.

/// At each corner between pixels, the sum of the values above and left of it.
///
/// Sums may wrap: that over a window is still exact if it fits in `T`.
#[derive(Default)]
pub struct Integral<T> {
    stride: usize,
    corners: Vec<T>,
}

impl<T: Copy + Default> Integral<T> {
    /// Sums these rows anew, reusing the memory.
    ///
    /// The table has a first row of zeros and `stride` corners a row. Zeros also lead any row that
    /// has fewer values than that. `spare` corners follow, for the last vector of a kernel to read.
    #[inline(always)]
    pub fn fill(
        &mut self,
        stride: usize,
        rows: impl ExactSizeIterator<Item: ExactSizeIterator<Item = T>>,
        spare: usize,
        add: impl Fn(T, T) -> T,
    ) {
        self.stride = stride;
        self.corners.resize(stride * (rows.len() + 1) + spare, T::default());
        let (mut above, mut rest) = self.corners.split_at_mut(stride);
        above.fill(T::default());
        for values in rows {
            let row;
            (row, rest) = rest.split_at_mut(stride);
            let border = stride - values.len();
            row[..border].fill(T::default());
            let mut sum = T::default();
            for ((corner, &above), value) in
                row[border..].iter_mut().zip(&above[border..]).zip(values)
            {
                sum = add(sum, value);
                *corner = add(sum, above);
            }
            above = row;
        }
    }

    /// The top left, top right, bottom left and bottom right corners of every window of one size.
    ///
    /// The table is taken as one long row, so that a kernel needs one loop: the window at column
    /// `x` and row `y` is at `y * stride + x` in each. Those that wrap around the edge mean nothing.
    #[inline(always)]
    pub fn windows(&self, width: usize, height: usize) -> [&[T]; 4] {
        let (all, below) = (&self.corners[..], height * self.stride);
        [all, &all[width..], &all[below..], &all[below + width..]]
    }
}
