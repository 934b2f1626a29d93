//! From a decompressed row to samples in native byte order.

use std::num::Wrapping;
use std::ops::AddAssign;

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use super::depth::{Depth, Number};
use super::directory::{ByteOrder, Directory};
use super::tag::Tag;
use crate::picture::decoder::Fault;

#[derive(Clone, Copy, PartialEq)]
pub enum Predictor {
    None,
    /// Each sample is the difference from its channel's last.
    Horizontal,
    /// The samples' highest bytes come first, then their next, and all are differenced as bytes.
    FloatingPoint,
}

impl Predictor {
    pub fn read(directory: &Directory, depth: Depth) -> Result<Self, Fault> {
        match directory.number(Tag::Predictor)? {
            None | Some(0 | 1) => Ok(Self::None),
            Some(2) if matches!(depth.bits, 8 | 16 | 32 | 64) => Ok(Self::Horizontal),
            Some(3) if depth.number == Number::Float => Ok(Self::FloatingPoint),
            Some(other) => Err(depth.unsupported_in(&format!("predictor {other}"))),
        }
    }

    /// Restores a row whose pixels have `samples` samples of `width` bytes.
    pub fn undo(self, row: &mut [u8], samples: usize, width: usize, order: ByteOrder) {
        if self == Self::FloatingPoint {
            accumulate::<u8>(row, samples);
            let planes = row.to_vec();
            for (byte, plane) in planes.chunks_exact(planes.len() / width).enumerate() {
                let byte =
                    if ByteOrder::NATIVE == ByteOrder::Big { byte } else { width - 1 - byte };
                row.chunks_exact_mut(width).zip(plane).for_each(|(to, from)| to[byte] = *from);
            }
            return;
        }
        match width {
            _ if order == ByteOrder::NATIVE => {}
            1 => {}
            2 => swap_bytes::<2>(row),
            3 => swap_bytes::<3>(row),
            4 => swap_bytes::<4>(row),
            _ => swap_bytes::<8>(row),
        }
        match width {
            _ if self == Self::None => {}
            1 => accumulate::<u8>(row, samples),
            2 => accumulate::<u16>(row, samples),
            4 => accumulate::<u32>(row, samples),
            _ => accumulate::<u64>(row, samples),
        }
    }
}

fn swap_bytes<const N: usize>(row: &mut [u8]) {
    row.as_chunks_mut::<N>().0.iter_mut().for_each(|sample| sample.reverse());
}

/// Running sums, a channel at a time, so that each stays in a register.
fn accumulate<T: Pod>(row: &mut [u8], samples: usize)
where
    Wrapping<T>: AddAssign,
{
    let width = size_of::<T>();
    for channel in 0..samples {
        let mut sum = Wrapping(T::zeroed());
        for pixel in row.chunks_exact_mut(samples * width) {
            let sample = &mut pixel[channel * width..][..width];
            sum += Wrapping(pod_read_unaligned(sample));
            sample.copy_from_slice(bytes_of(&sum.0));
        }
    }
}
