//! The query as a filter to slide over a thumbnail.
//!
//! Grey levels correlate by chance wherever two things are both light above and dark below, so
//! differences between neighbours are correlated. Taking differences on both sides is the same as
//! taking them twice on the query's, so the thumbnail is read as it is.

use super::pyramid::Level;
use crate::imaging::{FloatPlane, SampleAxis};
use crate::method::detail::features::{Extent, THUMBNAIL_PIXELS};
use crate::method::detail::parameters::query::{LARGEST_TEMPLATE, LEVELS_PER_OCTAVE};
use crate::method::linear::round_carrying;

/// Thumbnails are rounded to this many parts of a grey level before they are filtered.
pub const GREY_PARTS: f32 = 4.0;
const SHORTEST_SIDE: usize = 3;
/// The largest tap, which keeps every sum of products within 32 bits.
const LARGEST_TAP: f32 = 1024.0;

/// The query at one size, at the resolution of a thumbnail that has been halved `depth` times.
pub struct Template {
    /// The whole query.
    pub extent: Extent,
    pub depth: usize,
    pub width: usize,
    pub height: usize,
    /// Two neighbouring taps at a time, row by row.
    pub taps: Vec<i32>,
    /// The sum of the squared differences, in the taps' scale.
    pub energy: f32,
}

impl Template {
    /// The template for one of these levels, unless that is too small or too plain to have one.
    pub fn new(levels: &[Level], level: usize) -> Option<Self> {
        let pixels = |depth: usize| {
            Some(
                levels
                    .get(level + depth * LEVELS_PER_OCTAVE)?
                    .extent
                    .times(THUMBNAIL_PIXELS as f32),
            )
        };
        let short = |pixels: Extent| pixels.across.min(pixels.down);
        let mut depth = 0;
        while pixels(depth).is_some_and(|pixels| pixels.across * pixels.down > LARGEST_TEMPLATE)
            && pixels(depth + 1).is_some_and(|pixels| short(pixels) > SHORTEST_SIDE as f32 + 1.0)
        {
            depth += 1;
        }
        let pixels = pixels(depth)?;
        let (width, height) = (pixels.across as usize, pixels.down as usize);
        if width.min(height) < SHORTEST_SIDE {
            return None;
        }
        let blurred = &levels[level + depth * LEVELS_PER_OCTAVE].blurred;
        let plane = blurred.sample(
            SampleAxis::centred(width, pixels.across),
            SampleAxis::centred(height, pixels.down),
        );

        let (taps, energy) = differenced_twice(&plane);
        let largest = taps.iter().fold(0.0, |largest: f32, tap| largest.max(tap.abs()));
        if largest < 1.0 / GREY_PARTS {
            return None;
        }
        let scale = LARGEST_TAP / largest;
        // Taps that sum to zero keep brightness out of the result.
        let mut carried = 0.0;
        let taps: Vec<_> =
            taps.iter().map(|tap| round_carrying(tap * scale, &mut carried)).collect();
        let taps = taps.as_chunks::<2>().0.iter().map(|&pair| bytemuck::cast(pair)).collect();
        let (extent, energy) = (levels[level].extent, energy * scale * scale);
        Some(Self { extent, depth, width, height, taps, energy })
    }
}

/// The taps, in rows of even length, and the sum of the squared diagonal differences.
fn differenced_twice(plane: &FloatPlane) -> (Vec<f32>, f32) {
    let FloatPlane { width, height, .. } = *plane;
    let stride = width.next_multiple_of(2);
    let (mut taps, mut energy) = (vec![0.0; stride * height], 0.0);
    for (x, y) in (0..height - 1).flat_map(|y| (0..width - 1).map(move |x| (x, y))) {
        for (upper, lower) in [(x, x + 1), (x + 1, x)] {
            let difference = plane.row(y)[upper] - plane.row(y + 1)[lower];
            taps[y * stride + upper] += difference;
            taps[(y + 1) * stride + lower] -= difference;
            energy += difference * difference;
        }
    }
    (taps, energy)
}
