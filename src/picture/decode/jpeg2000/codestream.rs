//! A walk over a codestream's markers (ITU-T T.800, annex A): is it whole, and what will it cost?
//!
//! The library allocates whatever the markers ask for, and leaves a missing tile grey.

use std::collections::BTreeSet;

use crate::geometry::Size;
use crate::picture::decoder::Fault;

const SIZ: u8 = 0x51;
const COD: u8 = 0x52;
const COC: u8 = 0x53;
const SOT: u8 = 0x90;
const SOD: u8 = 0x93;
const EOC: u8 = 0xD9;
/// The capability of ITU-T T.814.
const HIGH_THROUGHPUT: u16 = 1 << 14;
/// The flags of a code-block's style that end a segment after some coding passes, or each.
const SEGMENTS_BY_PASS: u8 = 0b101;

/// The library's limits.
const MOST_LAYERS: u64 = 32;
const MOST_PASSES: u64 = 3 * 32;
/// The sizes of the library's records, twice over since its lists grow by doubling: of a
/// tile-part's channel, of a code-block with its share of a precinct and of two tag trees, and of a
/// code-block's layer or segment.
const BYTES_A_PART: u64 = 2 * 512;
const BYTES_A_BLOCK: u64 = 2 * 320;
const BYTES_A_LAYER: u64 = 2 * 24;
/// No encoder's defaults come near this, but a header of a few bytes can ask for any amount.
const MOST_BYTES_OF_BLOCKS: u64 = 2 << 30;

pub struct Codestream {
    /// Of the reference grid, which has more points than a subsampled channel has samples.
    pub size: Size,
    /// The largest tile.
    pub tile: Size,
    pub channels: usize,
    /// Whether the last tile-part leaves its length open, as an encoder that streams may.
    pub is_open_ended: bool,
    parts: u64,
    coding: Coding,
}

impl Codestream {
    pub fn survey(bytes: &[u8]) -> Result<Self, Fault> {
        let mut rest = Cursor(bytes);
        rest.take(2)?;
        let (SIZ, siz) = rest.segment()? else { return Err(corrupt("it gives no size")) };
        let (mut stream, tiles) = Self::sized(siz)?;
        let mut tiles_seen = BTreeSet::new();
        // How many bytes follow the tile-part whose header is being read.
        let mut after_part = None;
        loop {
            let from_marker = rest.0;
            match rest.segment()? {
                (COD, mut cod) => {
                    let [style, _progression, high, low, _transform] = cod.array()?;
                    let layers = u16::from_be_bytes([high, low]).into();
                    stream.coding.layers = stream.coding.layers.max(layers);
                    stream.coding.include(style, cod, stream.tile)?;
                }
                (COC, mut coc) => {
                    coc.take(if stream.channels > 256 { 2 } else { 1 })?;
                    let [style] = coc.array()?;
                    stream.coding.include(style, coc, stream.tile)?;
                }
                (SOT, mut sot) => {
                    tiles_seen.insert(sot.u16()?);
                    stream.parts += 1;
                    let given = sot.u32()? as usize;
                    stream.is_open_ended = given == 0;
                    let to_end = || from_marker.windows(2).rposition(|pair| pair == [0xFF, EOC]);
                    let length = if stream.is_open_ended { to_end() } else { Some(given) };
                    let after = length.and_then(|length| from_marker.len().checked_sub(length));
                    after_part = Some(after.ok_or(Fault::Truncated)?);
                }
                (SOD, _) => {
                    let data = after_part.take().and_then(|after| rest.0.len().checked_sub(after));
                    rest.take(data.ok_or_else(|| corrupt("a tile's data is misplaced"))?)?;
                }
                (EOC, _) => break,
                _ => {}
            }
        }
        if (tiles_seen.len() as u64) < tiles {
            Err(corrupt("its tiles do not cover it"))
        } else if stream.coding.layers > MOST_LAYERS {
            Err(Fault::Unsupported(format!("more than {MOST_LAYERS} quality layers")))
        } else if stream.bytes_of_blocks(0) > MOST_BYTES_OF_BLOCKS {
            Err(Fault::Unsupported("a tile of so many code-blocks".into()))
        } else {
            Ok(stream)
        }
    }

