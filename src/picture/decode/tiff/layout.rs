//! How a page is cut into chunks: strips or tiles, of whole pixels or of one channel each.

use super::depth::Depth;
use super::directory::{Directory, invalid};
use super::tag::Tag;
use crate::geometry::{Rect, Size};
use crate::picture::decoder::Fault;

const PLANAR: u32 = 2;
/// More than an imaging spectrometer has bands.
const MOST_SAMPLES: usize = 1024;

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    /// Tiles are stored whole, even where they reach past the page. The last strip may be short.
    pub chunk: Size,
    /// In a pixel.
    pub samples: usize,
    pub is_planar: bool,
    pub depth: Depth,
}

impl Layout {
    pub fn read(directory: &Directory) -> Result<Self, Fault> {
        let required =
            |x, y| Ok::<_, Fault>(Size::new(directory.required(x)?, directory.required(y)?));
        let size = required(Tag::ImageWidth, Tag::ImageLength)?;
        let chunk = if directory.has(Tag::TileWidth) {
            required(Tag::TileWidth, Tag::TileLength)?
        } else {
            let rows = directory.hint(Tag::RowsPerStrip).filter(|&rows| rows > 0);
            Size::new(size.width, rows.unwrap_or(u32::MAX).min(size.height))
        };
        let samples = directory.number(Tag::SamplesPerPixel)?.unwrap_or(1) as usize;
        if !(1..=MOST_SAMPLES).contains(&samples) {
            return Err(invalid(Tag::SamplesPerPixel));
        } else if directory.hint(Tag::ImageDepth) > Some(1) {
            return Err(Fault::Unsupported("a volume".into()));
        }
        let is_planar = match directory.number(Tag::PlanarConfiguration)? {
            _ if samples == 1 => false,
            Some(configuration @ ..=PLANAR) => configuration == PLANAR,
            Some(_) => return Err(invalid(Tag::PlanarConfiguration)),
            None => false,
        };
        Ok(Self { size, chunk, samples, is_planar, depth: Depth::read(directory, samples)? })
    }

    /// The samples of a pixel that one chunk holds.
    pub fn chunk_samples(&self) -> usize {
        if self.is_planar { 1 } else { self.samples }
    }

    /// The bytes in a chunk's row, which starts on a new byte.
    pub fn row_bytes(&self) -> u64 {
        let pixel_bits = self.chunk_samples() as u64 * u64::from(self.depth.bits);
        (u64::from(self.chunk.width) * pixel_bits).div_ceil(8)
    }

    pub fn chunk_bytes(&self) -> u64 {
        self.row_bytes().saturating_mul(self.chunk.height.into())
    }

    pub fn chunk_count(&self) -> u64 {
        self.grid().pixels().saturating_mul((self.samples / self.chunk_samples()) as u64)
    }

    /// The first sample that a chunk holds of each pixel, and the part of the page that it shows.
    pub fn place(&self, index: usize) -> (usize, Rect) {
        let (index, grid) = (index as u64, self.grid());
        let (plane, cell) = (index / grid.pixels(), index % grid.pixels());
        let x = (cell % u64::from(grid.width)) as u32 * self.chunk.width;
        let y = (cell / u64::from(grid.width)) as u32 * self.chunk.height;
        let width = self.chunk.width.min(self.size.width - x);
        let height = self.chunk.height.min(self.size.height - y);
        (plane as usize, Rect::new(x, y, width, height))
    }

    fn grid(&self) -> Size {
        let Self { size, chunk, .. } = self;
        Size::new(size.width.div_ceil(chunk.width), size.height.div_ceil(chunk.height))
    }
}
