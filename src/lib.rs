//! Image search for static sites: by picture or by region, natively and in the browser.
//!
//! Data flows one way, and a module uses only those before it: [`geometry`], [`imaging`],
//! [`picture`], [`descriptor`], [`method`], [`index`], [`triage`], [`eval`].

#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub mod cli;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod demo;
pub mod descriptor;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod duplicates;
pub mod eval;
pub mod geometry;
pub mod imaging;
pub mod index;
pub mod method;
mod order;
pub mod picture;
mod simd;
pub mod triage;
#[cfg(target_arch = "wasm32")]
mod wasm;
