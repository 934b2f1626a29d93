//! Saves what patchfind sees in a picture file: its upright, opaque sRGB pixels, as a PNG.
//! Any further names are for a TIFF's later pages.
//!
//! ```text
//! cargo run --example decode -- photo.heic seen.png
//! ```

use std::error::Error;

use patchfind::picture::{Limits, Pages};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let Some((from, names @ [_, ..])) = arguments.split_first() else {
        return Err("usage: decode PICTURE OUT.png...".into());
    };
    let pages = Pages::open(std::fs::read(from)?, Limits::default())?;
    if names.len() > pages.count() {
        return Err(format!("the last page is number {}", pages.count()).into());
    }
    for (index, name) in names.iter().enumerate() {
        let picture = pages.picture(index)?;
        picture.scaled(picture.size().long_side())?.save(name)?;
    }
    Ok(())
}
