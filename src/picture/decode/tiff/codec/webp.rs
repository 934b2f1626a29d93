//! Chunks that are each a WebP.

use std::io::Cursor;

use image_webp::WebPDecoder;

use super::damage::{corrupt, wrong_size};
use crate::geometry::Size;
use crate::picture::decode::tiff::layout::Layout;
use crate::picture::decoder::{Fault, allocate};

pub fn decompress(data: &[u8], rows: &mut [u8], layout: &Layout) -> Result<(), Fault> {
    let mut decoder = WebPDecoder::new(Cursor::new(data)).map_err(corrupt)?;
    let size = Size::from(decoder.dimensions());
    let height = (rows.len() as u64 / layout.row_bytes()) as u32;
    let fits = size.width == layout.chunk.width
        && (height..=layout.chunk.height).contains(&size.height)
        && !decoder.is_animated();
    if !fits {
        return Err(wrong_size());
    }
    // The encoder leaves out an alpha channel that is opaque throughout.
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut pixels = allocate(size.pixels() * channels as u64)?;
    decoder.read_image(&mut pixels).map_err(corrupt)?;
    rows.fill(u8::MAX);
    for (to, from) in
        rows.chunks_exact_mut(layout.chunk_samples()).zip(pixels.chunks_exact(channels))
    {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
    }
    Ok(())
}

/// The pixels, the library's own copy, and its planes and transforms.
pub fn memory_needed(layout: &Layout) -> u64 {
    layout.chunk.pixels().saturating_mul(16)
}
