//! Samples that are indices into a table of colours.

use super::depth::{Depth, Number};
use super::directory::{Directory, Field, invalid};
use super::tag::Tag;
use crate::picture::decoder::Fault;
use crate::picture::samples::{map_in_place, narrow_u16};

pub struct Palette<'a> {
    /// All the reds, then the greens, then the blues.
    map: Field<'a>,
    bits: u32,
}

impl<'a> Palette<'a> {
    pub fn read(directory: &Directory<'a>, depth: Depth) -> Result<Self, Fault> {
        let Depth { number: Number::Unsigned, bits: bits @ (..=8 | 16) } = depth else {
            return Err(depth.unsupported_in("a palette"));
        };
        let map = directory.field(Tag::ColorMap)?;
        // Some writers give 256 colours whatever the depth.
        let is_sound = map.len() == 3 << bits || map.len() == 3 << bits.max(8);
        if is_sound { Ok(Self { map, bits }) } else { Err(invalid(Tag::ColorMap)) }
    }

    /// Replaces unpacked indices by their colours.
    pub fn look_up(&self, bytes: &mut Vec<u8>, has_alpha: bool) {
        let mut map = Vec::from_iter(self.map.iter().flat_map(|v| (v as u16).to_ne_bytes()));
        narrow_u16(&mut map, 1, false);
        let colour = |index: usize| [0, 1, 2].map(|c| map[c * (map.len() / 3) + index]);
        let with_alpha = |[r, g, b]: [u8; 3], alpha| [r, g, b, alpha];
        if self.bits == 16 {
            let colour = |index| colour(u16::from_ne_bytes(index).into());
            let high = |sample| (u16::from_ne_bytes(sample) >> 8) as u8;
            if has_alpha {
                map_in_place(bytes, |[i, j, a, b]| with_alpha(colour([i, j]), high([a, b])));
            } else {
                map_in_place(bytes, colour);
            }
        } else {
            // Unpacking has scaled the indices to bytes.
            let colours: [_; 256] = std::array::from_fn(|byte| colour(byte >> (8 - self.bits)));
            if has_alpha {
                map_in_place(bytes, |[i, alpha]| with_alpha(colours[usize::from(i)], alpha));
            } else {
                map_in_place(bytes, |[i]| colours[usize::from(i)]);
            }
        }
    }
}
