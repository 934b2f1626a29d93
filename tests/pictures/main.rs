//! Pictures as users bring them give the right pixels, or a clear reason why not.

mod bad_files;
mod colour;
mod files;
#[cfg(all(feature = "rare-formats", feature = "jpeg-2000", feature = "jpeg-xl"))]
mod foreign_encoders;
#[cfg(feature = "avif")]
mod format_samples;
#[cfg(feature = "rare-formats")]
mod heif;
#[cfg(feature = "jpeg-2000")]
mod jpeg2000;
mod orientation;
#[cfg(feature = "rare-formats")]
mod pnm;
mod sameness;
#[cfg(feature = "rare-formats")]
mod scans;
mod sizes;
mod transparency;
