//! The query's side of a search. A picture is stored at one scale, so the query comes at them all.

mod hypothesis;
mod pyramid;
mod query_image;
mod template;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod whole_picture;

pub use self::hypothesis::Hypothesis;
pub use self::pyramid::{Level, Pyramid};
pub use self::query_image::{QueryImage, Variant};
pub use self::template::{GREY_PARTS, Template};
pub use self::whole_picture::WholePicture;
