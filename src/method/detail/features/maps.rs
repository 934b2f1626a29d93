//! Feature maps: the per-pixel measurements that cells average.

use fearless_simd::{dispatch, mask8x32, prelude::*};

use crate::descriptor::kernel::{Filter, Window, map_3x3};
use crate::geometry::Size;
use crate::imaging::{Pixels, Plane, Wide, abs_diff, resize_plane, zip};
use crate::method::detail::parameters::features::PATTERN_THRESHOLD;
use crate::simd;

/// Pixels along a cell's side for the fine texture.
pub const FINE_PIXELS: f32 = 32.0;
/// For the coarse texture. It is an octave down, so a query's pyramid has each map only once.
pub const COARSE_PIXELS: f32 = FINE_PIXELS / 2.0;
/// For the colour.
pub const COLOUR_PIXELS: f32 = 8.0;
/// For the thumbnail, which is every fourth pixel of the blurred coarse luma.
pub const THUMBNAIL_PIXELS: usize = COARSE_PIXELS as usize / 4;

/// The colour of a picture at one size.
pub struct ColourMaps {
    /// Blue and red, as [`luma_and_chroma`](crate::imaging::luma_and_chroma) gives them.
    pub chroma: [Plane; 2],
    /// How much both change towards the next pixel on a diagonal.
    pub change: Plane,
}

impl ColourMaps {
    pub fn new(chroma: &[Plane; 2], size: Size) -> Self {
        let [blue, red] = chroma.each_ref().map(|plane| resize_plane(plane, size));
        let views = [(&blue, (0, 0)), (&blue, (1, 1)), (&red, (0, 0)), (&red, (1, 1))];
        let views = views.map(|(plane, step)| plane.shifted(1, step));
        let [change] = dispatch!(simd::level(), simd => {
            zip(simd, views, #[inline(always)] |[a, b, c, d]| [abs_diff(a, b).saturating_add(abs_diff(c, d))])
        });
        Self { chroma: [blue, red], change }
    }
}

/// The grey texture of a picture at one size.
pub struct TextureMaps {
    pub luma: Plane,
    /// The planes that [`measure`] gives.
    pub measures: [Plane; MEASURES],
}

/// How many numbers [`measure`] gives a pixel.
pub const MEASURES: usize = 9;

impl TextureMaps {
    pub fn new(luma: &Plane, size: Size) -> Self {
        let luma = resize_plane(luma, size);
        #[expect(clippy::redundant_closure, reason = "only a closure can be forced inline")]
        let measures = dispatch!(simd::level(), simd => {
            map_3x3(simd, &luma, #[inline(always)] |window| measure(window))
        });
        Self { luma, measures }
    }
}

/// What a 3×3 neighbourhood shows, in this order:
///
/// - four steps: the differences to the east, north-east, north and north-west;
/// - the [`root`] of their sum;
/// - the size of the Laplacian, which is large where the grain is as fine as the pixels;
/// - how much the slope across the centre depends on the direction, as it does on an edge;
/// - how often the local binary pattern changes around the ring;
/// - 2 for a pit, 0 for a peak and 1 for neither.
#[inline(always)]
fn measure<S: Simd>(window: Window<S>) -> [Pixels<S>; MEASURES] {
    let Window { centre, ring } = window;
    let zero = Pixels::splat(centre.simd, 0);
    let (mut steps, mut slopes, mut contrast) = ([zero; 4], [zero; 4], zero);
    for way in 0..4 {
        steps[way] = abs_diff(ring[way], centre);
        slopes[way] = abs_diff(ring[way], ring[way + 4]);
        contrast = contrast.saturating_add(steps[way]);
    }
    let anisotropy = abs_diff(slopes[0], slopes[2]).saturating_add(abs_diff(slopes[1], slopes[3]));

    let laplacian = window.response(Filter::Cross);
    let laplacian = laplacian.clamped() | (Wide::splat(centre.simd, 0) - laplacian).clamped();

    let (above, below) =
        (centre.saturating_add(PATTERN_THRESHOLD), centre.saturating_sub(PATTERN_THRESHOLD));
    let (mut brighter, mut darker, mut transitions) = (zero, zero, zero);
    let mut last = ring[7].simd_gt(above);
    for neighbour in ring {
        let bit = neighbour.simd_gt(above);
        brighter = tally(brighter, bit);
        darker = tally(darker, neighbour.simd_lt(below));
        transitions = tally(transitions, bit ^ last);
        last = bit;
    }
    let concavity = tally(tally(zero, brighter.simd_gt(4)), !darker.simd_gt(4));

    let [east, north_east, north, north_west] = steps;
    [
        east,
        north_east,
        north,
        north_west,
        root(contrast),
        laplacian,
        anisotropy,
        transitions,
        concavity,
    ]
}

/// Nearly 16·√(`value` + 4): the lowest of its tangents at 0, 12, 60 and 252.
#[inline(always)]
fn root<S: Simd>(value: Pixels<S>) -> Pixels<S> {
    let twice = value.saturating_add(value);
    let steep = twice.saturating_add(twice).saturating_add(32).min(twice.saturating_add(40));
    steep.min(value.saturating_add(68)).min((value >> 1).saturating_add(130))
}

/// Adds one where the mask is set, which as a number is −1.
#[inline(always)]
fn tally<S: Simd>(count: Pixels<S>, mask: mask8x32<S>) -> Pixels<S> {
    count - mask.to_vector().cast_unsigned()
}
