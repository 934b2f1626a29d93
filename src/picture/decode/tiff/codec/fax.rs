//! The CCITT codings of black and white: modified Huffman, Group 3 and Group 4.

use std::slice::ChunksExactMut;

use hayro_ccitt::{DecodeSettings, EncodingMode};

use super::damage::{corrupt, too_short};
use crate::picture::decode::tiff::layout::Layout;
use crate::picture::decoder::Fault;

/// A flag of T4Options.
const TWO_DIMENSIONAL: u32 = 1;

pub struct Fax {
    encoding: EncodingMode,
    rows_are_byte_aligned: bool,
}

impl Fax {
    pub const MODIFIED_HUFFMAN: Self =
        Self { encoding: EncodingMode::Group3_1D, rows_are_byte_aligned: true };
    pub const GROUP4: Self = Self { encoding: EncodingMode::Group4, rows_are_byte_aligned: false };

    pub fn group3(options: u32) -> Self {
        let is_2d = options & TWO_DIMENSIONAL != 0;
        let encoding = if is_2d { EncodingMode::Group3_2D } else { EncodingMode::Group3_1D };
        Self { encoding, rows_are_byte_aligned: false }
    }

    pub fn decompress(&self, data: &[u8], rows: &mut [u8], layout: &Layout) -> Result<(), Fault> {
        let (lines, width) =
            (rows.chunks_exact_mut(layout.row_bytes() as usize), layout.chunk.width);
        let settings = DecodeSettings {
            columns: width,
            rows: lines.len() as u32,
            end_of_block: true,
            // They are looked for all the same.
            end_of_line: false,
            rows_are_byte_aligned: self.rows_are_byte_aligned,
            encoding: self.encoding,
            // Noise on the telephone line spoils single rows, and Group 3 is made to carry on.
            strict: false,
            cancel: None,
        };
        let mut page = Page { lines, width };
        hayro_ccitt::decode(data, &mut page, &settings).map_err(corrupt)?;
        if page.lines.len() == 0 { Ok(()) } else { Err(too_short()) }
    }
}

/// Two growing lists of the places where a row changes colour.
pub fn memory_needed(layout: &Layout) -> u64 {
    24 * u64::from(layout.chunk.width)
}

struct Page<'a> {
    lines: ChunksExactMut<'a, u8>,
    width: u32,
}

impl hayro_ccitt::Decoder for Page<'_> {
    fn push_row(&mut self, changes: &[u32]) {
        let Some(line) = self.lines.next() else { return };
        line.fill(0);
        for black in changes.chunks(2) {
            for x in black[0] as usize..*black.get(1).unwrap_or(&self.width) as usize {
                line[x / 8] |= 0x80 >> (x % 8);
            }
        }
    }
}
