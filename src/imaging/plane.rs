//! A picture of one byte a pixel, and the loop that runs a kernel over it.

use fearless_simd::{prelude::*, u8x32};

use crate::geometry::{Rect, Size};

/// How many pixels a kernel handles at once.
pub const LANES: usize = 32;

/// [`LANES`] pixels that lie side by side.
pub type Pixels<S> = u8x32<S>;

/// One byte a pixel, row by row: grey levels, filter responses or codes.
#[derive(Clone, Debug)]
pub struct Plane {
    size: Size,
    /// The pixels and then [`LANES`] spare bytes, so that no row needs a scalar tail.
    pub(super) padded: Vec<u8>,
}

impl Plane {
    /// A plane of zeros.
    pub fn blank(size: Size) -> Self {
        Self { size, padded: vec![0; size.pixels() as usize + LANES] }
    }

    /// A copy of `bytes`, which are exactly the rows of a picture of this size.
    pub fn new(size: Size, bytes: &[u8]) -> Self {
        assert_eq!(bytes.len() as u64, size.pixels());
        Self { size, padded: [bytes, &[0; LANES]].concat() }
    }

    /// The plane whose pixel (x, y) is `pixel(x, y)`.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> u8) -> Self {
        let mut padded = Vec::with_capacity(size.pixels() as usize + LANES);
        for y in 0..size.height {
            padded.extend((0..size.width).map(|x| pixel(x, y)));
        }
        padded.extend([0; LANES]);
        Self { size, padded }
    }

    /// The width and the height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All rows, end to end.
    pub fn bytes(&self) -> &[u8] {
        &self.padded[..self.padded.len() - LANES]
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.padded[..self.size.pixels() as usize]
    }

    /// One row.
    #[inline]
    pub fn row(&self, y: u32) -> &[u8] {
        let width = self.size.width as usize;
        &self.bytes()[y as usize * width..][..width]
    }

    /// A part that lies inside the plane.
    pub fn view(&self, part: Rect) -> View<'_> {
        assert!(part.right() <= self.size.width && part.bottom() <= self.size.height);
        let stride = self.size.width as usize;
        let padded = &self.padded[part.y as usize * stride + part.x as usize..];
        View { size: part.size(), stride, padded }
    }

    /// All of the plane.
    pub fn whole(&self) -> View<'_> {
        self.view(Rect::whole(self.size))
    }

    /// For each pixel that is at least `margin` from the border, the one `dx` right and `dy` down.
    ///
    /// The view is empty if no pixel is that far in.
    pub fn shifted(&self, margin: u32, (dx, dy): (i32, i32)) -> View<'_> {
        let inner = |side: u32| side.saturating_sub(2 * margin);
        let (width, height) = (inner(self.size.width), inner(self.size.height));
        if width == 0 || height == 0 {
            return self.view(Rect::new(0, 0, 0, 0));
        }
        let (x, y) = (margin.strict_add_signed(dx), margin.strict_add_signed(dy));
        self.view(Rect::new(x, y, width, height))
    }

    /// A copy of a part, with its edges repeated until both sides are at least `side`.
    pub fn cut_padded(&self, part: Rect, side: u32) -> Self {
        let size = Size::new(part.width.max(side), part.height.max(side));
        let source =
            |at: u32, padded: u32, real: u32| at.saturating_sub((padded - real) / 2).min(real - 1);
        Self::from_fn(size, |x, y| {
            let row = self.row(part.y + source(y, size.height, part.height));
            row[(part.x + source(x, size.width, part.width)) as usize]
        })
    }

    /// A copy inside a frame of one value.
    pub fn framed(&self, thickness: u32, value: u8) -> Self {
        let size = Size::new(self.size.width + 2 * thickness, self.size.height + 2 * thickness);
        let mut padded = vec![value; size.pixels() as usize + LANES];
        let rows = padded.chunks_mut(size.width as usize).skip(thickness as usize);
        for (to, from) in rows.zip(self.whole().rows()) {
            to[thickness as usize..][..from.len()].copy_from_slice(from);
        }
        Self { size, padded }
    }

    /// A copy with its outermost pixels repeated once all round, so that each has a 3×3 window.
    pub fn bordered(&self) -> Self {
        let size = Size::new(self.size.width + 2, self.size.height + 2);
        let mut padded = Vec::with_capacity(size.pixels() as usize + LANES);
        for y in 0..size.height {
            let row = self.row(y.saturating_sub(1).min(self.size.height - 1));
            padded.push(row[0]);
            padded.extend_from_slice(row);
            padded.push(row[row.len() - 1]);
        }
        padded.extend([0; LANES]);
        Self { size, padded }
    }

    /// The plane with `function` applied to every pixel.
    pub fn map(&self, function: impl Fn(u8) -> u8) -> Self {
        Self { size: self.size, padded: self.padded.iter().map(|&pixel| function(pixel)).collect() }
    }

    /// Room for whole vectors, from the pixel with this number on.
    #[inline(always)]
    pub(super) fn vectors_mut(&mut self, first: usize, count: usize) -> &mut [[u8; LANES]] {
        &mut self.padded[first..].as_chunks_mut().0[..count]
    }
}

/// A rectangle within a [`Plane`].
#[derive(Clone, Copy)]
pub struct View<'a> {
    size: Size,
    stride: usize,
    padded: &'a [u8],
}

impl<'a> View<'a> {
    /// The width and the height.
    pub fn size(self) -> Size {
        self.size
    }

    /// The rows, from the top.
    #[inline(always)]
    pub fn rows(self) -> impl Iterator<Item = &'a [u8]> {
        let Size { width, height } = self.size;
        (0..height as usize).map(move |y| &self.padded[y * self.stride..][..width as usize])
    }

    #[inline(always)]
    fn vectors(self, y: usize, count: usize) -> &'a [[u8; LANES]] {
        &self.padded[y * self.stride..].as_chunks().0[..count]
    }
}

/// Runs a kernel over `N` views of one size, and gathers its results in `M` planes of that size.
///
/// Call it inside `dispatch!`, with an `#[inline(always)]` closure.
#[inline(always)]
pub fn zip<S: Simd, const N: usize, const M: usize>(
    simd: S,
    views: [View; N],
    kernel: impl Fn([Pixels<S>; N]) -> [Pixels<S>; M],
) -> [Plane; M] {
    let size = views[0].size;
    assert!(views.iter().all(|view| view.size == size));
    let mut planes = [size; M].map(Plane::blank);
    // A row's last vector spills into the next row, which then overwrites the excess.
    let (width, count) = (size.width as usize, (size.width as usize).div_ceil(LANES));
    for y in 0..size.height as usize {
        let mut from = [&[][..]; N];
        for (row, view) in from.iter_mut().zip(&views) {
            *row = view.vectors(y, count);
        }
        let mut to: [&mut [_]; M] = std::array::from_fn(|_| Default::default());
        for (row, plane) in to.iter_mut().zip(&mut planes) {
            *row = plane.vectors_mut(y * width, count);
        }
        for x in 0..count {
            let mut pixels = [Pixels::splat(simd, 0); N];
            for (vector, row) in pixels.iter_mut().zip(&from) {
                *vector = Pixels::load_array_ref(simd, &row[x]);
            }
            for (row, vector) in to.iter_mut().zip(&kernel(pixels)) {
                vector.store_array(&mut row[x]);
            }
        }
    }
    planes
}

/// How far apart each two pixels are.
#[inline(always)]
pub fn abs_diff<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.saturating_sub(b) | b.saturating_sub(a)
}
