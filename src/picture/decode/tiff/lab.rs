//! CIE L\*a\*b\*, in TIFF's two encodings. Its white is D50, as Photoshop and libtiff take it.

use super::depth::{Depth, Number};
use super::directory::ByteOrder;
use crate::picture::decoder::Fault;
use crate::picture::profile::lab_to_srgb;

pub struct Lab {
    sample_bytes: usize,
    /// Whether a\* and b\* are in two's complement, and not offset by half their range.
    is_signed: bool,
}

impl Lab {
    pub fn cie(depth: Depth) -> Result<Self, Fault> {
        Ok(Self { is_signed: true, ..Self::icc(depth)? })
    }

    pub fn icc(depth: Depth) -> Result<Self, Fault> {
        if depth.number == Number::Float || !matches!(depth.bits, 8 | 16) {
            return Err(depth.unsupported_in("Lab"));
        }
        Ok(Self { sample_bytes: depth.bytes(), is_signed: false })
    }

    /// Converts pixels to a byte a channel. A fourth channel is alpha.
    pub fn to_srgb(&self, bytes: &mut Vec<u8>, channels: usize) {
        let Self { sample_bytes, is_signed } = *self;
        let white = if is_signed && sample_bytes == 2 { 0xFFFF_u16 } else { 0xFF00 };
        let sign = if is_signed { 0x8000 } else { 0 };
        let pixels = bytes.len() / (channels * sample_bytes);
        for at in (0..pixels).map(|pixel| pixel * channels) {
            let sample = |channel: usize| {
                let sample = &bytes[(at + channel) * sample_bytes..][..sample_bytes];
                (ByteOrder::NATIVE.read(sample) as u16) << (16 - 8 * sample_bytes)
            };
            let lightness = f32::from(sample(0)) * 100.0 / f32::from(white);
            let [a, b] = [1, 2].map(|channel| f32::from(sample(channel) ^ sign) / 256.0 - 128.0);
            let [red, green, blue] = lab_to_srgb(lightness, a, b);
            let alpha = (sample(channels - 1) >> 8) as u8;
            bytes[at..][..channels].copy_from_slice(&[red, green, blue, alpha][..channels]);
        }
        bytes.truncate(pixels * channels);
    }
}
