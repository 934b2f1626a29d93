//! The kinds of number that a sample may be, and how each becomes a byte.

use half::f16;

use super::directory::{ByteOrder, Directory, invalid};
use super::tag::Tag;
use crate::picture::decoder::Fault;
use crate::picture::samples::{full_scale_of_u16, narrow};

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Depth {
    pub number: Number,
    pub bits: u32,
}

/// What a directory tells of the values that its samples take.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The full scale of 16-bit samples.
    full: Option<f32>,
    /// Marks the pixels of a map that were not measured.
    no_data: Option<f32>,
}

impl Scale {
    /// A pale print has little ink, and is no unscaled scan.
    pub fn read(directory: &Directory, is_ink: bool) -> Self {
        // The field may be a mere statistic, so only the top of 14 or 15 bits counts.
        let stated = directory.hint(Tag::MaxSampleValue).filter(|it| matches!(it, 0x3FFF | 0x7FFF));
        let no_data = directory.field(Tag::GdalNoData).ok().and_then(|text| {
            str::from_utf8(text.bytes).ok()?.trim_matches([' ', '\0']).parse::<f64>().ok()
        });
        Self {
            full: if is_ink { Some(u16::MAX.into()) } else { stated.map(|full| full as f32) },
            no_data: no_data.map(|value| value as f32),
        }
    }

    fn of_u16(self, highest: f32) -> (f32, f32) {
        (0.0, self.full.filter(|&full| highest <= full).unwrap_or(full_scale_of_u16(highest)))
    }

    fn measured(self, value: f32) -> f32 {
        if self.no_data == Some(value) { f32::NAN } else { value }
    }
}

impl Depth {
    pub const BYTE: Self = Self { number: Number::Unsigned, bits: 8 };

    pub fn read(directory: &Directory, samples: usize) -> Result<Self, Fault> {
        let number = match directory.for_every_sample(Tag::SampleFormat, samples)? {
            None | Some(1 | 4) => Number::Unsigned,
            Some(2) => Number::Signed,
            Some(3) => Number::Float,
            Some(5 | 6) => return Err(Fault::Unsupported("complex samples".into())),
            Some(_) => return Err(invalid(Tag::SampleFormat)),
        };
        let bits = directory.for_every_sample(Tag::BitsPerSample, samples)?.unwrap_or(1);
        let depth = Self { number, bits };
        match (number, bits) {
            (_, 0) => Err(invalid(Tag::BitsPerSample)),
            (Number::Unsigned, ..=32 | 64)
            | (Number::Signed, 8 | 16 | 32 | 64)
            | (Number::Float, 16 | 24 | 32 | 64) => Ok(depth),
            _ => Err(depth.unsupported_in("a picture")),
        }
    }

    pub fn unsupported_in(self, feature: &str) -> Fault {
        let number = match self.number {
            Number::Unsigned => "",
            Number::Signed => " signed",
            Number::Float => " floating-point",
        };
        Fault::Unsupported(format!("{feature} with {}-bit{number} samples", self.bits))
    }

    /// Whether samples run across bytes, highest bit first whatever the file's byte order.
    pub fn is_packed(self) -> bool {
        !self.bits.is_multiple_of(8)
    }

    /// The bytes that a sample takes once it is unpacked.
    pub fn bytes(self) -> usize {
        if self.is_packed() { 1 } else { self.bits as usize / 8 }
    }

    /// Spreads out a row of packed samples, each scaled to a byte.
    pub fn unpack(self, packed: &[u8], samples: &mut [u8]) {
        if self.bits == 1 {
            for (samples, byte) in samples.chunks_mut(8).zip(packed) {
                let spread = [7, 6, 5, 4, 3, 2, 1, 0].map(|bit| (byte >> bit & 1) * u8::MAX);
                samples.iter_mut().zip(spread).for_each(|(sample, value)| *sample = value);
            }
            return;
        }
        let highest = (1_u64 << self.bits) - 1;
        let gain = 255.0 / highest as f32;
        let (mut packed, mut window, mut held) = (packed.iter(), 0_u64, 0);
        for sample in samples {
            while held < self.bits {
                window = window << 8 | u64::from(*packed.next().unwrap_or(&0));
                held += 8;
            }
            held -= self.bits;
            *sample = ((window >> held & highest) as u32 as f32 * gain + 0.5) as u8;
        }
    }

    /// Cuts unpacked samples in native byte order down to bytes.
    pub fn narrow(self, bytes: &mut Vec<u8>, channels: usize, has_alpha: bool, scale: Scale) {
        macro_rules! narrow {
            ($read:expr) => {
                narrow!($read, as_used)
            };
            ($read:expr, $range:expr) => {
                narrow(bytes, channels, has_alpha, |sample| scale.measured($read(sample)), $range)
            };
        }
        let u24 = |sample: [u8; 3]| ByteOrder::NATIVE.read(&sample) as u32;
        match (self.number, self.bytes()) {
            (Number::Unsigned, 1) => {}
            (Number::Unsigned, 2) => {
                narrow!(|v| u16::from_ne_bytes(v).into(), |_, highest| scale.of_u16(highest))
            }
            (Number::Unsigned, 3) => narrow!(|v| u24(v) as f32),
            (Number::Unsigned, 4) => narrow!(|v| u32::from_ne_bytes(v) as f32),
            (Number::Unsigned, _) => narrow!(|v| u64::from_ne_bytes(v) as f32),
            (Number::Signed, 1) => narrow!(|v| i8::from_ne_bytes(v).into()),
            (Number::Signed, 2) => narrow!(|v| i16::from_ne_bytes(v).into()),
            (Number::Signed, 4) => narrow!(|v| i32::from_ne_bytes(v) as f32),
            (Number::Signed, _) => narrow!(|v| i64::from_ne_bytes(v) as f32),
            (Number::Float, 2) => narrow!(|v| f16::from_ne_bytes(v).to_f32()),
            (Number::Float, 3) => narrow!(|v| float24(u24(v))),
            (Number::Float, 4) => narrow!(f32::from_ne_bytes),
            (Number::Float, _) => narrow!(|v| f64::from_ne_bytes(v) as f32),
        }
    }
}

/// Floats and measurements have no fixed white, so they get the range that they use. Values a
/// little below 0 are not data but colours outside the gamut, and must not lift the blacks.
fn as_used(lowest: f32, highest: f32) -> (f32, f32) {
    let is_signed = lowest < -highest.abs() / 2.0;
    (if is_signed { lowest } else { 0.0 }, highest.max(1.0))
}

/// Photoshop's float: a sign, 7 bits of exponent with a bias of 63, and 16 of fraction.
fn float24(bits: u32) -> f32 {
    let exponent = match bits >> 16 & 0x7F {
        0 => 0,
        0x7F => 0xFF,
        exponent => exponent + 127 - 63,
    };
    f32::from_bits(bits >> 23 << 31 | exponent << 23 | (bits & 0xFFFF) << 7)
}
