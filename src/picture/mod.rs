//! What upright sRGB pixels do these bytes show, at working size?
//!
//! The answer depends on nothing but the bytes and the size asked for: not on earlier calls, nor
//! on the instruction set. A query made in a browser therefore sees the pixels that were indexed.
//! Only lossy JPEG XL may differ, by one level in a rare sample.

mod decode;
mod decoder;
mod encode;
mod error;
mod format;
mod limits;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "each decoder uses a part"))]
mod model;
mod orientation;
mod pointer;
mod profile;
mod raster;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "each decoder uses a part"))]
mod samples;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use image::RgbImage;

pub use encode::encode_jpeg;
pub use error::{Excess, PictureError};
pub use format::{EXTENSIONS, Format};
pub use limits::Limits;
pub(crate) use orientation::Orientation;
pub use pointer::Pointer;

use crate::geometry::{Rect, Size};
use crate::imaging::resample;
use decode::{File, Page};
use raster::{Raster, Reduction};

/// The pictures in one file. A TIFF may have many, and any other file has one.
pub struct Pages(File);

impl Pages {
    /// Opens the bytes of a file, going by their content.
    pub fn open(bytes: Vec<u8>, limits: Limits) -> Result<Self, PictureError> {
        File::open(bytes, limits).map(Self)
    }

    /// At least one.
    pub fn count(&self) -> usize {
        self.0.page_count()
    }

    /// The page at `index`, which is below [`count`](Self::count). Only its header is read.
    pub fn picture(&self, index: usize) -> Result<Picture, PictureError> {
        Ok(Picture::new(PixelSource::Page(self.0.page(index)?)))
    }
}

/// An opened picture. It is decoded when pixels are first asked for, and keeps what it decodes.
pub struct Picture {
    source: PixelSource,
    /// The size that regions are measured against.
    size: Size,
    rasters: [OnceLock<Result<Raster, PictureError>>; Reduction::ALL.len()],
    by_long_side: Mutex<BTreeMap<u32, Arc<RgbImage>>>,
}

/// Where a picture gets its pixels from.
enum PixelSource {
    /// A page of a file, which is decoded when it is needed.
    Page(Page),
    /// Upright sRGB, at full size.
    Pixels(Arc<RgbImage>),
    /// A picture of this size that is held only while it renders, and the way to borrow it.
    #[cfg(feature = "cli")]
    Lent(Size, Box<dyn Fn() -> Result<Arc<Picture>, PictureError> + Send + Sync>),
    /// A picture of this size that is decoded elsewhere, and the way to ask for its pixels.
    Relayed(Size, Box<Relay>),
}

type Relay = dyn Fn(u8) -> Result<Vec<u8>, PictureError> + Send + Sync;

impl PixelSource {
    fn size(&self) -> Size {
        match self {
            Self::Page(page) => page.size(),
            Self::Pixels(pixels) => pixels.dimensions().into(),
            #[cfg(feature = "cli")]
            Self::Lent(size, _) => *size,
            Self::Relayed(size, _) => *size,
        }
    }
}

impl Picture {
    /// Every size below this long side is made from this one, so that they share one decode.
    pub const SHARED_SIDE: u32 = 640;

    /// Opens the first page of a file, going by its content. Only the header is read.
    pub fn open(bytes: Vec<u8>, limits: Limits) -> Result<Self, PictureError> {
        Pages::open(bytes, limits)?.picture(0)
    }

    /// Wraps upright sRGB pixels.
    pub fn from_pixels(pixels: RgbImage) -> Self {
        Self::new(PixelSource::Pixels(Arc::new(pixels)))
    }

    /// Gives the same pixels as the picture that `borrow` returns, and holds that only while it
    /// renders, so that many large pictures can take turns in memory.
    #[cfg(feature = "cli")]
    pub fn lent(
        size: Size,
        borrow: impl Fn() -> Result<Arc<Self>, PictureError> + Send + Sync + 'static,
    ) -> Self {
        Self::new(PixelSource::Lent(size, Box::new(borrow)))
    }

    /// Stands for a picture in another wasm module, whose [`halved`](Self::halved) pixels `relay`
    /// fetches. Only those that a search needs are ever decoded or copied.
    pub fn relayed(
        size: Size,
        relay: impl Fn(u8) -> Result<Vec<u8>, PictureError> + Send + Sync + 'static,
    ) -> Self {
        Self::new(PixelSource::Relayed(size, Box::new(relay)))
    }

    fn new(source: PixelSource) -> Self {
        let size = source.size();
        Self { source, size, rasters: Default::default(), by_long_side: Mutex::default() }
    }

    /// Makes this smaller copy answer for an original: regions are in that original's pixels.
    pub fn standing_in_for(self, original: Size) -> Self {
        Self { size: original, ..self }
    }

