//! How does JavaScript call this? Converts types and fetches; there is no search logic here.
//!
//! These are the bindings that `www/engine` uses. The module for users is `www/patchfind.js`.

#[cfg(feature = "engine")]
mod engine;
mod error;
#[cfg(feature = "engine")]
mod foreign;
mod picture;

#[cfg(not(target_feature = "simd128"))]
compile_error!("build with `-C target-feature=+simd128`, as .cargo/config.toml does");
