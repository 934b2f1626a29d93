//! Which compression a page uses, and what that takes.

mod damage;
mod fax;
mod jpeg;
mod stream;
mod webp;

use super::depth::Depth;
use super::directory::Directory;
use super::layout::Layout;
use super::tag::Tag;
use crate::picture::decoder::Fault;
use fax::Fax;
use jpeg::Jpeg;

pub enum Codec<'a> {
    None,
    PackBits,
    Lzw,
    Deflate,
    Lzma,
    Zstandard,
    Fax(Fax),
    Jpeg(Jpeg<'a>),
    WebP,
}

impl<'a> Codec<'a> {
    pub fn read(directory: &Directory<'a>, layout: &Layout) -> Result<Self, Fault> {
        let (depth, samples) = (layout.depth, layout.chunk_samples());
        let (codec, name) = match directory.number(Tag::Compression)?.unwrap_or(1) {
            1 => return Ok(Self::None),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            34925 => return Ok(Self::Lzma),
            34926 | 50000 => return Ok(Self::Zstandard),
            2 => (Self::Fax(Fax::MODIFIED_HUFFMAN), "fax"),
            3 => (Self::Fax(Fax::group3(directory.number(Tag::T4Options)?.unwrap_or(0))), "fax"),
            4 => (Self::Fax(Fax::GROUP4), "fax"),
            7 => (Self::Jpeg(Jpeg::read(directory)?), "JPEG"),
            34927 | 50001 => (Self::WebP, "WebP"),
            other => return Err(unsupported(other)),
        };
        let (fits_depth, fits_samples) = match codec {
            Self::Fax(_) => (depth.bits == 1, samples == 1),
            Self::WebP => (depth == Depth::BYTE, matches!(samples, 3 | 4)),
            _ => (depth == Depth::BYTE, samples <= 4),
        };
        if !fits_depth {
            Err(depth.unsupported_in(&format!("{name} compression")))
        } else if !fits_samples {
            Err(Fault::Unsupported(format!("{name} compression of {samples} channels")))
        } else {
            Ok(codec)
        }
    }

    /// Whether it knows nothing of pixels, and leaves prediction and subsampling to TIFF.
    pub fn is_for_bytes(&self) -> bool {
        !matches!(self, Self::Fax(_) | Self::Jpeg(_) | Self::WebP)
    }

    pub fn follows_fill_order(&self) -> bool {
        !matches!(self, Self::Jpeg(_))
    }

    /// The most bytes that [`decompress`](Self::decompress) holds, small tables aside.
    pub fn memory_needed(&self, layout: &Layout, file_bytes: u64) -> u64 {
        match self {
            Self::None | Self::PackBits | Self::Lzw | Self::Deflate => 0,
            // A window of up to twice the chunk, and the one before it while it grows.
            Self::Lzma | Self::Zstandard => layout.chunk_bytes().saturating_mul(3),
            Self::Fax(_) => fax::memory_needed(layout),
            Self::Jpeg(_) => jpeg::memory_needed(layout).saturating_add(2 * file_bytes),
            Self::WebP => webp::memory_needed(layout).saturating_add(file_bytes),
        }
    }

    /// Fills `rows` with the start of a chunk.
    pub fn decompress(&self, data: &[u8], rows: &mut [u8], layout: &Layout) -> Result<(), Fault> {
        match self {
            Self::None => stream::copy(data, rows),
            Self::PackBits => stream::packbits(data, rows),
            Self::Lzw => stream::lzw(data, rows),
            Self::Deflate => stream::deflate(data, rows),
            Self::Lzma => stream::lzma(data, rows),
            Self::Zstandard => stream::zstandard(data, rows, layout.chunk_bytes()),
            Self::Fax(fax) => fax.decompress(data, rows, layout),
            Self::Jpeg(jpeg) => jpeg.decompress(data, rows, layout),
            Self::WebP => webp::decompress(data, rows, layout),
        }
    }
}

fn unsupported(compression: u32) -> Fault {
    let name = match compression {
        6 => "old-style JPEG",
        9 | 10 | 34661 => "JBIG",
        32771 => "word-aligned fax",
        32809 => "ThunderScan",
        32909 => "PixarLog",
        33003..=33005 | 34712 => "JPEG 2000",
        22610 | 34934 => "JPEG XR",
        34676 | 34677 => "LogLuv",
        34887 => "LERC",
        34933 => "PNG",
        50002 | 52546 => "JPEG XL",
        _ => return Fault::Unsupported(format!("compression {compression}")),
    };
    Fault::Unsupported(format!("{name} compression"))
}
