//! Uniform patterns: a bin for each of the 58 codes with at most two changes around the circle.

use fearless_simd::{prelude::*, u8x16};

use crate::imaging::Pixels;

/// The bins of a uniform histogram. The last takes every code that is not uniform.
pub const UNIFORM_BINS: usize = 59;

/// The low halves of codes, in an order that puts those that make a uniform code with any one
/// high half next to each other.
const LOW_HALVES: [u8; 16] = [2, 4, 6, 1, 3, 7, 0, 15, 8, 12, 14, 9, 11, 13, 5, 10];

/// A table of 256 bins, factored into tables of 16, which one swizzle can look up.
struct Tables {
    /// By low half: its place in [`LOW_HALVES`].
    place: [u8; 16],
    /// By high half: the first place that makes a uniform code.
    first_place: [u8; 16],
    /// By high half: how many places do.
    places: [u8; 16],
    /// By high half: the bin of the first of them.
    first_bin: [u8; 16],
}

const TABLES: Tables = {
    let mut tables =
        Tables { place: [0; 16], first_place: [0; 16], places: [0; 16], first_bin: [0; 16] };
    let (mut pair, mut bin) = (0, 0);
    while pair < 256 {
        let (high, place) = (pair / 16, pair % 16);
        let code = (high as u8) << 4 | LOW_HALVES[place];
        tables.place[LOW_HALVES[place] as usize] = place as u8;
        if (code ^ code.rotate_left(1)).count_ones() <= 2 {
            if tables.places[high] == 0 {
                tables.first_place[high] = place as u8;
                tables.first_bin[high] = bin;
            }
            tables.places[high] += 1;
            bin += 1;
        }
        pair += 1;
    }
    tables
};

/// The bin of each code, below [`UNIFORM_BINS`].
#[inline(always)]
pub fn uniform<S: Simd>(codes: Pixels<S>) -> Pixels<S> {
    let (low, high) = (codes & 0xf, codes >> 4);
    let step = look_up(TABLES.place, low) - look_up(TABLES.first_place, high);
    let is_uniform = step.simd_lt(look_up(TABLES.places, high));
    let other = Pixels::splat(codes.simd, UNIFORM_BINS as u8 - 1);
    is_uniform.select(look_up(TABLES.first_bin, high) + step, other)
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], halves: Pixels<S>) -> Pixels<S> {
    Pixels::block_splat(u8x16::load_array(halves.simd, table)).swizzle_dyn_within_blocks(halves)
}
