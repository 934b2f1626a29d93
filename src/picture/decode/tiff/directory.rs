//! Image file directories and their fields, read in place from a TIFF or a BigTIFF.
//!
//! The `tiff` crate opens a file only if it accepts the first directory as a picture, so one odd
//! thumbnail or page would take all the others with it.

use std::array;

use super::tag::Tag;
use crate::picture::decoder::Fault;

const BIG_TIFF_VERSION: u64 = 43;
const RATIONAL: u64 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    pub const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };

    /// An unsigned number of up to eight bytes.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> u64 {
        let push = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        match self {
            Self::Little => bytes.iter().rfold(0, push),
            Self::Big => bytes.iter().fold(0, push),
        }
    }
}

#[derive(Clone, Copy)]
pub struct File<'a> {
    pub bytes: &'a [u8],
    pub order: ByteOrder,
    /// The bytes in an offset: 4, or 8 in a BigTIFF.
    word: usize,
}

impl<'a> File<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let order = if bytes.starts_with(b"MM") { ByteOrder::Big } else { ByteOrder::Little };
        let is_big = bytes.get(2..4).is_some_and(|version| order.read(version) == BIG_TIFF_VERSION);
        Self { bytes, order, word: if is_big { 8 } else { 4 } }
    }

    pub fn first_offset(self) -> Result<u64, Fault> {
        self.number(self.word as u64, self.word)
    }

    pub fn directory(self, offset: u64) -> Result<Directory<'a>, Fault> {
        let count_bytes = if self.word == 8 { 8 } else { 2 };
        let length = self.number(offset, count_bytes)?.saturating_mul(self.entry_bytes() as u64);
        let start = offset + count_bytes as u64;
        let entries = self.slice(start, length)?;
        // Some writers end the file without the last directory's zero.
        let next = self.number(start + length, self.word).unwrap_or(0);
        Ok(Directory { file: self, entries, offset, next })
    }

    /// As much of a range as lies within the file.
    pub fn clipped(self, offset: u64, length: u64) -> &'a [u8] {
        let clip = |position: u64| position.min(self.bytes.len() as u64) as usize;
        &self.bytes[clip(offset)..clip(offset.saturating_add(length))]
    }

    pub fn slice(self, offset: u64, length: u64) -> Result<&'a [u8], Fault> {
        let bytes = self.clipped(offset, length);
        if bytes.len() as u64 == length { Ok(bytes) } else { Err(Fault::Truncated) }
    }

    fn number(self, offset: u64, length: usize) -> Result<u64, Fault> {
        Ok(self.order.read(self.slice(offset, length as u64)?))
    }

    /// An entry is a tag and a type of two bytes each, a count, and the values or their offset.
    fn entry_bytes(self) -> usize {
        4 + 2 * self.word
    }
}

#[derive(Clone, Copy)]
pub struct Directory<'a> {
    pub file: File<'a>,
    pub entries: &'a [u8],
    pub offset: u64,
    /// 0 after the last.
    pub next: u64,
}

impl<'a> Directory<'a> {
    pub fn has(&self, tag: Tag) -> bool {
        self.entry(tag).is_some()
    }

    /// A field that is absent has no values.
    pub fn field(&self, tag: Tag) -> Result<Field<'a>, Fault> {
        let File { order, word, .. } = self.file;
        let Some(entry) = self.entry(tag) else {
            return Ok(Field { bytes: &[], order, width: 1, is_rational: false });
        };
        let (kind, (count, value)) = (order.read(&entry[2..4]), entry[4..].split_at(word));
        let width = match kind {
            1 | 2 | 6 | 7 => 1,
            3 | 8 => 2,
            4 | 9 | 13 => 4,
            RATIONAL | 16..=18 => 8,
            _ => return Err(invalid(tag)),
        };
        let length = order.read(count).saturating_mul(width as u64);
        let bytes = if length <= word as u64 {
            &value[..length as usize]
        } else {
            self.file.slice(order.read(value), length)?
        };
        Ok(Field { bytes, order, width, is_rational: kind == RATIONAL })
    }

    /// A field's first value.
    pub fn number(&self, tag: Tag) -> Result<Option<u32>, Fault> {
        self.field(tag)?.get(0).map(u32::try_from).transpose().map_err(|_| invalid(tag))
    }

    /// The first value of a field that the pixels can do without, should it be broken.
    pub fn hint(&self, tag: Tag) -> Option<u32> {
        self.number(tag).ok().flatten()
    }

    /// A field that must be there, and above zero.
    pub fn required(&self, tag: Tag) -> Result<u32, Fault> {
        self.number(tag)?.filter(|&number| number > 0).ok_or_else(|| invalid(tag))
    }

    /// The value of a field that is given once for each sample.
    pub fn for_every_sample(&self, tag: Tag, samples: usize) -> Result<Option<u32>, Fault> {
        let field = self.field(tag)?;
        if field.iter().take(samples).any(|value| Some(value) != field.get(0)) {
            return Err(Fault::Unsupported(format!("channels that differ in {tag:?}")));
        }
        self.number(tag)
    }

    /// `None` unless the field holds just `N` finite numbers.
    pub fn fractions<const N: usize>(&self, tag: Tag) -> Option<[f64; N]> {
        let field = self.field(tag).ok().filter(|field| field.len() == N)?;
        let fractions = array::from_fn(|index| field.fraction(index));
        fractions.iter().all(|fraction| fraction.is_finite()).then_some(fractions)
    }

    fn entry(&self, tag: Tag) -> Option<&'a [u8]> {
        let mut entries = self.entries.chunks_exact(self.file.entry_bytes());
        entries.find(|entry| self.file.order.read(&entry[..2]) == tag as u64)
    }
}

/// The values under one tag.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub bytes: &'a [u8],
    order: ByteOrder,
    width: usize,
    is_rational: bool,
}

impl Field<'_> {
    pub fn len(self) -> usize {
        self.bytes.len() / self.width
    }

    pub fn iter(self) -> impl Iterator<Item = u64> {
        self.bytes.chunks_exact(self.width).map(move |value| self.order.read(value))
    }

    pub fn get(self, index: usize) -> Option<u64> {
        self.bytes.chunks_exact(self.width).nth(index).map(|value| self.order.read(value))
    }

    fn fraction(self, index: usize) -> f64 {
        let value = &self.bytes[index * self.width..][..self.width];
        let read = |bytes| self.order.read(bytes) as f64;
        if self.is_rational { read(&value[..4]) / read(&value[4..]) } else { read(value) }
    }
}

pub fn invalid(tag: Tag) -> Fault {
    Fault::Corrupt(format!("its {tag:?} field is missing or invalid"))
}
