//! Fits `similar` to a folder. Writes the model, the 64 bytes of each of the folder's pictures, and
//! then those of each picture in a folder of queries, in name order.
//!
//! ```text
//! cargo run --example signatures -- pictures queries > signatures.bin
//! ```

use std::error::Error;
use std::io::Write;
use std::{fs, io};

use patchfind::method::{Entry, Method, Similar};
use patchfind::picture::{Limits, Picture};

fn features(folder: &str) -> Result<Vec<Vec<u8>>, Box<dyn Error>> {
    let files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<io::Result<Vec<_>>>()?;
    files.sort();
    let extract = |file| Ok(Similar.extract(&Picture::open(fs::read(file)?, Limits::default())?)?);
    files.iter().map(extract).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, pictures, queries] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: signatures PICTURES QUERIES".into());
    };
    let pictures = features(pictures)?;
    let fitted = Similar.fit(&pictures, pictures.len());
    io::stdout().write_all(&fitted)?;
    let model = Similar.load(&fitted)?;
    for features in pictures.iter().chain(&features(queries)?) {
        for entry in model.encode(features) {
            if let Entry::Record(signature) = entry {
                io::stdout().write_all(&signature)?;
            }
        }
    }
    Ok(())
}
