//! Eight channels of every cell of a picture, at four bits each.
//!
//! First come each channel's lowest value and its step, in sixteenths. Then each group of
//! four cells has a little-endian `u16` a channel, with the first cell in the lowest four bits. So
//! a shift and a mask turn one vector load into one cell.

use fearless_simd::{prelude::*, u8x16, u16x8};

use crate::method::Malformed;
use crate::method::detail::features::{CHANNELS, Channels, Grid};

/// Values are read back in this many parts of a unit.
pub const PARTS: f32 = 16.0;
/// The highest code.
const STEPS: u16 = 15;
/// The cells that share a word.
const GROUP: usize = 4;

/// The coarse or the fine channels of a picture, as they are stored.
#[derive(Clone, Copy)]
pub struct QuantisedCells<'a> {
    pub grid: Grid,
    header: &'a [u8; 2 * CHANNELS],
    groups: &'a [[u8; 2 * CHANNELS]],
}

impl<'a> QuantisedCells<'a> {
    pub fn write(cells: &[Channels], bytes: &mut Vec<u8>) {
        let values = |channel: usize| cells.iter().map(move |cell| cell[channel]);
        let lows: [u8; CHANNELS] =
            std::array::from_fn(|channel| values(channel).fold(f32::MAX, f32::min) as u8);
        let steps: [u8; CHANNELS] = std::array::from_fn(|channel| {
            let range = values(channel).fold(0.0, f32::max) - f32::from(lows[channel]);
            ((range * PARTS / f32::from(STEPS)).ceil() as u8).max(1)
        });
        bytes.extend(lows.into_iter().chain(steps));
        for group in cells.chunks(GROUP) {
            for channel in 0..CHANNELS {
                let code = |cell: &Channels| {
                    let above = (cell[channel] - f32::from(lows[channel])) * PARTS;
                    ((above / f32::from(steps[channel])).round() as u16).min(STEPS)
                };
                let codes = group.iter().rfold(0, |codes, cell| codes << 4 | code(cell));
                bytes.extend(codes.to_le_bytes());
            }
        }
    }

    /// The cells at the start of `bytes`, and what follows them.
    #[inline]
    pub fn read(grid: Grid, bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Malformed> {
        let (header, rest) = bytes.split_first_chunk().ok_or(Malformed)?;
        let length = grid.cells().div_ceil(GROUP) * 2 * CHANNELS;
        let (groups, rest) = rest.split_at_checked(length).ok_or(Malformed)?;
        Ok((Self { grid, header, groups: groups.as_chunks().0 }, rest))
    }

    /// The lowest and the highest value that each channel can have, in [`PARTS`].
    #[inline(always)]
    pub fn range<S: Simd>(self, simd: S) -> (u16x8<S>, u16x8<S>) {
        let (low, step) = self.low_and_step(simd);
        (low, low + step * STEPS)
    }

    /// Replaces `cells` with these, row by row and in [`PARTS`].
    #[inline(always)]
    pub fn unpack<S: Simd>(self, simd: S, cells: &mut Vec<[u16; CHANNELS]>) {
        let (low, step) = self.low_and_step(simd);
        cells.resize(self.groups.len() * GROUP, [0; CHANNELS]);
        for (group, cells) in self.groups.iter().zip(cells.as_chunks_mut::<GROUP>().0) {
            let mut codes: u16x8<S> = u8x16::load_array_ref(simd, group).bitcast();
            for cell in cells {
                (low + (codes & STEPS) * step).store_array(cell);
                codes >>= 4;
            }
        }
        cells.truncate(self.grid.cells());
    }

    #[inline(always)]
    fn low_and_step<S: Simd>(self, simd: S) -> (u16x8<S>, u16x8<S>) {
        let (low, step) = u8x16::load_array_ref(simd, self.header).widen();
        (low * PARTS as u16, step)
    }
}