    /// From the segment that gives the sizes, which also yields the number of tiles.
    fn sized(mut siz: Cursor) -> Result<(Self, u64), Fault> {
        if siz.u16()? & HIGH_THROUGHPUT != 0 {
            return Err(Fault::Unsupported("high-throughput coding".into()));
        }
        let [end, start, tile, first_tile] = [siz.size()?, siz.size()?, siz.size()?, siz.size()?];
        let [size, tiled] = [start, first_tile].map(|Size { width, height }| {
            Size::new(end.width.saturating_sub(width), end.height.saturating_sub(height))
        });
        if size.pixels() == 0 || tile.pixels() == 0 {
            return Err(corrupt("it has no pixels"));
        }
        let tiles = Size::new(tiled.width.div_ceil(tile.width), tiled.height.div_ceil(tile.height));
        let tile = Size::new(tile.width.min(size.width), tile.height.min(size.height));
        let (channels, coding) = (siz.u16()?.into(), Coding::default());
        Ok((Self { size, tile, channels, is_open_ended: false, parts: 0, coding }, tiles.pixels()))
    }

    /// The most bytes of the library's records, which do not shrink with the resolution.
    pub fn bookkeeping(&self) -> u64 {
        let by_pass = if self.coding.has_segments_by_pass { MOST_PASSES } else { 0 };
        let parts = self.parts * self.channels as u64 * BYTES_A_PART;
        self.bytes_of_blocks(self.coding.layers + by_pass) + parts
    }

    /// For one tile, once each of its code-blocks has been given this many segments.
    fn bytes_of_blocks(&self, segments: u64) -> u64 {
        let a_block = BYTES_A_BLOCK + BYTES_A_LAYER * (self.coding.layers + segments);
        self.coding.blocks.saturating_mul(self.channels as u64 * a_block)
    }
}

/// The costliest of the ways in which any channel of any tile is coded.
#[derive(Default)]
struct Coding {
    blocks: u64,
    layers: u64,
    has_segments_by_pass: bool,
}

impl Coding {
    fn include(&mut self, style: u8, mut parameters: Cursor, tile: Size) -> Result<(), Fault> {
        let [levels, block_width, block_height, block_style, _wavelet] = parameters.array()?;
        let mut blocks = 0_u64;
        for halvings in (0..=levels).rev() {
            let [precinct] = if style & 1 == 0 { [u8::MAX] } else { parameters.array()? };
            // The lowest resolution is one band. Each other is three, of half its sides.
            let (bands, half) = if halvings == levels { (1, 0) } else { (3, 1) };
            // Sides are given as powers of two. A block ends with its precinct, and either end of
            // a band may cut one.
            let along = |side: u32, block: u8, precinct: u8| {
                let block = block.saturating_add(2).min(precinct.saturating_sub(half));
                let shift = u32::from(halvings) + u32::from(half + block);
                u64::from(side.unbounded_shr(shift)) + 2
            };
            let across = along(tile.width, block_width, precinct & 0x0F);
            let down = along(tile.height, block_height, precinct >> 4);
            blocks = blocks.saturating_add(across.saturating_mul(bands * down));
        }
        self.blocks = self.blocks.max(blocks);
        self.has_segments_by_pass |= block_style & SEGMENTS_BY_PASS != 0;
        Ok(())
    }
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..length).ok_or(Fault::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.try_into().expect("that many were taken"))
    }

    fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_be_bytes)
    }

    fn u32(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_be_bytes)
    }

    fn size(&mut self) -> Result<Size, Fault> {
        Ok(Size::new(self.u32()?, self.u32()?))
    }

    /// A marker, and the parameters that follow it.
    fn segment(&mut self) -> Result<(u8, Self), Fault> {
        let [0xFF, marker] = self.array()? else { return Err(corrupt("a marker is missing")) };
        let length = match marker {
            SOD | EOC | 0x30..=0x3F => 0,
            _ => self.u16()?.saturating_sub(2),
        };
        Ok((marker, Self(self.take(length.into())?)))
    }
}

fn corrupt(cause: &str) -> Fault {
    Fault::Corrupt(cause.into())
}
