//! The SIMD building blocks of every descriptor, and of the methods that make their own features.
//!
//! A kernel is a closure from vectors of pixels to more such vectors. [`map_3x3`] owns the loop
//! that runs one over a picture's neighbourhoods:
//!
//! ```text
//! let [codes] = dispatch!(simd::level(), simd => map_3x3(simd, grey, #[inline(always)] |window| {
//!     [uniform(window.lbp(0))]
//! }));
//! ```

mod count;
mod neighbourhood;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod uniform;
mod window;

pub use count::{Counter, count_areas};
pub use neighbourhood::{Neighbourhood, filtered, lbp_codes, map_3x3, uniform_lbp_codes};
pub use uniform::{UNIFORM_BINS, uniform};
pub use window::{Filter, RING, Window};
