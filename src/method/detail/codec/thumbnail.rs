//! A grey thumbnail of four pixels along each cell, stored at four bits a pixel.
//!
//! This is adaptive DPCM. Each pixel is predicted from those before it, and the difference is stored
//! in steps that each 8×8 block chooses for itself. A faint weave thus keeps as much of its pattern
//! as a bold print.

use crate::imaging::FloatPlane;
use crate::method::Malformed;
use crate::method::detail::features::{Grid, THUMBNAIL_PIXELS};

const BLOCK: usize = 8;

/// What each code adds to the prediction, in steps. Small differences are the common ones.
const DIFFERENCES: [i16; 16] = [-32, -23, -16, -11, -7, -4, -2, 0, 1, 3, 5, 8, 12, 17, 24, 32];
/// The steps that a block may choose, in [`PARTS`] of a grey level.
const STEPS: [i16; 16] = [1, 2, 3, 4, 6, 8, 11, 14, 18, 24, 31, 40, 52, 68, 90, 120];
const PARTS: f32 = 16.0;
const WHITE: i16 = 255 * PARTS as i16;

pub fn write(thumbnail: &FloatPlane, bytes: &mut Vec<u8>) {
    let width = thumbnail.width;
    let exact: Vec<i16> = thumbnail.values.iter().map(|value| (value * PARTS) as i16).collect();
    let first = thumbnail.values[0].round() as u8;

    let mut largest = vec![0; blocks(width, thumbnail.height)];
    walk(width, thumbnail.height, first, |at, block, prediction| {
        largest[block] = (exact[at] - prediction).abs().max(largest[block]);
        exact[at]
    });
    let reach = DIFFERENCES[15];
    let steps: Vec<_> = largest.iter().map(|&gap| nearest(STEPS.map(|s| s * reach), gap)).collect();

    // Predicting from what a reader will see keeps errors from adding up.
    let mut codes = Vec::with_capacity(exact.len());
    walk(width, thumbnail.height, first, |at, block, prediction| {
        let step = STEPS[usize::from(steps[block])];
        codes.push(nearest(DIFFERENCES.map(|steps| steps * step), exact[at] - prediction));
        corrected(prediction, codes[at], steps[block])
    });
    bytes.push(first);
    for nibbles in [steps, codes] {
        bytes.extend(nibbles.chunks(2).map(|pair| pair[0] | pair[pair.len() - 1] << 4));
    }
}

/// The thumbnail that is all of `bytes`.
pub fn read(grid: Grid, bytes: &[u8]) -> Result<FloatPlane, Malformed> {
    let (width, height) = (grid.columns * THUMBNAIL_PIXELS, grid.rows * THUMBNAIL_PIXELS);
    let (&first, rest) = bytes.split_first().ok_or(Malformed)?;
    let (steps, codes) =
        rest.split_at_checked(blocks(width, height).div_ceil(2)).ok_or(Malformed)?;
    if codes.len() != width * height / 2 {
        return Err(Malformed);
    }
    let nibbles = |bytes: &[u8]| {
        bytes.iter().map(|byte| [byte & 15, byte >> 4]).collect::<Vec<_>>().into_flattened()
    };
    let (steps, codes) = (nibbles(steps), nibbles(codes));
    let values = walk(width, height, first, |at, block, prediction| {
        corrected(prediction, codes[at], steps[block])
    });
    Ok(FloatPlane { width, height, values: values.iter().map(|&v| f32::from(v) / PARTS).collect() })
}

/// Makes the pixels in order, each from its number, its block's number and its prediction.
#[inline(always)]
fn walk(
    width: usize,
    height: usize,
    first: u8,
    mut pixel: impl FnMut(usize, usize, i16) -> i16,
) -> Vec<i16> {
    let mut values = vec![0; width * height];
    let (mut above, rest) = values.split_at_mut(width);
    let mut left = i16::from(first) * PARTS as i16;
    for (x, value) in above.iter_mut().enumerate() {
        left = pixel(x, x / BLOCK, left);
        *value = left;
    }
    for (y, row) in (1..).zip(rest.chunks_exact_mut(width)) {
        let first_block = y / BLOCK * width.div_ceil(BLOCK);
        let (mut left, mut corner) = (above[0], above[0]);
        for (x, (value, &mut up)) in row.iter_mut().zip(above).enumerate() {
            let prediction = (3 * (left + up) - 2 * corner) >> 2;
            (left, corner) = (pixel(y * width + x, first_block + x / BLOCK, prediction), up);
            *value = left;
        }
        above = row;
    }
    values
}

#[inline(always)]
fn corrected(prediction: i16, code: u8, step: u8) -> i16 {
    (prediction + DIFFERENCES[usize::from(code & 15)] * STEPS[usize::from(step & 15)])
        .clamp(0, WHITE)
}

fn blocks(width: usize, height: usize) -> usize {
    width.div_ceil(BLOCK) * height.div_ceil(BLOCK)
}

/// Which of these rising values is nearest.
fn nearest(values: [i16; 16], target: i16) -> u8 {
    values.windows(2).filter(|pair| pair[0] + pair[1] < 2 * target).count() as u8
}
