//! The boxes around a JPEG 2000 codestream (ITU-T T.800, annex I).
//!
//! The library reads them too, but keeps to itself what is gathered here.

use crate::geometry::Size;
use crate::picture::decoder::Fault;
use crate::picture::orientation::Orientation;

/// The identifier of the box in which ExifTool and converters from TIFF keep Exif data.
const EXIF_UUID: &[u8] = b"JpgTiffExif->JP2";

pub struct Container<'a> {
    /// The file up to the end of its first codestream.
    pub first_picture: &'a [u8],
    pub codestream: &'a [u8],
    pub orientation: Orientation,
    /// The boxes that describe the picture. A bare codestream has none.
    header: &'a [u8],
}

/// What the channel after the colours is.
#[derive(Clone, Copy, PartialEq)]
pub enum ExtraChannel {
    Opacity,
    PremultipliedOpacity,
    Unspecified,
}

impl<'a> Container<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, Fault> {
        let orientation = Orientation::UPRIGHT;
        let mut container =
            Self { first_picture: file, codestream: file, orientation, header: &[] };
        if file.starts_with(&[0xFF]) {
            return Ok(container);
        }
        let (mut boxes, mut has_codestream) = (Boxes(file), false);
        while let Some((name, content)) = boxes.next() {
            match name {
                b"jp2h" if !has_codestream => container.header = content,
                b"jp2c" if !has_codestream => {
                    container.first_picture = &file[..file.len() - boxes.0.len()];
                    (container.codestream, has_codestream) = (content, true);
                }
                b"uuid" if content.starts_with(EXIF_UUID) => {
                    container.orientation = Orientation::from_exif(&content[EXIF_UUID.len()..]);
                }
                _ => {}
            }
        }
        if has_codestream { Ok(container) } else { Err(Fault::Truncated) }
    }

    /// The size that the codestream ought to have.
    pub fn size(&self) -> Option<Size> {
        let (&[height, width, ..], _) = self.find(b"ihdr")?.as_chunks() else { return None };
        Some(Size::new(u32::from_be_bytes(width), u32::from_be_bytes(height)))
    }

    /// How many channels come out of the palette, if there is one.
    pub fn palette_channels(&self) -> Option<usize> {
        let columns = usize::from(*self.find(b"pclr")?.get(2)?);
        Some(self.find(b"cmap").map_or(columns, |mapping| mapping.len() / 4))
    }

    /// JP2's restricted profile, or JPX's unrestricted one, which the library passes over.
    pub fn icc_profile(&self) -> Option<&'a [u8]> {
        match self.find(b"colr")? {
            [2 | 3, _precedence, _approximation, profile @ ..] => Some(profile),
            _ => None,
        }
    }

    /// Whether the samples are CIE L\*a\*b\*, which the library hands over unconverted.
    pub fn is_lab(&self) -> bool {
        matches!(self.find(b"colr"), Some([1, _, _, 0, 0, 0, 14, ..]))
    }

    pub fn defines_channels(&self) -> bool {
        self.find(b"cdef").is_some()
    }

    /// A channel that is not defined is taken for opacity, as other readers take it.
    pub fn extra_channel(&self) -> ExtraChannel {
        let definitions = self.find(b"cdef").and_then(|cdef| cdef.get(2..)).unwrap_or_default();
        let mut kinds = definitions.as_chunks().0.iter().map(|&[_, _, a, b, _, _]| [a, b]);
        match kinds.find(|kind| *kind != [0, 0]) {
            None | Some([0, 1]) => ExtraChannel::Opacity,
            Some([0, 2]) => ExtraChannel::PremultipliedOpacity,
            Some(_) => ExtraChannel::Unspecified,
        }
    }

    fn find(&self, wanted: &[u8; 4]) -> Option<&'a [u8]> {
        Boxes(self.header).find_map(|(name, content)| (name == wanted).then_some(content))
    }
}

/// Each box's name and content, up to the first box that is cut short.
struct Boxes<'a>(&'a [u8]);

impl<'a> Iterator for Boxes<'a> {
    type Item = (&'a [u8; 4], &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let (length, rest) = self.0.split_first_chunk()?;
        let (name, rest) = rest.split_first_chunk()?;
        let (start, end) = match u32::from_be_bytes(*length) {
            0 => (8, self.0.len()),
            1 => (16, u64::from_be_bytes(*rest.first_chunk()?).try_into().ok()?),
            length => (8, length as usize),
        };
        let content = self.0.get(start..end)?;
        self.0 = &self.0[end..];
        Some((name, content))
    }
}
