//! Pixels that are not square, as a fax's are.

use super::directory::Directory;
use super::tag::Tag;
use crate::geometry::Size;
use crate::imaging::resample;

/// Resolutions closer than this differ by rounding, and a stretch would only blur the picture.
const LEAST_STRETCH: f64 = 1.01;
/// No device is further from square than this, so one of the two fields is wrong.
const MOST_STRETCH: f64 = 8.0;

/// The size once the coarser axis is stretched to the resolution of the finer.
pub fn in_square_pixels(stored: Size, directory: &Directory) -> Size {
    let [Some([x]), Some([y])] =
        [Tag::XResolution, Tag::YResolution].map(|tag| directory.fractions(tag))
    else {
        return stored;
    };
    let stretch = |side: u32, by: f64| {
        let is_meant = (LEAST_STRETCH..=MOST_STRETCH).contains(&by);
        if is_meant { (f64::from(side) * by + 0.5) as u32 } else { side }
    };
    Size::new(stretch(stored.width, y / x), stretch(stored.height, x / y))
}

/// The bytes that a stretch to `size` takes.
pub fn memory_needed(size: Size) -> u64 {
    // The size is not yet checked against the limits, and the sum must not overflow.
    let is_absurd = size.pixels() > u64::MAX / 16;
    if is_absurd { u64::MAX } else { resample::memory_needed(size, size) }
}
