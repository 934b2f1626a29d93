//! How are pixels resized, split into planes and summed? These operations know no file format.

mod colour;
mod float_plane;
mod integral;
mod interpolate;
mod plane;
mod pyramid;
pub mod resample;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod testing;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod wide;

pub(crate) use colour::{grey, luma_and_chroma, map_rgb, opponents, primaries};
pub(crate) use float_plane::FloatPlane;
pub(crate) use integral::Integral;
pub(crate) use interpolate::{Blurred, SampleAxis};
pub(crate) use plane::{LANES, Pixels, Plane, View, abs_diff, zip};
pub(crate) use pyramid::{halve, pyramid};
pub(crate) use resample::resize_plane;
pub use resample::{crop, resize};
pub(crate) use wide::{Wide, blend};
