//! Gathers a page's strips or tiles into one buffer of interleaved samples.

use super::codec::Codec;
use super::colour::Colour;
use super::directory::{Directory, Field, File, invalid};
use super::layout::Layout;
use super::predictor::Predictor;
use super::tag::Tag;
use super::ycbcr::Subsampling;
use crate::geometry::{Rect, Size};
use crate::picture::decoder::{Fault, allocate};

const LOWEST_BIT_FIRST: u32 = 2;
/// No coding takes this many times the room of the samples themselves.
const MOST_EXPANSION: u64 = 16;

pub struct Reader<'a> {
    pub layout: Layout,
    file: File<'a>,
    offsets: Field<'a>,
    byte_counts: Field<'a>,
    /// Old writers leave them out, or at zero.
    has_byte_counts: bool,
    is_bit_reversed: bool,
    codec: Codec<'a>,
    predictor: Predictor,
    subsampling: Option<Subsampling>,
    /// The sample that gives each channel of the result.
    channels: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(
        directory: &Directory<'a>,
        layout: Layout,
        codec: Codec<'a>,
        colour: &Colour,
    ) -> Result<Self, Fault> {
        // Some writers list tiles under the tags for strips.
        let either =
            |tiles, strips| directory.field(if directory.has(tiles) { tiles } else { strips });
        let predictor = if codec.is_for_bytes() {
            Predictor::read(directory, layout.depth)?
        } else {
            Predictor::None
        };
        let is_subsampled = colour.is_ycbcr() && codec.is_for_bytes();
        let subsampling = if is_subsampled { Subsampling::read(directory)? } else { None };
        if subsampling.is_some() && (layout.chunk_samples() != 3 || predictor != Predictor::None) {
            let feature = "subsampled YCbCr with planes, a predictor or extra channels";
            return Err(Fault::Unsupported(feature.into()));
        }
        let is_bit_reversed = directory.hint(Tag::FillOrder) == Some(LOWEST_BIT_FIRST);
        let byte_counts = either(Tag::TileByteCounts, Tag::StripByteCounts)?;
        Ok(Self {
            layout,
            file: directory.file,
            offsets: either(Tag::TileOffsets, Tag::StripOffsets)?,
            byte_counts,
            has_byte_counts: byte_counts.iter().any(|count| count > 0),
            is_bit_reversed: is_bit_reversed && codec.follows_fill_order(),
            codec,
            predictor,
            subsampling,
            channels: colour.channels(),
        })
    }

    /// The most bytes that [`read`](Self::read) holds, its result included.
    pub fn memory_needed(&self) -> u64 {
        let Self { layout, file, .. } = self;
        let if_so = |condition, bytes: u64| if condition { bytes } else { 0 };
        let memory = [
            self.page_bytes(),
            if_so(!self.is_direct(), layout.chunk_bytes()),
            if_so(self.is_bit_reversed, file.bytes.len() as u64),
            if_so(self.subsampling.is_some(), self.coded_bytes(layout.chunk.height)),
            // A row, unpacked or in the predictor's hands.
            8 * layout.row_bytes(),
            self.codec.memory_needed(layout, file.bytes.len() as u64),
        ];
        memory.into_iter().fold(0, u64::saturating_add)
    }

    /// Unpacked samples in native byte order.
    pub fn read(&self) -> Result<Vec<u8>, Fault> {
        self.check_chunks()?;
        let layout = &self.layout;
        let mut page = allocate(self.page_bytes())?;
        let mut scratch = allocate(if self.is_direct() { 0 } else { layout.chunk_bytes() })?;
        let row_bytes = layout.row_bytes() as usize;
        for index in 0..layout.chunk_count() as usize {
            let (plane, part) = layout.place(index);
            let range = self.range(index).filter(|_| self.channels.contains(&plane));
            let Some((offset, length)) = range else { continue };
            let rows = if self.is_direct() {
                &mut page[part.y as usize * row_bytes..]
            } else {
                &mut scratch[..]
            };
            let rows = &mut rows[..part.height as usize * row_bytes];
            // A last byte count that is too high does no harm if the samples are all there.
            let data = self.file.clipped(offset, length);
            let is_cut_short = (data.len() as u64) < length;
            self.decode(data, rows, part.height)
                .map_err(|fault| if is_cut_short { Fault::Truncated } else { fault })?;
            if !self.is_direct() {
                self.scatter(&scratch, plane, part, &mut page);
            }
        }
        Ok(page)
    }

    /// Whether a chunk's rows are the result's, so that it can be decoded in place.
    fn is_direct(&self) -> bool {
        let Layout { size, chunk, depth, .. } = self.layout;
        chunk.width == size.width && !depth.is_packed() && self.has_whole_pixels()
    }

    fn has_whole_pixels(&self) -> bool {
        self.channels.len() == self.layout.chunk_samples()
    }

    fn pixel_bytes(&self) -> usize {
        self.channels.len() * self.layout.depth.bytes()
    }

    fn page_bytes(&self) -> u64 {
        self.layout.size.pixels().saturating_mul(self.pixel_bytes() as u64)
    }

    /// What the first `rows` of a chunk decompress to.
    fn coded_bytes(&self, rows: u32) -> u64 {
        match self.subsampling {
            Some(subsampling) => subsampling.bytes(Size::new(self.layout.chunk.width, rows)),
            None => self.layout.row_bytes().saturating_mul(rows.into()),
        }
    }

    /// The offset and length of a chunk. `None` for one that a sparse file leaves out as blank.
    fn range(&self, index: usize) -> Option<(u64, u64)> {
        let offset = self.offsets.get(index).filter(|&offset| offset != 0)?;
        let length = match self.byte_counts.get(index) {
            Some(0) if self.has_byte_counts => return None,
            // Writers get the count wrong where nothing depends on it.
            _ if matches!(self.codec, Codec::None) => {
                self.coded_bytes(self.layout.place(index).1.height)
            }
            None | Some(0) => (self.file.bytes.len() as u64).saturating_sub(offset).max(1),
            Some(length) => length,
        };
        Some((offset, length))
    }

    /// Refuses chunks that cannot be what the directory claims, before any work is done.
    fn check_chunks(&self) -> Result<(), Fault> {
        let (count, file_bytes) = (self.layout.chunk_count(), self.file.bytes.len() as u64);
        if (self.offsets.len() as u64) < count {
            return Err(Fault::Corrupt("it has too few strips or tiles for its size".into()));
        }
        let mut total = 0;
        for (offset, length) in (0..count as usize).filter_map(|index| self.range(index)) {
            let needed = if matches!(self.codec, Codec::None) { length } else { 1 };
            self.file.slice(offset, needed)?;
            total += self.file.clipped(offset, length).len() as u64;
        }
        let samples = self.layout.chunk_bytes().saturating_mul(count);
        if total == 0 {
            Err(invalid(Tag::StripOffsets))
        } else if total.saturating_sub(file_bytes) / MOST_EXPANSION > samples {
            Err(Fault::Corrupt("its strips or tiles overlap".into()))
        } else {
            Ok(())
        }
    }

    /// Fills the first `height` rows of a chunk. Any others lie past the page's end.
    fn decode(&self, data: &[u8], rows: &mut [u8], height: u32) -> Result<(), Fault> {
        let layout = &self.layout;
        let reversed = self.is_bit_reversed.then(|| data.iter().map(|byte| byte.reverse_bits()));
        let reversed = reversed.map(Vec::from_iter);
        let data = reversed.as_deref().unwrap_or(data);
        if let Some(subsampling) = self.subsampling {
            let mut units = allocate(self.coded_bytes(height))?;
            self.codec.decompress(data, &mut units, layout)?;
            subsampling.expand(&units, rows, layout.chunk.width as usize);
            return Ok(());
        }
        self.codec.decompress(data, rows, layout)?;
        for row in rows.chunks_exact_mut(layout.row_bytes() as usize) {
            self.predictor.undo(row, layout.chunk_samples(), layout.depth.bytes(), self.file.order);
        }
        Ok(())
    }

    /// Copies what is wanted of a chunk to its part of the page.
    fn scatter(&self, chunk: &[u8], plane: usize, part: Rect, page: &mut [u8]) {
        let (layout, depth) = (&self.layout, self.layout.depth);
        let (samples, pixel_bytes) = (layout.chunk_samples(), self.pixel_bytes());
        let [x, y, width, height] = <[u32; 4]>::from(part).map(|n| n as usize);
        let mut unpacked = vec![0; if depth.is_packed() { width * samples } else { 0 }];
        let lines = page.chunks_exact_mut(layout.size.width as usize * pixel_bytes).skip(y);
        for (line, mut row) in
            lines.zip(chunk.chunks_exact(layout.row_bytes() as usize)).take(height)
        {
            let line = &mut line[x * pixel_bytes..][..width * pixel_bytes];
            if depth.is_packed() {
                depth.unpack(row, &mut unpacked);
                row = &unpacked;
            }
            if self.has_whole_pixels() {
                line.copy_from_slice(&row[..line.len()]);
                continue;
            }
            let held = self.channels.iter().enumerate();
            for (channel, sample) in held.filter(|(_, at)| (plane..plane + samples).contains(at)) {
                for byte in 0..depth.bytes() {
                    let from = (sample - plane) * depth.bytes() + byte;
                    let to = channel * depth.bytes() + byte;
                    let pixels = row.chunks_exact(samples * depth.bytes());
                    line.chunks_exact_mut(pixel_bytes)
                        .zip(pixels)
                        .for_each(|(a, b)| a[to] = b[from]);
                }
            }
        }
    }
}
