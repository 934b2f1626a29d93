//! Histograms of local patterns. They hold the square roots of shares, between which Euclidean
//! distance is Hellinger's.

use fearless_simd::{dispatch, prelude::*};

use super::pyramid::Level;
use crate::descriptor::kernel::{Counter, UNIFORM_BINS, map_3x3, uniform};
use crate::descriptor::kernel::{count_areas, uniform_lbp_codes};
use crate::geometry::Rect;
use crate::imaging::{Pixels, Plane, abs_diff, zip};
use crate::method::similar::parameters::features::{CHROMA_STEPS, LUMA_STEPS};
use crate::simd;

/// A change in chroma is none, or one of the three steps in either direction.
const CHROMA_CHANGES: u8 = 1 + 2 * CHROMA_STEPS.len() as u8;
/// The bins of [`colour_edges`].
pub const COLOUR_EDGE_BINS: usize = (LUMA_STEPS.len() + 1) * (CHROMA_CHANGES as usize).pow(2);

/// The square root of each count's share of their total, which is not 0.
pub fn roots(counts: &[u32]) -> Vec<f32> {
    let total = counts.iter().sum::<u32>() as f32;
    counts.iter().map(|&count| (count as f32 / total).sqrt()).collect()
}

/// One uniform LBP histogram for each plane.
pub fn binary(planes: &[&Plane], threshold: u8) -> Vec<f32> {
    let codes: Vec<_> = planes.iter().map(|plane| uniform_lbp_codes(plane, threshold)).collect();
    roots(&count_areas(&codes, UNIFORM_BINS, &[Rect::whole(codes[0].size())]))
}

/// A uniform local ternary pattern, counted in horizontal bands.
pub struct Ternary {
    /// For each band, the counts of patterns of brighter neighbours, and then of darker ones.
    counts: Vec<u32>,
}

impl Ternary {
    pub fn new(plane: &Plane, threshold: u8, bands: u32) -> Self {
        let halves = dispatch!(simd::level(), simd => map_3x3(simd, plane, #[inline(always)] |window| {
            let [brighter, darker] = window.ltp(threshold);
            [uniform(brighter), uniform(darker)]
        }));
        let size = halves[0].size();
        let top = |band| band * size.height / bands;
        let band = |band| Rect::new(0, top(band), size.width, top(band + 1) - top(band));
        Self {
            counts: count_areas(&halves, UNIFORM_BINS, &(0..bands).map(band).collect::<Vec<_>>()),
        }
    }

    /// The histogram that a negative of the plane shares with it.
    pub fn unsigned(&self) -> Vec<f32> {
        let total = |bin| self.counts.iter().skip(bin).step_by(UNIFORM_BINS).sum();
        roots(&(0..UNIFORM_BINS).map(total).collect::<Vec<_>>())
    }

    /// For each band, what changes sign in a negative: how much more often each pattern is brighter
    /// than its centre than darker.
    pub fn polarity(&self) -> Vec<f32> {
        let roots = roots(&self.counts);
        let bands = roots.chunks(2 * UNIFORM_BINS).map(|band| band.split_at(UNIFORM_BINS));
        bands
            .flat_map(|(brighter, darker)| brighter.iter().zip(darker).map(|(a, b)| a - b))
            .collect()
    }
}

/// The joint histogram of how luma and chroma change from a pixel to its brighter neighbour.
pub fn colour_edges(level: &Level) -> Vec<f32> {
    let (mut counter, mut counts) = (Counter::default(), [0; COLOUR_EDGE_BINS]);
    let [luma, red, yellow] = &level.opponents;
    for step in [(1, 0), (0, 1)] {
        let views = [luma, red, yellow].map(|plane| [(0, 0), step].map(|by| plane.shifted(1, by)));
        let views = std::array::from_fn::<_, 6, _>(|at| views.as_flattened()[at]);
        let [codes] = dispatch!(simd::level(), simd => zip(simd, views, #[inline(always)] |pixels| {
            let [y, next_y, red, next_red, yellow, next_yellow] = pixels;
            let mut code = steps_in(abs_diff(y, next_y), LUMA_STEPS);
            for (here, next) in [(red, next_red), (yellow, next_yellow)] {
                let rise = steps_in(next.saturating_sub(here), CHROMA_STEPS);
                let fall = steps_in(here.saturating_sub(next), CHROMA_STEPS);
                let change = next_y.simd_ge(y).select(rise - fall, fall - rise);
                code = code * CHROMA_CHANGES + change + CHROMA_CHANGES / 2;
            }
            [code]
        }));
        counter.add(codes.whole(), &mut counts);
    }
    roots(&counts)
}

/// How many of the steps each difference reaches.
#[inline(always)]
fn steps_in<S: Simd>(differences: Pixels<S>, steps: [u8; 3]) -> Pixels<S> {
    let mut reached = Pixels::splat(differences.simd, 0);
    for step in steps {
        reached += differences.simd_ge(step).to_vector().cast_unsigned() & 1;
    }
    reached
}
