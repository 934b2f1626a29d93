//! TIFF and BigTIFF.
//!
//! A page's strips or tiles are decompressed, their predictor is undone, and the channels that
//! matter are gathered into one buffer. That is then cut down to bytes and given its colours.

mod aspect;
mod chunks;
mod codec;
mod colour;
mod depth;
mod directory;
mod lab;
mod layout;
mod pages;
mod palette;
mod predictor;
mod tag;
mod ycbcr;

use std::sync::Arc;

use crate::geometry::Size;
use crate::imaging::resample;
use crate::picture::decoder::{Decoder, Fault, Header};
use crate::picture::orientation::Orientation;
use crate::picture::raster::{Raster, Reduction};
use chunks::Reader;
use codec::Codec;
use colour::Colour;
use directory::{Directory, File};
use layout::Layout;
use tag::Tag;

/// A decoder for each page: at least one. If the chain of pages is broken, the last one says so.
pub fn pages(bytes: &[u8]) -> Result<Vec<Arc<dyn Decoder>>, Fault> {
    let pages = pages::find(File::new(bytes))?;
    Ok(pages.into_iter().map(|offset| Arc::new(Tiff { offset }) as _).collect())
}

struct Tiff {
    /// Of the page's directory.
    offset: Result<u64, Fault>,
}

impl Decoder for Tiff {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let page = Page::open(bytes, self.offset.clone()?)?;
        let Layout { size: stored, chunk, .. } = page.reader.layout;
        let if_so = |condition, bytes: u64| if condition { bytes } else { 0 };
        let memory = [
            page.reader.memory_needed(),
            if_so(page.colour.grows(), stored.pixels().saturating_mul(4)),
            if_so(page.size != stored, aspect::memory_needed(page.size)),
            if_so(page.orientation != Orientation::UPRIGHT, page.size.pixels().saturating_mul(3)),
        ];
        let memory = memory.into_iter().fold(0, u64::saturating_add);
        Ok(Header {
            coded_size: Size::new(stored.width.max(chunk.width), stored.height.max(chunk.height)),
            ..Header::new(page.orientation.turn_size(page.size), memory)
        })
    }

    fn decode(&self, bytes: &[u8], _: Reduction) -> Result<Raster, Fault> {
        let Page { directory, reader, colour, size, orientation } =
            Page::open(bytes, self.offset.clone()?)?;
        let samples = colour.interpret(reader.read()?, &reader.layout);
        let icc = directory.field(Tag::IccProfile).ok().filter(|_| colour.takes_profile());
        let mut raster = samples.into_raster(icc.map(|icc| icc.bytes), orientation);
        if size != reader.layout.size {
            raster.pixels = Arc::new(resample::resize(&raster.pixels, size));
        }
        Ok(raster)
    }
}

/// All that a directory says, checked.
struct Page<'a> {
    directory: Directory<'a>,
    reader: Reader<'a>,
    colour: Colour<'a>,
    /// In square pixels, before turning.
    size: Size,
    orientation: Orientation,
}

impl<'a> Page<'a> {
    fn open(bytes: &'a [u8], offset: u64) -> Result<Self, Fault> {
        let directory = File::new(bytes).directory(offset)?;
        let layout = Layout::read(&directory)?;
        let codec = Codec::read(&directory, &layout)?;
        let colour = Colour::read(&directory, &layout, &codec)?;
        let orientation = directory.hint(Tag::Orientation).and_then(|tag| tag.try_into().ok());
        Ok(Self {
            directory,
            reader: Reader::new(&directory, layout, codec, &colour)?,
            colour,
            size: aspect::in_square_pixels(layout.size, &directory),
            orientation: orientation.map_or(Orientation::UPRIGHT, Orientation::from_tag),
        })
    }
}
