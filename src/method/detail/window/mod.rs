//! Three ways to compare a window of a picture's cells with the query at one size.
//!
//! The [`mean`] is cheap enough for every window. The [`layout`] and the [`deviation`] read each of
//! its cells, so they are kept for windows whose mean is near.

mod deviation;
mod integral;
mod layout;
mod mean;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod weights;

pub use self::deviation::WindowDeviation;
pub use self::integral::{CellIntegral, LARGEST_WINDOW};
pub use self::layout::WindowLayout;
pub use self::mean::{Scratch, WindowMean};
pub use self::weights::Balance;