    /// The size of the upright original.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The most bytes held at once, the file included, by [`scaled`](Self::scaled) at `long_side`
    /// and at any sizes up to 640.
    pub fn memory_needed(&self, long_side: u32) -> u64 {
        let size = self.source.size();
        let [shared, largest] = [Self::SHARED_SIDE, long_side.max(Self::SHARED_SIDE)]
            .map(|side| (Reduction::keeping(size, side), size.shrunk_to(side)));
        let first_raster = match &self.source {
            PixelSource::Page(page) => page.memory_needed(largest.0),
            PixelSource::Pixels(pixels) => pixels.len() as u64 + largest.0.memory_needed(size),
            #[cfg(feature = "cli")]
            PixelSource::Lent(..) => 0,
            PixelSource::Relayed(..) => 3 * largest.0.of(size).pixels(),
        };
        let second_raster = if shared.0 == largest.0 { 0 } else { shared.0.memory_needed(size) };
        let views = [shared, largest].map(|(by, view)| resample::memory_needed(by.of(size), view));
        first_raster.saturating_add(second_raster + views[0] + views[1])
    }

    /// The whole picture, shrunk to `long_side` if it is larger.
    pub fn scaled(&self, long_side: u32) -> Result<Arc<RgbImage>, PictureError> {
        let full = self.source.size();
        let long_side = long_side.min(full.long_side());
        let memo = || self.by_long_side.lock().expect("nothing panics under this lock");
        if let Some(pixels) = memo().get(&long_side) {
            return Ok(Arc::clone(pixels));
        }
        let size = full.shrunk_to(long_side);
        let pixels = if long_side < Self::SHARED_SIDE.min(full.long_side()) {
            Arc::new(resample::resize(&*self.scaled(Self::SHARED_SIDE)?, size))
        } else {
            self.view(Rect::whole(full), size)?
        };
        Ok(Arc::clone(memo().entry(long_side).or_insert(pixels)))
    }

    /// A region of the original, shrunk to `long_side` if it is larger.
    pub fn cut(&self, region: Rect, long_side: u32) -> Result<RgbImage, PictureError> {
        let part = region.share_of(self.size).in_pixels(self.source.size());
        self.view(part, part.size().shrunk_to(long_side)).map(Arc::unwrap_or_clone)
    }

    /// The region, or else the whole picture, shrunk to `long_side` if it is larger.
    pub fn part(
        &self,
        region: Option<Rect>,
        long_side: u32,
    ) -> Result<Arc<RgbImage>, PictureError> {
        match region {
            Some(region) => self.cut(region, long_side).map(Arc::new),
            None => self.scaled(long_side),
        }
    }

    /// Decodes now what the sizes up to 640 are made from, so that a fault in the file shows.
    pub fn decode(&self) -> Result<(), PictureError> {
        self.raster(Reduction::keeping(self.source.size(), Self::SHARED_SIDE)).map(drop)
    }

    /// All the pixels, with each side halved 0 to 3 times and rounded up.
    pub fn halved(&self, times: u8) -> Result<Arc<RgbImage>, PictureError> {
        Ok(self.raster(Reduction::ALL[usize::from(times)])?.clone().into_upright_srgb())
    }

    /// Renders from the smallest raster that has the detail, so the work follows `size` and not
    /// `part`. None smaller than the shared one is worth a decode of its own.
    fn view(&self, part: Rect, size: Size) -> Result<Arc<RgbImage>, PictureError> {
        #[cfg(feature = "cli")]
        if let PixelSource::Lent(_, borrow) = &self.source {
            return borrow()?.view(part, size);
        }
        let full = self.source.size();
        let reduction = Reduction::keeping(part.size(), size.long_side())
            .min(Reduction::keeping(full, Self::SHARED_SIDE));
        Ok(self.raster(reduction)?.view(part, full, size))
    }

    fn raster(&self, reduction: Reduction) -> Result<&Raster, PictureError> {
        let make = || match &self.source {
            _ if reduction != Reduction::Full && !self.decodes_reduced() => {
                Ok(self.raster(Reduction::Full)?.reduced(reduction))
            }
            PixelSource::Page(page) => page.decode(reduction),
            PixelSource::Pixels(pixels) => Ok(Raster::new(Arc::clone(pixels))),
            #[cfg(feature = "cli")]
            PixelSource::Lent(_, borrow) => borrow()?.raster(reduction).cloned(),
            PixelSource::Relayed(size, relay) => {
                let Size { width, height } = reduction.of(*size);
                let pixels = RgbImage::from_raw(width, height, relay(reduction as u8)?);
                let pixels = Arc::new(pixels.expect("the pixels fit their size"));
                Ok(Raster { reduction, ..Raster::new(pixels) })
            }
        };
        self.rasters[reduction as usize].get_or_init(make).as_ref().map_err(Clone::clone)
    }

    fn decodes_reduced(&self) -> bool {
        match &self.source {
            PixelSource::Page(page) => page.decodes_reduced(),
            PixelSource::Pixels(_) => false,
            #[cfg(feature = "cli")]
            PixelSource::Lent(..) => true,
            PixelSource::Relayed(..) => true,
        }
    }
}
